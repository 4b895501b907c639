import { boxOfCell, type Vec3 } from "../../../base/space.ts";
import { assign } from "../../../model/history.ts";
import { above, GroundReader } from "../3d/ground.ts";
import type { EditContext } from "../context.ts";
import type { Pointer } from "../level-editing.ts";
import type { Tool } from "./tool.ts";

/** The player starts on a slope, a ramp or stairs, whichever of their faces is clicked. */
function startAt({ editing, families, document }: EditContext, { hit, place }: Pointer): Vec3 {
  const isOnSlope = hit && editing.hasFloors && new GroundReader(families, document.shownLayers).isSloping(hit.cell);
  return isOnSlope ? above(hit.cell) : place;
}

export const spawn: Tool = {
  label: "Player start",
  key: "y",
  hint: "Click where the player starts, here and in Godot.",
  hover: (context, pointer) => ({ outline: boxOfCell(startAt(context, pointer)) }),

  press(context, pointer) {
    context.document.apply(
      "Move player start",
      assign(context.document.level, "spawn", context.editing.positionOf(startAt(context, pointer))),
    );
    return undefined;
  },
};
