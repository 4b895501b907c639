import { addVec3 } from "../../../base/space.ts";
import { dragShape } from "./painting.ts";
import type { Tool } from "./tool.ts";
import { boxBetween, cellsOfBox, MAX_TOOL_CELLS, sweep } from "./tool-areas.ts";

export const line: Tool = {
  label: "Line",
  key: "l",
  hint: "Drag from one end to the other.",
  options: ["mode", "size", "height", "turn"],
  hover: (context, pointer) => line.press(context, pointer)?.move(pointer) ?? {},

  press: (context, start) =>
    dragShape(context, start, (from, to, rise) => {
      const { editing, brush } = context;
      const path = editing.lineBetween(from, editing.dragEnd(from, to));
      const floor = sweep(path, brush.size.value);
      if (floor.length * (Math.abs(rise) + 1) > MAX_TOOL_CELLS) return {};
      return { path, cells: floor.flatMap((at) => cellsOfBox(boxBetween(at, addVec3(at, [0, rise, 0])))) };
    }),
};
