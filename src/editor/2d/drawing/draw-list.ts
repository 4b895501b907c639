import type { LayerStyle } from "../../../model/tiles/layer-style.ts";
import type { Frames } from "../../core/2d/animation.ts";
import type { Light2D } from "../../core/2d/entity-shapes.ts";
import type { CellRect } from "../../core/2d/rect.ts";

/** Things are drawn by their z-index, then by their layer's place, and then by their y if that layer is sorted by it. */
export interface Depth {
  z: number;
  order: number;
  y: number;
}

/** Something animated that was drawn, and the rectangle of the plane that it covers. */
export interface Moving {
  rect: CellRect;
  frames: Frames;
}

export const blendOf = ({ blend }: LayerStyle): GlobalCompositeOperation =>
  blend === "add" ? "lighter" : (blend ?? "source-over");

/** Gathers all that an area shows, to draw it in the order in which Godot does. */
export class DrawList {
  readonly moving: Moving[] = [];
  readonly lights: Light2D[] = [];
  private readonly items: { depth: Depth; style: LayerStyle; draw(): void }[] = [];

  /** Things of the same depth are drawn in the order in which they were added. */
  add(depth: Depth, style: LayerStyle, draw: () => void): void {
    this.items.push({ depth, style, draw });
  }

  draw(context: CanvasRenderingContext2D): void {
    let last: LayerStyle | undefined;
    context.save();
    context.imageSmoothingEnabled = false;
    this.items.sort(({ depth: a }, { depth: b }) => a.z - b.z || a.order - b.order || a.y - b.y);
    for (const { style, draw } of this.items) {
      if (style !== last)
        Object.assign(context, { globalAlpha: style.opacity ?? 1, globalCompositeOperation: blendOf(style) });
      last = style;
      draw();
    }
    context.restore();
  }
}
