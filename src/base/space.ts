/** Y is up, north is -Z and east is +X. */
export type Vec3 = readonly [x: number, y: number, z: number];

/** In 2D, x is right and y is down. */
export type Vec2 = readonly [x: number, y: number];

/** Layers keep the 2D cell (x, y) at (x, 0, y). Tools that serve both kinds of level convert with these two. */
export const to3D = ([x, y]: Vec2): Vec3 => [x, 0, y];
export const to2D = ([x, , z]: Vec3): Vec2 => [x, z];

/** Packs a 2D cell into one number. Sorted keys are in reading order: across, then down. */
export const cellKey = (x: number, y: number): number => y * 2 ** 24 + x;

export function cellOfKey(key: number): Vec2 {
  const y = Math.round(key / 2 ** 24) + 0;
  return [key - y * 2 ** 24, y];
}

/** Quarter turns clockwise, seen from above. A shape that faces north faces east at turn 1. */
export type Turn = 0 | 1 | 2 | 3;

export const TURNS: readonly Turn[] = [0, 1, 2, 3];

/** A box reaches from `min` up to, but not including, `max`. */
export interface Box {
  min: Vec3;
  max: Vec3;
}

export const MAX_COORDINATE = 4_000_000;

export function mapVec3(make: (axis: number) => number): Vec3 {
  return [make(0), make(1), make(2)];
}

export function growBox({ min, max }: Box, by: number): Box {
  return { min: [min[0] - by, min[1] - by, min[2] - by], max: [max[0] + by, max[1] + by, max[2] + by] };
}

export function joinBoxes(a: Box | undefined, b: Box): Box {
  if (!a) return b;
  return {
    min: [Math.min(a.min[0], b.min[0]), Math.min(a.min[1], b.min[1]), Math.min(a.min[2], b.min[2])],
    max: [Math.max(a.max[0], b.max[0]), Math.max(a.max[1], b.max[1]), Math.max(a.max[2], b.max[2])],
  };
}

export function contains({ min, max }: Box, at: Vec3): boolean {
  return at.every((value, axis) => value >= min[axis] && value < max[axis]);
}

export function addVec3(a: Vec3, b: Vec3): Vec3 {
  return [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
}

export function boxOfCell(at: Vec3): Box {
  return { min: at, max: mapVec3((axis) => at[axis] + 1) };
}
