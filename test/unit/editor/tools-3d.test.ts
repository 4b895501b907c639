import { describe, expect, it } from "vitest";
import { commit } from "../../../src/editor/core/stroke.ts";
import { box } from "../../../src/editor/core/tools/box.ts";
import { brush } from "../../../src/editor/core/tools/brush.ts";
import { eyedropper } from "../../../src/editor/core/tools/eyedropper.ts";
import { fill } from "../../../src/editor/core/tools/fill.ts";
import { line } from "../../../src/editor/core/tools/line.ts";
import { pin } from "../../../src/editor/core/tools/pin.ts";
import { REMOVE_CELL } from "../../../src/editor/core/tools/right-button.ts";
import { flatten, lower, raise } from "../../../src/editor/core/tools/sculpt.ts";
import { spawn } from "../../../src/editor/core/tools/spawn.ts";
import { addLevel } from "../../../src/editor/levels/level-edits.ts";
import { Layer } from "../../../src/index.ts";
import { edit } from "../../support/editor-core.ts";
import { all, LAWN, named } from "../../support/editor-levels.ts";
import { layerFrom } from "../../support/levels.ts";

describe("the brush", () => {
  it("adds against a face or on the grid, with the chosen turn", () => {
    const user = edit();
    user.click([6, 0, 6]);
    user.click([-2, 1, 5]);
    user.editor.chooseTile("stairs");
    user.editor.brush.turn.value = 1;
    user.click([2, 0, 2]);
    expect(user.changes).toEqual({ ...all("6,1,6 -2,2,5", "grass"), "2,1,2": "stairs 1" });
  });

  it("stays on its floor during a drag, which is one step of undo", () => {
    const user = edit();
    const { document } = user.editor;
    user.drag([8, 0, 5], [11, 0, 5], [8, 0, 5]);
    const row = all("8,1,5 9,1,5 10,1,5 11,1,5", "grass");
    expect([user.changes, document.lastStep.label, document.unsaved]).toEqual([row, "Paint", true]);
    document.undo();
    expect([user.changes, document.unsaved]).toEqual([{}, false]);
    document.redo();
    expect(user.changes).toEqual(row);
  });

  it("leaves no cell and no step of undo when its drag is cancelled", () => {
    const user = edit();
    user.editor.brush.size.value = 2;
    const drag = user.press([[2, 0, 7]]);
    expect(user.changes).toEqual(all("2,1,7 3,1,7 2,1,8 3,1,8", "grass"));
    drag.cancel();
    expect([user.changes, user.editor.document.lastStep]).toEqual([{}, undefined]);
  });

  it("lays a bridge level with the bank or the water that it starts from", () => {
    const user = edit("####..#### ####..#### ####~~#### ####~~####");
    user.editor.chooseTile("bridge");
    user.drag([2, 0, 0], [7, 0, 0]);
    user.click([4, 0, 2]);
    expect(user.changes).toEqual(all("4,0,0 5,0,0 4,0,2", "bridge"));
  });

  it("repaints the ground through a path", () => {
    const user = edit([LAWN, "..... ..... ..p.."]);
    user.editor.chooseTile("sand");
    user.editor.choosePaintMode("repaint");
    user.click([2, 1, 2]);
    expect(user.changes).toEqual({ "2,0,2": "sand" });
  });
});

describe("a locked or hidden layer", () => {
  it.each([
    ["locked", { locked: true }],
    ["hidden", { visible: false }],
  ])("is left alone when %s, and says so", (word, settings) => {
    const user = edit(LAWN, ({ levels }) => Object.assign(levels[0].layers[0], settings));
    user.click([5, 0, 5]);
    commit(user.editor, "Remove", REMOVE_CELL.changes({ layer: user.editor.layer, cell: [2, 0, 2] }));
    expect([user.changes, user.told]).toEqual([{}, `The layer "Ground" is ${word}.`]);
  });

  it("keeps a stroke from clearing its way in other layers too", () => {
    const user = edit(LAWN, ({ levels }) => levels[0].layers.push(named("Paths", layerFrom([".", "... ... .pp"]))));
    user.editor.layer.locked = true;
    user.drag([0, 0, 2], [4, 0, 2]);
    expect([user.changes, user.told]).toEqual([{}, 'The layer "Ground" is locked.']);
    user.editor.layer.locked = false;
    user.drag([0, 0, 2], [4, 0, 2]);
    expect(user.changes).toEqual(all("0,1,2 1,1,2 2,1,2 3,1,2 4,1,2", "grass"));
  });
});

