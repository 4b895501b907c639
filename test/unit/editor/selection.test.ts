import { describe, expect, it } from "vitest";
import {
  copySelection,
  deleteSelection,
  mirrorSelection,
  moveSelection,
  resizeSelection,
  turnSelection,
} from "../../../src/editor/core/selection-edits.ts";
import { select } from "../../../src/editor/core/tools/select.ts";
import { addLevel } from "../../../src/editor/levels/level-edits.ts";
import { Layer } from "../../../src/index.ts";
import { edit, editVillage } from "../../support/editor-core.ts";
import { all, LAWN, layerSummary, named, rowsOf, sideView } from "../../support/editor-levels.ts";
import { layerFrom } from "../../support/levels.ts";

const withOtherLevel = (project, layer = new Layer("Ground")) =>
  project.levels.push({ name: "other", file: "other.json", seed: 0, layers: [layer] });

function paste(user, place) {
  user.editor.startPaste();
  user.click(place);
}

it("a selection moves, turns, mirrors, is copied and pasted, and is deleted", () => {
  const user = edit([LAWN, "..... ..... ..s.. ..#.."], ({ levels }) =>
    levels[0].layers[0].set([3, 1, 3], { family: "stairs", turn: 1 }),
  );
  const { editor } = user;
  const gone = all("2,1,2 2,1,3 3,1,3", null);
  user.use(select);
  user.drag([1, 0, 1], [4, 0, 4]);
  user.drag([2, 1, 2], [5, 1, 2]);
  moveSelection(editor, [0, 0, 1]);
  expect(user.changes).toEqual({ ...gone, "5,1,3": "sand", "5,1,4": "grass", "6,1,4": "stairs 1" });
  turnSelection(editor);
  expect(user.changes).toEqual({ ...gone, "6,1,3": "sand", "5,1,3": "grass", "5,1,4": "stairs 2" });
  mirrorSelection(editor, 2);
  mirrorSelection(editor, 0);
  expect(user.changes).toEqual({ ...gone, "5,1,4": "sand", "6,1,4": "grass", "6,1,3": "stairs 0" });
  copySelection(editor);
  deleteSelection(editor);
  expect(user.changes).toEqual(gone);
  paste(user, [8, 0, 8]);
  expect(user.changes).toEqual({ ...gone, "7,1,8": "sand", "8,1,8": "grass", "8,1,7": "stairs 0" });
});

it("a selection gives back what it passes over, and does not follow undo into another level", () => {
  const user = edit([LAWN, "..... ..... ..ss. ..pp. ..T.."], withOtherLevel);
  const { editor } = user;
  user.open("other");
  user.click([32, -1, 32]);
  user.open("test");
  user.use(select);
  user.drag([1, 0, 2], [4, 0, 2]);
  for (const by of [
    [0, 0, 1],
    [0, 0, 1],
    [0, -1, 0],
  ])
    moveSelection(editor, by);
  expect(user.changes).toEqual({ ...all("2,1,2 3,1,2", null), ...all("2,0,4 3,0,4", "sand") });
  for (const by of [
    [0, 1, 0],
    [0, 0, -1],
    [0, 0, -1],
  ])
    moveSelection(editor, by);
  expect(user.changes).toEqual({});
  while (editor.document.lastStep) editor.document.undo();
  expect([editor.level.name, editor.selection.box.value]).toEqual(["other", undefined]);
});

it("a moved selection whose floors are changed still gives back what it covered", () => {
  const user = edit([LAWN, "..... ..... ..s.. ..p.."]);
  const { editor } = user;
  user.use(select);
  user.drag([1, 0, 2], [4, 0, 2]);
  moveSelection(editor, [0, 0, 1]);
  const { min, max } = editor.selection.box.value;
  resizeSelection(editor, { min, max: max.with(1, 4) });
  moveSelection(editor, [0, 0, 1]);
  expect(user.changes).toEqual({ "2,1,2": null, "2,1,4": "sand" });
});

it("in 2D, mirrored and turned stairs become those that rise the other way", () => {
  const user = edit(LAWN, sideView("./[=.... /....... ........ .......#"));
  const { editor } = user;
  user.use(select);
  user.drag([0, 0], [3, 1]);
  mirrorSelection(editor, 0);
  moveSelection(editor, [0, 0, 1]);
  expect(rowsOf(editor.layer)).toBe("........ =]L..... ...L.... .......#");
  editor.selection.clear();
  user.drag([2, 1], [3, 2]);
  copySelection(editor);
  editor.startPaste();
  turnSelection(editor);
  user.click([6, 1]);
  expect(rowsOf(editor.layer)).toBe("....../. =]L../.. ...L.... .......#");
});

describe("a paste", () => {
  it("of the village into a new level brings every cell, with its layers in order and their heights", async () => {
    const user = await editVillage(({ levels }) => {
      const taken = new Layer(levels[0].layers.findLast(({ height }) => height > 0).name);
      levels.push({ name: "copy", view: "top", file: "copy.level.json", seed: 0, layers: [taken] });
    });
    const { editor } = user;
    const [village, copy] = editor.project.levels;
    const taken = copy.layers[0].name;
    editor.selection.box.value = { min: [-40, 0, -40], max: [80, 1, 80] };
    copySelection(editor);
    user.open("copy");
    paste(user, [5, 5]);
    expect(user.told).toContain(`Added ${village.layers.length} layers`);
    paste(user, [5, 5]);
    const wanted = layerSummary(village).map((line) =>
      line.replace(`${taken} ^`, (name, at) => (at === 0 ? `${taken} 2 ^` : name)),
    );
    expect(layerSummary(copy)).toEqual([`${taken} ^0 0`, ...wanted]);
    editor.document.undo();
    expect(layerSummary(copy)).toEqual([`${taken} ^0 0`]);
  });

  it("in 3D brings its layers too, and is refused whole by a locked one", () => {
    const user = edit([LAWN, "... .ss"], (project) => {
      project.levels[0].layers.push(named("Water", layerFrom([".", "... .~~"])));
      withOtherLevel(project, named("Ground", layerFrom(LAWN), { locked: true }));
    });
    const { editor } = user;
    user.use(select);
    user.drag([4, 0, 4], [0, 0, 1]);
    copySelection(editor);
    expect(user.told).toBe("Copied 4 cells.");
    user.open("other");
    paste(user, [5, 0, 5]);
    expect([user.told, layerSummary(editor.level)]).toEqual([
      'The layer "Ground" is locked, so nothing was pasted.',
      ["Ground ^0 100"],
    ]);
    editor.layer.locked = false;
    paste(user, [5, 0, 5]);
    expect([user.told, layerSummary(editor.level)]).toEqual([
      'Added 1 layer: "Water".',
      ["Ground ^0 102", "Water ^0 2"],
    ]);
  });

  it("does not go from a 3D level into a 2D one", () => {
    const user = edit();
    const { editor } = user;
    user.use(select);
    user.click([1, 0, 1]);
    copySelection(editor);
    addLevel(editor.document, "top", []);
    editor.startPaste();
    expect([user.told, editor.selection.isPasting.value]).toEqual([
      "Cells of a 3D level cannot be pasted into a 2D one.",
      false,
    ]);
  });
});
