import { boxCollider } from "../../kits/colliders.ts";
import type { Kit } from "../../kits/kit.ts";
import { slabShapes } from "./ground.ts";
import { PATH } from "./materials.ts";
import type { MeadowPalette } from "./palettes.ts";
import type { ProfileCurve } from "./profile.ts";

const THICKNESS = 0.025;

/** A trodden patch, painted in the cell above the ground that it lies on. */
export function path(palette: MeadowPalette): Kit {
  // The alpha falls toward the outline, and the material cuts the path off about where that is a half.
  const side: ProfileCurve = [
    [0, 0, palette.path, 0],
    [0.012, 0, palette.path, 0.2],
  ];
  const verge: ProfileCurve = [side[1], [THICKNESS, 0.34, palette.path]];
  const tiers = { top: { material: PATH, curves: [side, verge] } };
  const shapes = slabShapes(tiers, () => boxCollider([0, 0, 0], [1, THICKNESS, 1]));
  return { role: "scenery", collision: "none", topOnly: true, shapes };
}
