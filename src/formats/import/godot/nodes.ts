import type { ProblemError } from "../../../base/problem.ts";
import { errorIn, ignoringProblems, quoteAll } from "../../../base/problem.ts";
import type { Document } from "./document.ts";
import type { Fields } from "./fields.ts";
import { isScene } from "./paths.ts";
import type { Resources } from "./resources.ts";

export interface SceneNode {
  name: string;
  /** The type is undefined for a node that comes from another scene. */
  type: string | undefined;
  attributes: Fields;
  properties: Fields;
  parent: SceneNode | undefined;
}

/** Lists a scene's nodes, each after its parent. */
export function nodesOf({ sections }: Document): SceneNode[] {
  const byPath = new Map<string, SceneNode>();
  return sections
    .filter(({ tag }) => tag === "node")
    .map(({ attributes, properties }) => {
      const [name, above] = [attributes.string("name"), attributes.string("parent", "")];
      // A parent within an instanced scene has no section, so the nearest ancestor that has one is used instead.
      const steps = above.split("/");
      while (steps.length > 0 && !byPath.has(steps.join("/"))) steps.pop();
      const parent = above === "" ? undefined : byPath.get(steps.join("/") || ".");
      const node = { name, type: attributes.string("type", "") || undefined, attributes, properties, parent };
      byPath.set(above === "" ? "." : above === "." ? name : `${above}/${name}`, node);
      return node;
    });
}

/** Lists the node, then its parent, and so on up to the root. */
export function lineageOf(node: SceneNode): SceneNode[] {
  const lineage: SceneNode[] = [];
  for (let each: SceneNode | undefined = node; each; each = each.parent) lineage.push(each);
  return lineage;
}

export const isVisible = (node: SceneNode): boolean =>
  lineageOf(node).every(({ properties }) => properties.flag("visible", true));

/** Instanced scenes are followed only this deep, which also ends the search in a scene that contains itself. */
export const MAX_INSTANCE_DEPTH = 16;

/** Returns the text scene that a node is an instance of, if it can be read. */
function sceneOf(resources: Resources, scene: Document, { attributes }: SceneNode): Promise<Document | undefined> {
  const open = async (): Promise<Document | undefined> => {
    const file = await resources.fileOf(scene, attributes.get("instance") ?? null);
    const document = file && isScene(file) ? await resources.document(file) : undefined;
    return document && nodesOf(document).length > 0 ? document : undefined;
  };
  return ignoringProblems(open());
}

/** Returns the files of the scenes that these nodes instance, and that themselves contain a wanted node. */
export async function scenesWith(
  resources: Resources,
  scene: Document,
  nodes: SceneNode[],
  isWanted: (node: SceneNode, instance: SceneNode) => boolean,
): Promise<string[]> {
  const found = new Set<string>();
  for (const node of nodes.filter(({ attributes }) => attributes.has("instance"))) {
    const other = await sceneOf(resources, scene, node);
    if (other && nodesOf(other).some((each) => isWanted(each, node))) found.add(other.file);
  }
  return [...found];
}

/** Returns a node's path from the root, with a slash after each name. The root's path is empty. */
export function nodePath({ name, attributes }: SceneNode): string {
  const above = attributes.string("parent", "");
  return above === "" ? "" : above === "." ? `${name}/` : `${above}/${name}/`;
}

/**
 * Returns the properties that each scene sets on the node at a `nodePath`. The scene that defines the node comes first,
 * and `scene` comes last.
 */
export async function settingsOf(
  resources: Resources,
  scene: Document,
  path: string,
  depth = 0,
): Promise<{ document: Document; properties: Fields }[]> {
  const above = nodesOf(scene).filter((node) => path.startsWith(nodePath(node)));
  const node = above.find((each) => nodePath(each) === path);
  const own = node ? [{ document: scene, properties: node.properties }] : [];
  const instance = above.findLast(({ attributes }) => attributes.has("instance"));
  if (node?.type || !instance || depth === MAX_INSTANCE_DEPTH) return own;
  const base = await sceneOf(resources, scene, instance);
  return base
    ? [...(await settingsOf(resources, base, path.slice(nodePath(instance).length), depth + 1)), ...own]
    : own;
}

/** Makes the error for a scene that has no node of the wanted kind. `elsewhere` is the result of `scenesWith`. */
export function missingNodeError({ file }: Document, kind: string, elsewhere: readonly string[]): ProblemError {
  const advice =
    elsewhere.length > 0
      ? `Give Tilewright the scene that has it: ${quoteAll(elsewhere)}.`
      : "Add one in Godot, and paint its cells.";
  return errorIn(file, "empty-input", `the scene has no ${kind} of its own. ${advice}`);
}
