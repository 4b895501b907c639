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
    return {
      changes: painting(context, layer, footprint(at, context.brush.size.value), {
        start: at,
        path: [at],
        isGrowing: true,
      }),
    };
  },

  press(context, start) {
    const { at: from, layer } = context.editing.strokeStart(start);
    const stroke = new Stroke(context, strokeLabel(context));
    let last = from;
    return {
      move(pointer) {
        const to = context.editing.dragEnd(from, start.follow(from, pointer) ?? last);
        const path = context.editing.lineBetween(last, to);
        stroke.add(
          painting(context, layer, sweep(path, context.brush.size.value), { start: from, path, isGrowing: true }),
        );
        last = to;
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
