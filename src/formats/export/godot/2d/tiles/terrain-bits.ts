/** Describes terrain to Godot's own terrain brush: the TileSet's terrain sets, and each tile's peering bits. */

import { MATCHED } from "../../../../../assets/terrain/layouts.ts";
import { CLOCKWISE, PEERING_BITS } from "../../../../../assets/terrain/peering-bits.ts";
import { keepsItsShape, terrainPlacement } from "../../../../../assets/terrain/placement.ts";
import type { TerrainSheet } from "../../../../../assets/terrain/terrain-sheet.ts";
import type { Tile } from "../../../../../assets/tilesets/tiles.ts";
import type { Mask } from "../../../../../model/mask.ts";
import { areJoined, type Matching, paintsPlainTiles, type Terrain } from "../../../../../model/settings/terrain.ts";
import type { GridShape } from "../../../../../model/tiles/grid.ts";
import { type NodeProperties, quote } from "../../text.ts";
import type { TileSetText } from "../tile-set.ts";

export interface TerrainWithSheet {
  terrain: Terrain;
  sheet: TerrainSheet;
}

/** The properties that say which terrain a tile belongs to. */
export type TerrainId = { terrain_set: string; terrain: string };

/** Godot's terrain mode for each way of matching. */
export const MODES: Record<Matching, number> = { blob: 0, corners: 1, sides: 2, none: 2 };

/** A hexagon's sides are not those of a mask, so its tiles get no terrain bits. */
const BITS_ON: Record<GridShape, readonly string[]> = {
  ...PEERING_BITS,
  oblique: PEERING_BITS.square,
  staggered: PEERING_BITS.isometric,
  hexagonal: [],
};

/** The colours with which Godot's editor marks each terrain's tiles. */
const COLORS = ["0.3, 0.7, 0.3", "0.3, 0.5, 0.9", "0.8, 0.6, 0.3", "0.8, 0.3, 0.4", "0.6, 0.4, 0.8", "0.3, 0.7, 0.7"];

/** The terrain whose art is drawn for a TileSet's cells. */
export const terrainFitting = (
  set: TileSetText,
  all: readonly Terrain[],
  sheets: ReadonlyMap<string, TerrainSheet>,
): TerrainWithSheet[] =>
  all.flatMap((terrain) => {
    const sheet = sheets.get(terrain.name);
    return sheet && keepsItsShape(terrainPlacement(sheet, set.space)) ? { terrain, sheet } : [];
  });

export function addTerrainSet(
  { settings }: TileSetText,
  mode: number,
  members: readonly Terrain[],
): Map<Terrain, TerrainId> {
  const count = (pattern: RegExp): number => Object.keys(settings).filter((key) => pattern.test(key)).length;
  const [group, firstColor] = [count(/^terrain_set_.*\/mode$/), count(/^terrain_set_.*\/name$/)];
  settings[`terrain_set_${group}/mode`] = String(mode);
  return new Map(
    members.map((terrain, index) => {
      settings[`terrain_set_${group}/terrain_${index}/name`] = quote(terrain.name);
      settings[`terrain_set_${group}/terrain_${index}/color`] =
        `Color(${COLORS[(firstColor + index) % COLORS.length]}, 1)`;
      return [terrain, { terrain_set: String(group), terrain: String(index) }];
    }),
  );
}

/** The properties that give a terrain the sides and corners in a mask. */
export function peeringBits(set: TileSetText, mask: Mask, { terrain }: TerrainId): NodeProperties {
  const names = BITS_ON[set.space.grid.shape ?? "square"].filter((_, index) => mask & CLOCKWISE[index]);
  return Object.fromEntries(names.map((name) => [`terrains_peering_bit/${name}`, terrain]));
}

/**
 * Adds the terrain that paints plain tiles, and returns the properties of those tiles. Terrains that are joined share a
 * terrain set, and where one ends its tiles show the terrain that it lies on.
 */
export function addPlainTerrain(set: TileSetText, all: readonly TerrainWithSheet[]): Map<Tile, NodeProperties> {
  const properties = new Map<Tile, NodeProperties>();
  const left = new Set(all.filter(({ terrain }) => paintsPlainTiles(terrain)));
  for (const first of left) {
    const group = new Set([first]);
    for (const member of group) {
      left.delete(member);
      for (const other of left) if (areJoined(member.terrain, other.terrain)) group.add(other);
    }
    const members = [...group].map(({ terrain }) => terrain);
    const matching = [...group].find(({ sheet }) => sheet.matching !== "none")?.sheet.matching ?? "sides";
    const ids = addTerrainSet(set, MODES[matching], members);
    for (const { terrain, sheet } of group) {
      const id = ids.get(terrain) as TerrainId;
      const ground = members.find(({ name, joins }) => joins?.includes(terrain.name) && !terrain.joins?.includes(name));
      for (const { source, mask, flip } of sheet.tiles) {
        if (flip || (mask === 0 && sheet.matching === "corners")) continue;
        const own = sheet.matching === "none" ? MATCHED[matching] : mask & MATCHED[matching];
        const others = ground && peeringBits(set, MATCHED[matching] & ~own, ids.get(ground) as TerrainId);
        properties.set(source, { ...id, ...peeringBits(set, own, id), ...others });
      }
    }
  }
  return properties;
}
