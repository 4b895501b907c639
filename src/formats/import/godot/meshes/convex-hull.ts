import { areaVector, dot, magnitude, normalize, type Point, subtract } from "../../../../geometry/vector.ts";

type Face = readonly [number, number, number];

/** A point within this many metres of a face counts as lying in it. */
const TOLERANCE = 1e-6;

/** Returns the hull's triangles, counter-clockwise seen from outside, or none if the points enclose no volume. */
export function convexHull(points: readonly Point[]): Point[][] {
  if (points.length < 4) return [];
  const areaOf = ([a, b, c]: Face): Point => areaVector(points[a], points[b], points[c]);
  const height = (face: Face, i: number): number => dot(normalize(areaOf(face)), subtract(points[i], points[face[0]]));
  const farthest = (distance: (i: number) => number): number =>
    points.reduce((best: number, _, i) => (distance(i) > distance(best) ? i : best), 0);

  const b = farthest((i) => magnitude(subtract(points[i], points[0])));
  const c = farthest((i) => magnitude(areaOf([0, b, i])));
  const apex = farthest((i) => Math.abs(height([0, b, c], i)));
  if (Math.abs(height([0, b, c], apex)) <= TOLERANCE) return [];

  // The hull starts as both sides of one triangle. Each point then replaces the faces that it can see.
  let faces: Face[] = [
    [0, b, c],
    [0, c, b],
  ];
  for (const i of [apex, ...points.keys()]) {
    const seen = new Set(faces.filter((face) => height(face, i) > TOLERANCE));
    const edges = [...seen].flatMap((face) => face.map((from, corner) => [from, face[(corner + 1) % 3]]));
    const keys = new Set(edges.map(String));
    const horizon = edges.filter(([from, to]) => !keys.has(String([to, from])));
    faces = [...faces.filter((face) => !seen.has(face)), ...horizon.map(([from, to]): Face => [from, to, i])];
  }
  return faces.map((face) => face.map((i) => points[i]));
}
