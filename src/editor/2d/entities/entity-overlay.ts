import { to3D, type Vec2 } from "../../../base/space.ts";
import type { Layer } from "../../../model/layer.ts";
import { entitiesIn, entityAt } from "../../core/2d/entity-picking.ts";
import { outlineOfPart, type Shape2D, shapeOf } from "../../core/2d/entity-shapes.ts";
import type { LayerGrid } from "../../core/2d/grids/layer-grid.ts";
import type { PlacedEntities } from "../../core/2d/placed-entities.ts";
import { cornersOf, growRect, moveRect, rectAround, rectsMeet } from "../../core/2d/rect.ts";
import { ReferenceArrows } from "../../core/2d/reference-arrows.ts";
import type { Editor } from "../../core/editor.ts";
import type { Aim, EntityPreview } from "../../core/entities/aim.ts";
import { handlesOf } from "../../core/entities/handles.ts";
import { Memo } from "../../core/memo.ts";
import type { ScreenPoint } from "../../workspace/view.ts";
import type { Camera2D } from "../camera.ts";
import { type CellCanvas, pixelOf, shifted } from "../drawing/cell-canvas.ts";
import { SELECTED } from "../drawing/overlays/guides.ts";
import type { ShownGrids } from "../pointer.ts";
import { EntityMarks2D } from "./entity-marks.ts";
import type { FigurePainter } from "./figure-painter.ts";
import { drawHandles, handleAt } from "./gizmo.ts";
import { badgeRadius, colourOf, MarkPen } from "./mark-pen.ts";

const HOVERED = "#ffffff";
const GHOST_OPACITY = 0.7;
/** A larger selection is outlined without its ids, ranges and arrows. */
const MOST_LABELS = 12;
/** The fewest CSS pixels from an entity at which a click still takes it. */
const LEAST_REACH = 6;

/** What the overlay needs of its view. */
interface Surface {
  camera: Camera2D;
  grids: ShownGrids;
  live: { entities: PlacedEntities };
  /** Takes a place in the window to the canvas. */
  pixelAt(at: ScreenPoint): Vec2;
}

/** All that the editor adds to the picture for entities: their marks, the selection, and what the tool would do. */
export class EntityOverlay {
  private readonly editor: Editor;
  private readonly view: Surface;
  readonly marks = new EntityMarks2D();
  private readonly kept = new Memo<ReferenceArrows>();

  constructor(editor: Editor, view: Surface) {
    this.editor = editor;
    this.view = view;
  }

  private get arrows(): ReferenceArrows {
    const { entities } = this.view.live;
    return this.kept.get([entities], () => {
      this.marks.outdate();
      return new ReferenceArrows(entities, this.editor.entityIndex);
    });
  }

  /** The grid of the first selected entity's layer. */
  private get gridOfSelection(): LayerGrid {
    const { editor, view } = this;
    return view.grids.ofEntities(view.live.entities.all.get(editor.entities.selected.value[0])?.layer ?? editor.layer);
  }

  /** The grid of what the tool is about to place, or else of what it has selected. */
  private get gridInHand(): LayerGrid {
    const { entities, layer } = this.editor;
    const isAdding = ["place", "paste"].includes(entities.pending.value?.kind ?? "");
    return isAdding ? this.view.grids.ofEntities(layer) : this.gridOfSelection;
  }

  aimAt(point: ScreenPoint): Aim {
    const { editor, view } = this;
    const { camera } = view;
    const pixel = view.pixelAt(point);
    const at = camera.toPlane(pixel);
    const { layout, ratio } = camera;
    const reach = Math.max(badgeRadius(layout, ratio), LEAST_REACH * ratio) / Math.min(...layout.cell);
    const shiftOf = (layer: Layer): Vec2 => camera.shiftOf(layer);
    const placeUnder = (): Vec2 => this.gridInHand.placeAt(at);
    return {
      screen: [point.clientX, point.clientY],
      // A press may select an entity on another layer before it asks for the ray.
      get ray(): Aim["ray"] {
        const [x, y] = placeUnder();
        return { origin: [x, 1, y], direction: [0, -1, 0] };
      },
      isAdding: point.shiftKey === true,
      cast: ({ origin }) => ({ point: to3D([origin[0], origin[2]]), normal: [0, 1, 0] }),
      entity: () => entityAt(editor, view.live.entities, at, reach, shiftOf),
      handleAmong: (handles) => handleAt({ ...layout, grid: this.gridOfSelection }, ratio, handles, pixel),
      entitiesUpTo: (corner) => entitiesIn(editor, view.live.entities, rectAround([at, this.planeAt(corner)]), shiftOf),
    };
  }

