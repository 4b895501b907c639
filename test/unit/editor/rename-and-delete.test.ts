import { describe, expect, it } from "vitest";
import { PLATFORMER } from "../../../src/assets/built-in/platformer-rules.ts";
import { deleteCounted, deletionWithCells } from "../../../src/editor/core/rename-and-delete.ts";
import { copySelection } from "../../../src/editor/core/selection-edits.ts";
import { select } from "../../../src/editor/core/tools/select.ts";
import { removeFamily, renameFamily } from "../../../src/editor/families/family-edits.ts";
import { removeRule, renameRule } from "../../../src/editor/part-rules/rule-edits.ts";
import { changeTerrain, removeTerrain, renameTerrain, resizeTiles } from "../../../src/editor/terrain/terrain-edits.ts";
import { edit } from "../../support/editor-core.ts";
import { LAWN, layerSummary, named, rowsOf, sideView, valley } from "../../support/editor-levels.ts";
import { layerFrom } from "../../support/levels.ts";

describe("a renamed", () => {
  it("family takes along its cells, its heightmaps, its joins and the clipboard, until undo", () => {
    const user = edit("#s", ({ levels }) => {
      levels[0].layers[0].sources = [{ kind: "heightmap", image: "a.png", family: "sand" }];
    });
    const { editor } = user;
    user.use(select);
    user.click([1, 0, 0]);
    copySelection(editor);
    const names = () => [
      editor.layer.get([1, 0, 0]).family,
      editor.layer.sources[0].family,
      editor.project.families[0].joins[0],
      editor.selection.clipboard.value.cells[0].cell.family,
    ];
    renameFamily(editor, "sand", "dune");
    expect(names()).toEqual(Array(4).fill("dune"));
    editor.document.undo();
    expect(names()).toEqual(Array(4).fill("sand"));
  });

  it("rule leaves a 3D family of the same name alone", () => {
    const user = edit(LAWN, (project) => {
      sideView("~~")(project);
      project.levels.push({ name: "pond", file: "pond.json", seed: 0, layers: [layerFrom("~")] });
    });
    renameRule(user.editor, "water", "lava");
    expect(user.editor.project.levels.map(({ layers }) => layers[0].get([0, 0, 0]).family)).toEqual(["lava", "water"]);
  });

  it("terrain stays joined, and is no longer once it is deleted with its cells", () => {
    const { editor } = edit(LAWN, valley);
    changeTerrain(editor.document, "grass", { joins: ["hill"] });
    renameTerrain(editor, "hill", "knoll");
    expect([editor.project.terrain[0].joins, editor.level.layers[1].get2D(0, 1)]).toEqual([
      ["knoll"],
      { family: "knoll" },
    ]);
    removeTerrain(editor.document, "knoll");
    expect([editor.project.terrain[0].joins, layerSummary(editor.level)]).toEqual([[], ["Low ^0 50", "High ^1 0"]]);
  });
});

it("deleting a family counts its cells, and asks before it reaches into locked and hidden layers", async () => {
  const user = edit([LAWN, "s .TT"], ({ levels }) => {
    levels[0].layers.push(named("Dunes", layerFrom([".", ".ss"]), { locked: true }));
    levels.push({
      name: "other",
      file: "other.json",
      seed: 0,
      layers: [named("Beach", layerFrom("sss#"), { visible: false })],
    });
  });
  const { editor } = user;
  const remove = (name) => deleteCounted(editor, deletionWithCells(editor.document, name, removeFamily));
  const refused = remove("sand");
  expect(editor.questions.open.value).toMatchObject({
    text: "This erases its 6 cells in 2 levels, including:",
    items: ['2 cells in the locked layer "Dunes" of "test"', '3 cells in the hidden layer "Beach" of "other"'],
  });
  editor.questions.open.value.answer(false);
  await refused;
  expect(editor.document.unsaved).toBe(false);

  const allowed = remove("sand");
  editor.questions.open.value.answer(true);
  await allowed;
  expect(user.told).toBe('Deleted "sand" and its 6 cells in 2 levels. Undo brings it back.');
  await remove("tree");
  expect(user.told).toBe('Deleted "tree" and its 2 cells. Undo brings it back.');
  expect(editor.project.levels.flatMap(layerSummary)).toEqual(["Ground ^0 100", "Dunes ^0 0", "Beach ^0 1"]);
});

it("a deleted rule's cells go with it, and come back with undo", () => {
  const { editor } = edit(LAWN, sideView("#==#"));
  removeRule(editor.document, "platform");
  expect([rowsOf(editor.layer), editor.tiles.isDefined("platform")]).toEqual(["#..#", false]);
  editor.document.undo();
  expect([rowsOf(editor.layer), editor.tiles.isDefined("platform")]).toEqual(["#==#", true]);
});

it("the parts' art keeps its size when the tile size changes", () => {
  const { editor } = edit(LAWN, sideView("##", { ...PLATFORMER, tileSize: undefined }));
  resizeTiles(editor, [32, 16]);
  expect(editor.project).toMatchObject({ tileSize: [32, 16], parts: { tileSize: [16, 16] } });
});
