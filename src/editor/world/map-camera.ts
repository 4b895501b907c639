import { signal } from "@preact/signals";
import type { Vec2 } from "../../base/space.ts";
import type { CellRect } from "../core/2d/rect.ts";
import { sizeOf } from "./layout.ts";

/** The least and the most pixels that a cell is wide. */
const [FARTHEST, NEAREST] = [0.002, 48];
/** Framing leaves this many pixels free on each side, and goes no nearer than this scale. */
const [MARGIN, NEAREST_FRAMED] = [64, 10];

/** Which part of the world map is in view. Pixels are the page's, measured from the map's top left corner. */
export class MapCamera {
  readonly size = signal<Vec2>([1, 1]);
  /** How deep a cell is for its width. */
  readonly aspect = signal(1);
  private readonly view = signal<{ middle: Vec2; scale: number }>({ middle: [0, 0], scale: 4 });

  /** The size of a cell in pixels. */
  get cell(): Vec2 {
    const { scale } = this.view.value;
    return [scale, scale * this.aspect.value];
  }

  toPixels([x, y]: Vec2): Vec2 {
    const [{ middle }, { cell }, [width, height]] = [this.view.value, this, this.size.value];
    return [(x - middle[0]) * cell[0] + width / 2, (y - middle[1]) * cell[1] + height / 2];
  }

  toCells([x, y]: Vec2): Vec2 {
    const [{ middle }, { cell }, [width, height]] = [this.view.value, this, this.size.value];
    return [(x - width / 2) / cell[0] + middle[0], (y - height / 2) / cell[1] + middle[1]];
  }

  /** Where a rectangle lies, in whole pixels, so that no gap shows between two that touch. */
  boxOf(rect: CellRect): { left: number; top: number; width: number; height: number } {
    const [left, top, right, bottom] = [this.toPixels([rect[0], rect[1]]), this.toPixels([rect[2], rect[3]])]
      .flat()
      .map(Math.round);
    return { left, top, width: right - left, height: bottom - top };
  }

  /** Moves the map by some pixels. */
  pan([right, down]: Vec2): void {
    const [width, height] = this.size.value;
    this.view.value = { ...this.view.value, middle: this.toCells([width / 2 - right, height / 2 - down]) };
  }

  /** A factor over 1 goes nearer. What is at the pixel `about` stays there. */
  zoom(factor: number, about: Vec2 = [this.size.value[0] / 2, this.size.value[1] / 2]): void {
    const fixed = this.toCells(about);
    const scale = Math.min(Math.max(this.view.value.scale * factor, FARTHEST), NEAREST);
    this.view.value = { ...this.view.value, scale };
    const now = this.toPixels(fixed);
    this.pan([about[0] - now[0], about[1] - now[1]]);
  }

  frame(rect: CellRect): void {
    const [width, height] = this.size.value.map((side) => Math.max(side - 2 * MARGIN, side / 2));
    const [across, down] = sizeOf(rect);
    this.view.value = {
      middle: [rect[0] + across / 2, rect[1] + down / 2],
      scale: Math.min(width / across, height / down / this.aspect.value, NEAREST_FRAMED),
    };
  }
}
