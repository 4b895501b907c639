import { Box, Square } from "lucide-preact";
import { addVec3 } from "../../../base/space.ts";
import { dragFigure } from "./painting.ts";
import { boxBetween, cellsOfBox, MAX_TOOL_CELLS, volumeOf } from "../cell-shapes.ts";
import type { Tool } from "./tool.ts";

export const box: Tool = {
  label: "Box",
  key: "x",
  icon: Box,
  flatIcon: Square,
  hint: "Drag from one corner to the other.",
  options: ["mode", "height", "turn"],
  hover: (editor, pointer) => box.press(editor, pointer)?.move(pointer) ?? {},

  press: (editor, start) =>
    dragFigure(editor, start, (from, to, rise) => {
      const outline = boxBetween(from, addVec3(to, [0, rise, 0]));
      return { outline, cells: volumeOf(outline) > MAX_TOOL_CELLS ? undefined : cellsOfBox(outline) };
    }),
};
