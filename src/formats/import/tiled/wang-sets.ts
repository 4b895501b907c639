import { distinctNames } from "../../../base/names.ts";
import type { Vec2 } from "../../../base/space.ts";
import { FLIP_H, FLIP_V, type Flip, TRANSPOSE } from "../../../model/image-region.ts";
import type { TileId, Tileset } from "../../../model/tiles/tileset.ts";
import type { MapImportContext } from "../maps/context.ts";
import { terrainOfWangSet } from "../terrain-sheet/wang-set.ts";
import type { GridSettings } from "./grid.ts";
import type { TiledTileset } from "./schema.ts";

type StoredSet = TiledTileset["wangsets"][number];
type WangSet = Omit<StoredSet, "edgecolors" | "cornercolors">;

const MATCHING_OF = { corner: "corners", edge: "sides", mixed: "blob" } as const;

/** Before Tiled 1.5, a tile named the terrain at its top left, top right, bottom left and bottom right corner. */
function oldTerrain({ name, terrains, tiles }: TiledTileset): WangSet {
  const wangtiles = tiles.flatMap(({ id, terrain }) =>
    terrain ? { tileid: id, wangid: [1, 3, 2, 0].flatMap((corner) => [0, (terrain[corner] ?? -1) + 1]) } : [],
  );
  return { name, type: "corner", colors: terrains, wangtiles };
}

/** Gives a Wang set from before Tiled 1.5 one list of colours. Its XML has a tile's colours as hexadecimal digits. */
function withOneList({ edgecolors, cornercolors, ...set }: StoredSet): WangSet {
  if (edgecolors.length + cornercolors.length === 0) return set;
  const wangtiles = set.wangtiles
    .filter(({ hflip, vflip, dflip }) => !(hflip || vflip || dflip))
    .map(({ tileid, wangid }) => {
      const colors = wangid.length === 1 ? Array.from({ length: 8 }, (_, i) => (wangid[0] >>> (4 * i)) & 15) : wangid;
      return {
        tileid,
        wangid: colors.map((color, i) => (color > 0 && i % 2 === 1 ? color + edgecolors.length : color)),
      };
    });
  const type = edgecolors.length === 0 ? "corner" : cornercolors.length === 0 ? "edge" : "mixed";
  return { name: set.name, type, colors: [...edgecolors, ...cornercolors], wangtiles };
}

/** The flips with which Tiled may lay a tile. A quarter turn is a transposition and one mirroring. */
function flipsOf({ transformations: { hflip, vflip, rotate } = {} }: TiledTileset): Flip[] {
  const both = FLIP_H | FLIP_V;
  const turns = rotate ? [0, both, TRANSPOSE | FLIP_H, TRANSPOSE | FLIP_V] : [0];
  const mirrors = [0, ...(hflip ? [FLIP_H] : []), ...(vflip ? [FLIP_V] : []), ...(hflip && vflip ? [both] : [])];
  return [...new Set(turns.flatMap((turn) => mirrors.map((mirror) => turn ^ mirror)))].filter(Boolean);
}

/** Adds the terrain of a tileset's Wang sets to the import. `idOf` gives nothing for a tile that cannot be shown. */
export function addWangSets(
  context: MapImportContext,
  map: GridSettings,
  source: TiledTileset,
  tileset: Tileset,
  idOf: (id: number) => TileId | undefined,
): void {
  // Terrain is not painted on hexagons, whose tiles are then painted one by one.
  if (map.orientation === "hexagonal") return;
  const weights = new Map(source.tiles.map(({ id, probability }) => [id, probability]));
  const cell: Vec2 = [map.tilewidth, map.tileheight];
  const taken = context.terrain.map(({ name }) => name);
  const claimName = (wanted: string): string => {
    taken.push(...distinctNames([wanted], String, taken));
    return taken[taken.length - 1];
  };
  for (const { name, type, colors, wangtiles } of [...source.wangsets.map(withOneList), oldTerrain(source)]) {
    const tiles = wangtiles.flatMap(({ tileid, wangid }) => {
      const tile = idOf(tileid);
      const colours = wangid.map((color) => (color <= colors.length ? color - 1 : -1));
      return tile && colours.length === 8 ? { tile, colours, weight: weights.get(tileid) } : [];
    });
    if (tiles.length === 0) continue;
    const set = {
      tileset: tileset.name,
      matching: MATCHING_OF[type],
      colours: colors.map((color) => color.name || name || tileset.name),
      tiles,
      shape: map.orientation === "isometric" || map.orientation === "staggered" ? "isometric" : "square",
      cellSize: tileset.fit || String(cell) === String(tileset.tileSize) ? undefined : cell,
      flips: flipsOf(source),
    } as const;
    context.terrain.push(...terrainOfWangSet(set, claimName));
  }
}
