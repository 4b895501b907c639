import { dirname, join } from "pathe";
import { quoteSome } from "../../../../assets/kits/from-models/names.ts";
import { getOrInsert } from "../../../../base/collections.ts";
import { readText } from "../../../../base/files.ts";
import { errorIn, ignoringProblems } from "../../../../base/problem.ts";
import type { Vec2 } from "../../../../base/space.ts";
import { GridSpace } from "../../../../model/tiles/grid.ts";
import { MapImportContext } from "../../maps/context.ts";
import type { MapLayer, TileMap, TileMapFile } from "../../maps/tile-map.ts";
import type { Resource, Resources } from "../resources.ts";
import { missingNodeError, type SceneTree } from "../scenes/scene-tree.ts";
import type { TreeNode } from "../scenes/tree-node.ts";
import { Constructed } from "../values.ts";
import { areaIn, Backdrops } from "./backdrops.ts";
import { godot3Anchor, godot3Traits } from "./godot3-drawing.ts";
import { DEFAULT_GRID, godot3Grid, godot4Grid, type TileGrid } from "./grids.ts";
import { movedBy, placeOf, repeatOf, styleOfNode } from "./node-style.ts";
import { type NodeLayer, storedLayers } from "./stored-layers.ts";
import { GodotTileSet, type SceneTiles, type TileDrawing } from "./tile-set.ts";
import { SourceReader } from "./tile-source.ts";
import { settleYSorting } from "./y-sorting.ts";

const CELLS_KEY = /^(tile_map_data|(layer_\d+\/)?tile_data)$/;

/** Whether a node is a tile map. A node from a scene that cannot be read counts if another scene sets its cells. */
export const isTileMap = ({ type, properties }: TreeNode): boolean =>
  type ? type === "TileMap" || type === "TileMapLayer" : properties.keys().some((key) => CELLS_KEY.test(key));

/**
 * Makes a map of each TileMapLayer or TileMap in a Godot 3 or 4 scene. If the maps are to be joined into `oneLevel`, each
 * backdrop is a map too.
 */
export async function readTileMaps(
  resources: Resources,
  tree: SceneTree,
  { oneLevel = false, warnsOfOtherNodes = false } = {},
): Promise<TileMapFile> {
  const context = new MapImportContext(resources.files, tree.document.file);
  const all = tree.root.all();
  const nodes = all.filter(isTileMap);
  if (nodes.length === 0) throw missingNodeError(tree, "TileMapLayer or TileMap");
  const isSmooth = tree.document.godot === 4 ? await filtersByDefault(resources, tree.document.file) : undefined;
  const reader = new TileMapReader({ resources, context, prefixes: [] }, tree, { isSmooth, oneLevel });
  const maps = new Map<TreeNode, TileMap>();
  for (const node of nodes) maps.set(node, await reader.mapOf(node));
  settleYSorting(context, new Map([...maps].map(([node, { layers }]) => [node, layers])));

  for (const node of oneLevel ? all : []) {
    const layer = await reader.backdropOf(node);
    if (layer) maps.set(node, { name: layer.name, grid: {}, layers: [layer] });
  }
  const others = warnsOfOtherNodes ? otherNodes(tree.root, maps) : [];
  if (others.length > 0)
    context.warn(
      `only tile maps and backdrops are imported, and not ${quoteSome(others.map(({ name }) => name))}. Drop scenes on the editor to place them as entities, or keep these nodes in a scene that instances the built one.`,
    );
  const file = context.finish(all.flatMap((node) => maps.get(node) ?? []));
  return { ...file, problems: [...tree.problems, ...file.problems] };
}

/** The topmost nodes under `parent` that hold none of the `kept` ones, and are more than empty groups. */
function otherNodes(parent: TreeNode, kept: ReadonlyMap<TreeNode, unknown>): TreeNode[] {
  return parent.children.flatMap((node) => {
    const all = node.all();
    if (all.some((each) => kept.has(each))) return otherNodes(node, kept);
    // A node from a scene that cannot be read has no type, and has been warned of.
    return all.some(({ type }) => !["", "Node", "Node2D"].includes(type)) ? node : [];
  });
}

/** Whether the Godot project around a scene filters its textures. It is undefined if there is no project. */
async function filtersByDefault({ files, paths }: Resources, scene: string): Promise<boolean | undefined> {
  const folder = await paths.godotProjectOf(dirname(scene));
  const settings =
    folder === undefined ? folder : await ignoringProblems(readText(files, join(folder, "project.godot")));
  return settings === undefined
    ? undefined
    : !/^textures\/canvas_textures\/default_texture_filter\s*=\s*[03]/m.test(settings);
}

const isShown = (node: TreeNode): boolean => node.lineage().every((each) => each.properties.flag("visible", true));

class TileMapReader {
  private readonly scene: SceneTiles;
  private readonly tree: SceneTree;
  private readonly options: { isSmooth?: boolean; oneLevel: boolean };
  private readonly tileSets = new Map<Resource | string, GodotTileSet>();
  private readonly backdrops: Backdrops;
  /** The area of the box around the cells of the largest layer, in pixels, and that layer's tile size. */
  private largest: { area: number; tileSize: Vec2 } = { area: -1, tileSize: DEFAULT_GRID.tileSize };

