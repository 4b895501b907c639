import { boxOfCell, type Vec3 } from "../../../base/space.ts";
import type { EditContext } from "../context.ts";
import type { LayerChange } from "../level-editing.ts";
import { isTopDown } from "../level-kinds.ts";
import { commit } from "../stroke.ts";
import type { Tool } from "./tool.ts";

/** The change that marks the highest deck at a place as an entrance, or takes that mark off again. */
function toggled(context: EditContext, at: Vec3): LayerChange | undefined {
  const decks = context.document.shownLayers.flatMap((layer) => {
    const cell = layer.get(at);
    if (!cell || !context.tiles.isDeck(cell.family)) return [];
    return { layer, at, cell: { ...cell, entrance: !cell.entrance } };
  });
  return decks.sort((a, b) => a.layer.height - b.layer.height).at(-1);
}

export const entrance: Tool = {
  label: "Mark an entrance",
  key: "t",
  only: isTopDown,
  hint: "Click a deck's cell to let it be entered from land of any height. Click again to undo that.",
  hover: (_, { place }) => ({ outline: boxOfCell(place) }),

  press(context, { place }) {
    const change = toggled(context, place);
    if (!change) context.notices.tell("There is no deck there.");
    else {
      context.tiles.showsEntrances.value = true;
      commit(context, change.cell?.entrance ? "Mark entrance" : "Unmark entrance", [change]);
    }
    return undefined;
  },
};
