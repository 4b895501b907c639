import { boxOfCell } from "../../../base/space.ts";
import { assign } from "../../../model/history.ts";
import type { Tool } from "./tool.ts";

export const spawn: Tool = {
  label: "Player start",
  key: "y",
  hint: "Click where the player starts, here and in Godot.",
  hover: (_, { place }) => ({ outline: boxOfCell(place) }),

  press(context, { place }) {
    context.document.apply(
      "Move player start",
      assign(context.document.level, "spawn", context.editing.positionOf(place)),
    );
    return undefined;
  },
};
