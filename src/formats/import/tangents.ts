import { addVec3, mapVec3, type Vec3 } from "../../base/space.ts";
import { cross, dot, normalize, type Point, subtract } from "../../geometry/vector.ts";

interface MappedVertex {
  position: Point;
  normal: Point;
  /** V runs down the image. */
  uv: Point;
}

/** Projects a direction onto the plane at right angles to a normal, and normalizes it. */
const flattened = (direction: Point, normal: Point): Vec3 => normalize(cross(cross(normal, direction), normal));

/**
 * Computes the glTF tangents that a normal map needs. Each is the direction in which U runs, and the sign that makes
 * normal x tangent point up the image. `corners` holds three vertex indices for each triangle. As in MikkTSpace, with
 * which normal maps are baked, each triangle is weighted by its angle at the vertex.
 */
export function tangentsOf(vertices: readonly MappedVertex[], corners: readonly number[]): number[][] {
  const rights = vertices.map((): Vec3 => [0, 0, 0]);
  const hands = vertices.map(() => 0);
  for (const [at, id] of corners.entries()) {
    const { position, normal, uv } = vertices[id];
    const others = [1, 2].map((step) => vertices[corners[at - (at % 3) + ((at + step) % 3)]]);
    const [first, second] = others.map((other) => subtract(other.position, position));
    const [[u1, v1], [u2, v2]] = others.map((other) => [other.uv[0] - uv[0], other.uv[1] - uv[1]]);
    const angle = Math.acos(Math.min(1, Math.max(-1, dot(flattened(first, normal), flattened(second, normal)))));
    const weight = Math.sign(u1 * v2 - u2 * v1) * angle;
    const right = flattened(
      mapVec3((axis) => first[axis] * v2 - second[axis] * v1),
      normal,
    );
    rights[id] = addVec3(
      rights[id],
      mapVec3((axis) => right[axis] * weight),
    );
    hands[id] -= weight;
  }
  return vertices.map(({ normal }, id) => {
    const choices = [rights[id], [1, 0, 0], [0, 1, 0]].map((direction) => flattened(direction, normal));
    return [...(choices.find((each) => each.some(Boolean)) ?? [1, 0, 0]), hands[id] < 0 ? -1 : 1];
  });
}
