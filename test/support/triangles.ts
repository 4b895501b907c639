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
    const [points, triangles] = [[], []];
    for (let i = 0; i < positions.length; i += 3) points.push([positions[i], positions[i + 1], positions[i + 2]]);
    for (let i = 0; i < indices.length; i += 3) {
      const [a, b, c] = [indices[i], indices[i + 1], indices[i + 2]];
      triangles.push(new Triangle(surface, [points[a], points[b], points[c]], () => [a, b, c].map(attributes)));
    }
    return triangles;
  });
}

export const areaOf = ({ points }) => magnitude(areaVector(...points)) / 2;
export const facing = (triangles, way) =>
  triangles.filter(({ points }) => dot(normalize(areaVector(...points)), way) > 0.999);
export const totalArea = (triangles) => triangles.reduce((sum, triangle) => sum + areaOf(triangle), 0);

const BATCH = 32;
const batchesByList = new WeakMap();

/** The triangles in small batches, each with a sphere that holds all of it. */
function batchesOf(all) {
  return Array.from({ length: Math.ceil(all.length / BATCH) }, (_, index) => {
    const triangles = all.slice(index * BATCH, (index + 1) * BATCH);
    const centre = triangles[triangles.length >> 1].points[0];
    let radiusSquared = 0;
    for (const { points } of triangles) {
      for (const point of points) {
        const [x, y, z] = [point[0] - centre[0], point[1] - centre[1], point[2] - centre[2]];
        radiusSquared = Math.max(radiusSquared, x * x + y * y + z * z);
      }
    }
    return { triangles, centre, radius: Math.sqrt(radiusSquared) + 1e-6 };
  });
}

/** Those that touch both of two planes that meet in the ray. It can pass through no others. */
function alongRay(all, origin, direction) {
  const aside = cross(direction, [0.3, 0.5, 0.7]);
  const [first, second] = [aside, cross(direction, aside)]
    .map(normalize)
    .map((normal) => [...normal, dot(normal, origin)]);
  const found = [];
  for (const { triangles, centre, radius } of getOrInsert(batchesByList, all, () => batchesOf(all))) {
    if (Math.abs(heightOver(first, centre)) > radius || Math.abs(heightOver(second, centre)) > radius) continue;
    for (const each of triangles) if (!isBeside(first, each.points) && !isBeside(second, each.points)) found.push(each);
  }
  return found;
}

const heightOver = (plane, point) => point[0] * plane[0] + point[1] * plane[1] + point[2] * plane[2] - plane[3];
const sideOf = (plane, point) => Math.sign(heightOver(plane, point));
const isBeside = (plane, points) =>
  Math.abs(sideOf(plane, points[0]) + sideOf(plane, points[1]) + sideOf(plane, points[2])) === 3;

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
