import { Pipette } from "lucide-preact";
import { boxOfCell } from "../../../base/space.ts";
import type { Tool } from "./tool.ts";

export const eyedropper: Tool = {
  label: "Eyedropper",
  key: "i",
  icon: Pipette,
  hint: "Click a cell to paint with its family and turn, on its layer.",
  flatHint: "Click a cell to paint with its terrain or icon, on its layer.",
  hover: (_, { hit }) => ({ outline: hit && boxOfCell(hit.cell) }),

  press(editor, { hit }) {
    const cell = hit?.layer.get(hit.cell);
    if (cell && editor.isFlat && !editor.rules.has(cell.family) && !editor.terrains.has(cell.family))
      editor.session.notices.tell(`"${cell.family}" has no rule, so it cannot be painted.`);
    else if (hit && cell) {
      editor.chooseFamily(cell.family);
      editor.turn.value = cell.turn;
      editor.layerName.value = hit.layer.name;
    }
    return undefined;
  },
};