  constructor(scene: SceneTiles, tree: SceneTree, options: TileMapReader["options"]) {
    this.scene = scene;
    this.tree = tree;
    this.options = options;
    this.backdrops = new Backdrops(scene.resources);
  }

  async mapOf(node: TreeNode): Promise<TileMap> {
    const { name, properties } = node;
    const { context } = this.scene;
    const cellsKey = properties.keys().find((key) => CELLS_KEY.test(key)) ?? "";
    const { godot } = node.documentOf(cellsKey) ?? this.tree.document;
    const isGodot3 = godot === 3 || properties.has("cell_size");
    const found = await this.tileSetOf(node, isGodot3);
    const { name: gridName, grid, tileSize, corner = [0, 0] } = isGodot3 ? godot3Grid(properties) : found.grid;
    if (!grid) context.noteUnsupported("grid", name);
    const drawingOf = ({ navigates = true, occludes = true }: Partial<NodeLayer>): TileDrawing => ({
      anchor: isGodot3 ? godot3Anchor(properties) : "centre",
      tileSize,
      traitsOf: (tile, flip, anchor) => ({
        ...(isGodot3 ? godot3Traits(properties, tile, flip, anchor, tileSize) : tile.traits),
        ...(!navigates && { navigation: undefined }),
        ...(!occludes && { occluders: undefined }),
      }),
    });
    const isNew = !this.tileSets.has(found.key);
    const tileSet = getOrInsert(this.tileSets, found.key, () => new GodotTileSet(this.scene, name, found.resource));
    if (isNew) await tileSet.read(drawingOf({}));

    const layers: MapLayer[] = [];
    for (const stored of storedLayers(node, godot, isGodot3)) {
      const cellOf = tileSet.cellsOf(drawingOf(stored));
      const cells = stored.cells.map((cell) => context.countCell(stored.name, cellOf(cell)));
      const { offset, opacity, style } = await this.reading(name, (reader) =>
        styleOfNode(reader, node, { ...stored, place: movedBy(corner) }, this.options.isSmooth),
      );
      if (repeatOf(node).some(Boolean)) context.noteUnsupported("repeat", name);
      // A hidden node still collides, but a hidden layer is not built.
      const mayCollide = this.options.oneLevel && stored.style.collides !== false;
      const isUnseen = mayCollide && !isShown(node) && stored.cells.some((cell) => tileSet.collides(cell));
      layers.push({
        name: stored.name,
        visible: stored.isEnabled && (isShown(node) || isUnseen),
        tileSize,
        ...(!isGodot3 && !found.resource && { sizeIsGuessed: true }),
        offset,
        opacity: isUnseen ? 0 : opacity,
        style: { ...style, ...stored.style },
        cells,
        objects: [],
      });
      const area = areaIn(placeOf(node), extentOf(new GridSpace(grid ?? {}, tileSize), stored));
      if (area > this.largest.area) this.largest = { area, tileSize };
    }
    return { name, grid: grid ?? {}, gridName, layers };
  }

  /** Call this when all tile maps have been read. */
  backdropOf(node: TreeNode): Promise<MapLayer | undefined> {
    const { area, tileSize } = this.largest;
    return this.reading(node.name, async (reader) => {
      const backdrop = await this.backdrops.of(reader, node, area);
      if (!backdrop) return undefined;
      const { style, ...placed } = await styleOfNode(reader, node, backdrop, this.options.isSmooth);
      const image = { ...style, image: backdrop.image };
      return { name: node.name, visible: isShown(node), tileSize, ...placed, style: image, objects: [] };
    });
  }

  /** Nodes with equal keys share a TileSet, also one that cannot be read. A Godot 3 node has a grid of its own. */
  private async tileSetOf(
    node: TreeNode,
    hasGrid: boolean,
  ): Promise<{ key: Resource | string; resource?: Resource; grid: TileGrid }> {
    const document = node.documentOf("tile_set") ?? this.tree.document;
    const reference = node.properties.get("tile_set");
    const instead = hasGrid ? "" : ", so its cells are taken as squares of 16 pixels";
    const found = await this.reading(node.name, (reader) =>
      reader.attempt(`the TileSet cannot be used${instead}`, async () => {
        if (reference === undefined)
          throw errorIn(document.file, "broken-reference", "the node has none. Give it one in Godot.");
        const resource = await reader.resources.follow(document, reference);
        return { key: resource, resource, grid: godot4Grid(resource) };
      }),
    );
    const key = JSON.stringify([document.file, reference instanceof Constructed && reference]);
    return found ?? { key, grid: DEFAULT_GRID };
  }

  /** Warns of all that `work` could not read. */
  private async reading<T>(owner: string, work: (reader: SourceReader) => Promise<T>): Promise<T> {
    const { resources, context } = this.scene;
    const reader = new SourceReader(resources, context);
    const result = await work(reader);
    for (const fault of reader.faults) context.warnOfArt(`in "${owner}", ${fault}`);
    return result;
  }
}

/** The size of the box around a layer's cells, in pixels. */
function extentOf(space: GridSpace, { cells }: NodeLayer): Vec2 {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const cell of cells) {
    const [x, y] = space.cornerOf(cell.x, cell.y);
    [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x), Math.max(bottom, y)];
  }
  return cells.length > 0 ? [right - left + space.size[0], bottom - top + space.size[1]] : [0, 0];
}
