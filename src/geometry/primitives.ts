import type { Vec3 } from "../base/space.ts";
import type { Color } from "./color.ts";
import type { Material } from "./material.ts";
import { areaOf, type Mesh, type Triangle } from "./triangle.ts";
import { areaVector, normalize, type Point } from "./vector.ts";
import { type Vertex, vertex } from "./vertex.ts";

/**
 * Triangulates a polygon as a fan, so all of it must be visible from its first corner. Corners may repeat, since empty
 * triangles are dropped.
 */
export function fan(material: Material, corners: readonly Vertex[]): Mesh {
  return corners
    .slice(2)
    .map((corner, i): Triangle => ({ material, corners: [corners[0], corners[i + 1], corner] }))
    .filter((triangle) => areaOf(triangle) > 0);
}

/** A flat-shaded {@link fan} of one colour. */
export function flatFace(material: Material, color: Color, points: readonly Point[]): Mesh {
  const area = points
    .slice(2)
    .map((point, i) => areaVector(points[0], points[i + 1], point))
    .reduce((sum, part): Vec3 => [sum[0] + part[0], sum[1] + part[1], sum[2] + part[2]]);
  return fan(
    material,
    points.map((point) => vertex(point, normalize(area), color)),
  );
}

/** A colour, or a function that chooses a face's colour by its normal. */
export type Paint = Color | ((normal: Vec3) => Color);

/** The closed solid between two matching outlines. `near` runs counter-clockwise seen from outside. */
function prism(material: Material, paint: Paint, near: readonly Point[], far: readonly Point[]): Mesh {
  const walls = near.map((_, i) => {
    const next = (i + 1) % near.length;
    return [near[next], near[i], far[i], far[next]];
  });
  return [near, [far[0], ...far.slice(1).reverse()], ...walls].flatMap((face) => {
    const color = typeof paint === "function" ? paint(normalize(areaVector(face[0], face[1], face[2]))) : paint;
    return flatFace(material, color, face);
  });
}

export function block(material: Material, paint: Paint, min: Vec3, max: Vec3): Mesh {
  const outline = (y: number): Vec3[] => [
    [min[0], y, min[2]],
    [min[0], y, max[2]],
    [max[0], y, max[2]],
    [max[0], y, min[2]],
  ];
  return prism(material, paint, outline(max[1]), outline(min[1]));
}

/** Extrudes a side view, given as counter-clockwise `[z, y]` points, along X from `west` to `east`. */
export function extrude(material: Material, paint: Paint, side: readonly Point[], west = 0, east = 1): Mesh {
  const outline = (x: number): Vec3[] => side.map(([z, y]) => [x, y, z]);
  return prism(material, paint, outline(west), outline(east));
}
