/** Godot's round primitive meshes. They are for showing a scene, so they have fewer triangles than Godot gives them. */

import { normalize } from "../../../../geometry/vector.ts";
import type { Fields } from "../fields.ts";
import type { SurfaceArrays } from "./surface.ts";

/** A point of the outline that is spun about the Y axis, with the direction in which the surface faces there. */
type OutlinePoint = readonly [radius: number, y: number, outward: number, up: number];

const MAX_SIDES = 24;
const STEPS_IN_A_QUARTER = 6;

/** An arc about a point. Its angles are in quarter turns, from the top and outward. */
function arc(from: number, to: number, [radius, y]: number[], width: number, height = width): OutlinePoint[] {
  return Array.from({ length: (to - from) * STEPS_IN_A_QUARTER + 1 }, (_, step) => {
    const angle = ((from + step / STEPS_IN_A_QUARTER) * Math.PI) / 2;
    const [sine, cosine] = [Math.sin(angle), Math.cos(angle)];
    return [radius + sine * width, y + cosine * height, sine * height, cosine * width];
  });
}

function cylinder(top: number, bottom: number, height: number, hasTop = true, hasBottom = true): OutlinePoint[] {
  const half = height / 2;
  const cap = (from: number, to: number, up: number): OutlinePoint[] =>
    [from, to].map((radius) => [radius, up * half, 0, up]);
  return [
    ...(hasTop ? cap(0, top, 1) : []),
    [top, half, height, bottom - top],
    [bottom, -half, height, bottom - top],
    ...(hasBottom ? cap(bottom, 0, -1) : []),
  ];
}

function sphere(radius: number, height: number, isHalf = false): OutlinePoint[] {
  if (!isHalf) return arc(0, 2, [0, 0], radius, height / 2);
  return [...arc(0, 1, [0, 0], radius, height), [radius, 0, 0, -1], [0, 0, 0, -1]];
}

function capsule(radius: number, height: number): OutlinePoint[] {
  const middle = Math.max(0, height / 2 - radius);
  return [...arc(0, 1, [0, middle], radius), ...arc(1, 2, [0, -middle], radius)];
}

function torus(of: Fields): OutlinePoint[] {
  const [inner, outer] = [of.number("inner_radius", 0.5), of.number("outer_radius", 1)];
  return arc(0, 4, [(inner + outer) / 2, 0], Math.abs(outer - inner) / 2);
}

/** For each mesh or CSG node: its outline from the top down, and how many sides it has. */
const ROUND = new Map<string, (of: Fields) => [outline: OutlinePoint[], sides: number]>([
  [
    "SphereMesh",
    (of) => [
      sphere(of.number("radius", 0.5), of.number("height", 1), of.flag("is_hemisphere")),
      of.number("radial_segments", 64),
    ],
  ],
  [
    "CapsuleMesh",
    (of) => [capsule(of.number("radius", 0.5), of.number("height", 2)), of.number("radial_segments", 64)],
  ],
  ["TorusMesh", (of) => [torus(of), of.number("rings", 64)]],
  [
    "CylinderMesh",
    (of) => {
      const [top, bottom] = [of.number("top_radius", 0.5), of.number("bottom_radius", 0.5)];
      const caps = [of.flag("cap_top", true), of.flag("cap_bottom", true)] as const;
      return [cylinder(top, bottom, of.number("height", 2), ...caps), of.number("radial_segments", 64)];
    },
  ],
  [
    "CSGSphere3D",
    (of) => [sphere(of.number("radius", 0.5), 2 * of.number("radius", 0.5)), of.number("radial_segments", 12)],
  ],
  ["CSGTorus3D", (of) => [torus(of), of.number("sides", 8)]],
  [
    "CSGCylinder3D",
    (of) => {
      const radius = of.number("radius", 0.5);
      return [cylinder(of.flag("cone") ? 0 : radius, radius, of.number("height", 2)), of.number("sides", 8)];
    },
  ],
]);

/** Builds the surface of a round mesh or CSG node. It returns undefined for any other type. */
export function roundSurface(type: string, properties: Fields): SurfaceArrays | undefined {
  const [outline, wanted = 0] = ROUND.get(type)?.(properties) ?? [];
  if (!outline) return undefined;
  const sides = Math.max(3, Math.min(Math.round(wanted), MAX_SIDES));
  const columns = sides + 1;
  const indices: number[] = [];
  for (let row = 1; row < outline.length; row++) {
    const [above, below] = [outline[row - 1], outline[row]];
    if (above[0] === below[0] && above[1] === below[1]) continue;
    for (let at = row * columns; at < row * columns + sides; at++)
      indices.push(at - columns, at - columns + 1, at, at - columns + 1, at + 1, at);
  }
  const spun = (vertex: number, from: 0 | 2): number[] => {
    const [point, angle] = [outline[Math.floor(vertex / columns)], (2 * Math.PI * (vertex % columns)) / sides];
    return [point[from] * Math.sin(angle), point[from + 1], point[from] * Math.cos(angle)];
  };
  return {
    count: outline.length * columns,
    position: (vertex) => spun(vertex, 0),
    normal: (vertex) => normalize(spun(vertex, 2)),
    uv: (vertex) => [(vertex % columns) / sides, Math.floor(vertex / columns) / (outline.length - 1)],
    indices,
    primitive: "triangles",
  };
}
