/** Where levels lie on the world map, and which of them touch. */

import { BoxIndexer } from "../base/box-indexer.ts";
import { addVec3, type Box, boxOfCell, contains, joinBoxes, mapVec3, type Vec3 } from "../base/space.ts";
import type { Level, LevelBase } from "../model/level.ts";

/** The smallest box around the cells of a level's visible layers, if there are any. */
export function boundsOfLevel({ layers }: LevelBase): Box | undefined {
  const bricks = layers.flatMap((layer) => (layer.visible ? [...layer.bricks()] : []).map((box) => ({ layer, box })));
  const outer = bricks.reduce<Box | undefined>((all, { box }) => joinBoxes(all, box), undefined);
  // The outermost bricks are read first, so that nearly all the others lie within the bounds already and are skipped.
  const depthOf = ({ min, max }: Box): number =>
    outer ? Math.min(...[0, 2].flatMap((axis) => [min[axis] - outer.min[axis], outer.max[axis] - max[axis]])) : 0;
  let bounds: Box | undefined;
  for (const { layer, box } of bricks.sort((a, b) => depthOf(a.box) - depthOf(b.box))) {
    const corners = [box.min, addVec3(box.max, [-1, -1, -1])];
    if (corners.every((corner) => bounds && contains(bounds, corner))) continue;
    const indexer = new BoxIndexer(box);
    layer.read(indexer).forEach((code, index) => {
      if (code === 0) return;
      const at = indexer.position(index);
      if (!bounds || !contains(bounds, at)) bounds = joinBoxes(bounds, boxOfCell(at));
    });
  }
  return bounds;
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
export function neighboursOf(level: Level, levels: readonly Level[], boundsOf = boundsOfLevel): Neighbour[] {
  const { place } = level;
  const others = levels.filter((other) => other !== level && other.kind === level.kind && other.place);
  const own = place && others.length > 0 && boundsOf(level);
  if (!own) return [];
  return others.flatMap((other) => {
    const [offset, box] = [mapVec3((axis) => (other.place as Vec3)[axis] - place[axis]), boundsOf(other)];
    const bounds = box && { min: addVec3(box.min, offset), max: addVec3(box.max, offset) };
    const touches =
      bounds && [0, 2].every((axis) => bounds.min[axis] <= own.max[axis] && bounds.max[axis] >= own.min[axis]);
    return touches ? [{ level: other, offset, bounds }] : [];
  });
}
