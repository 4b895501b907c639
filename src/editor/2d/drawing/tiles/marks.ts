/** What is drawn for a tile that has no picture. */

import { blankCanvas } from "../../../ui/canvas.ts";
import { SCENE_GLYPH } from "../../entities/glyphs.ts";

/** Draws a sign, which fits a circle of radius 10 around (0, 0), on a plate that is `side` pixels wide. */
function mark(side: number, plate: string, sign: Path2D): HTMLCanvasElement {
  const context = blankCanvas([side, side]);
  context.transform(side / 20, 0, 0, side / 20, side / 2, side / 2);
  context.roundRect(-9, -9, 18, 18, 3);
  Object.assign(context, { fillStyle: plate }).fill();
  Object.assign(context, { strokeStyle: "#fff", lineWidth: 1.5, lineCap: "round", lineJoin: "round" }).stroke(sign);
  return context.canvas;
}

export const missingTileMark = (side: number): HTMLCanvasElement =>
  mark(side, "#d8352a", new Path2D("M-4-4 4 4M4-4-4 4"));

export const sceneMark = (side: number): HTMLCanvasElement => mark(side, "#4a78d0", SCENE_GLYPH);
