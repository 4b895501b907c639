import { TURNS, type Turn } from "../base/space.ts";

/** Which of a cell's eight neighbours, in its own horizontal plane, join it. */
export type Mask = number;

export const NW = 1;
export const N = 2;
export const NE = 4;
export const W = 8;
export const E = 16;
export const SW = 32;
export const S = 64;
export const SE = 128;
export const SIDES = N | E | S | W;
export const ALL_AROUND = 255;

/** The neighbours in clockwise order, so that a quarter turn moves each bit on by two places. */
const RING = [N, NE, E, SE, S, SW, W, NW];
const RING_NAMES = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"];

/** Clears each corner bit whose two sides are not both set, which leaves one of the 47 blob masks. */
export function reduceMask(neighbours: number): Mask {
  let mask = neighbours & SIDES;
  for (let corner = 1; corner < 8; corner += 2) {
    const sides = RING[corner - 1] | RING[(corner + 1) % 8];
    if ((neighbours & sides) === sides) mask |= neighbours & RING[corner];
  }
  return mask;
}

/** {@link reduceMask} as a table, for hot loops. */
export const REDUCED = Uint8Array.from({ length: 256 }, (_, neighbours) => reduceMask(neighbours));

const QUARTER_TURNED = Uint8Array.from({ length: 256 }, (_, mask) =>
  RING.reduce((turned, bit, i) => (mask & bit ? turned | RING[(i + 2) % 8] : turned), 0),
);

export function turnMask(mask: Mask, turn: Turn): Mask {
  let turned = mask;
  for (let quarter = 0; quarter < turn; quarter++) turned = QUARTER_TURNED[turned];
  return turned;
}

export const BLOB_MASKS: readonly Mask[] = [...new Set(REDUCED)].sort((a, b) => a - b);

/** The 15 masks whose rotations give all 47. Each is the lowest of its rotations. */
export const UNTURNED_MASKS: readonly Mask[] = BLOB_MASKS.filter((mask) =>
  TURNS.every((turn) => turnMask(mask, turn) >= mask),
);

/** Describes a mask for a message, such as `22 (N, NE, E)`. */
export function describeMask(mask: Mask): string {
  return `${mask} (${RING_NAMES.filter((_, i) => mask & RING[i]).join(", ") || "no neighbours"})`;
}

/**
 * Scores how badly a shape that was modelled for one mask would stand in for another. A wrong side is worse than four
 * wrong corners. A missing side leaves a gap, so it is worse than an extra one. The extra side that costs least is the
 * one that makes an end into a straight piece.
 */
export function maskDistance(given: Mask, wanted: Mask): number {
  const cost = (bit: number): number => {
    if (!(bit & SIDES)) return 1;
    return wanted & bit ? 7 : turnMask(bit, 2) & wanted ? 5 : 6;
  };
  return RING.reduce((sum, bit) => ((given ^ wanted) & bit ? sum + cost(bit) : sum), 0);
}
