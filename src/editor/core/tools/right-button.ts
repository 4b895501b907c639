/** What the right mouse button does to cells. */

import type { EditContext } from "../context.ts";
import type { Pointer } from "../level-editing.ts";
import { Stroke } from "../stroke.ts";
import type { Drag, RightClick } from "./tool.ts";
import { thinLine } from "./tool-areas.ts";

/** Whether the next click would paste, or place or pick an entity. A right click then backs out of that, and no more. */
export const isClickPending = ({ selection, entities }: EditContext): boolean =>
  selection.isPasting.value || entities.pending.value !== undefined;

/** In a 3D level a right click removes a cell, unless the active tool has another use for it. */
export const REMOVE_CELL: RightClick = {
  label: "Remove",
  changes: ({ layer, cell: at }) => [{ layer, at, cell: undefined }],
};

/** In a 2D level the right button erases along its path, from the layer of the first cell that it meets. */
export function eraseAlongPath(context: EditContext, start: Pointer): Drag {
  const stroke = new Stroke(context, "Erase");
  let [last, layer] = [start.place, start.hit?.layer];
  let began = layer?.get(start.place);
  return {
    move({ place }) {
      for (const at of thinLine(last, place)) {
        layer ??= context.document.editableLayers.findLast((each) => each.get(at));
        began ??= layer?.get(at);
        if (layer) stroke.add(context.editing.erasing?.(layer, [at], began) ?? []);
      }
      last = place;
      return {};
    },
    release: () => stroke.finish(),
    cancel: () => stroke.cancel(),
  };
}
