import { lazy } from "../../../base/collections.ts";
import { hexColor } from "../../../geometry/color.ts";
import { block, extrude, type Paint } from "../../../geometry/primitives.ts";
import type { Mesh } from "../../../geometry/triangle.ts";
import { cellCollider, SLOPE_SIDE, slopeCollider } from "../../kits/colliders.ts";
import type { Kit } from "../../kits/kit.ts";
import { BUILDING } from "./materials.ts";
import { type MeadowPalette, shade } from "./palettes.ts";
import { snowedOn } from "./sculpt.ts";
import { FINISH } from "./shaders/building.ts";

/** Makes a slope kit from a `mesh` that rises northward. A slope with another above it becomes a plain block. */
function slope(name: string, mesh: () => Mesh, paint: Paint): Kit {
  const base = (): Mesh => block(BUILDING, paint, [0, 0, 0], [1, 1, 1]);
  return {
    role: "slope",
    collision: "solid",
    shapes: [
      { name, mesh: lazy(mesh), collider: slopeCollider },
      { name: "base", tier: "covered", mesh: base, collider: cellCollider },
    ],
  };
}

const STEPS = 4;
/** The thickness of the slab on each step, and how far it stands out from the stones under it. */
const [SLAB, NOSING] = [0.07, 0.035];
const BEVEL = 0.018;

/** Slabs on steps of masonry. */
export function stairs(palette: MeadowPalette): Kit {
  const masonry = hexColor(shade(palette.stone, -0.04), FINISH.masonry);
  const paving = hexColor(shade(palette.stone, 0.1), FINISH.paving);
  const steps = Array.from({ length: STEPS }, (_, step) => ({
    front: 1 - step / STEPS,
    back: Math.max(0, 1 - (step + 1) / STEPS - NOSING),
    y: (step + 1) / STEPS,
  }));
  const mesh = (): Mesh => {
    const side = steps.flatMap(({ front, back, y }) => [
      [front - NOSING, y - SLAB],
      [back, y - SLAB],
    ]);
    const slabs = steps.flatMap(({ front, back, y }) =>
      extrude(BUILDING, paving, [
        [back, y - SLAB],
        [front, y - SLAB],
        [front, y - BEVEL],
        [front - BEVEL, y],
        [back, y],
      ]),
    );
    return [...extrude(BUILDING, masonry, [[0, 0], [1 - NOSING, 0], ...side]), ...snowedOn(slabs, palette)];
  };
  return { ...slope("stairs", mesh, masonry), treads: STEPS };
}

/** How far a ramp's side beams stand out from its cell. Where two ramps meet, each is buried in the other. */
const BEAM = 0.05;

/** Trodden earth between retaining walls, with logs across it for a foothold. */
export function ramp(palette: MeadowPalette): Kit {
  const earth: Paint = ([, up]) =>
    up > 0.5 ? hexColor(palette.path, FINISH.earth) : hexColor(shade(palette.stone, -0.1), FINISH.masonry);
  const timber: Paint = ([, up]) => hexColor(shade(palette.timber, up > 0.5 ? 0.15 : 0), FINISH.rough);
  const log = (z: number): Mesh => {
    const corners = [
      [-0.06, 0.02],
      [0.03, -0.07],
      [0.04, 0.015],
      [0.02, 0.035],
      [-0.06, 0.035],
    ];
    return extrude(
      BUILDING,
      timber,
      corners.map(([south, up]) => [z + south, 1 - z + up]),
    );
  };
  const beam = (west: number, east: number): Mesh =>
    extrude(
      BUILDING,
      timber,
      [
        [0.01, 0.8],
        [0.8, 0.01],
        [0.98, 0.01],
        [0.01, 0.98],
      ],
      west,
      east,
    );
  const mesh = (): Mesh => [
    ...extrude(BUILDING, earth, SLOPE_SIDE),
    ...[0.125, 0.375, 0.625, 0.875].flatMap(log),
    ...beam(-BEAM, 0.01),
    ...beam(0.99, 1 + BEAM),
  ];
  return slope("ramp", mesh, earth);
}
