import earcut from "earcut";
import { addVec3, type Vec3 } from "../../../base/space.ts";
import { areaVector, dot, normalize, type Point } from "../../../geometry/vector.ts";

type Corners = [number, number, number];

/** Splits a polygon, convex or not, into triangles that face the way it does. */
export function triangulate(points: readonly Point[]): { normal: Vec3; triangles: Corners[] } {
  const fan = points.slice(2).map((_, index): Corners => [0, index + 1, index + 2]);
  const areaOf = ([a, b, c]: Corners): Vec3 => areaVector(points[a], points[b], points[c]);
  const normal = normalize(fan.map(areaOf).reduce(addVec3));
  // A fan is how modelling programs show a bent quad, so it is kept wherever it does not fold over.
  if (fan.every((corners) => dot(areaOf(corners), normal) > 0)) return { normal, triangles: fan };

  const lengths = normal.map(Math.abs);
  const across = lengths.indexOf(Math.max(...lengths));
  const indices = earcut(points.flatMap((point) => [point[(across + 1) % 3], point[(across + 2) % 3]]));
  const triangles = Array.from({ length: indices.length / 3 }, (_, index): Corners => {
    const [a, b, c] = indices.slice(index * 3, index * 3 + 3);
    return dot(areaOf([a, b, c]), normal) < 0 ? [a, c, b] : [a, b, c];
  });
  return { normal, triangles };
}
