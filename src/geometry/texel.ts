import type { Image } from "../base/files.ts";
import { type Color, toLinear, unit } from "./color.ts";
import type { Texture } from "./material.ts";

const WRAPS: Record<Texture["wrap"], (at: number) => number> = {
  repeat: (at) => at - Math.floor(at),
  clamp: unit,
  mirror: (at) => Math.abs(at - 2 * Math.round(at / 2)),
};

/** Returns the linear colour of the nearest texel. */
export function texelAt({ width, height, channels, data }: Image, wrap: Texture["wrap"], u: number, v: number): Color {
  const column = Math.min(width - 1, Math.floor(WRAPS[wrap](u) * width));
  const row = Math.min(height - 1, Math.floor(WRAPS[wrap](v) * height));
  const at = (row * width + column) * channels;
  const white = data instanceof Uint16Array ? 65535 : 255;
  const step = channels < 3 ? 0 : 1;
  return [
    toLinear(data[at] / white),
    toLinear(data[at + step] / white),
    toLinear(data[at + 2 * step] / white),
    channels % 2 === 0 ? data[at + channels - 1] / white : 1,
  ];
}
