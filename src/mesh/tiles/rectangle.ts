import { areaOf, normalOf, type Triangle } from "../../geometry/triangle.ts";
import { cross, dot, sameDirection } from "../../geometry/vector.ts";
import { hasAttributes, sameAttributes, type Vertex } from "../../geometry/vertex.ts";
import type { Corner } from "./vertex-table.ts";

/** A triangle with the number of its surface, and the `Corner` number of each of its vertices. */
export interface NumberedTriangle extends Triangle {
  surface: number;
  numbers: Corner[];
}

/**
 * A rectangular facet that spans its cell along the axis `u` and looks the same all the way, so that a row of them
 * can be one long rectangle. If the same holds across it, `v` is that axis; otherwise it is -1.
 */
export interface Rectangle {
  u: number;
  v: number;
  /**
   * The four sides, of which the first runs up `u`. Each lists its vertices from its own corner up to, but not
   * including, the next.
   */
  sides: Corner[][];
  /** Whether the sides run clockwise, seen from the front. */
  clockwise: boolean;
}

const TOLERANCE = 1e-7;
const AXES = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];

export function asRectangle(facet: readonly NumberedTriangle[]): Rectangle | undefined {
  for (let u = 0; u < 3; u++) {
    const rectangle = facet.length > 1 && spansCell(facet, u) && rectangleAlong(facet, u);
    if (rectangle) return rectangle;
  }
  return undefined;
}

function spansCell(facet: readonly Triangle[], axis: number): boolean {
  let [min, max] = [Infinity, -Infinity];
  for (const { corners } of facet) {
    min = Math.min(min, corners[0][axis], corners[1][axis], corners[2][axis]);
    max = Math.max(max, corners[0][axis], corners[1][axis], corners[2][axis]);
  }
  return min === 0 && max === 1;
}

function rectangleAlong(facet: readonly NumberedTriangle[], u: number): Rectangle | undefined {
  const normal = normalOf(facet[0]);
  if (Math.abs(normal[u]) > TOLERANCE) return undefined;
  const byNumber = new Map<Corner, Vertex>();
  for (const { numbers, corners } of facet) for (let i = 0; i < 3; i++) byNumber.set(numbers[i], corners[i]);
  const vertices = [...byNumber];
  const leftward = cross(normal, AXES[u]);
  const clockwise = leftward[0] + leftward[1] + leftward[2] < 0;
  const across = leftward.map((part) => (clockwise ? -part : part));

  const distances = vertices.map(([, vertex]) => dot(vertex, across));
  const start = distances.reduce((a, b) => Math.min(a, b));
  const width = distances.reduce((a, b) => Math.max(a, b)) - start;
  if (Math.abs(facet.reduce((sum, triangle) => sum + areaOf(triangle), 0) - width) > TOLERANCE) return undefined;

  const points = vertices.map(([number, vertex], i) => ({
    number,
    vertex,
    s: vertex[u],
    t: (distances[i] - start) / width,
  }));
  type Point = (typeof points)[number];
  const side = (offLine: (point: Point) => number, along: (point: Point) => number): Point[] =>
    points
      .filter((point) => Math.abs(offLine(point)) < TOLERANCE && along(point) < 1 - TOLERANCE)
      .sort((a, b) => along(a) - along(b));
  const sides = [
    side(
      ({ t }) => t,
      ({ s }) => s,
    ),
    side(
      ({ s }) => 1 - s,
      ({ t }) => t,
    ),
    side(
      ({ t }) => 1 - t,
      ({ s }) => 1 - s,
    ),
    side(
      ({ s }) => s,
      ({ t }) => 1 - t,
    ),
  ];
  const isCorner = ({ s, t }: Point): boolean => (s === 0 || s === 1) && Math.min(t, 1 - t) < TOLERANCE;
  if (!sides.every(([first]) => first && isCorner(first))) return undefined;

  const [near, far] = [sides[0][0].vertex, sides[3][0].vertex];
  const isLinear = points.every(({ vertex, t }) =>
    hasAttributes(vertex, (slot) => near[slot] + (far[slot] - near[slot]) * t),
  );
  if (!isLinear) return undefined;
  const v = AXES.findIndex((axis, i) => sameDirection(axis, across) && near[i] === 0 && far[i] === 1);
  return {
    u,
    v: sameAttributes(near, far) ? v : -1,
    sides: sides.map((onSide) => onSide.map(({ number }) => number)),
    clockwise,
  };
}
