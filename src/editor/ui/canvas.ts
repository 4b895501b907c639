import type { Vec2 } from "../../base/space.ts";

/**
 * Makes a canvas in main memory, where the time for thousands of small copies does not depend on the graphics driver.
 */
export function blankCanvas([width, height]: Vec2, alpha = true): CanvasRenderingContext2D {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  return canvas.getContext("2d", { alpha, willReadFrequently: true }) as CanvasRenderingContext2D;
}
