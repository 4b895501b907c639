import type { Vec2 } from "../../base/space.ts";

/** It is kept in main memory, where thousands of small copies take a time that does not depend on the graphics driver. */
export function blankCanvas([width, height]: Vec2, alpha = true): CanvasRenderingContext2D {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  return canvas.getContext("2d", { alpha, willReadFrequently: true }) as CanvasRenderingContext2D;
}
