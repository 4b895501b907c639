import { Slash } from "lucide-preact";
import { addVec3 } from "../../../base/space.ts";
import { dragEnd } from "../2d/editing.ts";
import { dragFigure } from "./painting.ts";
import { boxBetween, cellsOfBox, MAX_TOOL_CELLS, sweep } from "../cell-shapes.ts";
import type { Tool } from "./tool.ts";

export const line: Tool = {
  label: "Line",
  key: "l",
  icon: Slash,
  hint: "Drag from one end to the other.",
  options: ["mode", "size", "height", "turn"],
  hover: (editor, pointer) => line.press(editor, pointer)?.move(pointer) ?? {},

  press: (editor, start) =>
    dragFigure(editor, start, (from, to, rise) => {
      const floor = sweep(from, dragEnd(editor, from, to), editor.size.value, editor.isFlat);
      if (floor.length * (Math.abs(rise) + 1) > MAX_TOOL_CELLS) return {};
      return { cells: floor.flatMap((at) => cellsOfBox(boxBetween(at, addVec3(at, [0, rise, 0])))) };
    }),
};
