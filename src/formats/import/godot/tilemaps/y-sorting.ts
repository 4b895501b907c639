/**
 * Godot sorts nodes by y together only under a common parent that sorts too, so a scene can have several such groups. A
 * level has one. The scene's largest becomes that, and the layers of any other are each sorted by themselves.
 */

import { getOrInsert } from "../../../../base/collections.ts";
import type { MapImportContext } from "../../maps/context.ts";
import type { MapLayer } from "../../maps/tile-map.ts";
import type { TreeNode } from "../scenes/tree-node.ts";

const sortsChildren = ({ type, properties }: TreeNode): boolean =>
  type === "YSort"
    ? properties.flag("sort_enabled", true)
    : properties.flag("y_sort_enabled") || properties.flag("cell_y_sort");

/** The highest node whose sorting reaches this one's tiles. A TileMap that does not sort keeps its layers apart. */
function groupOf(node: TreeNode): TreeNode | undefined {
  const lineage = node.lineage();
  const end = lineage.findIndex((each) => !sortsChildren(each));
  return (end < 0 ? lineage : lineage.slice(0, end)).at(-1);
}

export function settleYSorting(context: MapImportContext, layersOfNodes: ReadonlyMap<TreeNode, MapLayer[]>): void {
  const groups = new Map<TreeNode | undefined, MapLayer[]>();
  for (const [node, layers] of layersOfNodes)
    for (const layer of layers) if (layer.style?.ySort) getOrInsert(groups, groupOf(node), () => []).push(layer);
  const ranked = [...groups]
    .flatMap(([node, layers]) => (node ? { node, layers: layers.length, nodes: node.all().length } : []))
    .sort((a, b) => a.layers - b.layers || a.nodes - b.nodes);
  for (const [node, layers] of groups) {
    if (node && node === ranked.at(-1)?.node) continue;
    if (node && layers.length > 1) context.noteUnsupported("order", node.name);
    for (const layer of layers) layer.style = { ...layer.style, ySort: undefined, sortsAlone: true };
  }
}
