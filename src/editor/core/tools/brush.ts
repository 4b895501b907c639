import { Stroke } from "../stroke.ts";
import { finishPainting, painting, strokeLabel, tellOfObstacle } from "./painting.ts";
import type { Tool } from "./tool.ts";
import { footprint, sweep } from "./tool-areas.ts";

export const brush: Tool = {
  label: "Brush",
  key: "b",
  hint: {
    "3d": "Click a face to add, or drag to paint along its floor. Right-click removes.",
    "2d": "Click or drag to paint. The right button erases.",
  },
  options: ["mode", "size", "turn"],

  hover(context, pointer) {
    const { at, layer } = context.editing.strokeStart(pointer);
    const cells = footprint(at, context.brush.size.value);
    return {
      changes: painting(context, layer, context.editing.wayOverSlopes?.({ at, layer })?.lay(at, cells) ?? cells, {
        start: at,
        path: [at],
        isGrowing: true,
      }),
    };
  },

  press(context, start) {
    const { at: from, layer } = context.editing.strokeStart(start);
    const stroke = new Stroke(context, strokeLabel(context));
    const way = context.editing.wayOverSlopes?.({ at: from, layer });
    let last = from;
    return {
      move(pointer) {
        const to = context.editing.dragEnd(from, way?.follow(last, pointer) ?? start.follow(from, pointer) ?? last);
        const path = context.editing.lineBetween(last, to);
        const cells = sweep(path, context.brush.size.value);
        stroke.add(painting(context, layer, way?.lay(last, cells) ?? cells, { start: from, path, isGrowing: true }));
        last = way?.lay(last, path).at(-1) ?? to;
        return {};
      },
      release() {
        if (stroke.isEmpty) tellOfObstacle(context, layer, from);
        finishPainting(context, stroke);
      },
      cancel: () => stroke.cancel(),
    };
  },
};
