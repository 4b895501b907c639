import { boxCollider } from "../../kits/colliders.ts";
import type { Kit } from "../../kits/kit.ts";
import { slabShapes } from "./ground.ts";
import { type MeadowPalette, shade } from "./palettes.ts";
import { MATTE } from "./pieces.ts";
import type { ProfileCurve } from "./profile.ts";

const THICKNESS = 0.025;

/** A trodden patch, painted in the cell above the ground that it lies on. */
export function path(palette: MeadowPalette): Kit {
  const rim: ProfileCurve = [
    [0, 0.06, shade(palette.path, -0.15)],
    [THICKNESS, 0.14, palette.path],
  ];
  const tiers = { top: { material: MATTE, curves: [rim] } };
  const shapes = slabShapes(tiers, () => boxCollider([0, 0, 0], [1, THICKNESS, 1]));
  return { role: "scenery", collision: "none", topOnly: true, shapes };
}
