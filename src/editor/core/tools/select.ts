import { addVec3, type Box, boxOfCell, contains, joinBoxes, mapVec3, type Vec3 } from "../../../base/space.ts";
import { below, GroundReader } from "../3d/ground.ts";
import type { EditContext } from "../context.ts";
import type { CopiedCells, PlacedCell } from "../copied-cells.ts";
import { cellsIn, placeCopy } from "../copied-cells.ts";
import { entitiesIn, isAmong } from "../entities-among-cells.ts";
import type { Pointer } from "../level-editing.ts";
import { boundsOfChanges } from "../level-editing.ts";
import { boxAt, liftSelection, moveSelection, placeSelection } from "../selection-edits.ts";
import { onSelectionGrid } from "../tilesets/selected-tiles.ts";
import { tellTooLarge } from "./painting.ts";
import type { Drag, Tool, ToolPreview } from "./tool.ts";
import { boxBetween, MAX_TOOL_CELLS, volumeOf } from "./tool-areas.ts";

/** Pasted cells stand in the middle of the place that is pointed at. */
const pasteCorner = ({ size }: CopiedCells, { place }: Pointer): Vec3 =>
  addVec3(place, [-(size[0] >> 1), 0, -(size[2] >> 1)]);

function showing(context: EditContext, copied: CopiedCells, corner: Vec3): ToolPreview {
  const { entities, ...cells } = placeCopy(context.document, context.editing, copied, corner);
  return { ...cells, entities: { ghosts: entities.map(({ entity }) => entity) }, outline: boxAt(corner, copied) };
}

/** The cells of buildings that lie under some others, as a house's walls lie under its roof. */
function wallsUnder({ families, document }: EditContext, cells: readonly PlacedCell[]): Vec3[] {
  const ground = new GroundReader(families, document.shownLayers);
  const isBuilding = (at: Vec3): boolean => document.editableLayers.some((layer) => ground.isBuilding(layer, at));
  const walls = cells.flatMap(({ layer, at }) => (ground.isBuilding(layer, at) ? [at] : []));
  for (const at of walls) if (isBuilding(below(at))) walls.push(below(at));
  return walls;
}

/**
 * Selects what stands on a patch of floor, such as a house, down to its foot. If nothing does, it selects that floor
 * itself. The box also reaches around the entities there.
 */
function selectionOver(context: EditContext, floor: Box, onGround: boolean): Box {
  const { hasFloors, ceiling } = context.editing;
  const y = floor.min[1] + Number(onGround);
  const over: Box = {
    min: [floor.min[0], y, floor.min[2]],
    max: [floor.max[0], Math.min(ceiling, y + 1024), floor.max[2]],
  };
  const standing = cellsIn(onSelectionGrid(context, context.document.editableLayers), over);
  const lowest = hasFloors ? standing.filter(({ at }) => at[1] === y) : [];
  const cells = wallsUnder(context, lowest)
    .map(boxOfCell)
    .reduce(joinBoxes, boundsOfChanges(standing) ?? floor);
  return entitiesIn(context, over)
    .filter(({ entity }) => contains(over, entity.at) && !isAmong(context, entity, cells))
    .map(({ entity }) => boxOfCell(mapVec3((axis) => Math.floor(entity.at[axis]))))
    .reduce(joinBoxes, cells);
}

function dragOutline(context: EditContext, start: Pointer): Drag {
  const from = start.hit?.cell ?? start.place;
  const onGround = start.hit?.normal[1] === 1 && context.families.isGround(from);
  let outline = boxOfCell(from);
  context.selection.box.value = undefined;
  return {
    move(pointer) {
      const to = start.follow(from, pointer);
      if (to) outline = boxBetween(from, to);
      return { outline };
    },
    release() {
      if (volumeOf(outline) > MAX_TOOL_CELLS / 4) tellTooLarge(context);
      else context.selection.box.value = selectionOver(context, outline, onGround);
    },
  };
}

function dragCells(context: EditContext, start: Pointer, box: Box): Drag {
  const { copied } = liftSelection(context, box);
  const from = start.hit?.cell ?? start.place;
  let by: Vec3 = [0, 0, 0];
  return {
    move(pointer) {
      const to = start.follow(from, pointer);
      if (to) by = [to[0] - from[0], 0, to[2] - from[2]];
      return showing(context, copied, addVec3(box.min, by));
    },
    release: () => moveSelection(context, by),
  };
}

export const select: Tool = {
  label: "Select",
  key: "m",
  hint: {
    "3d": "Drag around cells to select them. Drag the selection, or use the arrow and Page keys, to move it.",
    "2d": "Drag around cells to select them. Drag the selection, or use the arrow keys, to move it.",
  },
  options: ["selection"],

  hover(context, pointer) {
    const copied = context.selection.clipboard.value;
    return copied && context.selection.isPasting.value ? showing(context, copied, pasteCorner(copied, pointer)) : {};
  },

  press(context, pointer) {
    const [copied, box] = [context.selection.clipboard.value, context.selection.box.value];
    if (copied && context.selection.isPasting.value) {
      context.selection.isPasting.value = false;
      placeSelection(context, "Paste", copied, pasteCorner(copied, pointer));
      return undefined;
    }
    const inside = box && [pointer.hit?.cell, pointer.place].some((at) => at && contains(box, at));
    return inside ? dragCells(context, pointer, box) : dragOutline(context, pointer);
  },
};
