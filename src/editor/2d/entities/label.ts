/** Draws an entity's own text, which is cut off at the edges of its box. */

import { multiplied, type Transform2D } from "../../../geometry/transform-2d.ts";
import { DEFAULT_FONT_SIZE, type EntityLabel } from "../../../model/entities/figure.ts";
import { type CellCanvas, canvasMatrix, FONT } from "../drawing/cell-canvas.ts";

/** How much of the room that is left lies before the text. */
const SHARES = { left: 0, justify: 0, top: 0, centre: 0.5, right: 1, bottom: 1 };
/** How far above its baseline a line through the text runs, and how thick that is, in shares of the font's size. */
const [STRIKEOUT, UNDERLINE, THICKNESS] = [0.3, -0.1, 0.07];

function linesOf(context: CanvasRenderingContext2D, { text, size, wrap }: EntityLabel): string[] {
  return text.split("\n").flatMap((paragraph) => {
    const [first, ...words] = wrap ? paragraph.split(" ") : [paragraph];
    const lines = [first];
    for (const word of words) {
      const longer = `${lines.at(-1)} ${word}`;
      if (context.measureText(longer).width > size[0]) lines.push(word);
      else lines[lines.length - 1] = longer;
    }
    return lines;
  });
}

/** `matrix` takes the entity's pixels to the plane. */
export function drawLabel(target: CellCanvas, label: EntityLabel, matrix: Transform2D): void {
  const { context } = target;
  const { size, font, fontSize = DEFAULT_FONT_SIZE, color = "#000", align = "left", verticalAlign = "top" } = label;
  const families = font ? `${JSON.stringify(font)}, ${FONT}` : FONT;
  context.save();
  context.transform(...multiplied(canvasMatrix(target), matrix));
  context.beginPath();
  context.rect(0, 0, ...size);
  context.clip();
  context.font = `${label.italic ? "italic" : ""} ${label.bold ? 700 : 400} ${fontSize}px ${families}`;
  Object.assign(context, { fillStyle: color, textAlign: "left", textBaseline: "alphabetic" });
  const lines = linesOf(context, label);
  const { fontBoundingBoxAscent: ascent, fontBoundingBoxDescent: descent } = context.measureText("");
  const top = (size[1] - lines.length * (ascent + descent)) * SHARES[verticalAlign];
  const rules = [...(label.strikeout ? [STRIKEOUT] : []), ...(label.underline ? [UNDERLINE] : [])];
  for (const [index, line] of lines.entries()) {
    const { width } = context.measureText(line);
    const [x, y] = [(size[0] - width) * SHARES[align], top + index * (ascent + descent) + ascent];
    context.fillText(line, x, y);
    for (const height of rules) context.fillRect(x, y - height * fontSize, width, THICKNESS * fontSize);
  }
  context.restore();
}
