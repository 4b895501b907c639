import { SquareDashedMousePointer } from "lucide-preact";
import { addVec3, type Box, boxOfCell, contains, type Vec3 } from "../../../base/space.ts";
import { type Clip, cellsIn, placeClip } from "../clip.ts";
import type { Editor } from "../editor.ts";
import { boxAt, heldIn, moveSelection, putDown } from "../selection-edits.ts";
import { boundsOf } from "../stroke.ts";
import { tellTooLarge } from "./painting.ts";
import { boxBetween, MAX_TOOL_CELLS, volumeOf } from "../cell-shapes.ts";
import type { Drag, Pointer, Preview, Tool } from "./tool.ts";

/** Pasted cells stand in the middle of the place that is pointed at. */
const pasteCorner = ({ size }: Clip, { place }: Pointer): Vec3 => addVec3(place, [-(size[0] >> 1), 0, -(size[2] >> 1)]);

const showing = (editor: Editor, clip: Clip, corner: Vec3): Preview => ({
  ...placeClip(editor, clip, corner),
  outline: boxAt(corner, clip),
});

/** What stands on a patch of floor, such as a house; or if nothing does, that floor itself. */
function selectionOver(editor: Editor, floor: Box, onGround: boolean): Box {
  const from = (y: number): Box => ({
    min: [floor.min[0], y, floor.min[2]],
    max: [floor.max[0], Math.min(editor.ceiling, y + 1024), floor.max[2]],
  });
  const standing = cellsIn(editor.editableLayers, from(floor.min[1] + Number(onGround)));
  return boundsOf(standing) ?? floor;
}

function dragOutline(editor: Editor, start: Pointer): Drag {
  const from = start.hit?.cell ?? start.place;
  const onGround = start.hit?.normal[1] === 1 && editor.isGround(from);
  let outline = boxOfCell(from);
  editor.selection.value = undefined;
  return {
    move(pointer) {
      const to = start.follow(from, pointer);
      if (to) outline = boxBetween(from, to);
      return { outline };
    },
    release() {
      if (volumeOf(outline) > MAX_TOOL_CELLS / 4) tellTooLarge(editor);
      else editor.selection.value = selectionOver(editor, outline, onGround);
    },
  };
}

function dragCells(editor: Editor, start: Pointer, box: Box): Drag {
  const { clip } = heldIn(editor, box);
  const from = start.hit?.cell ?? start.place;
  let by: Vec3 = [0, 0, 0];
  return {
    move(pointer) {
      const to = start.follow(from, pointer);
      if (to) by = [to[0] - from[0], 0, to[2] - from[2]];
      return showing(editor, clip, addVec3(box.min, by));
    },
    release: () => moveSelection(editor, by),
  };
}

export const select: Tool = {
  label: "Select",
  key: "m",
  icon: SquareDashedMousePointer,
  hint: "Drag around cells to select them. Drag the selection, or use the arrow and Page keys, to move it.",
  flatHint: "Drag around cells to select them. Drag the selection, or use the arrow keys, to move it.",

  hover(editor, pointer) {
    const clip = editor.clipboard.value;
    return clip && editor.pasting.value ? showing(editor, clip, pasteCorner(clip, pointer)) : {};
  },

  press(editor, pointer) {
    const [clip, box] = [editor.clipboard.value, editor.selection.value];
    if (clip && editor.pasting.value) {
      editor.pasting.value = false;
      putDown(editor, "Paste", clip, pasteCorner(clip, pointer));
      return undefined;
    }
    const inside = box && [pointer.hit?.cell, pointer.place].some((at) => at && contains(box, at));
    return inside ? dragCells(editor, pointer, box) : dragOutline(editor, pointer);
  },
};
