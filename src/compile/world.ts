/** Where levels lie on the world map, and which of them touch. */

import { lowestBit } from "../base/bits.ts";
import { BoxIndexer } from "../base/box-indexer.ts";
import { addVec3, type Box, contains, joinBoxes, mapVec3, type Vec2, type Vec3 } from "../base/space.ts";
import type { Layer } from "../model/layer.ts";
import type { Level } from "../model/level.ts";
import { gridSpaceOf, type Project, tileSizeOf } from "../model/project.ts";
import { BRICK } from "../model/storage/brick.ts";
import type { GridSpace } from "../model/tiles/grid.ts";

/** Imported levels may have fractional places and sizes. Edges that are no farther apart than this many cells touch. */
const TOLERANCE = 1e-6;

/** The smallest box around a layer's cells in one of its bricks, if any are left there. */
function boundsInBrick(layer: Layer, brick: Box): Box | undefined {
  const { filled } = layer.columns(new BoxIndexer(brick));
  // For each axis, a bit for each of the brick's slices that has a cell.
  const slices = [0, 0, 0];
  for (let column = 0; column < filled.length; column++) {
    if (filled[column] === 0) continue;
    slices[0] |= 1 << (column % BRICK);
    slices[1] |= filled[column];
    slices[2] |= 1 << Math.floor(column / BRICK);
  }
  if (slices[0] === 0) return undefined;
  return {
    min: mapVec3((axis) => brick.min[axis] + lowestBit(slices[axis])),
    max: mapVec3((axis) => brick.min[axis] + 32 - Math.clz32(slices[axis])),
  };
}

const boxOfSize = ([width, height]: Vec2): Box => ({ min: [0, 0, 0], max: [width, 1, height] });

/** The smallest box around a layer's cells, if it has any. */
export function boundsOfLayer(layer: Layer): Box | undefined {
  let bounds: Box | undefined;
  for (const brick of layer.bricks()) {
    if (bounds && contains(bounds, brick.min) && contains(bounds, addVec3(brick.max, [-1, -1, -1]))) continue;
    const found = boundsInBrick(layer, brick);
    if (found) bounds = joinBoxes(bounds, found);
  }
  return bounds;
}

/**
 * The smallest box around a level's `size` and the cells of its visible layers, if there are any. For a map that is built
 * as it is, only the size counts. With its `project`, a 2D level's box is in that project's cells, which are those of the
 * world map, whatever grids the level and its layers have. `measure` may answer from a cache.
 */
export function boundsOfLevel(
  level: Level,
  project?: Pick<Project, "tileSize">,
  measure = boundsOfLayer,
): Box | undefined {
  const { kind, layers, imported, size } = level;
  if (imported?.size) return boxOfSize(imported.size);
  let bounds = size && boxOfSize(size);
  for (const layer of layers.filter(({ visible }) => visible)) {
    let own = measure(layer);
    if (own && project && kind === "2d") own = onWorldMap(own, gridSpaceOf(project, level, layer), tileSizeOf(project));
    if (own) bounds = joinBoxes(bounds, own);
  }
  return bounds;
}

/** The box around some cells of a grid, in cells of another size. The second row and column may be shifted ones. */
function onWorldMap({ min, max }: Box, space: GridSpace, [width, height]: Vec2): Box {
  const [columns, rows] = [0, 2].map((axis) => [min[axis], Math.min(min[axis] + 1, max[axis] - 1), max[axis] - 1]);
  const corners = columns.flatMap((x) => rows.map((y) => space.cornerOf(x, y)));
  const [xs, ys] = [width, height].map((size, axis) =>
    corners.flatMap((corner) => space.outline.map((point) => (corner[axis] + point[axis]) / size)),
  );
  return { min: [Math.min(...xs), 0, Math.min(...ys)], max: [Math.max(...xs), 1, Math.max(...ys)] };
}

/** A level that touches another one on the world map. */
export interface Neighbour {
  level: Level;
  /** Where its cell (0, 0, 0) and its bounds lie, in the other level's cells. */
  offset: Vec3;
  bounds: Box;
}

/**
 * Finds the levels of the same kind whose bounds touch or overlap a level's, seen from above. Levels that meet only at a
 * corner count too. `boundsOf` may answer from a cache.
 */
export function neighboursOf(
  level: Level,
  levels: readonly Level[],
  boundsOf: (level: Level) => Box | undefined = boundsOfLevel,
): Neighbour[] {
  const { place } = level;
  const others = levels.filter((other) => other !== level && other.kind === level.kind && other.place);
  const own = place && others.length > 0 && boundsOf(level);
  if (!own) return [];
  return others.flatMap((other) => {
    const [offset, box] = [mapVec3((axis) => (other.place as Vec3)[axis] - place[axis]), boundsOf(other)];
    const bounds = box && { min: addVec3(box.min, offset), max: addVec3(box.max, offset) };
    const touches =
      bounds &&
      [0, 2].every((axis) => Math.max(bounds.min[axis] - own.max[axis], own.min[axis] - bounds.max[axis]) <= TOLERANCE);
    return touches ? [{ level: other, offset, bounds }] : [];
  });
}
