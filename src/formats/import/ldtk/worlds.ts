import type { Vec2 } from "../../../base/space.ts";
import type { LdtkLevel, LdtkWorld } from "./schema.ts";

/** The pixels that are left between levels that LDtk does not count as neighbours, and between whole worlds. */
const [LEVEL_GAP, WORLD_GAP] = [64, 512];

const sizeOf = ({ pxWid, pxHei }: LdtkLevel): Vec2 => [pxWid, pxHei];

/** A linear layout stores no places. Its levels follow one another, and do not touch. */
function laidOut({ worldLayout, levels }: LdtkWorld): [LdtkLevel, Vec2][] {
  if (worldLayout === "Free" || worldLayout === "GridVania")
    return levels.map((level) => [level, [level.worldX, level.worldY]]);
  const axis = worldLayout === "LinearVertical" ? 1 : 0;
  let next = 0;
  return levels.map((level) => {
    const start = next;
    next += sizeOf(level)[axis] + LEVEL_GAP;
    return [level, axis === 0 ? [start, 0] : [0, start]];
  });
}

/** A world's levels depth by depth, starting with the depth that is nearest to 0. */
function depthsOf(world: LdtkWorld): [LdtkLevel, Vec2][][] {
  const placed = laidOut(world);
  const depths = [...new Set(world.levels.map(({ worldDepth }) => worldDepth))];
  return depths
    .sort((a, b) => Math.abs(a) - Math.abs(b) || a - b)
    .map((depth) => placed.filter(([{ worldDepth }]) => worldDepth === depth));
}

/**
 * Gives each level a place on one world map, in pixels. The first world lies where LDtk has it. Every further depth and
 * world is laid below the last, since their levels would overlap otherwise.
 */
export function placesOfLevels(worlds: readonly LdtkWorld[]): Map<LdtkLevel, Vec2> {
  const places = new Map<LdtkLevel, Vec2>();
  let bottom = -Infinity;
  for (const group of worlds.flatMap(depthsOf)) {
    const top = Math.min(...group.map(([, [, y]]) => y));
    const down = places.size === 0 ? 0 : bottom + WORLD_GAP - top;
    for (const [level, [x, y]] of group) {
      places.set(level, [x, y + down]);
      bottom = Math.max(bottom, y + down + level.pxHei);
    }
  }
  return places;
}
