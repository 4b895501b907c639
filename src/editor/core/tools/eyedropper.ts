import { boxOfCell } from "../../../base/space.ts";
import type { EditContext } from "../context.ts";
import type { PointedCell, Pointer } from "../level-editing.ts";
import { grabArea, grabTiles } from "../tilesets/grabbing.ts";
import { tellTooLarge } from "./painting.ts";
import type { Drag, Tool } from "./tool.ts";
import { boxBetween, MAX_TOOL_CELLS, volumeOf } from "./tool-areas.ts";

function take(context: EditContext, hit: PointedCell | undefined): void {
  const cell = hit?.layer.get(hit.cell);
  if (!hit || !cell) return;
  if (!context.editing.isDefined(cell.family))
    context.notices.tell(`"${cell.family}" has no rule, so it cannot be painted.`);
  else if (cell.tile) grabTiles(context, boxOfCell(hit.cell), [hit.layer]);
  else {
    context.chooseTile(cell.family);
    // The turn of a slope says which way it rises, which means nothing to the blocks that the brush paints.
    if (cell.slope) context.brush.slopeRun.value = cell.slope;
    else context.brush.turn.value = cell.turn;
    context.choice.layerName.value = hit.layer.name;
  }
}

/** A drag grabs the tiles in its rectangle. One that stays in its cell is a click. */
function dragOverTiles(context: EditContext, start: Pointer): Drag {
  let outline = boxOfCell(start.place);
  return {
    move({ place }) {
      outline = boxBetween(start.place, place);
      return { outline };
    },
    release() {
      if (volumeOf(outline) === 1) take(context, start.hit);
      else if (volumeOf(outline) > MAX_TOOL_CELLS / 4) tellTooLarge(context);
      else grabArea(context, outline);
    },
  };
}

export const eyedropper: Tool = {
  label: "Eyedropper",
  key: "i",
  hint: {
    "3d": "Click a cell to paint with its family and turn, on its layer.",
    "2d": "Click a cell to paint with it, on its layer. Drag around tiles to paint them as a stamp.",
  },
  hover: (_, { hit }) => ({ outline: hit && boxOfCell(hit.cell) }),

  press(context, pointer) {
    if (context.document.level2D && context.tiles.tilesets.size > 0) return dragOverTiles(context, pointer);
    take(context, pointer.hit);
    return undefined;
  },
};
