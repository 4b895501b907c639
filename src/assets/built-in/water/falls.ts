/** A waterfall is modelled on the north side of its cell, in front of the cliff, and then turned into place. */

import type { Vec3 } from "../../../base/space.ts";
import { type Color, mixColors, withAlpha } from "../../../geometry/color.ts";
import type { Material } from "../../../geometry/material.ts";
import { fan } from "../../../geometry/primitives.ts";
import { type Mesh, turnMesh } from "../../../geometry/triangle.ts";
import { normalize } from "../../../geometry/vector.ts";
import { type Vertex, vertex } from "../../../geometry/vertex.ts";
import { type Spill, WATER_LEVEL, type WaterForm } from "../../kits/water-form.ts";
import type { WaterLook } from "./materials.ts";
import { OPACITY } from "./shaders.ts";

/** How far the sheet bulges, in cells: in front of the edge, past its ends, and back to a rounded cliff or bank. */
const BULGE = { front: 0.36, end: 0.22, back: 0.14, bank: 0.55 };

/** Cosines and sines round a quarter of a circle. They are exact fractions, and so the same on every system. */
const QUARTER = [
  [1, 0],
  [0.96, 0.28],
  [0.8, 0.6],
  [0.6, 0.8],
  [0.28, 0.96],
  [0, 1],
];

/** How white each line down the sheet is, from west to east. They are the streaks of a fall that no shader draws. */
const STREAKS = [0.1, 0.55, 0, 0.3, 0.1];

/** A level slice through the sheet. `width` is a share of its full bulge, and `up` is how far its normal points up. */
interface Ring {
  y: number;
  width: number;
  up: number;
  white: number;
}

/** Joins rows of vertices, from the top down, each of which runs clockwise seen from above. */
function loft(material: Material, rows: readonly Vertex[][]): Mesh {
  return rows
    .slice(1)
    .flatMap((lower, row) =>
      lower.slice(1).flatMap((next, i) => fan(material, [rows[row][i], rows[row][i + 1], next, lower[i]])),
    );
}

/** The height at which a fall lands, measured from the floor of the cell that it comes from. */
const footOf = ({ drop, end }: Spill): number => (end === "water" ? WATER_LEVEL : 0) - drop;

function ringsOf(spill: Spill): Ring[] {
  const { hasLip, end } = spill;
  const foot = footOf(spill);
  const straight = (y: number, white: number, width = 1): Ring => ({ y, width, up: 0, white });
  const head = hasLip
    ? QUARTER.map(([up, width]) => ({ y: 0.025 + (WATER_LEVEL - 0.025) * up, width, up, white: 0.1 * up }))
    : [straight(1, 0)];
  if (end === "air") return [...head, straight(foot / 2, 0.5), straight(foot, 1, 0)];
  if (end === "fall") return [...head, straight(0, 0)];
  // The sheet whitens over its last stretch, and goes a little way into the water.
  const whitening = foot + 0.9 < (hasLip ? 0 : 1) ? [straight(foot + 0.9, 0)] : [];
  const bottom = end === "water" ? foot - 0.1 : foot;
  return [...head, ...whitening, straight(bottom, 0.8), straight(bottom, 0.8, 0)];
}

