import { LAYOUTS } from "../../../src/assets/terrain/layouts.ts";
import { E, type Mask, N, NE, NW, S, SE, SW, W } from "../../../src/model/mask.ts";
import type { LayoutName } from "../../../src/model/settings/terrain.ts";
import { Canvas, CELL, type Shader, sheet } from "../canvas.ts";

const HALF = CELL / 2;

export const tile = (shader: Shader): Canvas => new Canvas().paint(shader);

/** A tile for each of a layout's masks, and any variants in a row below. */
export function laidOut(name: LayoutName, draw: (mask: Mask) => Canvas, variants: readonly Canvas[] = []): Canvas {
  const { size, tiles } = LAYOUTS[name];
  const canvas = new Canvas(size[0] * CELL, size[1] * CELL);
  for (const { mask, at } of tiles) canvas.stamp(draw(mask), at[0] * CELL, at[1] * CELL);
  return variants.length > 0 ? sheet([[canvas], variants]) : canvas;
}

/** In pixels: how far inside its cells a shape's edges lie, and the radius of its outer corners. */
export interface Outline {
  top?: number;
  sides?: number;
  bottom?: number;
  radius?: number;
}

/** How many pixels inside its terrain's edge a pixel is. Each quarter depends on its own three neighbours alone. */
export function depth(mask: Mask, x: number, y: number, outline: Outline = {}): number {
  const { top = 0, sides = 0, bottom = 0, radius = 0 } = outline;
  const [across, beside] = x < HALF ? [x + 0.5 - sides, W] : [CELL - x - 0.5 - sides, E];
  const [down, beyond] = y < HALF ? [y + 0.5 - top, N] : [CELL - y - 0.5 - bottom, S];
  const corner = [NW, NE, SW, SE][Number(beside === E) + 2 * Number(beyond === S)];
  if (mask & beside && mask & beyond) {
    if (mask & corner) return Infinity;
    return across > 0 && down > 0 ? Math.hypot(across, down) : Math.max(across, down);
  }
  if (mask & (beside | beyond)) return mask & beside ? down : across;
  return Math.max(across, down) < radius ? radius - Math.hypot(radius - across, radius - down) : Math.min(across, down);
}

/** The same for a tile that lies on the corners of four cells. It is between -7 and 7. */
export function cornerDepth(mask: Mask, x: number, y: number): number {
  const span = CELL - 2;
  const [right, down] = [x, y].map((at) => Math.min(Math.max((at + 0.5 - HALF) / span + 0.5, 0), 1));
  const row = (west: Mask, east: Mask): number => (mask & west ? 1 - right : 0) + (mask & east ? right : 0);
  return (row(NW, NE) * (1 - down) + row(SW, SE) * down - 0.5) * span;
}

/** From -1 to 1, repeating with the tiles: it roughens an edge. */
export function wobble(x: number, y: number): number {
  const turn = (2 * Math.PI) / CELL;
  return 0.6 * Math.sin((x + y) * turn * 2 + 1) + 0.4 * Math.sin((x - y) * turn * 3);
}
