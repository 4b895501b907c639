import { expect, it } from "vitest";
import { compileLevel2D } from "../../../src/compile/level-2d.ts";
import { setField } from "../../../src/editor/core/entities/entity-edits.ts";
import { copySelection, moveSelection } from "../../../src/editor/core/selection-edits.ts";
import { box } from "../../../src/editor/core/tools/box.ts";
import { brush } from "../../../src/editor/core/tools/brush.ts";
import { entrance } from "../../../src/editor/core/tools/entrance.ts";
import { eyedropper } from "../../../src/editor/core/tools/eyedropper.ts";
import { fill } from "../../../src/editor/core/tools/fill.ts";
import { line } from "../../../src/editor/core/tools/line.ts";
import { partProperties } from "../../../src/editor/core/tools/part-properties.ts";
import { eraseAlongPath } from "../../../src/editor/core/tools/right-button.ts";
import { select } from "../../../src/editor/core/tools/select.ts";
import { spawn } from "../../../src/editor/core/tools/spawn.ts";
import { edit } from "../../support/editor-core.ts";
import { FLOOR, LAWN, rowsOf, sideView, valley } from "../../support/editor-levels.ts";

const rows = ({ editor }) => rowsOf(editor.level.layers[0]);

it("the brush and the line paint over what is there, and stairs keep to their diagonal", () => {
  const user = edit(LAWN, sideView(FLOOR));
  user.editor.chooseTile("platform");
  user.drag([1, 1], [4, 1]);
  user.editor.chooseTile("up_steps");
  user.drag([5, 3], [6, 3], [7, 1]);
  user.editor.chooseTile("lift");
  user.use(line);
  user.drag([0, 4], [0, 2]);
  expect(rows(user)).toBe("#....... .====../ |...../. |..../.. |#######");
});

it("the eyedropper, the box, a fill that stops at a pool's brim, a wide brush and the right button", () => {
  const user = edit(LAWN, sideView(FLOOR));
  const { editor } = user;
  user.use(eyedropper);
  user.click([0, 4]);
  user.use(box);
  user.drag([6, 1], [7, 3]);
  user.drag([0, 2], [0, 3]);
  editor.chooseTile("water");
  user.use(fill);
  user.click([3, 1]);
  expect(user.told).toContain("Nothing encloses that area");
  user.click([3, 2]);
  expect(rows(user)).toBe("#....... ......## #~~~~~## #~~~~~## ########");

  user.use(brush);
  editor.choosePaintMode("erase");
  editor.brush.size.value = 2;
  user.click([2, 2]);
  user
    .press(
      [
        [6, 1],
        [6, 3],
      ],
      eraseAlongPath,
    )
    .release();
  expect(rows(user)).toBe("#....... .......# #~..~~.# #~..~~.# ########");
});

it("the eyedropper refuses an icon that has no rule", () => {
  const user = edit(LAWN, sideView("#?"));
  user.use(eyedropper);
  user.click([1, 0]);
  expect([user.told, user.editor.tool.value]).toEqual(['"mystery" has no rule, so it cannot be painted.', eyedropper]);
});

it("the player's start has two coordinates", () => {
  const user = edit(LAWN, sideView(FLOOR));
  user.use(spawn);
  user.click([7, 2]);
  expect(user.editor.level.spawn).toEqual([7, 2]);
});

it("a part keeps its own properties when it is lengthened, cut short, moved and copied", () => {
  const user = edit(LAWN, sideView("#....... ........ ....==.. ........ ########"));
  const { editor } = user;
  const properties = { travel: { x: 2.5, y: 0 } };
  user.use(partProperties);
  user.click([5, 2]);
  const [layer] = editor.level.layers;
  setField(editor, "travel", properties.travel);
  editor.chooseTile("platform");
  user.drag([4, 2], [7, 2]);
  user
    .press(
      [
        [4, 2],
        [5, 2],
      ],
      eraseAlongPath,
    )
    .release();
  user.use(select);
  user.drag([6, 2], [7, 2]);
  moveSelection(editor, [0, 0, -1]);
  copySelection(editor);
  editor.startPaste();
  user.click([3, 3]);
  const { parts } = compileLevel2D(editor, { level: editor.level, layers: [layer] }).layers[0];
  expect(parts.map(({ part }) => part).filter(({ kind }) => kind === "platform")).toMatchObject([
    { x: 6, y: 1, length: 2, properties },
    { x: 2, y: 3, length: 2, properties },
  ]);
});

it("the entrance tool marks a deck's cell, unmarks it, and says where there is no deck", () => {
  const user = edit(LAWN, valley);
  const { editor } = user;
  editor.chooseTile("planks");
  user.drag([3, 2], [6, 2]);
  const decks = editor.level.layers[2];
  editor.tiles.showsEntrances.value = false;
  user.use(entrance);
  user.click([4, 2]);
  expect([decks.get2D(4, 2), editor.tiles.showsEntrances.value]).toEqual([{ family: "planks", entrance: true }, true]);
  user.click([4, 2]);
  user.click([4, 0]);
  expect([decks.get2D(4, 2), user.told]).toEqual([{ family: "planks" }, "There is no deck there."]);
});
