import { addVec3 } from "../../../base/space.ts";
import { dragShape } from "./painting.ts";
import type { Tool } from "./tool.ts";
import { boxBetween, cellsOfBox, MAX_TOOL_CELLS, volumeOf } from "./tool-areas.ts";

export const box: Tool = {
  label: "Box",
  key: "x",
  hint: "Drag from one corner to the other.",
  options: ["mode", "height", "turn"],
  hover: (context, pointer) => box.press(context, pointer)?.move(pointer) ?? {},

  press: (context, start) =>
    dragShape(context, start, (from, to, rise) => {
      const outline = boxBetween(from, addVec3(to, [0, rise, 0]));
      return { outline, cells: volumeOf(outline) > MAX_TOOL_CELLS ? undefined : cellsOfBox(outline) };
    }),
};
