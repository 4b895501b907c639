import type { ProjectWithAssets } from "../../../assets/store.ts";
import { getOrInsert } from "../../../base/collections.ts";
import type { Vec2, Vec3 } from "../../../base/space.ts";
import { cellKey, cellOfKey, to2D, to3D } from "../../../base/space.ts";
import { TERRAIN_REACH, type TerrainTile } from "../../../compile/terrain-tiles.ts";
import type { Cell } from "../../../model/cell.ts";
import { Layer } from "../../../model/layer.ts";
import type { Level2D } from "../../../model/level.ts";
import { isCoordinate } from "../../../model/storage/cell-grid.ts";
import type { LevelGrids } from "../../core/2d/grids/layer-grid.ts";
import type { PartCells } from "../../core/2d/layer-parts.ts";
import type { PlacedEntities } from "../../core/2d/placed-entities.ts";
import { TerrainCache } from "../../core/2d/terrain-cache.ts";
import type { LayerChange } from "../../core/level-editing.ts";

/** A 2D level as it is drawn. */
export interface Scene2D {
  /** The visible layers in the level's order, each with its parts that have grown past one cell. */
  layers: ReadonlyMap<Layer, { grown: PartCells }>;
  grids: LevelGrids;
  terrain: Pick<TerrainCache, "walkGrid" | "tilesIn">;
  entities: PlacedEntities;
  /** What the ambient light multiplies red, green and blue by. */
  ambient: Vec3;
  /** The tiles and icons that are drawn in place of what some layers hold, by their cells' keys. */
  changed?: ReadonlyMap<Layer, ReadonlyMap<number, Cell | undefined>>;
  /** The ids of the entities that are not drawn. */
  hiddenEntities?: ReadonlySet<string>;
}

/** The keys of some layers' cells, and the ids of some entities. */
export interface LeftOut {
  cells: ReadonlyMap<Layer, ReadonlySet<number>>;
  entities: ReadonlySet<string>;
}

/** The keys of the cells that are no farther than `reach` from any of some cells. */
function keysAround(cells: readonly Vec2[], reach: number): Set<number> {
  const keys = new Set<number>();
  for (const [x, y] of cells)
    for (let down = -reach; down <= reach; down++)
      for (let right = -reach; right <= reach; right++) keys.add(cellKey(x + right, y + down));
  return keys;
}

interface Preview {
  changes: readonly LayerChange[];
  /** The layers that the level would have. */
  layers: readonly Layer[];
}

/** The scene as it would be after some changes. */
export function previewScene(source: ProjectWithAssets, level: Level2D, scene: Scene2D, preview: Preview): Scene2D {
  const layers = preview.layers.filter(({ visible }) => visible);
  const changed = new Map<Layer, Map<number, Cell | undefined>>();
  for (const { layer, at, cell } of preview.changes)
    getOrInsert(changed, layer, () => new Map()).set(cellKey(...to2D(at)), cell);
  const isTerrain = (cell: Cell | undefined): boolean => cell !== undefined && source.assets.sheets.has(cell.family);
  const changes = preview.changes.filter(({ layer, at, cell }) => isTerrain(cell) || isTerrain(layer.get(at)));
  return {
    ...scene,
    layers: new Map(layers.map((layer) => [layer, scene.layers.get(layer) ?? { grown: new Map() }])),
    terrain: changes.length > 0 ? previewTerrain(source, level, scene, { changes, layers }) : scene.terrain,
    changed,
  };
}

/** Only the changed cells and those next to them are tiled again, from copies of no more cells than decide their tiles. */
function previewTerrain(
  source: ProjectWithAssets,
  level: Level2D,
  scene: Scene2D,
  { changes, layers }: Preview,
): Scene2D["terrain"] {
  const cells = changes.map(({ at }) => to2D(at));
  const [retiled, near] = [keysAround(cells, 1), [...keysAround(cells, 1 + TERRAIN_REACH)].map(cellOfKey)];
  const copyOf = (layer: Layer): Layer => {
    const copy = Object.assign(new Layer(layer.name), { height: layer.height, style: layer.style });
    for (const at of near) {
      const cell = layer.get2D(...at);
      if (cell) copy.set(to3D(at), cell);
    }
    return copy;
  };
  const copies = new Map(layers.map((layer) => [layer, copyOf(layer)]));
  for (const { layer, at, cell } of changes) if (at.every(isCoordinate)) copies.get(layer)?.set(at, cell);
  const after = new TerrainCache(source, level, [...copies.values()]);
  const isRetiled = ({ at }: TerrainTile): boolean => retiled.has(cellKey(...at));
  return {
    walkGrid: after.walkGrid ?? scene.terrain.walkGrid,
    tilesIn: (layer, rect) => [
      ...scene.terrain.tilesIn(layer, rect).filter((tile) => !isRetiled(tile)),
      ...after.tilesIn(copies.get(layer) ?? layer, rect).filter(isRetiled),
    ],
  };
}
