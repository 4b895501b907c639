import type { Vec2 } from "../../base/space.ts";
import type { Layer } from "../../model/layer.ts";
import { GridSpace } from "../../model/tiles/grid.ts";
import { hasParallax } from "../../model/tiles/layer-style.ts";
import type { CellRect } from "../core/2d/rect.ts";
import type { CanvasLayout } from "./drawing/cell-canvas.ts";

/** The limits and the usual values of a cell's width on the screen, in CSS pixels. */
const [MIN_ZOOM, WORKABLE_ZOOM, USUAL_ZOOM, FRAMED_ZOOM, MAX_ZOOM] = [1, 24, 32, 48, 128];
/** CSS pixels that framing keeps free, across and down, for the bars that float over the view. */
const MARGIN: Vec2 = [32, 110];

/** The camera of a 2D level, which pans and zooms. */
export class Camera2D {
  /** The point in the middle of the view, on the plane. */
  centre: Vec2 = [0, 0];
  /** The size of the canvas, in its own pixels. */
  size: Vec2 = [1, 1];
  /** How many pixels of the canvas make one CSS pixel. */
  ratio = 1;
  /** Whether layers move by their parallax. */
  showsParallax = true;
  private width = USUAL_ZOOM;
  private beforePlay: { centre: Vec2; width: number } | undefined;
  private grid = new GridSpace({}, [16, 16]);

  /** The grid of the level. When its cells change shape, the level's pixel (0, 0) stays where it is on the screen. */
  get space(): GridSpace {
    return this.grid;
  }

  set space(space: GridSpace) {
    const before = this.layout.cell[1];
    this.grid = space;
    this.centre = [this.centre[0], this.centre[1] * (before / this.layout.cell[1])];
  }

  get layout(): CanvasLayout {
    const across = this.rounded(this.width * this.ratio);
    const cell: Vec2 = [across, this.rounded(across * this.aspect)];
    const [x, y] = cell.map((side, axis) => Math.round(this.size[axis] / 2 - this.centre[axis] * side));
    return { origin: [x, y], cell };
  }

  get inView(): CellRect {
    const [[left, top], [right, bottom]] = [this.toPlane([0, 0]), this.toPlane(this.size)];
    return [Math.floor(left), Math.floor(top), Math.ceil(right), Math.ceil(bottom)];
  }

  toPlane([x, y]: Vec2): Vec2 {
    const { origin, cell } = this.layout;
    return [(x - origin[0]) / cell[0], (y - origin[1]) / cell[1]];
  }

  /** This is the same for layers that parallax moves alike. */
  parallaxKeyOf(layer: Layer | undefined): string {
    const style = (this.showsParallax && layer?.style) || {};
    return hasParallax(style) ? String([style.parallax, style.parallaxOrigin, style.parallaxFrom]) : "";
  }

  /**
   * How far parallax moves a layer on the plane. It is not moved while the view's middle is on its parallax origin, or, if
   * it follows the view's corner, while that is on (0, 0).
   */
  shiftOf(layer: Layer | undefined): Vec2 {
    const { parallax = [1, 1], parallaxOrigin = [0, 0], parallaxFrom } = (this.showsParallax && layer?.style) || {};
    const [x, y] = this.layout.cell.map((side, axis) => {
      const rest =
        parallaxFrom === "corner" ? this.size[axis] / 2 / side : parallaxOrigin[axis] / this.space.size[axis];
      return Math.round((1 - parallax[axis]) * (this.centre[axis] - rest) * side) / side + 0;
    });
    return [x, y];
  }

  /** Moves the view. The distances are in pixels of the canvas. */
  pan(right: number, down: number): void {
    const { cell } = this.layout;
    this.centre = [this.centre[0] + right / cell[0], this.centre[1] + down / cell[1]];
  }

  zoom(factor: number, about: Vec2 = [this.size[0] / 2, this.size[1] / 2]): void {
    const before = this.layout.cell;
    this.width = Math.min(Math.max(this.width / factor, MIN_ZOOM), Math.max(MAX_ZOOM, 2 * this.closeZoom));
    const [right, down] = this.layout.cell.map(
      (side, axis) => (about[axis] - this.size[axis] / 2) * (side / before[axis] - 1),
    );
    this.pan(right, down);
  }

  /** Shows all of a level if its cells are then large enough to work on. Otherwise it shows the part around `start`. */
  open(bounds: CellRect, start: Vec2): void {
    this.frame(bounds);
    if (this.width >= WORKABLE_ZOOM) return;
    this.width = Math.max(USUAL_ZOOM, this.closeZoom / 2);
    const [x, y] = this.layout.cell.map((side, axis) => {
      const half = (this.size[axis] - MARGIN[axis] * this.ratio) / side / 2;
      const [low, high] = [bounds[axis] + half, bounds[axis + 2] - half];
      return low > high ? this.centre[axis] : Math.min(Math.max(start[axis], low), high);
    });
    this.centre = [x, y];
  }

  /** Zooms in far enough to play, and remembers the view to return to. */
  zoomInToPlay(): void {
    this.beforePlay = { centre: this.centre, width: this.width };
    this.width = Math.max(this.width, this.closeZoom);
  }

  returnFromPlay(): void {
    Object.assign(this, this.beforePlay);
  }

  frame([left, top, right, bottom]: CellRect): void {
    const [across, down] = this.size.map((pixels, axis) => pixels / this.ratio - MARGIN[axis]);
    const fit = Math.min(across / (right - left), down / (bottom - top) / this.aspect, this.closeZoom);
    this.width = Math.max(this.rounded(fit * this.ratio, Math.floor) / this.ratio, MIN_ZOOM);
    this.centre = [(left + right) / 2, (top + bottom) / 2];
  }

  /** A cell's height over its width. */
  private get aspect(): number {
    return this.space.size[1] / this.space.size[0];
  }

  /** The zoom that framing and playing go no closer than. Large tiles are shown at their own size. */
  private get closeZoom(): number {
    return Math.min(Math.max(FRAMED_ZOOM, this.space.size[0]), 2 * MAX_ZOOM);
  }

  /** Diamonds and hexagons lie half a cell apart, which should be whole pixels too. */
  private rounded(pixels: number, round = Math.round): number {
    const step = this.space.isSquare || pixels < 4 ? 1 : 2;
    return Math.max(1, round(pixels / step) * step);
  }
}
