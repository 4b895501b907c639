import { hexColor } from "../../../geometry/color.ts";
import { extrude, flatFace } from "../../../geometry/primitives.ts";
import type { Mesh } from "../../../geometry/triangle.ts";
import { SIDES, UNTURNED_MASKS } from "../../../model/mask.ts";
import { boxCollider } from "../../kits/colliders.ts";
import type { Kit, Shape } from "../../kits/kit.ts";
import { SIDE_AT } from "./bridge-piece.ts";
import { BUILDING } from "./materials.ts";
import { type MeadowPalette, shade } from "./palettes.ts";
import { atEach, piece } from "./pieces.ts";
import { loft, loop, snowedOn, tip } from "./sculpt.ts";
import { FINISH } from "./shaders/building.ts";

/** A square post with a pointed head. */
const post = (palette: MeadowPalette): Mesh => {
  const head = loft(BUILDING, [
    tip([0.5, 0.47, 0.5], palette.fence),
    loop([0.5, 0.52, 0.5], 4, palette.fence, () => [0.105], 1 / 8),
    tip([0.5, 0.6, 0.5], palette.fence),
  ]);
  const faceted = head.flatMap(({ corners }) => flatFace(BUILDING, hexColor(palette.fence), corners));
  return [...piece(palette.fence, [0.445, 0, 0.445], [0.555, 0.51, 0.555], "plaster"), ...snowedOn(faceted, palette)];
};

/** Two rails and a picket, from the post to the north side of the cell. */
function rails(palette: MeadowPalette): Mesh {
  const outline = [
    [0.12, 0.05],
    [0.215, 0.05],
    [0.215, 0.44],
    [0.1675, 0.5],
    [0.12, 0.44],
  ];
  const bars = [0.13, 0.33].flatMap((y) =>
    piece(shade(palette.fence, -0.1), [0.485, y, 0], [0.515, y + 0.06, 0.45], "plaster"),
  );
  return snowedOn(
    [...bars, ...extrude(BUILDING, hexColor(palette.fence, FINISH.plaster), outline, 0.475, 0.525)],
    palette,
  );
}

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
