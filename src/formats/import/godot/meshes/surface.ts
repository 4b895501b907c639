import { memoized } from "../../../../base/collections.ts";
import { type Color, toLinear, WHITE } from "../../../../geometry/color.ts";
import type { Mesh } from "../../../../geometry/triangle.ts";
import { areaVector, normalize, type Point } from "../../../../geometry/vector.ts";
import { type Vertex, vertex } from "../../../../geometry/vertex.ts";
import type { Fields } from "../fields.ts";
import type { GodotMaterial } from "./material.ts";

/** Returns an attribute's value at a vertex. */
export type Attribute = (vertex: number) => Point;

/** One surface of a Godot mesh, decoded from whichever form it was stored in. */
export interface SurfaceArrays {
  count: number;
  position: Attribute;
  normal?: Attribute;
  tangent?: Attribute;
  color?: Attribute;
  uv?: Attribute;
  uv2?: Attribute;
  /** Up to four numbers, which glTF knows as the third and fourth UV maps. */
  custom0?: Attribute;
  /** If there are no indices, the vertices are used in order. */
  indices: ArrayLike<number>;
  primitive: "triangles" | "strip" | "fan" | undefined;
}

/**
 * The positions in the index list of the nth triangle's corners. They are counter-clockwise, whereas Godot's run
 * clockwise.
 */
const CORNERS = {
  triangles: (n: number) => [n * 3, n * 3 + 2, n * 3 + 1],
  strip: (n: number) => (n % 2 === 0 ? [n, n + 2, n + 1] : [n, n + 1, n + 2]),
  fan: (n: number) => [0, n + 2, n + 1],
};

/** Converts a surface to triangles, flat-shaded if it has no normals. Any fault is reported at the line of `source`. */
export function trianglesOf(arrays: SurfaceArrays, look: GodotMaterial, source: Fields): Mesh {
  const { count, primitive } = arrays;
  if (!primitive) throw source.fault("a surface is made of points or lines", "Remove it, or give it faces.");
  const indices = arrays.indices.length > 0 ? Array.from(arrays.indices) : Array.from({ length: count }, (_, i) => i);
  if (indices.some((index) => !Number.isInteger(index) || index < 0 || index >= count)) {
    throw source.fault(`a surface has an index beyond its ${count} vertices`);
  }
  const length = primitive === "triangles" ? indices.length / 3 : Math.max(0, indices.length - 2);
  if (!Number.isInteger(length)) throw source.fault("a surface ends in the middle of a triangle");

  const rowAt = (index: number, normal: Point): Vertex => {
    const point = arrays.position(index);
    const color = colorAt(arrays, index, look);
    const row = [...vertex(point, normalize(normal), color, arrays.tangent?.(index), uvsAt(arrays, index, look))];
    // The position is not snapped yet, since a mesh from an FBX file is tiny until its transform scales it up.
    for (let axis = 0; axis < 3; axis++) row[axis] = point[axis] + 0;
    if (!row.every(Number.isFinite)) throw source.fault("a vertex holds NaN or infinity");
    return row;
  };
  const { normal } = arrays;
  // With normals of their own, vertices are the same in each triangle that has them.
  const sharedRowAt = normal && memoized((index: number) => rowAt(index, normal(index)));
  return Array.from({ length }, (_, n) => {
    const corners = CORNERS[primitive](n).map((place) => indices[place]);
    const flatRows = (): Vertex[] => {
      const [first, second, third] = corners.map(arrays.position);
      return corners.map((index) => rowAt(index, areaVector(first, second, third)));
    };
    const [a, b, c] = sharedRowAt ? corners.map(sharedRowAt) : flatRows();
    return { material: look.material, corners: [a, b, c] };
  });
}

function colorAt({ color }: SurfaceArrays, index: number, { vertexColors }: GodotMaterial): Color {
  if (!color || vertexColors === "unused") return WHITE;
  const [red, green, blue, alpha] = color(index);
  return vertexColors === "srgb" ? [toLinear(red), toLinear(green), toLinear(blue), alpha] : [red, green, blue, alpha];
}

/** A missing UV map is filled with zeros if a later one is present, so that each map keeps its index. */
function uvsAt(
  { uv, uv2, custom0 }: SurfaceArrays,
  index: number,
  { uvScale, uvOffset }: GodotMaterial,
): Point | undefined {
  if (!uv && !uv2 && !custom0) return undefined;
  const first = uv?.(index).map((value, axis) => value * uvScale[axis] + uvOffset[axis]) ?? [0, 0];
  const second = uv2?.(index) ?? (custom0 ? [0, 0] : []);
  const rest = custom0?.(index) ?? [];
  return [...first, ...second, ...rest, ...(rest.length % 2 === 1 ? [0] : [])];
}
