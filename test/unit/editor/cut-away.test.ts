import { expect, it } from "vitest";
import { copySelection, deleteSelection, moveSelection } from "../../../src/editor/core/selection-edits.ts";
import { box } from "../../../src/editor/core/tools/box.ts";
import { brush } from "../../../src/editor/core/tools/brush.ts";
import { fill } from "../../../src/editor/core/tools/fill.ts";
import { line } from "../../../src/editor/core/tools/line.ts";
import { flatten, lower, raise } from "../../../src/editor/core/tools/sculpt.ts";
import { select } from "../../../src/editor/core/tools/select.ts";
import { edit } from "../../support/editor-core.ts";
import { all } from "../../support/editor-levels.ts";

const HIDDEN = "Cut away hides floor 2 and above";

/** A step and a cliff, whose top floor is cut away. */
function cut() {
  const user = edit(["#####", "..s##", "...##"]);
  user.editor.floors.cutAway.value = 1;
  return user;
}

it.each([
  ["the brush", brush, [[2, 1, 0]]],
  ["the fill", fill, [[2, 1, 0]]],
  ["Raise, on a cliff", raise, [[3, 1, 0]]],
  ["Raise, on the highest floor that shows", raise, [[2, 1, 0]]],
  ["Lower", lower, [[3, 1, 0]]],
  [
    "Flatten",
    flatten,
    [
      [2, 1, 0],
      [4, 1, 0],
    ],
  ],
])("%s changes no cell that is cut away, and says so", (_, tool, path) => {
  const user = cut();
  user.use(tool);
  user.drag(...path);
  expect([user.changes, user.told]).toEqual([{}, expect.stringContaining(HIDDEN)]);
});

it.each([box, line])("$label builds only up to the cut", (tool) => {
  const user = cut();
  user.use(tool);
  user.editor.brush.height.value = 4;
  user.drag([0, 0, 0], [1, 0, 0]);
  expect([user.changes, user.told]).toEqual([all("0,1,0 1,1,0", "grass"), expect.stringContaining(HIDDEN)]);
});

it("a selection that was made before the cut holds only what still shows", () => {
  const user = cut();
  user.use(select);
  user.editor.selection.box.value = { min: [3, 1, 0], max: [5, 3, 1] };
  deleteSelection(user.editor);
  expect(user.changes).toEqual(all("3,1,0 4,1,0", null));
});

it("a selection is neither moved nor pasted into what is cut away", () => {
  const user = cut();
  user.use(select);
  user.editor.selection.box.value = { min: [2, 1, 0], max: [3, 2, 1] };
  moveSelection(user.editor, [0, 1, 0]);
  expect([user.changes, user.told]).toEqual([{}, expect.stringContaining(HIDDEN)]);
  copySelection(user.editor);
  user.editor.startPaste();
  user.click([3, 1, 0]);
  expect([user.changes, user.told]).toEqual([{}, expect.stringContaining(HIDDEN)]);
});
