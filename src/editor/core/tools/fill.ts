import { boxOfCell, type Vec3 } from "../../../base/space.ts";
import { floodFloor } from "./flood-fill.ts";
import { paintAtOnce, painting, tellTooLarge } from "./painting.ts";
import type { Tool } from "./tool.ts";

export const fill: Tool = {
  label: "Fill",
  key: "g",
  hint: {
    "3d": "Add fills a hollow or covers a flat. Repaint and Erase take the joined cells of one family on a floor.",
    "2d": "Click to fill the joined cells of one kind, or an enclosed space.",
  },
  options: ["mode", "turn"],

  hover(context, pointer) {
    const { at, layer } = context.editing.strokeStart(pointer);
    return { changes: painting(context, layer, [at]), outline: boxOfCell(at) };
  },

  press(context, pointer) {
    const { at, layer } = context.editing.strokeStart(pointer);
    const first = layer?.get(at);
    const isAlike = (next: Vec3): boolean => {
      const cell = layer?.get(next);
      return cell !== undefined && cell.family === first?.family && String(cell.tile) === String(first.tile);
    };
    const area =
      context.brush.mode.value === "add"
        ? context.editing.areaToFill(layer, at)
        : (floodFloor(at, isAlike, context.editing.neighboursOn?.(layer)) ?? "too large");
    if (area === "not enclosed") context.notices.tell("Nothing encloses that area, so it cannot be filled.");
    else if (area === "too large") tellTooLarge(context);
    else paintAtOnce(context, painting(context, layer, area));
    return undefined;
  },
};
