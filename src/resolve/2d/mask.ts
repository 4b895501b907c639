import { cellKey } from "../../base/space.ts";
import { type Mask, REDUCED } from "../../model/mask.ts";

/** What to add to a cell's key to get each neighbour's key, in the order of the mask's bits. */
const NEIGHBOURS = [-1, 0, 1].flatMap((y) => [-1, 0, 1].map((x) => cellKey(x, y))).filter(Boolean);

/** Works out a 2D cell's mask. `joins` is called with the key of each neighbour. */
export function mask2D(key: number, joins: (key: number) => boolean): Mask {
  return REDUCED[NEIGHBOURS.reduce((mask, step, bit) => (joins(key + step) ? mask | (1 << bit) : mask), 0)];
}
