import { is2D } from "../level-kinds.ts";
import { pin } from "./pin.ts";
import type { Tool } from "./tool.ts";

export const partProperties: Tool = {
  label: "Part properties",
  key: "n",
  only: is2D,
  hint: "Click a part to give it properties of its own.",
  hover: pin.hover,
  press: pin.press,
};
