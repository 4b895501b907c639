import type { Vec2 } from "../../../base/space.ts";
import type { Shape2D } from "../../core/2d/entity-shapes.ts";
import { type CellRect, cornersOf } from "../../core/2d/rect.ts";
import { MOST_BOW, type ReferenceArrow } from "../../core/2d/reference-arrows.ts";
import { type CanvasLayout, type CellCanvas, FONT, OUTLINE_COLOUR, pixelOf } from "../drawing/cell-canvas.ts";
import { glyphOf } from "./glyphs.ts";

/** The radii of a badge, in CSS pixels: the smallest, the smallest that has room for a sign, and the largest. */
const [DOT, SIGNED, FULL] = [2.5, 7, 11];
const LABEL_HEIGHT = 19;
const LONGEST_LABEL = 28;
/** Where an arrow into another level ends, in CSS pixels from its start. */
const STUB: Vec2 = [34, -26];
/** How many CSS pixels a mark can stick out of its entity, and how many the label of an arrow into another level can. */
export const [MARK_REACH, STUB_REACH] = [FULL + 4, 280];

const UNKNOWN = "#ff5a4d";
const EDGE = `${OUTLINE_COLOUR}b3`;

export const colourOf = ({ definition }: Pick<Shape2D, "definition">): string => definition?.color ?? UNKNOWN;

/** A badge keeps its size on the screen, but shrinks to a dot where cells are smaller than it. It is in canvas pixels. */
export const badgeRadius = ({ cell }: CanvasLayout, ratio: number): number =>
  Math.min(Math.max(0.6 * Math.min(...cell), DOT * ratio), FULL * ratio);

const toward = (from: Vec2, to: Vec2, pixels: number): Vec2 => {
  const share = pixels / (Math.hypot(to[0] - from[0], to[1] - from[1]) || 1);
  return [from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share];
};

/** Draws the marks that only the editor shows. Widths are in CSS pixels, of which `ratio` canvas pixels make one. */
export class MarkPen {
  readonly target: CellCanvas;
  readonly ratio: number;
  readonly radius: number;

  constructor(target: CellCanvas, ratio: number) {
    this.target = target;
    this.ratio = ratio;
    this.radius = badgeRadius(target, ratio);
  }

  /** Whether cells are large enough for signs, points and the labels of arrows. */
  get hasRoom(): boolean {
    return this.radius >= SIGNED * this.ratio;
  }

  /** A path through some places, which are in cells. */
  through(points: readonly Vec2[], isClosed = false): Path2D {
    const path = new Path2D();
    for (const point of points) path.lineTo(...pixelOf(this.target, point));
    if (isClosed) path.closePath();
    return path;
  }

  /** Strokes a path with a dark edge, which shows on any ground. */
  stroke(path: Path2D, colour: string, width: number, dashes: readonly number[] = []): void {
    const { context } = this.target;
    context.setLineDash(dashes.map((length) => length * this.ratio));
    Object.assign(context, { lineJoin: "round", lineCap: "round" });
    Object.assign(context, { strokeStyle: EDGE, lineWidth: (width + 2) * this.ratio }).stroke(path);
    Object.assign(context, { strokeStyle: colour, lineWidth: width * this.ratio }).stroke(path);
    context.setLineDash([]);
  }

  /** Fills a path with a dark edge. */
  fill(path: Path2D, colour: string): void {
    const { context } = this.target;
    Object.assign(context, { strokeStyle: EDGE, lineWidth: 2.5 * this.ratio, lineJoin: "round" }).stroke(path);
    Object.assign(context, { fillStyle: colour }).fill(path);
  }

  tint(path: Path2D, colour: string): void {
    Object.assign(this.target.context, { fillStyle: colour }).fill(path);
  }

  /** A circle or an ellipse. Its middle and its radii are in canvas pixels. */
  round([x, y]: Vec2, across: number, down = across): Path2D {
    const path = new Path2D();
    path.ellipse(x, y, across, down, 0, 0, 2 * Math.PI);
    return path;
  }

  dashedRect(rect: CellRect, colour: string): void {
    const { context } = this.target;
    context.setLineDash([6 * this.ratio, 6 * this.ratio]);
    Object.assign(context, { strokeStyle: colour, lineWidth: this.ratio }).stroke(this.through(cornersOf(rect), true));
    context.setLineDash([]);
  }

