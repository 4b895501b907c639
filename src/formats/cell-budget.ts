import { MAX_BRICKS, MAX_BRICKS_2D, MAX_CELLS_2D } from "../base/limits.ts";
import { counted, errorIn } from "../base/problem.ts";
import { cellKey } from "../base/space.ts";
import type { LevelKind } from "../model/level.ts";
import { MAX_CELLS } from "../model/project.ts";
import { BRICK } from "../model/storage/brick.ts";

export function checkCellCount(file: string, count: number, limit: number): void {
  if (count > limit)
    throw errorIn(file, "limit-exceeded", `it is past the limit of ${counted(limit, "cell")}. Split it into several.`);
}

/** Receives a run of `length` cells that goes east from (x, y, z). */
type RunVisitor = (x: number, y: number, z: number, length?: number) => void;

/**
 * Throws if the cells are spread over too many bricks, the blocks in which a layer stores them. No brick is allocated.
 */
export function checkSpread<L>(
  file: string,
  layers: readonly L[],
  forEachRun: (layer: L, visit: RunVisitor) => void,
  most = MAX_BRICKS,
): void {
  let count = 0;
  for (const layer of layers) {
    const bricksByHeight = new Map<number, Set<number>>();
    forEachRun(layer, (x, y, z, length = 1) => {
      const bricks = bricksByHeight.get(brickOf(y)) ?? new Set();
      bricksByHeight.set(brickOf(y), bricks);
      count -= bricks.size;
      for (let along = brickOf(x); along <= brickOf(x + length - 1); along++) bricks.add(cellKey(along, brickOf(z)));
      count += bricks.size;
      if (count <= most) return;
      const limit = `${counted(most, "block")} of ${BRICK} cells a side`;
      throw errorIn(
        file,
        "limit-exceeded",
        `its cells are spread past the limit of ${limit}. Gather them, or split it into several.`,
      );
    });
  }
}

const brickOf = (coordinate: number): number => Math.floor(coordinate / BRICK);

/** Returns how many cells and bricks a level file may hold. */
export const LEVEL_LIMITS: Record<LevelKind, { cells: number; bricks: number }> = {
  "2d": { cells: MAX_CELLS_2D, bricks: MAX_BRICKS_2D },
  "3d": { cells: MAX_CELLS, bricks: MAX_BRICKS },
};
