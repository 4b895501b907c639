import type { Vec2 } from "../base/space.ts";
import { type Box, joinBoxes, to3D } from "../base/space.ts";
import type { Layer } from "./layer.ts";
import { BRICK } from "./storage/brick.ts";

/** A square of `size` x `size` columns, of any height. Chunk (1, 0) starts at x = size. */
export interface Chunk {
  x: number;
  z: number;
  size: number;
}

export const chunkName = ({ x, z }: Chunk): string => `${x}_${z}`;

/** The chunks that hold cells, north to south and west to east. */
export function chunksOf(layers: readonly Layer[], size: number): Chunk[] {
  const chunks = new Map<string, Chunk>();
  for (const layer of layers) {
    for (const { min } of layer.bricks()) {
      const chunk = { x: Math.floor(min[0] / size), z: Math.floor(min[2] / size), size };
      chunks.set(chunkName(chunk), chunk);
    }
  }
  return [...chunks.values()].sort((a, b) => a.z - b.z || a.x - b.x);
}

/** The chunks that have a column in `box`. */
export function chunksIn({ min, max }: Box, size: number): Chunk[] {
  const chunks: Chunk[] = [];
  for (let z = Math.floor(min[2] / size); z * size < max[2]; z++) {
    for (let x = Math.floor(min[0] / size); x * size < max[0]; x++) chunks.push({ x, z, size });
  }
  return chunks;
}

/**
 * Splits a chunk into spans, from the bottom up. A span is a box of bricks with no empty height in it. Together they
 * hold all of the chunk's cells, and the empty air between them is skipped.
 */
export function spansOf(layers: readonly Layer[], { x, z, size }: Chunk): Box[] {
  const columns: Box = { min: [x * size, 0, z * size], max: [(x + 1) * size, BRICK, (z + 1) * size] };
  const bricks = layers.flatMap((layer) => [...layer.bricks(columns)]).sort((a, b) => a.min[1] - b.min[1]);
  const spans: Box[] = [];
  for (const brick of bricks) {
    const touches = spans.length > 0 && brick.min[1] <= spans[spans.length - 1].max[1];
    spans.push(joinBoxes(touches ? spans.pop() : undefined, brick));
  }
  return spans;
}

/** A square of `size` x `size` cells of a 2D level. Chunk (0, 1) starts at y = size. */
export interface Chunk2D {
  x: number;
  y: number;
  size: number;
}

export const chunks2DOf = (layers: readonly Layer[], size: number): Chunk2D[] =>
  chunksOf(layers, size).map(({ x, z }) => ({ x, y: z, size }));

/** The 2D chunks that have a cell in the rectangle from `min` up to but not including `max`. */
export const chunks2DIn = (min: Vec2, max: Vec2, size: number): Chunk2D[] =>
  chunksIn({ min: to3D(min), max: to3D(max) }, size).map(({ x, z }) => ({ x, y: z, size }));
