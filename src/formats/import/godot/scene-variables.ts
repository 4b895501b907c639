import { extname } from "pathe";
import { readText } from "../../../base/files.ts";
import { MAX_INSTANCE_DEPTH, nodesOf } from "./nodes.ts";
import { locate } from "./paths.ts";
import type { Resources } from "./resources.ts";

/** These node types have no built-in property that a part's length could be meant for. */
const PLAIN_NODE = /^(Node2D|Marker2D|Area2D|(Static|Animatable|Character|Rigid)Body2D)$/;
const VARIABLE = /^(?:@.*?\s)?var\s+([\p{L}\p{N}_]+)/gmu;
const BASE = /^(?:(?:@|class_name\s).*?\s)?extends\s+(?:["'](.+?)["']|(\S+))/m;

/**
 * Lists the variables of the script on a scene's root. It returns undefined if the root may accept other properties
 * too, as with a binary scene, another language, a base that is known only by its `class_name`, or a script that has
 * `_set`.
 */
export async function variablesOf(resources: Resources, scene: string): Promise<string[] | undefined> {
  let script: string | undefined;
  let file: string | undefined = scene;
  for (let depth = 0; file && extname(file).toLowerCase() === ".tscn" && depth < MAX_INSTANCE_DEPTH; depth++) {
    const document = await resources.document(file);
    const [root] = nodesOf(document);
    if (!root) return undefined;
    const own = root.properties.get("script");
    if (own !== undefined) script ??= (await resources.fileOf(document, own)) ?? "";
    if (root.type && !PLAIN_NODE.test(root.type)) return undefined;
    if (root.type) return script === undefined ? [] : scriptVariables(resources, script);
    file = await resources.fileOf(document, root.attributes.get("instance") ?? null);
  }
  return undefined;
}

async function scriptVariables({ files }: Resources, script: string): Promise<string[] | undefined> {
  const names: string[] = [];
  let file: string | undefined = script;
  for (let depth = 0; file?.endsWith(".gd") && depth < MAX_INSTANCE_DEPTH; depth++) {
    const text = await readText(files, file);
    if (/^func\s+_set\s*\(/m.test(text)) return undefined;
    names.push(...[...text.matchAll(VARIABLE)].map(([, name]) => name));
    const [, path, type = "Node2D"] = BASE.exec(text) ?? [];
    if (!path) return PLAIN_NODE.test(type) ? names : undefined;
    file = await locate(files, file, path);
  }
  return undefined;
}
