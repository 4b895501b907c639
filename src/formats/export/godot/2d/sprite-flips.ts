import { FLIP_H, FLIP_V, type Flip, TRANSPOSE } from "../../../../model/image-region.ts";
import { real } from "../text.ts";
import { trueIf } from "../values.ts";

/** A sprite cannot be transposed, but flipping it vertically and then turning it a quarter clockwise has the same effect. */
export function spriteFlips(flip: Flip): Record<"rotation" | "flip_h" | "flip_v", string | undefined> {
  if (!(flip & TRANSPOSE)) return { rotation: undefined, flip_h: trueIf(flip & FLIP_H), flip_v: trueIf(flip & FLIP_V) };
  return { rotation: real(Math.PI / 2), flip_h: trueIf(flip & FLIP_V), flip_v: trueIf(~flip & FLIP_H) };
}
