import { basename, extname } from "pathe";
import type { Affine } from "../../../../assets/kits/tile-model.ts";
import type { LoadResult } from "../../../../assets/store.ts";
import { AssetStore } from "../../../../assets/store.ts";
import type { Files } from "../../../../base/files.ts";
import { distinctNames } from "../../../../base/names.ts";
import { errorIn, type Problem, problemIn } from "../../../../base/problem.ts";
import type { Vec3 } from "../../../../base/space.ts";
import { Layer } from "../../../../model/layer.ts";
import { DEFAULT_CHUNK_SIZE } from "../../../../model/project.ts";
import { isCoordinate } from "../../../../model/storage/cell-grid.ts";
import { checkSpread } from "../../../cell-budget.ts";
import { IDENTITY } from "../fields.ts";
import { Resources } from "../resources.ts";
import { missingNodeError, readLevelTree, type SceneTree } from "../scenes/scene-tree.ts";
import { globalTransformOf, isVisible3D, type TreeNode } from "../scenes/tree-node.ts";
import { cellsOf, type GridCell, type ItemPlacement, itemPlacementOf } from "./gridmap-node.ts";
import { type GridMap, GridMapPainter } from "./gridmap-painter.ts";
import { cellsToLevel, frameOf, hasLevelAxes, isFlattened, placeCells, scaledSize } from "./level-grid.ts";

interface GridMapOptions {
  /**
   * If true, the cells only say where to build, with a kit from elsewhere. If false, each cell shows its own item
   * unchanged.
   */
  autotile: boolean;
  /** Whether the items that are not painted get families too. */
  everyItem?: boolean;
}

interface LoadedGridMaps extends LoadResult {
  /** Warnings about libraries, meshes and materials, which matter only to a build. None when autotiling. */
  kitProblems: Problem[];
}

/** A GridMap as its scene has it. */
interface GridMapNode {
  node: TreeNode;
  layer: Layer;
  placement: ItemPlacement;
  transform: Affine;
  cells: GridCell[];
}

export const isGridMap = ({ type }: TreeNode): boolean => type === "GridMap";

/** Reads a Godot 3 or 4 scene as one level, with a layer for each GridMap and a family for each item in use. */
export async function readGridMaps(files: Files, path: string, options: GridMapOptions): Promise<LoadedGridMaps> {
  const resources = new Resources(files);
  return gridMapsIn(resources, await readLevelTree(resources, path), options);
}

/** Does what `readGridMaps` does, for a scene that has been read. */
export async function gridMapsIn(
  resources: Resources,
  tree: SceneTree,
  { autotile, everyItem }: GridMapOptions,
): Promise<LoadedGridMaps> {
  const path = tree.document.file;
  const warnings: string[] = [];
  const nodes = gridMapNodesOf(tree);
  const painted = nodes.filter(({ cells }) => cells.length > 0);
  // The level takes the grid of this GridMap, whose cells so keep their coordinates.
  const first = painted.find(({ layer }) => layer.visible) ?? painted[0] ?? nodes[0];
  const [frame, cellSize] = [frameOf(first.transform), scaledSize(first.placement.cellSize, first.transform)];
  const maps = nodes.map((map): GridMap => {
    const toLevel = autotile
      ? wholeCellsToLevel(map, frame, warnings)
      : cellsToLevel(map.transform, map.placement.cellSize, frame, cellSize);
    return { ...map, toLevel, cells: placeCells(map.cells, toLevel) };
  });
  const far = maps.find(({ cells }) => cells.some(({ at }) => !at.every(isCoordinate)));
  if (far) throw errorIn(path, "limit-exceeded", `"${far.layer.name}" lies too far outside the level. Move it nearer.`);
  checkSpread(path, maps, ({ cells }, visit) => {
    for (const { at } of cells) visit(...at);
  });

  const painter = new GridMapPainter(resources, path, cellSize, autotile);
  for (const map of maps) await painter.paint(map);
  for (const map of maps) if (!autotile && !map.layer.visible) await painter.keepCollision(map);
  for (const map of everyItem ? maps : []) await painter.addUnusedItems(map);
  const { families, kits } = painter.families;
  // When autotiling, every family joins all others. Joining never reaches across layers, so the GridMaps stay separate.
  const others = (name: string): string[] => families.map((other) => other.name).filter((other) => other !== name);
  if (!autotile) warnings.push(...painted.flatMap(settingsWarning));
  return {
    project: {
      cellSize,
      chunkSize: DEFAULT_CHUNK_SIZE,
      families: autotile ? families.map((family) => ({ ...family, joins: others(family.name) })) : families,
      levels: [
        {
          kind: "3d",
          name: basename(path, extname(path)),
          file: path,
          source: path,
          seed: 0,
          ...(String(frame) !== String(IDENTITY) && { frame }),
          layers: maps.map(({ layer }) => layer),
        },
      ],
    },
    assets: new AssetStore({ kits }),
    problems: [...tree.problems, ...warnings.map((warning) => problemIn(path, "warning", "not-imported", warning))],
    kitProblems: autotile ? [] : painter.reader.warnings.problems("Until then, cubes stand in."),
  };
}

/** The scene's own GridMaps come first, so that instancing another scene changes neither their names nor the grid. */
function gridMapNodesOf(tree: SceneTree): GridMapNode[] {
  const isInstanced = (node: TreeNode): number =>
    Number(
      node.lineage().some(({ parent, instanceOf }) => parent && instanceOf) &&
        node.documentOf("data") !== tree.document,
    );
  const all = tree.root.all().filter(isGridMap);
  if (all.length === 0) throw missingNodeError(tree, "GridMap");
  all.sort((a, b) => isInstanced(a) - isInstanced(b));
  const names = distinctNames(
    all.map(({ name }) => name),
    String,
  );
  return all.map((node, i) => {
    const { properties } = node;
    const layer = Object.assign(new Layer(names[i]), { visible: isVisible3D(node) });
    const transform = globalTransformOf(node);
    if (isFlattened(transform)) throw properties.fault(`"${node.name}" has a scale of zero`, "Give it another.");
    return { node, layer, placement: itemPlacementOf(properties), transform, cells: cellsOf(properties) };
  });
}

/** A kit's tiles fill whole cells of the kit's own size, so a GridMap's cells can only be moved and turned by those. */
function wholeCellsToLevel(
  { layer, placement, transform, cells }: GridMapNode,
  frame: Affine,
  warnings: string[],
): Affine {
  const ownSize: Vec3 = scaledSize(placement.cellSize, transform);
  const toLevel = cellsToLevel(transform, placement.cellSize, frame, ownSize);
  const isAligned = hasLevelAxes(toLevel);
  if (cells.length > 0 && !(isAligned && toLevel[3].every(Number.isInteger))) {
    const instead = isAligned ? "are moved onto it" : "are built without its transform";
    warnings.push(
      `"${layer.name}" is off the first GridMap's grid, so its cells ${instead}. Move it to a scene of its own.`,
    );
  }
  return isAligned ? toLevel : IDENTITY;
}

/** Warns of GridMap settings that are lost. Godot stores a property only if it differs from the default. */
function settingsWarning({ node, layer }: GridMapNode): string[] {
  const lost = ["collision_priority", "bake_navigation"].filter((key) => node.properties.get(key));
  return lost.length > 0
    ? [
        `of "${layer.name}", ${lost.join(" and ")} is not carried over. Set it in a scene that inherits from the built one.`,
      ]
    : [];
}
