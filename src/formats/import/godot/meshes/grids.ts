import { areaVector, magnitude, type Point } from "../../../../geometry/vector.ts";
import type { SurfaceArrays } from "./surface.ts";

export interface GridVertex {
  position: Point;
  normal: Point;
  /** The direction in which U grows. */
  tangent: Point;
  uv: Point;
}

/** Three corners, clockwise as Godot has them. */
export type GridTriangle = readonly GridVertex[];

/** A triangle with less area than this, in square metres, is a line, as half of those at a sphere's pole are. */
const NO_AREA = 1e-14;

/**
 * Builds a sheet of `columns` by `rows` squares, of which all of Godot's primitive meshes are made. `vertexAt` is given
 * how far across and how far down a vertex is, from 0 to 1.
 */
export function grid(
  columns: number,
  rows: number,
  vertexAt: (across: number, down: number) => GridVertex,
): GridTriangle[] {
  const vertices = Array.from({ length: rows + 1 }, (_, row) =>
    Array.from({ length: columns + 1 }, (_, column) => vertexAt(column / columns, row / rows)),
  );
  const triangles = vertices.slice(1).flatMap((below, row) =>
    below.slice(1).flatMap((last, column) => {
      const [left, right] = [vertices[row][column], vertices[row][column + 1]];
      return [
        [left, right, below[column]],
        [right, last, below[column]],
      ];
    }),
  );
  return triangles.filter(([a, b, c]) => magnitude(areaVector(a.position, b.position, c.position)) > NO_AREA);
}

/** With `flipped`, the faces and their normals point inward. */
export function surfaceOfTriangles(triangles: readonly GridTriangle[], flipped = false): SurfaceArrays {
  const corners = triangles.flatMap((triangle) => (flipped ? triangle.toReversed() : triangle));
  return {
    count: corners.length,
    position: (i) => corners[i].position,
    normal: (i) => corners[i].normal.map((part) => (flipped ? -part : part)),
    tangent: (i) => [...corners[i].tangent, 1],
    uv: (i) => corners[i].uv,
    indices: [],
    primitive: "triangles",
  };
}
