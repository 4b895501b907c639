import { MAX_TILE_MAP_LAYERS } from "../../../../base/limits.ts";
import type { Vec2 } from "../../../../base/space.ts";
import { MapImportContext } from "../../maps/context.ts";
import type { MapCell, MapLayer, TileMap, TileMapFile } from "../../maps/tile-map.ts";
import type { Document } from "../document.ts";
import type { Fields } from "../fields.ts";
import type { Resources } from "../resources.ts";
import { missingNodeError, type SceneTree } from "../scenes/scene-tree.ts";
import type { TreeNode } from "../scenes/tree-node.ts";
import { layerCells, type StoredCell, tileMapCells } from "./tile-cells.ts";
import { type TileGrid, TileSetReader } from "./tile-set.ts";

const CELLS_KEY = /^(tile_map_data|(layer_\d+\/)?tile_data)$/;
const WHITE = [1, 1, 1, 1];
/** A child of one of these node types inherits neither position nor opacity from the nodes above. */
const NOT_ON_THE_CANVAS = /^(Node|CanvasLayer|ParallaxBackground|(Sub)?Viewport|Window|Spatial|\w+3D)$/;

/** Whether a node is a tile map. A node from a scene that cannot be read counts if another scene sets its cells. */
export const isTileMap = ({ type, properties }: TreeNode): boolean =>
  type ? type === "TileMap" || type === "TileMapLayer" : properties.keys().some((key) => CELLS_KEY.test(key));

/** Makes a map of each TileMapLayer or TileMap in a Godot 3 or 4 scene. */
export async function readTileMaps(resources: Resources, tree: SceneTree): Promise<TileMapFile> {
  const context = new MapImportContext(resources.files, tree.document.file);
  const nodes = tree.root.all().filter(isTileMap);
  if (nodes.length === 0) throw missingNodeError(tree, "TileMapLayer or TileMap");
  const tileSets = new TileSetReader(resources, context);
  const maps: TileMap[] = [];
  for (const node of nodes) maps.push(await mapOf(context, tileSets, node, tree.document));
  const file = await context.finish(maps);
  return { ...file, problems: [...tree.problems, ...file.problems] };
}

async function mapOf(
  context: MapImportContext,
  tileSets: TileSetReader,
  node: TreeNode,
  scene: Document,
): Promise<TileMap> {
  const { name, properties } = node;
  const cellsKey = properties.keys().find((key) => CELLS_KEY.test(key)) ?? "";
  const { godot } = node.documentOf(cellsKey) ?? scene;
  const document = node.documentOf("tile_set") ?? scene;
  const isVisible = node.lineage().every((each) => each.properties.flag("visible", true));
  const isGodot3 = godot === 3 || properties.has("cell_size");
  const tileSet = await tileSets.open(name, document, properties.get("tile_set"), isGodot3);
  const { grid, tileSize } = isGodot3 ? godot3Grid(properties) : tileSet;
  const { offset, opacity } = placementOf(context, node);
  // Only in this mode does Godot 3 draw tiles from another origin than the cell's top left.
  if (properties.flag("compatibility_mode") && properties.get("cell_tile_origin"))
    context.noteUnsupported("tileOffset", name);
  const layers: MapLayer[] = [];
  for (const { name, prefix, stored } of storedLayers(node, godot)) {
    const cells: MapCell[] = [];
    for (const cell of stored) cells.push(context.countCell(name, await tileSets.cell(tileSet, cell, tileSize)));
    if (properties.flag(`${prefix}y_sort_enabled`) || properties.flag("cell_y_sort"))
      context.noteUnsupported("order", name);
    layers.push({
      name,
      visible: isVisible && properties.flag(`${prefix}enabled`, true),
      tileSize,
      ...(!isGodot3 && !tileSet.resource && { sizeIsGuessed: true }),
      offset,
      opacity: opacity * (prefix ? alphaOf(context, node, `${prefix}modulate`) : 1),
      cells,
      objects: [],
    });
  }
  return { name, grid: {}, gridName: grid, layers };
}

/** Lists a node's layers from back to front. The names of a layer's own properties start with its `prefix`. */
function storedLayers(
  { name, type, properties }: TreeNode,
  godot: Document["godot"],
): { name: string; prefix: string; stored: StoredCell[] }[] {
  if (type === "TileMapLayer" || properties.has("tile_map_data"))
    return [{ name, prefix: "", stored: layerCells(properties) }];
  const format = properties.number("format", godot === 3 ? 0 : 2);
  if (properties.has("tile_data")) return [{ name, prefix: "", stored: tileMapCells(properties, "tile_data", format) }];
  const length = properties
    .keys()
    .reduce((most, key) => Math.max(most, Number(/^layer_(\d+)\//.exec(key)?.[1] ?? 0) + 1), 1);
  if (length > MAX_TILE_MAP_LAYERS)
    throw properties.fault(`"${name}" has more than ${MAX_TILE_MAP_LAYERS} layers`, "Split it in two.");
  const height = ({ prefix }: { prefix: string }): number => properties.number(`${prefix}z_index`, 0);
  return Array.from({ length }, (_, i) => ({
    name: properties.string(`layer_${i}/name`, "") || (length === 1 ? name : `Layer${i}`),
    prefix: `layer_${i}/`,
    stored: tileMapCells(properties, `layer_${i}/tile_data`, format),
  })).sort((a, b) => height(a) - height(b));
}

const GODOT3_MODES = ["square", "isometric", "custom"];
const NO_HALF_OFFSET = 2;

function godot3Grid(node: Fields): TileGrid {
  const tileSize = node.vec2("cell_size", [64, 64]);
  if (tileSize.some((side) => side <= 0)) throw node.fault('"cell_size" must be above zero');
  const mode = GODOT3_MODES[node.number("mode", 0)] ?? "custom";
  const isOffset = node.number("cell_half_offset", NO_HALF_OFFSET) !== NO_HALF_OFFSET;
  return { grid: isOffset ? `half-offset ${mode}` : mode, tileSize };
}

function alphaOf(context: MapImportContext, { name, properties }: TreeNode, key: string): number {
  const [red, green, blue, alpha] = properties.numbers(key, WHITE);
  if (red !== 1 || green !== 1 || blue !== 1) context.noteUnsupported("tint", name);
  return alpha;
}

/** Returns a node's offset and opacity, including what it inherits from its ancestors. */
function placementOf(context: MapImportContext, node: TreeNode): { offset: Vec2; opacity: number } {
  let offset: Vec2 = [0, 0];
  let opacity = alphaOf(context, node, "self_modulate");
  if (node.properties.has("script")) context.noteUnsupported("script", node.name);
  if (node.properties.has("material")) context.noteUnsupported("material", node.name);
  for (const each of node.lineage()) {
    const { name, type, properties } = each;
    if (type.startsWith("Parallax")) context.noteUnsupported("parallax", name);
    if (NOT_ON_THE_CANVAS.test(type)) break;
    // A Control's position is given by the offsets of its edges, which Godot 3 calls margins.
    const [x, y] = properties.vec2("position", [
      properties.number("offset_left", properties.number("margin_left", 0)),
      properties.number("offset_top", properties.number("margin_top", 0)),
    ]);
    offset = [offset[0] + x, offset[1] + y];
    opacity *= alphaOf(context, each, "modulate");
    const isScaled = properties.vec2("scale", [1, 1]).some((factor) => factor !== 1);
    if (isScaled || properties.get("rotation") || properties.get("skew")) context.noteUnsupported("transform", name);
    if (properties.get("z_index")) context.noteUnsupported("order", name);
    if (properties.flag("top_level")) break;
  }
  return { offset, opacity };
}
