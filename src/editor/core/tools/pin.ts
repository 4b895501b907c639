import { boxOfCell } from "../../../base/space.ts";
import { is3D } from "../level-kinds.ts";
import type { Tool } from "./tool.ts";

export const pin: Tool = {
  label: "Pin a shape",
  key: "n",
  only: is3D,
  hint: "Click a cell, then choose its shape. R turns it. Right-click makes a cell automatic again.",
  hover: (_, { hit }) => ({ outline: hit && boxOfCell(hit.cell) }),

  press(context, { hit }) {
    context.selection.inspected.value = hit && { layer: hit.layer, at: hit.cell };
    return undefined;
  },

  rightClick: {
    label: "Unpin",
    changes({ layer, cell: at }) {
      const family = layer.get(at)?.family;
      return family === undefined ? [] : [{ layer, at, cell: { family } }];
    },
  },
};
