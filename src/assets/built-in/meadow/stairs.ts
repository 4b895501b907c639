import { lazy } from "../../../base/collections.ts";
import { hexColor } from "../../../geometry/color.ts";
import { block, extrude, type Paint } from "../../../geometry/primitives.ts";
import type { Mesh } from "../../../geometry/triangle.ts";
import { cellCollider, SLOPE_SIDE, slopeCollider } from "../../kits/colliders.ts";
import type { Kit } from "../../kits/kit.ts";
import { MATTE } from "./pieces.ts";

/** Makes a slope kit from a `mesh` that rises northward. A slope with another above it becomes a plain block. */
function slope(name: string, mesh: () => Mesh, paint: Paint): Kit {
  const base = (): Mesh => block(MATTE, paint, [0, 0, 0], [1, 1, 1]);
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
const BEVEL = 0.035;

export function stairs(): Kit {
  const stone: Paint = ([, up, south]) => hexColor(up > 0.5 ? "#f0e3c6" : south > 0.5 ? "#cbb693" : "#d3c09f");
  const steps = Array.from({ length: STEPS }, (_, step) => {
    const [z, y] = [1 - step / STEPS, (step + 1) / STEPS];
    return [
      [z, y - BEVEL],
      [z - BEVEL, y],
      [z - 1 / STEPS, y],
    ];
  });
  return slope("stairs", () => extrude(MATTE, stone, [[0, 0], [1, 0], ...steps.flat()]), stone);
}

export function ramp(): Kit {
  const earth: Paint = ([, up]) => hexColor(up > 0.5 ? "#e3c588" : "#c08c58");
  return slope("ramp", () => extrude(MATTE, earth, SLOPE_SIDE), earth);
}