/** A sheet around the cell's north edge. An end is fuller where the fall turns the corner, and open where it goes on. */
function sheet(look: WaterLook, spill: Spill, west: number, east: number): Mesh {
  const { front, back, bank } = BULGE;
  const blue = mixColors(look.shallow, look.deep, 0.35);
  /** A line down the sheet starts on the edge at `x`, and faces out from there. */
  type Line = [x: number, outX: number, outZ: number, radiusX: number, radiusZ: number, white: number];
  const end = (x: number, way: number, radius: number): Line[] => [
    [x, 0.6 * way, -0.8, radius, front, 0.3],
    [x, 0.96 * way, -0.28, radius, front, 0.4],
    [x, 0.6 * way, 0.8, bank, radius === front ? back : bank, 0.3],
    [x, 0, 1, 0, back, 0.1],
  ];
  const face = STREAKS.map((white, i): Line => [i / (STREAKS.length - 1), 0, -1, 0, front, white]);
  const [eastEnd, westEnd] = [end(1, 1, east), end(0, -1, west).reverse()];
  const [goesWest, goesEast] = spill.goesOn ?? [];
  const strips = [
    face,
    [eastEnd[3], westEnd[0]],
    goesEast ? [] : [face[face.length - 1], ...eastEnd],
    goesWest ? [] : [...westEnd, face[0]],
  ];
  const vertexAt = ({ y, width, up, white }: Ring, [x, outX, outZ, radiusX, radiusZ, streak]: Line): Vertex =>
    vertex(
      [x + outX * radiusX * width, y, outZ * radiusZ * width],
      normalize([outX * (1 - up * up), up, outZ * (1 - up * up)]),
      mixColors(blue, look.foam, Math.min(1, white + streak * (1 - up * up))),
    );
  const rings = ringsOf(spill);
  return strips.flatMap((lines) =>
    loft(
      look.fall,
      rings.map((ring) => lines.map((line) => vertexAt(ring, line))),
    ),
  );
}

/** The height and the width of each ring of a ball. Its underside lies in the water, and needs few. */
const MERIDIAN = [QUARTER[0], [0.88, 0.47], [0.47, 0.88], [-0.28, 0.96], [-1, 0]];
const HALF_TURN = [
  [0, -1],
  [0.71, -0.71],
  [1, 0],
  [0.71, 0.71],
];
const EQUATOR = [...HALF_TURN, ...HALF_TURN.map(([x, z]) => [-x, -z]), HALF_TURN[0]];

function puff(material: Material, color: Color, middle: Vec3, radius: number): Mesh {
  const rings = MERIDIAN.map(([up, width]) =>
    EQUATOR.map(([x, z]) => {
      const out = [x * width, up, z * width];
      return vertex(
        out.map((part, axis) => middle[axis] + part * radius),
        normalize(out),
        color,
      );
    }),
  );
  return loft(material, rings);
}

/** The balls of foam at the foot of a fall: where each lies along the edge and in front of it, and its radius. */
const FOAM = [
  [0.14, 0.37, 0.19],
  [0.48, 0.47, 0.23],
  [0.83, 0.36, 0.2],
];

/** Foam, and mist above it. The higher the fall, the larger they are. */
function splash(look: WaterLook, spill: Spill, hasMist: boolean): Mesh {
  const foot = footOf(spill);
  const size = Math.min(0.6 + 0.3 * spill.drop, 1.4);
  const foam = FOAM.flatMap(([x, out, radius]) =>
    puff(look.fall, withAlpha(look.foam, OPACITY.foam), [x, foot, -out], radius * size),
  );
  // Without its shader a ball of mist would look like glass, so its vertices are clear.
  const mist = withAlpha(look.foam, 0);
  return spill.drop < 2 || !hasMist
    ? foam
    : [...foam, ...puff(look.mist, mist, [0.5, foot + 0.35 * size, -0.55], 0.85 * size)];
}

/** The falls over the sides of one cell. */
export function fallsMesh(look: WaterLook, { spills, hasMist = false }: WaterForm): Mesh {
  const bulgeToward = (side: number): number =>
    spills.some((spill) => spill.side === side % 4) ? BULGE.front : BULGE.end;
  return spills.flatMap((spill) => {
    const { side, end, drop, hasLip } = spill;
    const splashes = (end === "water" || end === "ground") && (drop > 0 || !hasLip);
    const falling = sheet(look, spill, bulgeToward(side + 3), bulgeToward(side + 1));
    return turnMesh(splashes ? [...falling, ...splash(look, spill, hasMist)] : falling, side);
  });
}
