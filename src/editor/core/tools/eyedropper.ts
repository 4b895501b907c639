import { boxOfCell } from "../../../base/space.ts";
import type { Tool } from "./tool.ts";

export const eyedropper: Tool = {
  label: "Eyedropper",
  key: "i",
  hint: {
    "3d": "Click a cell to paint with its family and turn, on its layer.",
    "2d": "Click a cell to paint with its terrain or icon, on its layer.",
  },
  hover: (_, { hit }) => ({ outline: hit && boxOfCell(hit.cell) }),

  press(context, { hit }) {
    const cell = hit?.layer.get(hit.cell);
    if (cell && !context.editing.isDefined(cell.family))
      context.notices.tell(`"${cell.family}" has no rule, so it cannot be painted.`);
    else if (hit && cell) {
      context.chooseTile(cell.family);
      context.brush.turn.value = cell.turn;
      context.choice.layerName.value = hit.layer.name;
    }
    return undefined;
  },
};
