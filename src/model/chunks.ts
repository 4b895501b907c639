import { type Box, joinBoxes } from "../base/space.ts";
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

/** Boxes that hold all of a chunk's cells, from the bottom up, with an empty brick's height or more between them. */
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