  /** Draws every entity's marks. Returns whether they are whole. If not, the next call goes on with the rest. */
  drawMarks(target: CellCanvas): boolean {
    const { editor, arrows, view } = this;
    // Listing the references means finding every part, which can wait until a stroke has ended.
    if (!editor.document.isDrawing.peek()) arrows.update();
    return this.marks.draw(target, view.camera, view.live.entities, arrows, editor.document.shownLayers);
  }

  /** Draws the selection with its arrows and handles, and what the tool would do. */
  drawSelection(
    target: CellCanvas,
    figures: FigurePainter,
    { ghosts = [], hovered, handle, marquee }: EntityPreview = {},
  ): void {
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
      const shape = shapeOf(ghost, editor.entityIndex.definitions.get(ghost.type), this.gridInHand, editor.assets);
      figures.draw(target, shape, 0);
      if (ghosts.length === 1) this.drawRange(pen, shape);
      pen.body(shape);
      pen.badge(shape);
    }
    target.context.globalAlpha = 1;
    if (editor.tool.value.worksOffGrid)
      drawHandles(new MarkPen({ ...target, grid: this.gridOfSelection }, pen.ratio), handlesOf(editor), handle);
    if (!marquee) return;
    const around = pen.through(cornersOf(rectAround(marquee.map((corner) => this.planeAt(corner)))), true);
    pen.tint(around, `${SELECTED}1a`);
    pen.stroke(around, SELECTED, 1, [5, 4]);
  }

  private planeAt([clientX, clientY]: Vec2): Vec2 {
    return this.view.camera.toPlane(this.view.pixelAt({ clientX, clientY }));
  }

  private drawRange(pen: MarkPen, shape: Shape2D | undefined): void {
    if (!shape?.range) return;
    const [across, down] = shape.range.map((cells, axis) => cells * pen.target.cell[axis]);
    pen.stroke(pen.round(pixelOf(pen.target, shape.at), across, down), colourOf(shape), 1, [2, 7]);
  }

  /** Shows the reference that a click would make. */
  private drawPick(pen: MarkPen, selected: readonly string[], hovered: string): void {
    const [to, ...starts] = [hovered, ...selected].map((id) => this.arrows.placeOf(id));
    for (const from of starts) if (from && to) pen.arrow({ link: { from: "", to: hovered }, from, to }, HOVERED, 2);
  }

  private drawOutline(over: MarkPen, id: string, colour: string, isLabelled: boolean): void {
    const { camera, live } = this.view;
    const shape = live.entities.all.get(id);
    const found = shape ? undefined : this.editor.entityIndex.find(id);
    const shift = camera.shiftOf((shape ?? found)?.layer);
    const pen = new MarkPen(shifted(over.target, shift), over.ratio);
    const { target, ratio, radius } = pen;
    const part = found?.part;
    const corners = part
      ? outlineOfPart(part).map((corner) => live.entities.grids.ofCells(found.layer).pointOf(corner))
      : [...(shape?.frame ?? []), ...(shape?.volume ?? [])];
    const badge = shape?.frame.length === 0 ? shape.at : undefined;
    const rect = rectAround(badge ? [badge, ...corners] : corners);
    if ((!shape && !part) || !rectsMeet(growRect(moveRect(rect, shift), 1), camera.inView)) return;
    if (corners.length > 0) pen.stroke(pen.through(corners, true), colour, 2);
    if (badge) pen.stroke(pen.round(pixelOf(target, badge), radius + 2 * ratio), colour, 2);
    if (!isLabelled) return;
    const [x, top] = pixelOf(target, [(rect[0] + rect[2]) / 2, rect[1]]);
    const y = badge ? Math.min(top, pixelOf(target, badge)[1] - radius - 2 * ratio) : top;
    pen.label([x, y - 16 * ratio], id, colour);
  }
}
