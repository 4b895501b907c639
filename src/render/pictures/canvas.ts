import type { Image } from "../../base/files.ts";
import type { Vec3 } from "../../base/space.ts";
import { type Color, toSrgb } from "../../geometry/color.ts";

/**
 * Returns the colour at a point of a triangle, given its barycentric weights, or undefined where it is cut out. The
 * next call may overwrite the returned array.
 */
export type Shader = (a: number, b: number, c: number) => Color | undefined;

/**
 * Returns twice the signed area of the triangle a, b, (x, y) on the picture. It is positive if the triangle faces the
 * camera.
 */
export function facingArea(a: Vec3, b: Vec3, x: number, y: number): number {
  return (b[1] - a[1]) * (x - a[0]) - (b[0] - a[0]) * (y - a[1]);
}

/** Samples lie slightly off centre, so that none falls exactly on an edge that two triangles share. */
const SAMPLE_AT = [0.50137, 0.49731];

/** A square grid of samples with a depth buffer. Colours are linear, with premultiplied alpha. */
export class Canvas {
  private readonly size: number;
  private readonly colors: Float32Array;
  private readonly nearness: Float32Array;

  constructor(size: number) {
    this.size = size;
    this.colors = new Float32Array(size * size * 4);
    this.nearness = new Float32Array(size * size).fill(-Infinity);
  }

  /** Draws a triangle. Transparent triangles do not write depth, so they must be drawn last, from far to near. */
  fill([a, b, c]: readonly Vec3[], shade: Shader): void {
    const { size, colors, nearness } = this;
    const area = facingArea(a, b, c[0], c[1]);
    if (area === 0) return;
    const [[left, right], [top, bottom]] = [0, 1].map((axis) => [
      Math.max(0, Math.floor(Math.min(a[axis], b[axis], c[axis]))),
      Math.min(size, Math.ceil(Math.max(a[axis], b[axis], c[axis]))),
    ]);
    for (let y = top; y < bottom; y++) {
      for (let x = left; x < right; x++) {
        const ofA = facingArea(b, c, x + SAMPLE_AT[0], y + SAMPLE_AT[1]) / area;
        const ofB = facingArea(c, a, x + SAMPLE_AT[0], y + SAMPLE_AT[1]) / area;
        const ofC = 1 - ofA - ofB;
        if (ofA < 0 || ofB < 0 || ofC < 0) continue;
        const at = y * size + x;
        const near = Math.fround(ofA * a[2] + ofB * b[2] + ofC * c[2]);
        const color = near >= nearness[at] && shade(ofA, ofB, ofC);
        if (!color) continue;
        const alpha = color[3];
        if (alpha === 1) nearness[at] = near;
        for (let channel = 0; channel < 4; channel++) {
          const under = colors[at * 4 + channel];
          colors[at * 4 + channel] = under + ((channel < 3 ? color[channel] : 1) - under) * alpha;
        }
      }
    }
  }

  /** Averages each block of `samples` by `samples` into one sRGB pixel with straight alpha. */
  toImage(samples: number): Image {
    const width = this.size / samples;
    const sums = new Float32Array(width * width * 4);
    for (let y = 0, from = 0; y < this.size; y++) {
      for (let x = 0; x < this.size; x++) {
        const to = (Math.floor(y / samples) * width + Math.floor(x / samples)) * 4;
        for (let channel = 0; channel < 4; channel++) sums[to + channel] += this.colors[from++];
      }
    }
    const data = new Uint8Array(sums.length);
    for (let at = 0; at < sums.length; at += 4) {
      const alpha = sums[at + 3];
      if (alpha === 0) continue;
      for (let to = at; to < at + 3; to++) data[to] = Math.round(toSrgb(Math.min(1, sums[to] / alpha)) * 255);
      data[at + 3] = Math.round((alpha / samples ** 2) * 255);
    }
    return { width, height: width, channels: 4, data };
  }
}
