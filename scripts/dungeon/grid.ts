/** A cell's width and a storey's height, in metres. */
export const CELL = 3;
export const HALF = CELL / 2;

/** A doorway is an arch: a half circle of this radius, on upright sides of this height. */
export const DOORWAY = { radius: 0.85, spring: 1.55 };
