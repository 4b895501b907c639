import { Flag } from "lucide-preact";
import { boxOfCell } from "../../../base/space.ts";
import { assign } from "../../../model/history.ts";
import type { Tool } from "./tool.ts";

export const spawn: Tool = {
  label: "Player start",
  key: "y",
  icon: Flag,
  hint: "Click where the player starts, here and in Godot.",
  hover: (_, { place }) => ({ outline: boxOfCell(place) }),

  press(editor, { place }) {
    editor.document.apply("Move player start", assign(editor.level, "spawn", place));
    return undefined;
  },
};
