import { boxOfCell } from "../../../base/space.ts";
import type { Cell } from "../../../model/cell.ts";
import { is3D } from "../level-kinds.ts";
import type { Tool } from "./tool.ts";

/** A slope keeps its turn, which says which way it rises. */
export const unpinned = ({ family, room, slope, turn }: Cell): Cell => ({ family, room, slope, turn: slope && turn });

export const pin: Tool = {
  label: "Pin a shape",
  key: "n",
  only: is3D,
  hint: "Click a cell, then choose its shape. R turns it. Right-click makes a cell automatic again.",
  hover: (_, { hit }) => ({ outline: hit && boxOfCell(hit.cell) }),

  press(context, { hit }) {
    const isRoom = context.families.of(hit?.layer.get(hit.cell))?.kit.rooms !== undefined;
    if (isRoom) context.notices.tell("The pieces of a room are picked with the Room tool.");
    context.selection.inspected.value = hit && !isRoom ? { layer: hit.layer, at: hit.cell } : undefined;
    return undefined;
  },

  rightClick: {
    label: "Unpin",
    changes({ layer, cell: at }) {
      const cell = layer.get(at);
      return cell ? [{ layer, at, cell: unpinned(cell) }] : [];
    },
  },
};
