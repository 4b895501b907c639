import { PaintBucket } from "lucide-preact";
import { addVec3, boxOfCell, type Vec3 } from "../../../base/space.ts";
import type { Editor } from "../editor.ts";
import { commit } from "../stroke.ts";
import { flatArea } from "../2d/editing.ts";
import { aim, labelOf, painting, tellTooLarge } from "./painting.ts";
import { flood, footprint } from "../cell-shapes.ts";
import type { Tool } from "./tool.ts";

/** The empty cells around one. If it stands on ground they stop at that ground's edge, as well as at walls. */
function hollowAround(editor: Editor, start: Vec3): Vec3[] | undefined {
  const isBorne = (at: Vec3): boolean => editor.isSolid(addVec3(at, [0, -1, 0]));
  const needsFloor = isBorne(start);
  return flood(start, (at) => !editor.isSolid(at) && (!needsFloor || isBorne(at)));
}

/** The cells of a pool's banks, whose rounded sides leave room for water. Not those that would show it on their far side. */
function banksOf(editor: Editor, pool: readonly Vec3[]): Vec3[] {
  const wet = new Set(pool.map((at) => at.join()));
  const around = new Map(pool.flatMap((at) => footprint(at, 3)).map((at) => [at.join(), at]));
  const isEnclosed = (at: Vec3): boolean =>
    footprint(at, 3).every((next) => wet.has(next.join()) || editor.isGround(next));
  return [...around].flatMap(([key, at]) => (!wet.has(key) && isEnclosed(at) ? [at] : []));
}

export const fill: Tool = {
  label: "Fill",
  key: "g",
  icon: PaintBucket,
  hint: "Add fills a hollow or covers a flat. Repaint and Erase take the joined cells of one family on a floor.",
  flatHint: "Click to fill the joined cells of one kind, or an enclosed space.",
  options: ["mode", "turn"],

  hover(editor, pointer) {
    const { at, layer } = aim(editor, pointer);
    return { changes: painting(editor, layer, [at]), outline: boxOfCell(at) };
  },

  press(editor, pointer) {
    const { at, layer } = aim(editor, pointer);
    const adding = editor.mode.value === "add";
    const family = layer?.get(at)?.family;
    const cells = adding
      ? editor.isFlat && layer
        ? flatArea(editor, layer, at)
        : hollowAround(editor, at)
      : flood(at, (next) => family !== undefined && layer?.get(next)?.family === family);
    if (cells) {
      const banks = adding && !editor.isFlat && editor.family?.collision === "area" ? banksOf(editor, cells) : [];
      commit(editor, labelOf(editor), painting(editor, layer, [...cells, ...banks]));
    } else if (adding && !(editor.isFlat ? family : editor.isGround(addVec3(at, [0, -1, 0]))))
      editor.session.notices.tell("Nothing encloses that area, so it cannot be filled.");
    else tellTooLarge(editor);
    return undefined;
  },
};
