import type { Vec2 } from "../../../../base/space.ts";
import { outlineOfPart } from "../../../core/2d/entity-shapes.ts";
import type { EditedPart } from "../../../core/2d/layer-parts.ts";
import { type CellCanvas, cellSize, FONT, OUTLINE_COLOUR, pixelOf } from "../cell-canvas.ts";

/** The narrowest cells, in CSS pixels, that have room for outlines and for lengths. */
const [OUTLINED, LABELLED] = [6, 13];
/** How many cells a length's label can stick out of its own cell. */
const LABEL_REACH = 4;
const OWN_PROPERTIES = "#ffcb57";

const lengthText = ({ part: { length, height } }: EditedPart): string =>
  height === undefined ? String(length) : `${length}×${height}`;

/** How many cells the marks of parts can stick out, for cells of some size on the canvas. */
export const outlineReach = (cell: Vec2, ratio: number): number =>
  Math.min(...cell) >= LABELLED * ratio ? LABEL_REACH : 1;

/** Outlines the parts of one layer, with their lengths. `ratio` is how many pixels of the canvas make one CSS pixel. */
export class PartOutlines {
  private readonly target: CellCanvas;
  private readonly ratio: number;

  constructor(target: CellCanvas, ratio: number) {
    this.target = target;
    this.ratio = ratio;
  }

  /** `marked` are the parts of one cell that have properties of their own. */
  draw(parts: ReadonlySet<EditedPart>, marked: readonly Vec2[]): void {
    for (const part of parts) this.outline(part, "#ffffffd9", 1);
    for (const part of parts) this.label(part, part.own ? OWN_PROPERTIES : OUTLINE_COLOUR);
    for (const at of marked) this.tag(at, "1", OWN_PROPERTIES);
  }

  highlight(of: EditedPart, colour: string): void {
    this.outline(of, colour, 2);
    this.label(of, colour);
  }

  private outline(of: EditedPart, colour: string, weight: number): void {
    if (!this.hasRoom(OUTLINED)) return;
    const { context } = this.target;
    const width = Math.max(1, Math.round(weight * this.ratio));
    context.beginPath();
    for (const corner of outlineOfPart(of)) {
      // A line of an odd width is sharp only along the middle of pixels.
      const [x, y] = pixelOf(this.target, corner).map((pixel) => Math.round(pixel) + (width % 2) / 2);
      context.lineTo(x, y);
    }
    context.closePath();
    Object.assign(context, {
      lineJoin: "round",
      strokeStyle: `${OUTLINE_COLOUR}80`,
      lineWidth: width + 2 * Math.round(this.ratio),
    }).stroke();
    Object.assign(context, { strokeStyle: colour, lineWidth: width }).stroke();
  }

  /** Writes a part's length at its anchor. */
  private label(of: EditedPart, colour: string): void {
    this.tag([of.part.x, of.part.y], lengthText(of), colour);
  }

  /** Writes a number in a cell's bottom left corner. */
  private tag(at: Vec2, text: string, colour: string): void {
    if (!this.hasRoom(LABELLED)) return;
    const { context } = this.target;
    const height = Math.round((this.hasRoom(28) ? 14 : 12) * this.ratio);
    const [x, bottom] = pixelOf(this.target, [at[0], at[1] + 1]);
    Object.assign(context, { font: `700 ${height * 0.78}px ${FONT}`, textAlign: "center", textBaseline: "middle" });
    const width = Math.ceil(Math.max(height, context.measureText(text).width + height * 0.4));
    context.beginPath();
    context.roundRect(x, bottom - height, width, height, [0, height / 3, 0, 0]);
    Object.assign(context, { fillStyle: colour }).fill();
    Object.assign(context, { fillStyle: colour === OUTLINE_COLOUR ? "#fff" : OUTLINE_COLOUR }).fillText(
      text,
      x + width / 2,
      bottom - height * 0.45,
    );
  }

  private hasRoom(cssPixels: number): boolean {
    return Math.min(...cellSize(this.target)) >= cssPixels * this.ratio;
  }
}
