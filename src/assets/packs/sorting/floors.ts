import { median } from "../../../base/collections.ts";
import type { Vec3 } from "../../../base/space.ts";
import { boundsOf } from "../../../geometry/triangle.ts";
import { best, INDICES, isNear, type Measured, SAMPLES, shareOfSamples } from "./measure.ts";
import { says, saysFurnishing } from "./words.ts";

/** A model seen as a floor, whether or not it is one. */
export interface FloorShape {
  piece: Measured;
  /** The middle of the surface that is walked on. */
  pivot: Vec3;
  /** The size along X and along Z, without anything that overhangs higher up. */
  sides: readonly [number, number];
  /** How far the model reaches below the surface, and above it, as shares of its longer side. */
  depth: number;
  relief: number;
  /** The share of the plan that lies at the surface. */
  level: number;
  /** The share of the plan's outline that lies near the surface, and so would meet the next tile. */
  rim: number;
}

/** The samples around the edge of a plan. They lie one sample in, past any bevel. */
const OUTLINE = INDICES.slice(1, -1).flatMap((at) => [
  [at, 1],
  [at, SAMPLES - 2],
  [1, at],
  [SAMPLES - 2, at],
]);

export function slabOf(piece: Measured): FloorShape {
  const { box, size, model } = piece;
  const plan = piece.plan();
  const side = Math.max(size[0], size[2]);
  const tops = INDICES.flatMap((z) => INDICES.flatMap((x) => (plan.hits(x, z) ? plan.high(x, z) : [])));
  const around = (height: number): number[] => tops.filter((top) => Math.abs(top - height) <= 0.015 * side);
  const heights = tops.toSorted((a, b) => a - b).filter((_, index) => index % SAMPLES === 0);
  // The edge counts for more, so that the bottom of a pit is not taken for the surface.
  const onEdge = (height: number): number =>
    OUTLINE.filter(([x, z]) => Math.abs(plan.high(x, z) - height) <= 0.015 * side).length;
  const commonest = best(heights, (height) => around(height).length + 4 * onEdge(height));
  const surface = commonest === undefined ? box.max[1] : median(around(commonest));
  const isWithin = (x: number, z: number, share: number): boolean =>
    Math.abs(plan.high(x, z) - surface) <= share * side;
  const low = model.mesh.filter(({ corners }) => corners.every((corner) => corner[1] <= surface + 0.08 * side));
  const { min, max } = low.length > 0 ? boundsOf(low) : box;
  return {
    piece,
    pivot: [(min[0] + max[0]) / 2, surface, (min[2] + max[2]) / 2],
    sides: [max[0] - min[0], max[2] - min[2]],
    depth: (surface - box.min[1]) / side,
    relief: (box.max[1] - surface) / side,
    level: shareOfSamples((x, z) => isWithin(x, z, 0.04)),
    rim: OUTLINE.filter(([x, z]) => isWithin(x, z, 0.08)).length / OUTLINE.length,
  };
}

/** A slab no deeper than this share of its side is a floor by its shape alone. */
const THIN = 0.13;
const THICK = 0.3;

/** Finds the models that are shaped like floors, whatever their size. */
export function floorShapes(pieces: readonly Measured[]): FloorShape[] {
  const slabs = pieces
    .filter(
      ({ size, words }) =>
        Math.min(size[0], size[2]) > 0.2 * Math.max(size[0], size[2]) && !saysFurnishing(words, "floor"),
    )
    .map(slabOf)
    .filter(
      ({ piece, depth, level, rim }) =>
        depth <= THICK &&
        (says(piece.words, "floor") ? level >= 0.25 : level >= 0.4 && rim >= 0.7 && hasCorners(piece)),
    );
  const thin = slabs.filter(({ depth }) => depth <= THIN);
  // A deep floor, such as a grate over a pit, lies level with the thin ones or is solid. A table is neither.
  return slabs.filter(
    (slab) =>
      thin.includes(slab) ||
      says(slab.piece.words, "floor") ||
      (thin.length === 0 && slab.piece.side(0).coverage() > 0.9) ||
      thin.some(({ pivot }) => Math.abs(pivot[1] - slab.pivot[1]) <= 0.02 * slab.sides[0]),
  );
}

/** Whether the plan is square, unlike a plate's. One corner may be hidden, where something on the tile overhangs. */
function hasCorners({ plan }: Measured): boolean {
  const ends = [2, SAMPLES - 3];
  return ends.flatMap((x) => ends.filter((z) => plan().hits(x, z))).length >= 3;
}

/** Whether a floor's sides are each a quarter of a cell, a half, or a whole number of cells. */
export const fitsGrid = ({ sides }: FloorShape, cell: number): boolean =>
  sides.every((side) =>
    [0.25, 0.5, Math.max(1, Math.round(side / cell))].some((cells) => isNear(side, cells * cell, 0.06)),
  );
