import { fan } from "../../geometry/primitives.ts";
import { areaOf, boundsOf, type Mesh, normalOf } from "../../geometry/triangle.ts";
import { COLOR, UV, vertex } from "../../geometry/vertex.ts";

/** A floor whose top covers less than this share of it is a grate, and is meant to be seen through. */
const SOLID = 0.9;

/**
 * Many packs leave out what is under their floors, which is the ceiling of the storey below. Such a floor is given a flat
 * underside, in the colour of its largest face. Any other floor gets nothing.
 */
export function undersideOf(floor: Mesh): Mesh {
  const { min, max } = boundsOf(floor);
  const footprint = (max[0] - min[0]) * (max[2] - min[2]);
  const rises = floor.map((triangle) => normalOf(triangle)[1] * areaOf(triangle));
  const [up, down] = [1, -1].map((way) => rises.reduce((sum, rise) => sum + Math.max(rise * way, 0), 0) / footprint);
  if (!(up >= SOLID && down < up / 2)) return [];
  const { material, corners } = floor[rises.reduce((most, rise, index) => (rise > rises[most] ? index : most), 0)];
  const middle = corners[0].map((_, slot) => (corners[0][slot] + corners[1][slot] + corners[2][slot]) / 3);
  const color = [middle[COLOR], middle[COLOR + 1], middle[COLOR + 2], middle[COLOR + 3]] as const;
  const outline = [
    [min[0], min[2]],
    [max[0], min[2]],
    [max[0], max[2]],
    [min[0], max[2]],
  ];
  // The back of a two-sided floor is drawn already, and two faces in one plane would flicker.
  if (material.doubleSided && min[1] === max[1]) return [];
  const [tangent, uvs] = middle.length > UV ? [[1, 0, 0, corners[0][UV - 1]], middle.slice(UV)] : [];
  return fan(
    material,
    outline.map(([x, z]) => vertex([x, min[1], z], [0, -1, 0], color, tangent?.[3] ? tangent : undefined, uvs)),
  );
}
