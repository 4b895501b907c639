import type { Vec3 } from "../../base/space.ts";
import { cross, normalize, type Point } from "../../geometry/vector.ts";

export interface MappedVertex {
  position: Point;
  normal: Point;
  /** V runs down the image. */
  uv: Point;
}

/** Projects a direction onto the plane at right angles to a normal, and normalizes it. */
const flattened = (direction: Point, normal: Point): Vec3 => normalize(cross(cross(normal, direction), normal));

/**
 * Computes the glTF tangents that a normal map needs, by MikkTSpace, with which normal maps are baked. Each is the
 * direction in which U runs, and the sign that makes normal x tangent point up the image. `corners` has three vertices
 * for each triangle, and each of those gets a tangent of its own.
 */
export async function tangentsOf(corners: readonly MappedVertex[]): Promise<number[][]> {
  if (corners.length === 0) return [];
  const { generateTangents } = await import("./webassembly/mikktspace.ts");
  const column = (key: keyof MappedVertex, size: number): Float32Array =>
    Float32Array.from(corners.flatMap((corner) => corner[key].slice(0, size))).map((value) =>
      Number.isFinite(value) ? value : 0,
    );
  const tangents = generateTangents(column("position", 3), column("normal", 3), column("uv", 2));
  return corners.map(({ normal }, at) => {
    const [x, y, z, sign] = tangents.subarray(at * 4);
    // A triangle with no area in its UVs has no tangent, but glTF asks for one at right angles to the normal.
    const choices = [[x, y, z], ...SPARE_DIRECTIONS].map((direction) => flattened(direction, normal));
    // MikkTSpace has V running up the image.
    return [...(choices.find((each) => each.some(Boolean)) ?? SPARE_DIRECTIONS[0]), -sign];
  });
}

const SPARE_DIRECTIONS: readonly Vec3[] = [
  [1, 0, 0],
  [0, 1, 0],
];