  /** An entity's volume and its lists of points. */
  body(shape: Shape2D): void {
    const colour = colourOf(shape);
    if (shape.volume.length > 0) {
      const path = this.through(shape.volume, true);
      this.tint(path, `${colour}33`);
      this.stroke(path, colour, this.hasRoom ? 1.5 : 1);
    }
    for (const line of shape.lines) {
      // Points that do not start at their entity are tied to it, so that it is plain whose they are.
      if (String(line[0]) !== String(shape.at)) this.stroke(this.through([shape.at, line[0]]), colour, 1, [1, 5]);
      this.stroke(this.through(line), colour, this.hasRoom ? 2 : 1);
      if (!this.hasRoom) continue;
      const pixels = line.map((point) => pixelOf(this.target, point));
      for (const [index, to] of pixels.entries()) {
        const from = pixels[index - 1] ?? to;
        const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
        if (length > 44 * this.ratio) this.fill(this.arrowhead(from, toward(from, to, 0.72 * length), 7), colour);
        this.fill(this.round(to, 3 * this.ratio), colour);
      }
    }
  }

  /** The round icon of an entity that has no sprites. One that is turned has a tip that shows which way it faces. */
  badge({ at, definition, frame, matrix, entity, volume }: Shape2D): void {
    if (frame.length > 0) return;
    const { context, cell } = this.target;
    const [middle, colour] = [pixelOf(this.target, at), colourOf({ definition })];
    if (entity.rotation && volume.length === 0 && this.hasRoom) {
      const ahead: Vec2 = [middle[0] + matrix[0] * cell[0], middle[1] + matrix[1] * cell[1]];
      this.fill(this.arrowhead(middle, toward(middle, ahead, this.radius + 5 * this.ratio), 10), colour);
    }
    this.fill(this.round(middle, this.radius - this.ratio), colour);
    if (!this.hasRoom) return;
    context.save();
    context.translate(...middle);
    context.scale(this.radius / FULL, this.radius / FULL);
    Object.assign(context, { strokeStyle: OUTLINE_COLOUR, lineWidth: 1.6, lineCap: "round" }).stroke(
      glyphOf(definition),
    );
    context.restore();
  }

  /** A triangle whose tip is at `to`. The places are in canvas pixels. */
  arrowhead(from: Vec2, to: Vec2, length: number): Path2D {
    const base = toward(to, from, length * this.ratio);
    const [x, y] = [(to[1] - base[1]) / 2, (base[0] - to[0]) / 2];
    return new Path2D(`M${to}L${base[0] + x} ${base[1] + y}L${base[0] - x} ${base[1] - y}Z`);
  }

  /** A reference. One into another level is short, and ends in the name of its target. */
  arrow({ link, from, to }: ReferenceArrow, colour: string, width: number): void {
    const { target, ratio, radius } = this;
    const start = pixelOf(target, from);
    const end: Vec2 = to ? pixelOf(target, to) : [start[0] + STUB[0] * ratio, start[1] + STUB[1] * ratio];
    const [across, down] = [end[0] - start[0], end[1] - start[1]];
    const length = Math.hypot(across, down);
    if (to ? length < 2.5 * radius : !this.hasRoom) return;
    const bow = Math.min(0.16, (2 * MOST_BOW * Math.min(...target.cell)) / length);
    const bend: Vec2 = [start[0] + across / 2 + down * bow, start[1] + down / 2 - across * bow];
    const [size, tip] = [5 + 2.5 * width, toward(end, bend, to ? radius + ratio : 0)];
    this.stroke(
      new Path2D(`M${toward(start, bend, radius)}Q${bend} ${toward(tip, bend, size * ratio)}`),
      colour,
      width,
    );
    this.fill(this.arrowhead(bend, tip, size), colour);
    if (!to) this.label([end[0] + 3 * ratio, end[1] - ratio], `${link.level} › ${link.to}`, colour, "left");
  }

  /** Writes some text on a dark plate, whose middle or left end is at a place in canvas pixels. */
  label([x, y]: Vec2, text: string, colour: string, align: "middle" | "left" = "middle"): void {
    const { context } = this.target;
    const letters = [...text];
    const shown = letters.length > LONGEST_LABEL ? `${letters.slice(0, LONGEST_LABEL - 1).join("")}…` : text;
    Object.assign(context, { font: `600 ${11 * this.ratio}px ${FONT}`, textAlign: "center", textBaseline: "middle" });
    const [width, height] = [Math.ceil(context.measureText(shown).width + 12 * this.ratio), LABEL_HEIGHT * this.ratio];
    const [left, top] = [Math.round(align === "left" ? x : x - width / 2), Math.round(y - height / 2)];
    const plate = new Path2D();
    plate.roundRect(left, top, width, height, 5 * this.ratio);
    this.tint(plate, `${OUTLINE_COLOUR}e6`);
    Object.assign(context, { fillStyle: colour }).fillText(shown, left + width / 2, top + height * 0.54);
  }
}
