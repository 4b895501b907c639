import type { Mesh } from "../../../geometry/triangle.ts";
import { SIDES, UNTURNED_MASKS } from "../../../model/mask.ts";
import { boxCollider } from "../../kits/colliders.ts";
import type { Kit, Shape } from "../../kits/kit.ts";
import { SIDE_AT } from "./bridge-piece.ts";
import { type MeadowPalette, shade } from "./palettes.ts";
import { atEach, piece } from "./pieces.ts";

const post = (palette: MeadowPalette): Mesh => piece(palette.fence, [0.43, 0, 0.43], [0.57, 0.56, 0.57]);
const rails = (palette: MeadowPalette): Mesh =>
  [0.16, 0.36].flatMap((y) => piece(shade(palette.fence, -0.08), [0.475, y, 0], [0.525, y + 0.09, 0.45]));

/** A post, with rails toward each neighbour. */
export function fence(palette: MeadowPalette): Kit {
  const shapes = UNTURNED_MASKS.filter((mask) => (mask & SIDES) === mask).map((mask): Shape => {
    const arms = (arm: Mesh): Mesh => atEach(mask, SIDE_AT, () => arm);
    return {
      name: `fence-${mask}`,
      mask,
      mesh: () => [...post(palette), ...arms(rails(palette))],
      collider: () => [
        ...boxCollider([0.43, 0, 0.43], [0.57, 0.56, 0.57]),
        ...arms(boxCollider([0.45, 0, 0], [0.55, 0.5, 0.45])),
      ],
    };
  });
  return { role: "scenery", collision: "solid", topOnly: true, sidesOnly: true, shapes };
}
