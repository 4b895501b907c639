/** What the brush, line, box and fill have in common. */

import type { Box, Vec3 } from "../../../base/space.ts";
import type { Layer } from "../../../model/layer.ts";
import type { PaintMode } from "../choices.ts";
import type { EditContext } from "../context.ts";
import type { LayerChange, Pointer } from "../level-editing.ts";
import { Stroke } from "../stroke.ts";
import { TileEditing } from "../tilesets/tile-editing.ts";
import type { Drag } from "./tool.ts";
import { MAX_TOOL_CELLS, type StrokeShape } from "./tool-areas.ts";

const STEP_LABELS: Record<PaintMode, string> = { add: "Paint", repaint: "Repaint", erase: "Erase" };

/** The name that a stroke has in the history. */
export const strokeLabel = ({ brush }: EditContext): string => STEP_LABELS[brush.mode.value];

/** What the chosen mode does to some cells of a layer. */
export const painting = (
  { editing }: EditContext,
  layer: Layer | undefined,
  cells: readonly Vec3[],
  shape?: StrokeShape,
): LayerChange[] =>
  layer
    ? editing instanceof TileEditing
      ? editing.changesFor(layer, cells, shape)
      : editing.changesFor(layer, cells)
    : [];

/**
 * A drag that previews a shape between its ends, and paints it on release. `shape` gives no cells if there are too
 * many.
 */
export function dragShape(
  context: EditContext,
  start: Pointer,
  shape: (from: Vec3, to: Vec3, rise: number) => { cells?: Vec3[]; outline?: Box; path?: Vec3[] },
): Drag {
  const { editing, brush } = context;
  const { at: from, layer } = editing.strokeStart(start);
  // Adding builds up from the floor that was clicked, and the other modes dig down from it.
  const rise = editing.hasFloors ? (brush.height.value - 1) * (brush.mode.value === "add" ? 1 : -1) : 0;
  let changes: LayerChange[] | undefined = [];
  const way = rise === 0 ? editing.wayOverSlopes?.({ at: from, layer }) : undefined;
  let to = from;
  return {
    move(pointer) {
      const [x, , z] = way?.follow(from, pointer) ?? start.follow(from, pointer) ?? to;
      to = [x, from[1], z];
      const { cells: level, outline, path } = shape(from, to, rise);
      const cells = level && (way?.lay(from, level) ?? level);
      changes =
        cells && painting(context, layer, cells, path ? { start: from, path } : outline && { corner: outline.min });
      return { changes, outline };
    },
    release() {
      if (changes?.length === 0) tellOfObstacle(context, layer, from);
      else if (changes) paintAtOnce(context, changes);
      else tellTooLarge(context);
    },
  };
}

/** Ends a stroke of the brush, line, box or fill, and says why it does not show, if it does not. */
export function finishPainting({ editing, notices }: EditContext, stroke: Stroke): void {
  const settling = stroke.isEmpty ? undefined : editing.settlingGuesses?.();
  stroke.finish(...(settling ? [settling] : []));
  const reason = editing.whyUnseen?.(stroke.changes);
  if (reason) notices.tell(reason);
}

export function paintAtOnce(context: EditContext, changes: readonly LayerChange[]): void {
  const stroke = new Stroke(context, strokeLabel(context));
  stroke.add(changes);
  finishPainting(context, stroke);
}

export function tellTooLarge({ notices, editing }: EditContext): void {
  notices.tell(`That is more than ${MAX_TOOL_CELLS.toLocaleString("en")} cells. ${editing.tooLargeAdvice}`);
}

/** Says why a stroke has added nothing, if something is in the cell where it began. */
export function tellOfObstacle({ notices, editing, brush }: EditContext, layer: Layer | undefined, at: Vec3): void {
  const obstacle = layer && brush.mode.value === "add" ? editing.obstacleAt?.(layer, at) : undefined;
  if (obstacle !== undefined) notices.tell(`That cell has "${obstacle}" in it. Use Repaint to replace that.`);
}
