/**
 * A face that rises by a whole cell is 45°, which is the most that a CharacterBody3D climbs by default. A capsule sinks a
 * little into what it stands on, so it touches any edge just ahead, feels that as steeper than the face, and stops. Each
 * such triangle therefore gets a shingle, and the shingles lie so that every edge ahead is lower than the one walked on.
 */

import { mapVec3, type Vec3 } from "../../base/space.ts";
import { WHITE } from "../../geometry/color.ts";
import { flatFace } from "../../geometry/primitives.ts";
import { type Mesh, normalOf, type Triangle } from "../../geometry/triangle.ts";
import type { Point } from "../../geometry/vector.ts";
import { COLLIDER } from "../kits/colliders.ts";
import { squash } from "./bend.ts";
import { heightAt, type Incline } from "./incline.ts";

/** The step from one shingle down to the next, in cells. It is more than a body sinks in, and leaves a face at 45.3°. */
const STEP = 0.003;
/** A shingle has this share of its triangle's size. It so stops short of a hip, where the next one would be as high. */
const SIZE = 0.975;

/** Squashes a collider to an incline, and covers the faces that rise by a whole cell with shingles. */
export function slopingCollider(level: Mesh, incline: Incline): Mesh {
  const solid = squash(level, { incline });
  const isSteep = (triangle: Triangle): boolean =>
    normalOf(triangle)[1] > 0.5 &&
    triangle.corners.every(([x, y, z]) => y === heightAt(incline, x, z)) &&
    [0, 1].every((end) => triangle.corners.some(([, y]) => y === end));
  return [...solid, ...solid.filter(isSteep).flatMap(shingleOver)];
}

/**
 * The edge that runs straight uphill rises by three steps, as it does in the cell beside it. The third corner is lifted so
 * that the lower triangle of a cell is one step above the upper one, all along their diagonal.
 */
function shingleOver({ corners }: Triangle): Mesh {
  const isOnFallLine = ([x, y, z]: Point): boolean =>
    corners.some((other) => other[1] !== y && (other[0] === x || other[2] === z));
  const foot = corners.find((corner) => corner[1] === 0 && isOnFallLine(corner));
  if (!foot) return [];
  const lifted = corners.map((corner): Vec3 => {
    const [x, y, z] = corner;
    const raised = [x, y + STEP * (isOnFallLine(corner) ? 3 * y : 1 + y), z];
    return mapVec3((axis) => foot[axis] + (raised[axis] - foot[axis]) * SIZE);
  });
  return flatFace(COLLIDER, WHITE, lifted);
}
