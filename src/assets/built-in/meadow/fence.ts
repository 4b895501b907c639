import type { Mesh } from "../../../geometry/triangle.ts";
import { SIDES, UNTURNED_MASKS } from "../../../model/mask.ts";
import { boxCollider } from "../../kits/colliders.ts";
import type { Kit, Shape } from "../../kits/kit.ts";
import { SIDE_AT } from "./bridge-piece.ts";
import { atEach, piece } from "./pieces.ts";

const post = (): Mesh => piece("#f7efdc", [0.43, 0, 0.43], [0.57, 0.56, 0.57]);
const rails = (): Mesh => [0.16, 0.36].flatMap((y) => piece("#e6dabd", [0.475, y, 0], [0.525, y + 0.09, 0.45]));

/** A post, with rails toward each neighbour. */
export function fence(): Kit {
  const shapes = UNTURNED_MASKS.filter((mask) => (mask & SIDES) === mask).map((mask): Shape => {
    const arms = (arm: Mesh): Mesh => atEach(mask, SIDE_AT, () => arm);
    return {
      name: `fence-${mask}`,
      mask,
      mesh: () => [...post(), ...arms(rails())],
      collider: () => [
        ...boxCollider([0.43, 0, 0.43], [0.57, 0.56, 0.57]),
        ...arms(boxCollider([0.45, 0, 0], [0.55, 0.5, 0.45])),
      ],
    };
  });
  return { role: "scenery", collision: "solid", unstacked: true, sidesOnly: true, shapes };
}
