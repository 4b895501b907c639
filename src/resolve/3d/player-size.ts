import type { Vec3 } from "../../base/space.ts";
import type { Level } from "../../model/level.ts";

/** The starter player's height in cell widths, where cells are small enough. */
export const PLAYER_HEIGHT_IN_CELLS = 0.8;
/** In metres. Larger cells are rooms rather than blocks, and do not make the player larger. */
const TALLEST = 1.8;

/** How tall the starter player of a 3D level is, in metres. */
export function playerHeightOf({ environment }: Pick<Level, "environment">, [x, , z]: Vec3): number {
  return environment?.playerHeight ?? Math.min(PLAYER_HEIGHT_IN_CELLS * Math.min(x, z), TALLEST);
}
