import { to3D, type Vec2 } from "../../../base/space.ts";
import { sortedById } from "../../../model/entities/entity.ts";
import { entitiesIn, entityAt } from "../../core/2d/entity-picking.ts";
import { type EntityShape, outlineOfPart, shapeOf } from "../../core/2d/entity-shapes.ts";
import type { PlacedEntities } from "../../core/2d/placed-entities.ts";
import { type CellRect, cornersOf, growRect, rectAround, rectsMeet } from "../../core/2d/rect.ts";
import { type ReferenceArrow, ReferenceArrows } from "../../core/2d/reference-arrows.ts";
import type { Editor } from "../../core/editor.ts";
import type { Aim, EntityPreview } from "../../core/entities/aim.ts";
import { handlesOf } from "../../core/entities/handles.ts";
import { Memo } from "../../core/memo.ts";
import type { ScreenPoint } from "../../workspace/view.ts";
import type { Camera2D } from "../camera.ts";
import { type CellCanvas, pixelOf } from "../drawing/cell-canvas.ts";
import { SELECTED } from "../drawing/guides.ts";
import { PatchCache } from "../drawing/patch-cache.ts";
import { drawHandles, handleAt } from "./gizmo.ts";
import { badgeRadius, colourOf, MARK_REACH, MarkPen, STUB_REACH } from "./mark-pen.ts";
import { drawSprites } from "./scene-sprites.ts";

const HOVERED = "#ffffff";
const FAINT_ARROW = { colour: "#dfe5f0", width: 1.25, opacity: 0.65 };
const GHOST_OPACITY = 0.7;
/** A larger selection is outlined without its ids, ranges and arrows. */
const MOST_LABELS = 12;
/** The fewest CSS pixels from an entity at which a click still takes it. */
const LEAST_REACH = 6;

/** What the overlay needs of its view. */
interface Surface {
  camera: Camera2D;
  live: { entities: PlacedEntities };
  /** Takes a place in the window to the canvas. */
  pixelAt(at: ScreenPoint): Vec2;
}

/**
 * All that the editor adds to the picture for entities. Icons, volumes, paths and arrows are kept in patches, so that a
 * frame costs only the selection and what has changed.
 */
export class EntityOverlay {
  private readonly editor: Editor;
  private readonly view: Surface;
  private readonly patches = new PatchCache();
  private readonly kept = new Memo<ReferenceArrows>();
  /** The size of pixels and cells that the patches were painted for. */
  private paintedSize = "";

  constructor(editor: Editor, view: Surface) {
    this.editor = editor;
    this.view = view;
  }

  private get arrows(): ReferenceArrows {
    const { entities } = this.view.live;
    return this.kept.get([entities], () => {
      this.patches.outdateAll();
      return new ReferenceArrows(entities, this.editor.entityIndex);
    });
  }

  /** Has every mark painted again. */
  outdate(): void {
    this.patches.outdateAll();
  }

  clear(): void {
    this.patches.clear();
  }

  aimAt(point: ScreenPoint): Aim {
    const { editor, view } = this;
    const { camera } = view;
    const pixel = view.pixelAt(point);
    const [x, y] = camera.toCells(pixel);
    const { layout, ratio } = camera;
    const reach = Math.max(badgeRadius(layout, ratio), LEAST_REACH * ratio) / Math.min(...layout.cell);
    return {
      screen: [point.clientX, point.clientY],
      ray: { origin: [x, 1, y], direction: [0, -1, 0] },
      isAdding: point.shiftKey === true,
      cast: ({ origin }) => ({ point: to3D([origin[0], origin[2]]), normal: [0, 1, 0] }),
      entity: () => entityAt(editor, view.live.entities, [x, y], reach),
      handleAmong: (handles) => handleAt(layout, ratio, handles, pixel),
      entitiesUpTo: (corner) => entitiesIn(editor, view.live.entities, rectAround([[x, y], this.cellsAt(corner)])),
    };
  }

