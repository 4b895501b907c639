/** Lights a 2D level as Godot does: each pixel is multiplied by the ambient light plus all the lights that reach it. */

import type { Vec3 } from "../../../base/space.ts";
import { LIGHT_FALLOFF } from "../../../formats/export/godot/entities/built-ins-2d.ts";
import { type Light2D, rectOfLight } from "../../core/2d/entity-shapes.ts";
import { type CellCanvas, pixelOf } from "./cell-canvas.ts";

const STEPS = 4096;

/** A light's strength by the square of the share of its range, which spares a root for each pixel. */
const STRENGTHS = Float32Array.from({ length: STEPS }, (_, step) => {
  const share = Math.sqrt(step / STEPS);
  const next = LIGHT_FALLOFF.findIndex(([stop]) => stop > share);
  const [[from, before], [to, after]] = [LIGHT_FALLOFF[next - 1], LIGHT_FALLOFF[next]];
  return before + ((after - before) * (share - from)) / (to - from);
});

export const isWhite = (brightness: Vec3): boolean => brightness.every((channel) => Math.abs(channel - 1) < 1e-6);

/** Adds a light to `sums`, which has three numbers for each pixel of the canvas. */
function addLight(target: CellCanvas, sums: Float32Array, light: Light2D): void {
  const { width, height } = target.context.canvas;
  const rect = rectOfLight(light);
  const [[left, top], [right, bottom]] = [pixelOf(target, [rect[0], rect[1]]), pixelOf(target, [rect[2], rect[3]])];
  const [red, green, blue] = light.brightness;
  const [first, last] = [Math.max(Math.floor(left), 0), Math.min(right, width)];
  for (let y = Math.max(Math.floor(top), 0); y < Math.min(bottom, height); y++) {
    const down = (2 * y + 1 - top - bottom) / (bottom - top);
    for (let x = first, at = 3 * (y * width + first); x < last; x++, at += 3) {
      const across = (2 * x + 1 - left - right) / (right - left);
      const squared = across * across + down * down;
      if (!(squared < 1)) continue;
      const strength = STRENGTHS[Math.floor(squared * STEPS)];
      sums[at] += red * strength;
      sums[at + 1] += green * strength;
      sums[at + 2] += blue * strength;
    }
  }
}

/** Lights all that has been drawn on a canvas. What is clear stays clear. */
export function lightCanvas(target: CellCanvas, ambient: Vec3, lights: readonly Light2D[]): void {
  const { context } = target;
  const { width, height } = context.canvas;
  const sums = new Float32Array(3 * width * height);
  for (const light of lights) addLight(target, sums, light);
  const image = context.getImageData(0, 0, width, height);
  const { data } = image;
  const [red, green, blue] = ambient;
  for (let pixel = 0, at = 0; pixel < data.length; pixel += 4, at += 3) {
    if (data[pixel + 3] === 0) continue;
    data[pixel] *= red + sums[at];
    data[pixel + 1] *= green + sums[at + 1];
    data[pixel + 2] *= blue + sums[at + 2];
  }
  context.putImageData(image, 0, 0);
}

/** A colour, written as `#rrggbb`, in some light. */
export function litColour(colour: string, brightness: Vec3): string {
  const channels = brightness.map((factor, index) => Number.parseInt(colour.substr(1 + 2 * index, 2), 16) * factor);
  return `rgb(${channels.map(Math.round).join(" ")})`;
}