it("lines and boxes add, repaint and erase", () => {
  const user = edit();
  const { editor } = user;
  editor.chooseTile("fence");
  user.use(line);
  user.drag([0, 0, 0], [2, 0, 1]);
  user.use(box);
  editor.chooseTile("house");
  editor.brush.height.value = 2;
  user.drag([7, 0, 2], [8, 0, 2]);
  editor.brush.height.value = 1;
  editor.chooseTile("sand");
  editor.choosePaintMode("repaint");
  user.drag([1, 0, 7], [2, 0, 8]);
  editor.choosePaintMode("erase");
  user.drag([6, 0, 8], [8, 0, 8]);
  expect(user.changes).toEqual({
    ...all("0,1,0 1,1,0 1,1,1 2,1,1", "fence"),
    ...all("7,1,2 8,1,2 7,2,2 8,2,2", "house"),
    ...all("1,0,7 2,0,7 1,0,8 2,0,8", "sand"),
    ...all("6,0,8 7,0,8 8,0,8", null),
  });
});

it("a box with too many cells is refused", () => {
  const user = edit();
  user.use(box);
  user.drag([0, 0, 0], [600, 0, 600]);
  expect([user.changes, user.told]).toEqual([
    {},
    "That is more than 250,000 cells. Take a smaller part, or use a heightmap.",
  ]);
});

it("fill floods a hollow, tucks water into its banks, repaints a region, and refuses the open sea", () => {
  const user = edit([LAWN, "###### ###### ##..## ###### ###### ...... ss.s.."], ({ levels }) =>
    levels[0].layers.push(new Layer("Water")),
  );
  const { editor } = user;
  editor.chooseTile("water");
  editor.choice.pickLayer(editor.level.layers[1]);
  user.use(fill);
  user.click([2, 0, 2]);
  user.click([-1, -1, 5]);
  expect(user.told).toContain("Nothing encloses that area");
  editor.chooseTile("bush");
  editor.choosePaintMode("repaint");
  user.click([0, 1, 6]);
  expect(user.changes).toEqual({
    ...all("2,1,2 3,1,2", "water"),
    ...all("1,1,1 2,1,1 3,1,1 4,1,1 1,1,2 4,1,2 1,1,3 2,1,3 3,1,3 4,1,3", "grass + water"),
    ...all("0,1,6 1,1,6", "bush"),
  });
});

describe("raise, lower and flatten", () => {
  it("move the ground, and what stands on it", () => {
    const user = edit([LAWN, ".T... ..... ..... ..... ..... ..... ##s..", "..... ..... ..... ..... ..... ..... ..s.."]);
    user.use(raise);
    user.drag([3, 0, 0], [1, 0, 0], [3, 0, 0]);
    user.use(lower);
    user.click([7, 0, 4]);
    user.use(flatten);
    user.drag([1, 1, 6], [3, 1, 6]);
    expect(user.changes).toEqual({
      ...all("1,1,0 2,1,0 3,1,0 3,1,6", "grass"),
      "1,2,0": "tree",
      ...all("7,0,4 2,2,6", null),
    });
  });

  it("carry a house whose roof is clicked", () => {
    const user = edit(LAWN, ({ levels }) =>
      ["house", "roof"].map((family, y) => levels[0].layers[0].set([5, y + 1, 5], { family })),
    );
    user.use(raise);
    user.click([5, 2, 5]);
    expect(user.changes).toEqual({ "5,1,5": "grass", "5,2,5": "house", "5,3,5": "roof" });
  });
});

it("the eyedropper takes a cell's family, turn and layer, and hands over to the brush", () => {
  const steps = new Layer("Steps");
  steps.set([4, 1, 3], { family: "stairs", turn: 2 });
  const user = edit(LAWN, ({ levels }) => levels[0].layers.push(steps));
  user.use(eyedropper);
  user.click([4, 1, 3]);
  user.click([8, 0, 1]);
  expect([user.changes, steps.count]).toEqual([{ "8,1,1": "stairs 2" }, 2]);
});

it("the pin tool inspects the cell that is clicked, and its right click makes a cell automatic", () => {
  const user = edit(LAWN, ({ levels }) =>
    levels[0].layers[0].set([4, 0, 3], { family: "sand", turn: 1, shape: "top-11" }),
  );
  user.use(pin);
  user.click([4, 0, 3]);
  expect(user.editor.selection.inspected.value.at).toEqual([4, 0, 3]);
  commit(user.editor, pin.rightClick.label, pin.rightClick.changes(user.pointerAt([4, 0, 3]).hit));
  expect(user.changes).toEqual({ "4,0,3": "sand" });
});

it("the player's start is placed on the cell that is clicked, and undo takes it away", () => {
  const user = edit();
  user.use(spawn);
  user.click([5, 0, 8]);
  expect(user.editor.level.spawn).toEqual([5, 1, 8]);
  user.editor.document.undo();
  expect(user.editor.level.spawn).toBeUndefined();
});

it("a tool that a level lacks gives way to the brush when that level is opened", () => {
  const user = edit();
  user.use(fill);
  addLevel(user.editor.document, "side", []);
  expect(user.editor.tool.value).toBe(fill);
  user.open("test");
  user.use(raise);
  user.open("Level");
  expect(user.editor.tool.value).toBe(brush);
});
