/** Finds the places at which a game's file names other files, so that a copy can take those along. */

import { extname } from "pathe";
import type { Files } from "../../../base/files.ts";
import { quote } from "../../export/godot/text.ts";
import { binaryAsText } from "./binary/as-text.ts";
import { isBinaryResource } from "./binary/header.ts";
import { hasBinaryEnding } from "./paths.ts";
import { scriptLines, stringOf } from "./scripts/tokens.ts";
import { ValueReader } from "./values.ts";

/** Is told what a file needs. */
export interface Needs {
  /** Returns the path that the copy should give in place of `path`. Godot goes by the `uid` if the path is outdated. */
  path(path: string, uid?: string): Promise<string>;
  /** A script uses this name, which may be another script's `class_name`. */
  name(name: string): void;
}

type Rewriter = (file: string, text: string, needs: Needs) => Promise<string>;

/** Replaces each match, one after another. */
async function replaced(text: string, pattern: RegExp, change: (match: string[]) => Promise<string>): Promise<string> {
  const texts: string[] = [];
  for (const match of text.matchAll(pattern)) texts.push(await change(match));
  return text.replace(pattern, () => texts.shift() as string);
}

const script: Rewriter = async (file, text, needs) => {
  const tokens = scriptLines(file, text).flatMap((line) => line.tokens);
  let [result, done] = ["", 0];
  for (const [index, token] of tokens.entries()) {
    const [before, last] = [tokens[index - 2]?.text, tokens[index - 1]?.text];
    if (token.kind === "name" && last !== ".") needs.name(token.text);
    if (token.kind !== "string" || !(last === "extends" || (before === "preload" && last === "("))) continue;
    result += text.slice(done, token.at) + quote(await needs.path(stringOf(token)));
    done = token.at + token.text.length;
  }
  return result + text.slice(done);
};

const EXT_RESOURCE = /^(\[ext_resource\b.*?\bpath=)"([^"\n]+)"(.*)/gm;
const BUILT_IN_SCRIPT = /^(script\/source = )("(?:\\.|[^"\\])*")/gms;
/** Uids are removed from copies, since they belong to the project that a file is copied from. */
const UIDS = /^(\[(?:ext_resource|gd_scene|gd_resource)\b.*?) uid="uid:\/\/\w+"/gm;

const resource: Rewriter = async (file, text, needs) => {
  const linked = await replaced(text, EXT_RESOURCE, async ([line, before, path, after]) => {
    const uid = /\buid="(.+?)"/.exec(line)?.[1];
    return before + quote(await needs.path(path, uid)) + after;
  });
  return replaced(linked.replace(UIDS, "$1"), BUILT_IN_SCRIPT, async ([whole, before, quoted]) => {
    const source = String(new ValueReader(file, quoted).value());
    const changed = await script(file, source, needs);
    return changed === source ? whole : before + quote(changed);
  });
};

const shader: Rewriter = (_, text, needs) =>
  replaced(text, /^(#include\s+)"([^"\n]+)"/gm, async ([, before, path]) => before + quote(await needs.path(path)));

const REWRITERS = new Map([
  [".tscn", resource],
  [".tres", resource],
  [".gd", script],
  [".gdshader", shader],
  [".gdshaderinc", shader],
]);

/**
 * Returns the ending of a file's copy. Godot cannot follow a relative path from a binary resource, so one that refers to
 * other files, or has a script that may, is copied as text.
 */
export async function endingOfCopy(files: Files, file: string): Promise<string> {
  if (!hasBinaryEnding(file)) return extname(file);
  const bytes = await files.read(file);
  const text = isBinaryResource(bytes) ? binaryAsText(file, bytes) : "";
  if (text.search(EXT_RESOURCE) < 0 && text.search(BUILT_IN_SCRIPT) < 0) return extname(file);
  return text.startsWith("[gd_scene") ? ".tscn" : ".tres";
}

/** Returns the function that rewrites the references in this kind of text file, if it can have any. */
export const rewriterFor = (file: string): Rewriter | undefined => REWRITERS.get(extname(file).toLowerCase());

const GLB_JSON = { lengthAt: 12, start: 20 };

/** The relative paths of the files that belong to a model: its buffers, materials and images. They cannot be rewritten. */
export function companionsOf(file: string, bytes: Uint8Array): string[] {
  const ending = extname(file).toLowerCase();
  const found = (text: Uint8Array, pattern: RegExp): string[] =>
    Array.from(new TextDecoder().decode(text).matchAll(pattern), ([, path]) => path);
  if (ending === ".obj") return found(bytes, /^\s*mtllib\s+(.*\S)/gm);
  if (ending === ".mtl") return found(bytes, /^\s*(?:map_\w+|bump|norm)\s+(?:-\w+(?:\s+[-\d.]+)+\s+)*(.*\S)/gim);
  const isGlb = ending === ".glb" && bytes.length > GLB_JSON.start;
  if (!isGlb && ending !== ".gltf") return [];
  const length = isGlb && new DataView(bytes.buffer, bytes.byteOffset).getUint32(GLB_JSON.lengthAt, true);
  const json = length ? bytes.subarray(GLB_JSON.start, GLB_JSON.start + length) : bytes;
  return found(json, /"uri"\s*:\s*"(?!data:)([^"]+)"/g).map(decodedUri);
}

function decodedUri(json: string): string {
  try {
    return decodeURIComponent(JSON.parse(`"${json}"`));
  } catch {
    // Some programs write a file's name as it is.
    return json;
  }
}
