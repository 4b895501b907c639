import { SlidersHorizontal } from "lucide-preact";
import { pin } from "./pin.ts";
import type { Tool } from "./tool.ts";

export const part: Tool = {
  label: "Part properties",
  key: "n",
  icon: SlidersHorizontal,
  only: "2D",
  hint: "Click a part to give it properties of its own.",
  hover: pin.hover,
  press: pin.press,
};
