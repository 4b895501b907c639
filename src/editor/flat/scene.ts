import { type Box, cellKey, cellOfKey, to2D, to3D, type Vec3 } from "../../base/space.ts";
import type { TerrainTile } from "../../compile/terrain-tiles.ts";
import { Layer } from "../../model/layer.ts";
import type { WalkGrid } from "../../resolve/walking/walk-grid.ts";
import type { Editor } from "../model/editor.ts";
import { withLayer } from "../model/homes.ts";
import type { PartCells } from "../model/live-parts.ts";
import { LiveTerrain, TILE_REACH } from "../model/live-terrain.ts";
import type { CellChange } from "../model/stroke.ts";

/** A 2D level as it is drawn. */
export interface Scene {
  /** Those in sight, in the level's order, with their parts that grow. */
  layers: ReadonlyMap<Layer, { grown: PartCells }>;
  terrain: { land: WalkGrid | undefined; tilesIn(layer: Layer, box: Box): TerrainTile[] };
}

/** The keys of the cells that are no farther than `reach` from any of some cells. */
export function keysAround(cells: readonly Vec3[], reach: number): Set<number> {
  const keys = new Set<number>();
  for (const [x, y] of cells.map(to2D))
    for (let down = -reach; down <= reach; down++)
      for (let right = -reach; right <= reach; right++) keys.add(cellKey(x + right, y + down));
  return keys;
}

/**
 * The scene as it would be after some changes, and with the layers that the level would have `after` them. Only the
 * changes' own cells and those next to them are right.
 */
export function foreseeScene(
  editor: Editor,
  { layers }: Scene,
  changes: readonly CellChange[],
  after?: readonly Layer[],
): Scene {
  const spare = changes.find(({ layer }) => !editor.level.layers.includes(layer));
  const all = after ?? (spare ? withLayer(editor, spare.layer, spare.cell?.family) : editor.level.layers);
  const near = [
    ...keysAround(
      changes.map(({ at }) => at),
      1 + TILE_REACH,
    ),
  ].map((key) => to3D(cellOfKey(key)));
  const copyOf = (layer: Layer): Layer => {
    const copy = Object.assign(new Layer(layer.name), { height: layer.height, palette: [...layer.palette] });
    for (const at of near) {
      const code = layer.codeAt(...at);
      if (code !== 0) copy.store(...at, code);
    }
    return copy;
  };
  const copies = new Map(all.filter(({ visible }) => visible).map((layer) => [layer, copyOf(layer)]));
  for (const { layer, at, cell } of changes) copies.get(layer)?.set(at, cell);
  const terrain = new LiveTerrain(editor, [...copies.values()]);
  return {
    layers: new Map([...copies.keys()].map((layer) => [layer, layers.get(layer) ?? { grown: new Map() }])),
    terrain: { land: terrain.land, tilesIn: (layer, box) => terrain.tilesIn(copies.get(layer) ?? layer, box) },
  };
}
