import { PEERING_BITS } from "../../../../assets/terrain/peering-bits.ts";
import { getOrInsert } from "../../../../base/collections.ts";
import { distinctNames } from "../../../../base/names.ts";
import type { Terrain } from "../../../../model/settings/terrain.ts";
import type { TileId, Tileset } from "../../../../model/tiles/tileset.ts";
import type { MapImportContext } from "../../maps/context.ts";
import { terrainOfWangSet, type WangSet, type WangTile } from "../../terrain-sheet/wang-set.ts";
import type { Resource } from "../resources.ts";
import { godot4Grid } from "./grids.ts";
import type { TileSource } from "./tile-source.ts";

/** What each mode of a terrain set matches. */
const MATCHINGS: readonly WangSet["matching"][] = ["blob", "corners", "sides"];

/**
 * Makes terrain of the terrain sets that a source's tiles belong to, or of an autotile of Godot 3. `idOf` finds the source's
 * tiles in `tileset`. Only square and isometric grids have terrain.
 */
export function terrainOfSource(
  context: MapImportContext,
  tileSet: Resource,
  source: TileSource,
  tileset: Tileset,
  idOf: (id: TileId) => TileId,
): Terrain[] {
  const { properties } = tileSet;
  const { grid, tileSize } = godot4Grid(tileSet);
  // In any layout, the tiles of an isometric TileSet are diamonds.
  const shape = grid?.shape === "staggered" ? "isometric" : (grid?.shape ?? "square");
  if (shape !== "square" && shape !== "isometric") return [];
  const sets = new Map<number, WangTile[]>();
  for (const id of source.ids) {
    const { terrain, flip, traits } = source.tile(id) ?? {};
    if (!terrain) continue;
    const colours = PEERING_BITS[shape].map((name) => terrain.peers.get(name) ?? -1);
    const tile = { tile: idOf(id), colours, centre: terrain.centre, flip, weight: traits?.weight };
    getOrInsert(sets, terrain.set, () => []).push(tile);
  }
  const taken = context.terrain.map(({ name }) => name);
  const claimName = (wanted: string): string => taken[taken.push(...distinctNames([wanted], String, taken)) - 1];
  return [...sets].flatMap(([set, tiles]) => {
    const names = properties.keys().filter((key) => key.startsWith(`terrain_set_${set}/`) && key.endsWith("/name"));
    const colours = source.isSheet
      ? [source.name || tileset.name]
      : names.map(
          (_, index) => properties.string(`terrain_set_${set}/terrain_${index}/name`, "") || `terrain ${index}`,
        );
    const matching = MATCHINGS[source.terrainMode ?? properties.number(`terrain_set_${set}/mode`, 0)] ?? "blob";
    const cellSize = source.isSheet || String(tileSize) === String(tileset.tileSize) ? undefined : tileSize;
    const known = tiles.filter((tile) => Math.max(tile.centre ?? 0, ...tile.colours) < colours.length);
    return terrainOfWangSet({ tileset: tileset.name, matching, colours, tiles: known, shape, cellSize }, claimName);
  });
}
