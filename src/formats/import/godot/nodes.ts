import type { Document } from "./document.ts";
import type { Fields } from "./fields.ts";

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