  /** Draws every entity's marks. Returns whether they are whole. If not, the next call goes on with the rest. */
  drawMarks(target: CellCanvas): boolean {
    const { editor, arrows, patches } = this;
    const { inView, ratio } = this.view.camera;
    const { all } = this.view.live.entities;
    // Listing the references means finding every part, which can wait until a stroke has ended.
    if (!editor.document.isDrawing.peek()) arrows.update();
    const [near, far] = [MARK_REACH, STUB_REACH].map((pixels) => (pixels * ratio) / Math.min(...target.cell));
    const size = String([ratio, target.cell]);
    if (size !== this.paintedSize) patches.outdateAll();
    this.paintedSize = size;
    patches.outdateRects([...all.takeChanges(), ...arrows.withinLevel.takeChanges()], near);
    patches.outdateRects(arrows.toOtherLevels.takeChanges(), far);
    const shapesIn = (area: CellRect): EntityShape[] =>
      all.within(growRect(area, near)).filter(({ sprites, lines }) => sprites.length === 0 || lines.length > 0);
    const arrowsIn = (area: CellRect): ReferenceArrow[] => [
      ...arrows.withinLevel.within(growRect(area, near)),
      ...arrows.toOtherLevels.within(growRect(area, far)),
    ];
    return patches.draw(target, inView, {
      covers: (area) => shapesIn(area).length + arrowsIn(area).length > 0,
      paint(on, area) {
        const [pen, shapes] = [new MarkPen(on, ratio), sortedById(shapesIn(area), ({ entity }) => entity.id)];
        for (const shape of shapes) pen.body(shape);
        for (const arrow of arrowsIn(area)) {
          // An arrow into another level has a name to be read.
          on.context.globalAlpha = arrow.to ? FAINT_ARROW.opacity : 1;
          pen.arrow(arrow, FAINT_ARROW.colour, FAINT_ARROW.width);
        }
        on.context.globalAlpha = 1;
        for (const shape of shapes) pen.badge(shape);
      },
    });
  }

  /** Draws the selection with its arrows and handles, and what the tool would do. */
  drawSelection(target: CellCanvas, { ghosts = [], hovered, handle, marquee }: EntityPreview = {}): void {
    const { editor } = this;
    const pen = new MarkPen(target, this.view.camera.ratio);
    const selected = editor.entities.selected.value;
    const few = selected.length > MOST_LABELS ? [] : selected;
    const pointedAt = hovered === undefined || selected.includes(hovered) ? [] : [hovered];
    for (const id of few) this.drawRange(pen, this.view.live.entities.all.get(id));
    for (const arrow of new Set(few.flatMap((id) => this.arrows.at(id)))) pen.arrow(arrow, SELECTED, 2);
    if (editor.entities.pending.value?.kind === "pick") for (const id of pointedAt) this.drawPick(pen, few, id);
    for (const id of pointedAt) this.drawOutline(pen, id, HOVERED, true);
    for (const id of selected) this.drawOutline(pen, id, SELECTED, few.length > 0);

    target.context.globalAlpha = GHOST_OPACITY;
    for (const ghost of ghosts) {
      const shape = shapeOf(ghost, editor.entityIndex.definitions.get(ghost.type), editor.tiles.tileSize);
      drawSprites(target, shape.sprites, shape.matrix);
      if (ghosts.length === 1) this.drawRange(pen, shape);
      pen.body(shape);
      pen.badge(shape);
    }
    target.context.globalAlpha = 1;
    if (editor.tool.value.worksOffGrid) drawHandles(pen, handlesOf(editor), handle);
    if (!marquee) return;
    const around = pen.through(cornersOf(rectAround(marquee.map((corner) => this.cellsAt(corner)))), true);
    pen.tint(around, `${SELECTED}1a`);
    pen.stroke(around, SELECTED, 1, [5, 4]);
  }

  private cellsAt([clientX, clientY]: Vec2): Vec2 {
    return this.view.camera.toCells(this.view.pixelAt({ clientX, clientY }));
  }

  private drawRange(pen: MarkPen, shape: EntityShape | undefined): void {
    if (!shape?.range) return;
    const [across, down] = shape.range.map((cells, axis) => cells * pen.target.cell[axis]);
    pen.stroke(pen.round(pixelOf(pen.target, shape.at), across, down), colourOf(shape), 1, [2, 7]);
  }

  /** Shows the reference that a click would make. */
  private drawPick(pen: MarkPen, selected: readonly string[], hovered: string): void {
    const [to, ...starts] = [hovered, ...selected].map((id) => this.arrows.placeOf(id));
    for (const from of starts) if (from && to) pen.arrow({ link: { from: "", to: hovered }, from, to }, HOVERED, 2);
  }

  private drawOutline(pen: MarkPen, id: string, colour: string, isLabelled: boolean): void {
    const { target, ratio, radius } = pen;
    const shape = this.view.live.entities.all.get(id);
    const part = shape ? undefined : this.editor.entityIndex.find(id)?.part;
    const corners = part ? outlineOfPart(part) : [...(shape?.frame ?? []), ...(shape?.volume ?? [])];
    const badge = shape?.sprites.length === 0 ? shape.at : undefined;
    const rect = rectAround(badge ? [badge, ...corners] : corners);
    if ((!shape && !part) || !rectsMeet(growRect(rect, 1), this.view.camera.inView)) return;
    if (corners.length > 0) pen.stroke(pen.through(corners, true), colour, 2);
    if (badge) pen.stroke(pen.round(pixelOf(target, badge), radius + 2 * ratio), colour, 2);
    if (!isLabelled) return;
    const [x, top] = pixelOf(target, [(rect[0] + rect[2]) / 2, rect[1]]);
    const y = badge ? Math.min(top, pixelOf(target, badge)[1] - radius - 2 * ratio) : top;
    pen.label([x, y - 16 * ratio], id, colour);
  }
}
