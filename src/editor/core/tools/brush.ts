import { Paintbrush } from "lucide-preact";
import type { Editor } from "../editor.ts";
import { Stroke } from "../stroke.ts";
import { dragEnd } from "../2d/editing.ts";
import { aim, labelOf, painting } from "./painting.ts";
import { footprint, sweep } from "../cell-shapes.ts";
import type { Drag, Pointer, Tool } from "./tool.ts";

/** The right button in a 2D level: it erases along its path, from the layer of the first cell that it meets. */
export function rubOut(editor: Editor, start: Pointer): Drag {
  const stroke = new Stroke(editor, "Erase");
  let [last, layer] = [start.place, start.hit?.layer];
  return {
    move({ place }) {
      for (const at of sweep(last, place, 1, true)) {
        layer ??= editor.editableLayers.findLast((each) => each.get(at));
        if (layer) stroke.add([{ layer, at, cell: undefined }]);
      }
      last = place;
      return {};
    },
    release: () => stroke.finish(),
    cancel: () => stroke.cancel(),
  };
}

export const brush: Tool = {
  label: "Brush",
  key: "b",
  icon: Paintbrush,
  hint: "Click a face to add, or drag to paint along its floor. Right-click removes.",
  flatHint: "Click or drag to paint. The right button erases.",
  options: ["mode", "size", "turn"],

  hover(editor, pointer) {
    const { at, layer } = aim(editor, pointer);
    return { changes: painting(editor, layer, footprint(at, editor.size.value)) };
  },

  press(editor, start) {
    const { at: from, layer } = aim(editor, start);
    const stroke = new Stroke(editor, labelOf(editor));
    let last = from;
    return {
      move(pointer) {
        const to = dragEnd(editor, from, start.follow(from, pointer) ?? last);
        stroke.add(painting(editor, layer, sweep(last, to, editor.size.value, editor.isFlat)));
        last = to;
        return {};
      },
      release: () => stroke.finish(),
      cancel: () => stroke.cancel(),
    };
  },
};
