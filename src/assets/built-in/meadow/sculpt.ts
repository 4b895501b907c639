/** Rounded, irregular solids, of which plants and rocks are made. */

import { randomAt } from "../../../base/random.ts";
import { mapVec3, type Vec3 } from "../../../base/space.ts";
import { hexColor, unit } from "../../../geometry/color.ts";
import type { Material } from "../../../geometry/material.ts";
import { type Mesh, mapVertices } from "../../../geometry/triangle.ts";
import { areaVector, normalize } from "../../../geometry/vector.ts";
import { COLOR, NORMAL, type Vertex, vertex } from "../../../geometry/vertex.ts";
import type { MeadowPalette } from "./palettes.ts";

/** A cross-section of a solid: one point at a tip, or else a loop that runs clockwise when seen from the last section. */
export interface CrossSection {
  points: readonly Vec3[];
  hex: string;
}

/** A number from 0 to 1 that depends only on two whole numbers. */
export const chance = (seed: number, index: number): number => randomAt(index, 0, 0, seed) / 2 ** 30;

/** The point that lies at a distance from another, level with it. The angle is in whole turns, clockwise from east. */
export const aside = ([x, y, z]: Vec3, angle: number, distance: number, rise = 0): Vec3 => [
  x + Math.cos(2 * Math.PI * angle) * distance,
  y + rise,
  z + Math.sin(2 * Math.PI * angle) * distance,
];

export const tip = (point: Vec3, hex: string): CrossSection => ({ points: [point], hex });

/** A level circle. `place` gives the radius and the rise of each of its points. */
export function loop(
  middle: Vec3,
  count: number,
  hex: string,
  place: (index: number) => [number, number?],
  turn = 0,
): CrossSection {
  return { points: Array.from({ length: count }, (_, i) => aside(middle, turn + i / count, ...place(i))), hex };
}

/** Joins sections into a smoothly shaded solid. All loops must be equally long, and it is open at an end that is no tip. */
export function loft(material: Material, sections: readonly CrossSection[]): Mesh {
  const rows = sections.map(({ points, hex }) => points.map((point) => ({ point, hex, normal: [0, 0, 0] })));
  const count = Math.max(...rows.map((row) => row.length));
  const faces = rows.slice(1).flatMap((upper, below) =>
    Array.from({ length: count }, (_, i) => {
      const [[a, b], [d, c]] = [rows[below], upper].map((row) => [row[i % row.length], row[(i + 1) % row.length]]);
      return [...(a === b ? [] : [[b, a, d]]), ...(c === d ? [] : [[b, d, c]])];
    }).flat(),
  );
  for (const face of faces) {
    const normal = normalize(areaVector(face[0].point, face[1].point, face[2].point));
    for (const corner of face) corner.normal = corner.normal.map((part, axis) => part + normal[axis]);
  }
  return faces.map((face) => {
    const [a, b, c] = face.map(({ point, normal, hex }) => vertex(point, normalize(normal), hexColor(hex)));
    return { material, corners: [a, b, c] };
  });
}

/** A ball with a radius and half a height. `rows` is the number of its loops, and `seed` dents it. */
export function lump(
  material: Material,
  [x, y, z]: Vec3,
  [radius, half]: [number, number],
  [count, rows]: [number, number],
  hex: string,
  seed = 0,
  dents = 0.1,
): Mesh {
  const loops = Array.from({ length: rows }, (_, row) => {
    const angle = (Math.PI * (row + 1)) / (rows + 1);
    const dent = (i: number): number => 1 + (chance(seed, row * count + i) - 0.5) * dents;
    const place = (i: number): [number, number] => [
      radius * Math.sin(angle) * dent(i),
      -half * Math.cos(angle) * dent(i + 99),
    ];
    return loop([x, y, z], count, hex, place, chance(seed, -1) + row / count / 2);
  });
  return loft(material, [tip([x, y - half * 0.95, z], hex), ...loops, tip([x, y + half * 0.95, z], hex)]);
}

export const normalAt = (row: Vertex): Vec3 => mapVec3((axis) => row[NORMAL + axis]);

/** Turns each normal a share of the way toward a direction, so that many small parts are lit as one soft mass. */
export const softened = (mesh: Mesh, share: number, toward: (row: Vertex) => Vec3): Mesh =>
  mapVertices(mesh, (row) => {
    const target = normalize(toward(row));
    const normal = normalAt(row).map((part, axis) => part + (target[axis] - part) * share);
    return row.toSpliced(NORMAL, 3, ...normalize(normal).map((part) => Math.fround(part) + 0));
  });

/** Mixes a colour into each vertex, by a share from 0 to 1. */
export function stained(mesh: Mesh, hex: string, shareAt: (row: Vertex) => number): Mesh {
  const color = hexColor(hex);
  return mapVertices(mesh, (row) => {
    const share = unit(shareAt(row));
    const mixed = mapVec3((channel) => Math.fround(row[COLOR + channel] * (1 - share) + color[channel] * share));
    return row.toSpliced(COLOR, 3, ...mixed);
  });
}

/** In a snowy palette, whitens all that faces upward. */
export const snowedOn = (mesh: Mesh, { climate, snow }: MeadowPalette): Mesh =>
  climate === "snow" ? stained(mesh, snow, (row) => (normalAt(row)[1] - 0.35) * 3.5) : mesh;

/** Sets the alpha of each vertex, which the meadow's shaders read as data. */
export const withAlpha = (mesh: Mesh, alphaAt: (row: Vertex) => number): Mesh =>
  mapVertices(mesh, (row) => row.with(COLOR + 3, Math.fround(alphaAt(row))));
