import { type Mesh, normalOf, type Triangle } from "../../geometry/triangle.ts";
import { shingle } from "../kits/colliders.ts";
import { squash } from "./bend.ts";
import { heightAt, type Incline } from "./incline.ts";

/** Squashes a collider to an incline. A face that rises by a whole cell also gets a shingle, as a ramp's faces do. */
export function slopingCollider(level: Mesh, incline: Incline): Mesh {
  const solid = squash(level, { incline });
  const isSteep = (triangle: Triangle): boolean =>
    normalOf(triangle)[1] > 0.5 &&
    triangle.corners.every(([x, y, z]) => y === heightAt(incline, x, z)) &&
    [0, 1].every((end) => triangle.corners.some(([, y]) => y === end));
  const shingles = solid
    .filter(isSteep)
    .flatMap(({ corners }) => shingle(corners.filter(([, y]) => y === 0).length - 1, corners));
  return [...solid, ...shingles];
}
