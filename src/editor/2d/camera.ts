import type { Vec2 } from "../../base/space.ts";
import type { CellRect } from "../core/2d/rect.ts";
import type { CanvasLayout } from "./drawing/cell-canvas.ts";

/** The limits and the usual values of a cell's width on the screen, in CSS pixels. */
const [MIN_ZOOM, WORKABLE_ZOOM, USUAL_ZOOM, FRAMED_ZOOM, MAX_ZOOM] = [1, 24, 32, 48, 128];
/** CSS pixels that framing keeps free, across and down, for the bars that float over the view. */
const MARGIN: Vec2 = [32, 110];

/** The camera of a 2D level, which pans and zooms. */
export class Camera2D {
  /** The point in the middle of the view, in cells. */
  centre: Vec2 = [0, 0];
  /** The size of the canvas, in its own pixels. */
  size: Vec2 = [1, 1];
  /** How many pixels of the canvas make one CSS pixel. */
  ratio = 1;
  /** A cell's height over its width. */
  aspect = 1;
  private width = USUAL_ZOOM;

  get layout(): CanvasLayout {
    const across = Math.max(1, Math.round(this.width * this.ratio));
    const cell: Vec2 = [across, Math.max(1, Math.round(across * this.aspect))];
    const [x, y] = cell.map((side, axis) => Math.round(this.size[axis] / 2 - this.centre[axis] * side));
    return { origin: [x, y], cell };
  }

  get inView(): CellRect {
    const [[left, top], [right, bottom]] = [this.toCells([0, 0]), this.toCells(this.size)];
    return [Math.floor(left), Math.floor(top), Math.ceil(right), Math.ceil(bottom)];
  }

  toCells([x, y]: Vec2): Vec2 {
    const { origin, cell } = this.layout;
    return [(x - origin[0]) / cell[0], (y - origin[1]) / cell[1]];
  }

  /** Moves the view. The distances are in pixels of the canvas. */
  pan(right: number, down: number): void {
    const { cell } = this.layout;
    this.centre = [this.centre[0] + right / cell[0], this.centre[1] + down / cell[1]];
  }

  zoom(factor: number, about: Vec2 = [this.size[0] / 2, this.size[1] / 2]): void {
    const before = this.layout.cell;
    this.width = Math.min(Math.max(this.width / factor, MIN_ZOOM), MAX_ZOOM);
    const [right, down] = this.layout.cell.map(
      (side, axis) => (about[axis] - this.size[axis] / 2) * (side / before[axis] - 1),
    );
    this.pan(right, down);
  }

  /** Shows all of a level if its cells are then large enough to work on. Otherwise it shows the part around `start`. */
  open(bounds: CellRect, start: Vec2): void {
    this.frame(bounds);
    if (this.width >= WORKABLE_ZOOM) return;
    this.width = USUAL_ZOOM;
    const [x, y] = this.layout.cell.map((side, axis) => {
      const half = (this.size[axis] - MARGIN[axis] * this.ratio) / side / 2;
      const [low, high] = [bounds[axis] + half, bounds[axis + 2] - half];
      return low > high ? this.centre[axis] : Math.min(Math.max(start[axis], low), high);
    });
    this.centre = [x, y];
  }

  /** Zooms in far enough to play, and returns a function that puts the view back as it was. */
  zoomInToPlay(): () => void {
    const { centre, width } = this;
    this.width = Math.max(width, FRAMED_ZOOM);
    return () => Object.assign(this, { centre, width });
  }

  frame([left, top, right, bottom]: CellRect): void {
    const [across, down] = this.size.map((pixels, axis) => pixels / this.ratio - MARGIN[axis]);
    const fit = Math.min(across / (right - left), down / (bottom - top) / this.aspect, FRAMED_ZOOM);
    this.width = Math.max(Math.floor(fit * this.ratio) / this.ratio, MIN_ZOOM);
    this.centre = [(left + right) / 2, (top + bottom) / 2];
  }
}
