import { getOrInsert } from "../../../base/collections.ts";
import { sortedById } from "../../../model/entities/entity.ts";
import type { Layer } from "../../../model/layer.ts";
import type { PlacedEntities, PlacedShape } from "../../core/2d/placed-entities.ts";
import { type CellRect, growRect, moveRect, wholeRect } from "../../core/2d/rect.ts";
import type { ReferenceArrow, ReferenceArrows } from "../../core/2d/reference-arrows.ts";
import type { Camera2D } from "../camera.ts";
import { type CellCanvas, shifted } from "../drawing/cell-canvas.ts";
import { PatchCache } from "../drawing/patch-cache.ts";
import { MARK_REACH, MarkPen, STUB_REACH } from "./mark-pen.ts";

const FAINT_ARROW = { colour: "#dfe5f0", width: 1.25, opacity: 0.65 };

function paintMarks(pen: MarkPen, all: readonly PlacedShape[], arrows: readonly ReferenceArrow[]): void {
  const { context } = pen.target;
  const shapes = sortedById(all, ({ entity }) => entity.id);
  for (const shape of shapes) pen.body(shape);
  for (const arrow of arrows) {
    // An arrow into another level has a name to be read.
    context.globalAlpha = arrow.to ? FAINT_ARROW.opacity : 1;
    pen.arrow(arrow, FAINT_ARROW.colour, FAINT_ARROW.width);
  }
  context.globalAlpha = 1;
  for (const shape of shapes) pen.badge(shape);
}

/** Keeps entities' icons, volumes, paths and arrows in patches, so that a frame costs only what has changed. */
export class EntityMarks2D {
  /** The layers of each parallax have their own patches. Arrows lie with the layers that have none. */
  private readonly patches = new Map<string, PatchCache>();
  /** The size of pixels and cells, and the parallaxes, that the patches were painted for. */
  private paintedFor = "";

  outdate(): void {
    for (const patches of this.patches.values()) patches.outdateAll();
  }

  clear(): void {
    this.patches.clear();
  }

  /** Returns whether the marks are whole. If not, the next call goes on with the rest. */
  draw(
    target: CellCanvas,
    camera: Camera2D,
    { all }: PlacedEntities,
    arrows: ReferenceArrows,
    layers: Layer[],
  ): boolean {
    const { inView, ratio } = camera;
    const [near, far] = [MARK_REACH, STUB_REACH].map((pixels) => (pixels * ratio) / Math.min(...target.cell));
    const keyOf = (layer?: Layer): string => camera.parallaxKeyOf(layer);
    const groups = new Map(
      [...layers.filter(({ entities }) => entities.size > 0), undefined].map((each) => [keyOf(each), each]),
    );
    const paintedFor = String([ratio, target.cell, ...groups.keys()]);
    if (paintedFor !== this.paintedFor) this.outdate();
    this.paintedFor = paintedFor;
    const [changed, stubs] = [
      [...all.takeChanges(), ...arrows.withinLevel.takeChanges()],
      arrows.toOtherLevels.takeChanges(),
    ];
    const areWhole = [...groups].map(([key, layer]) => {
      const patches = getOrInsert(this.patches, key, () => new PatchCache());
      patches.outdateRects(changed, near);
      patches.outdateRects(stubs, far);
      const shapesIn = (area: CellRect): PlacedShape[] =>
        all
          .within(growRect(area, near))
          .filter(({ layer, frame, lines }) => keyOf(layer) === key && (frame.length === 0 || lines.length > 0));
      const arrowsIn = (area: CellRect): ReferenceArrow[] =>
        layer
          ? []
          : [...arrows.withinLevel.within(growRect(area, near)), ...arrows.toOtherLevels.within(growRect(area, far))];
      const [right, down] = camera.shiftOf(layer);
      return patches.draw(shifted(target, [right, down]), wholeRect(moveRect(inView, [-right, -down])), {
        covers: (area) => shapesIn(area).length + arrowsIn(area).length > 0,
        paint(on, area) {
          paintMarks(new MarkPen(on, ratio), shapesIn(area), arrowsIn(area));
          return [];
        },
      });
    });
    return areWhole.every(Boolean);
  }
}
