import { getOrInsert } from "../../src/base/collections.ts";
import { areaVector, cross, dot, magnitude, normalize, subtract } from "../../src/geometry/vector.ts";

/** `attributes` has all but the positions, in one list a corner. Few triangles are ever asked for them. */
class Triangle {
  constructor(surface, points, readAttributes) {
    Object.assign(this, { surface, points, readAttributes });
  }

  get attributes() {
    return this.readAttributes();
  }
}

export function trianglesOf(surfaces) {
  return surfaces.flatMap((surface) => {
    const { positions, normals, colors, tangents, uvs = [], indices } = surface;
    const slice = (array, size, i) => (array ? [...array.subarray(i * size, (i + 1) * size)] : []);
    const attributes = (i) => [
      ...slice(normals, 3, i),
      ...(colors ? slice(colors, 4, i).map((channel) => channel / 0xffff) : [1, 1, 1, 1]),
      ...uvs.flatMap((uv) => slice(uv, 2, i)),
      ...slice(tangents, 4, i),
    ];
    const points = Array.from({ length: positions.length / 3 }, (_, i) => slice(positions, 3, i));
    return Array.from({ length: indices.length / 3 }, (_, t) => {
      const corners = [indices[t * 3], indices[t * 3 + 1], indices[t * 3 + 2]];
      return new Triangle(
        surface,
        corners.map((i) => points[i]),
        () => corners.map(attributes),
      );
    });
  });
}

export const areaOf = ({ points }) => magnitude(areaVector(...points)) / 2;
export const facing = (triangles, way) =>
  triangles.filter(({ points }) => dot(normalize(areaVector(...points)), way) > 0.999);
export const totalArea = (triangles) => triangles.reduce((sum, triangle) => sum + areaOf(triangle), 0);

/** By list of triangles: nine numbers each, which are many times quicker to go through. */
const packed = new WeakMap();

/** Those that touch both of two planes that meet in the ray. It can pass through no others. */
function alongRay(triangles, origin, direction) {
  const corners = getOrInsert(packed, triangles, () =>
    Float64Array.from(triangles.flatMap(({ points }) => points.flatMap((point) => point.slice(0, 3)))),
  );
  const aside = cross(direction, [0.3, 0.5, 0.7]);
  const [first, second] = [aside, cross(direction, aside)].map((normal) =>
    Float64Array.of(...normal, dot(normal, origin)),
  );
  return triangles.filter((_, t) => !isBeside(corners, t * 9, first) && !isBeside(corners, t * 9, second));
}

function isBeside(corners, start, plane) {
  let above = 0;
  for (let i = start; i < start + 9; i += 3)
    above += Math.sign(corners[i] * plane[0] + corners[i + 1] * plane[1] + corners[i + 2] * plane[2] - plane[3]);
  return Math.abs(above) === 3;
}

/** All that a ray passes through, nearest first, by brute force. */
export function hitsOf(triangles, origin, direction) {
  const hits = [];
  for (const triangle of alongRay(triangles, origin, direction)) {
    const [a, b, c] = triangle.points;
    const [ab, ac, ao] = [subtract(b, a), subtract(c, a), subtract(origin, a)];
    const p = cross(direction, ac);
    const determinant = dot(ab, p);
    const u = dot(ao, p) / determinant;
    if (!(u >= 0 && u <= 1)) continue;
    const q = cross(ao, ab);
    const [v, distance] = [dot(direction, q) / determinant, dot(ac, q) / determinant];
    if (v < 0 || u + v > 1 || distance < 0) continue;
    const [first, second, third] = triangle.attributes;
    const attributes = first.map((value, i) => value * (1 - u - v) + second[i] * u + third[i] * v);
    hits.push({ distance, front: determinant > 0, attributes, surface: triangle.surface });
  }
  return hits.sort((a, b) => a.distance - b.distance);
}

/** Edges that no other runs back along, end to end. A watertight mesh with no T-junction has none. */
export function openEdges(triangles) {
  const counts = new Map();
  for (const { points } of triangles) {
    for (let i = 0; i < 3; i++) {
      const [from, to] = [points[i].join(), points[(i + 1) % 3].join()];
      counts.set(`${from} ${to}`, (counts.get(`${from} ${to}`) ?? 0) + 1);
      counts.set(`${to} ${from}`, (counts.get(`${to} ${from}`) ?? 0) - 1);
    }
  }
  return [...counts].filter(([, count]) => count > 0).map(([edge]) => edge);
}

/** The vertices that lie part of the way along some triangle's edge. Only edges along an axis count, as merged ones are. */
export function tJunctions(triangles) {
  const lineOf = (point, axis) => point.with(axis, "*").join();
  const lines = new Map();
  for (const point of triangles.flatMap(({ points }) => points)) {
    for (let axis = 0; axis < 3; axis++)
      lines.set(lineOf(point, axis), (lines.get(lineOf(point, axis)) ?? new Set()).add(point[axis]));
  }
  const found = new Set();
  for (const edge of openEdges(triangles)) {
    const [from, to] = edge.split(" ").map((point) => point.split(",").map(Number));
    const axis = [0, 1, 2].find((axis) => lineOf(from, axis) === lineOf(to, axis));
    for (const along of axis === undefined ? [] : lines.get(lineOf(from, axis))) {
      if ((along - from[axis]) * (along - to[axis]) < 0) found.add(from.with(axis, along).join());
    }
  }
  return found;
}
