import { DoorOpen } from "lucide-preact";
import { boxOfCell, type Vec3 } from "../../../base/space.ts";
import type { Editor } from "../editor.ts";
import { isDeck } from "../2d/default-layers.ts";
import { type CellChange, commit } from "../stroke.ts";
import type { Tool } from "./tool.ts";

/** The highest deck at a place, with its mark turned on or off. */
function toggled(editor: Editor, at: Vec3): CellChange | undefined {
  const decks = editor.shownLayers.flatMap((layer) => {
    const cell = layer.get(at);
    if (!cell || !isDeck(editor, cell.family)) return [];
    return { layer, at, cell: { ...cell, entrance: !cell.entrance } };
  });
  return decks.sort((a, b) => a.layer.height - b.layer.height).at(-1);
}

export const entrance: Tool = {
  label: "Mark an entrance",
  key: "t",
  icon: DoorOpen,
  only: "top-down",
  hint: "Click a deck's cell to let it be entered from land of any height. Click again to undo that.",
  hover: (_, { place }) => ({ outline: boxOfCell(place) }),

  press(editor, { place }) {
    const change = toggled(editor, place);
    if (!change) editor.session.notices.tell("There is no deck there.");
    else {
      editor.showDecks.value = true;
      commit(editor, change.cell?.entrance ? "Mark entrance" : "Unmark entrance", [change]);
    }
    return undefined;
  },
};
