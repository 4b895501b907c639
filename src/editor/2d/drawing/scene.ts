import type { ProjectWithAssets } from "../../../assets/store.ts";
import type { Vec2, Vec3 } from "../../../base/space.ts";
import { cellKey, cellOfKey, to2D, to3D } from "../../../base/space.ts";
import { TERRAIN_REACH } from "../../../compile/terrain-tiles.ts";
import { Layer } from "../../../model/layer.ts";
import type { Level2D } from "../../../model/level.ts";
import type { PartCells } from "../../core/2d/layer-parts.ts";
import type { PlacedEntities } from "../../core/2d/placed-entities.ts";
import { TerrainCache } from "../../core/2d/terrain-cache.ts";
import type { LayerChange } from "../../core/level-editing.ts";

/** A 2D level as it is drawn. */
export interface Scene2D {
  /** The visible layers in the level's order, each with its parts that have grown past one cell. */
  layers: ReadonlyMap<Layer, { grown: PartCells }>;
  terrain: Pick<TerrainCache, "walkGrid" | "tilesIn">;
  entities: PlacedEntities;
  /** What the ambient light multiplies red, green and blue by. */
  ambient: Vec3;
}

/** The keys of the cells that are no farther than `reach` from any of some cells. */
export function keysAround(cells: readonly Vec2[], reach: number): Set<number> {
  const keys = new Set<number>();
  for (const [x, y] of cells)
    for (let down = -reach; down <= reach; down++)
      for (let right = -reach; right <= reach; right++) keys.add(cellKey(x + right, y + down));
  return keys;
}

/**
 * The scene as it would be after some changes, in a level that would then have `layers`. Only the changed cells and
 * those next to them are right, since no more is copied than decides their tiles.
 */
export function previewScene(
  source: ProjectWithAssets,
  level: Level2D,
  scene: Scene2D,
  { changes, layers }: { changes: readonly LayerChange[]; layers: readonly Layer[] },
): Scene2D {
  const near = [
    ...keysAround(
      changes.map(({ at }) => to2D(at)),
      1 + TERRAIN_REACH,
    ),
  ].map((key) => to3D(cellOfKey(key)));
  const copyOf = (layer: Layer): Layer => {
    const copy = Object.assign(new Layer(layer.name), { height: layer.height }).copyPalette(layer.palette);
    for (const at of near) {
      const code = layer.codeAt(...at);
      if (code !== 0) copy.store(...at, code);
    }
    return copy;
  };
  const copies = new Map(layers.filter(({ visible }) => visible).map((layer) => [layer, copyOf(layer)]));
  for (const { layer, at, cell } of changes) copies.get(layer)?.set(at, cell);
  const terrain = new TerrainCache(source, level, [...copies.values()]);
  return {
    ...scene,
    layers: new Map([...copies.keys()].map((layer) => [layer, scene.layers.get(layer) ?? { grown: new Map() }])),
    terrain: {
      walkGrid: terrain.walkGrid,
      tilesIn: (layer, rect) => terrain.tilesIn(copies.get(layer) ?? layer, rect),
    },
  };
}
