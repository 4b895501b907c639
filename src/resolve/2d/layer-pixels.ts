import type { Vec2 } from "../../base/space.ts";
import { turnPoint } from "../../geometry/outlines.ts";
import type { LayerStyle } from "../../model/tiles/layer-style.ts";

/** Takes a pixel of a layer to its level. */
export function pixelInLevel({ offset = [0, 0], scale = [1, 1], rotation }: LayerStyle, [x, y]: Vec2): Vec2 {
  const scaled: Vec2 = [x * scale[0], y * scale[1]];
  const [right, down] = rotation ? turnPoint(scaled, rotation) : scaled;
  return [offset[0] + right, offset[1] + down];
}
