/** What the right mouse button does to cells. */

import type { Vec3 } from "../../../base/space.ts";
import type { Layer } from "../../../model/layer.ts";
import type { EditContext } from "../context.ts";
import type { Pointer } from "../level-editing.ts";
import { Stroke } from "../stroke.ts";
import type { Drag, RightClick } from "./tool.ts";

/** Whether the next click would paste, or place or pick an entity. A right click then backs out of that, and no more. */
export const isClickPending = ({ selection, entities }: EditContext): boolean =>
  selection.isPasting.value || entities.pending.value !== undefined;

/** In a 3D level a right click removes a cell, unless the active tool has another use for it. */
export const REMOVE_CELL: RightClick = {
  label: "Remove",
  changes: ({ layer, cell: at }) => [{ layer, at, cell: undefined }],
};

/** The layer that has a cell soonest along a path, and among those the last. */
function firstMet(layers: readonly Layer[], pathOn: (layer: Layer) => Vec3[]): Layer | undefined {
  const met = layers.flatMap((layer) => {
    const path = pathOn(layer);
    const index = path.findIndex((at) => layer.get(at));
    return index < 0 ? [] : { layer, share: index / path.length };
  });
  return met.sort((a, b) => b.share - a.share).at(-1)?.layer;
}

/** In a 2D level the right button erases along its path, from the layer of the first cell that it meets. */
export function eraseAlongPath(context: EditContext, start: Pointer): Drag {
  const stroke = new Stroke(context, "Erase");
  const placeOn = (pointer: Pointer, on: Layer): Vec3 => pointer.placeOn?.(on) ?? pointer.place;
  let [last, layer] = [start, start.hit?.layer];
  let began = layer?.get(placeOn(start, layer));
  return {
    move(pointer) {
      const pathOn = (on: Layer): Vec3[] => context.editing.lineBetween(placeOn(last, on), placeOn(pointer, on));
      layer ??= firstMet(context.document.editableLayers, pathOn);
      for (const at of layer ? pathOn(layer) : []) {
        began ??= layer?.get(at);
        if (layer) stroke.add(context.editing.erasing?.(layer, [at], began) ?? []);
      }
      last = pointer;
      return {};
    },
    release: () => stroke.finish(),
    cancel: () => stroke.cancel(),
  };
}
