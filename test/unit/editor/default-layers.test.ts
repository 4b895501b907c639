import { expect, it } from "vitest";
import { box } from "../../../src/editor/core/tools/box.ts";
import { renameLayer } from "../../../src/editor/layers/layer-edits.ts";
import { addLevel } from "../../../src/editor/levels/level-edits.ts";
import { Layer } from "../../../src/index.ts";
import { edit, editVillage } from "../../support/editor-core.ts";
import { LAWN, layerSummary, named, valley } from "../../support/editor-levels.ts";

it("the village starts on ground that shows, and not on the water beneath it", async () => {
  const { editor } = await editVillage();
  expect([editor.tiles.chosenName, editor.layer.name]).toEqual(["grass", "Grass"]);
});

it("each terrain goes to its own layer unless one is picked, and brings that layer to a new level", async () => {
  const user = await editVillage(({ levels }) => {
    const heights = { Water: 0, Grass: 0, Hills: 1, Highlands: 2 };
    levels[0].layers = Object.entries(heights).map(([name, height]) => named(name, new Layer(""), { height }));
    levels.length = 1;
  });
  const { editor } = user;
  for (const [name, x] of Object.entries({ grass: 4, hill: 6, dirt: 4, cobbles: 8, stairs: 7 })) {
    editor.chooseTile(name);
    user.click([x, 5]);
  }
  editor.choice.pickLayer(editor.level.layers[0]);
  user.click([10, 5]);
  expect(layerSummary(editor.level)).toEqual([
    "Water ^0 1",
    "Grass ^0 1",
    "Hills ^1 2",
    "Highlands ^2 0",
    "Paths ^0 2",
  ]);

  addLevel(editor.document, "top", [], { layers: [new Layer("Ground")] });
  editor.chooseTile("hill");
  expect(editor.defaultLayers.planned.name).toBe("Hills");
  user.click([5, 5]);
  expect([layerSummary(editor.level), editor.defaultLayers.planned]).toEqual([
    ["Ground ^0 0", "Hills ^1 1"],
    undefined,
  ]);
  renameLayer(editor, editor.layer, "Downs");
  user.click([6, 5]);
  expect(layerSummary(editor.level)).toEqual(["Ground ^0 0", "Downs ^1 2"]);
});

it("a bridge gets a layer at the height of the bank that it starts from, and undo takes the layer away", () => {
  const user = edit(LAWN, valley);
  const { editor } = user;
  editor.chooseTile("planks");
  user.use(box);
  user.drag([3, 1], [6, 3]);
  expect(layerSummary(editor.level)).toEqual(["Low ^0 50", "High ^1 18", "Bridges ^1 12"]);
  editor.document.undo();
  expect(layerSummary(editor.level)).toEqual(["Low ^0 50", "High ^1 18"]);
  user.click([5, 0]);
  expect(layerSummary(editor.level).at(-1)).toBe("Bridges ^0 1");
});

it("terrains whose names differ only in case, or are awkward, each keep a layer of their own", () => {
  const names = ["Same", "same", "<b>x</b>", "__proto__", `../"q"`];
  const user = edit(LAWN, (project) => {
    Object.assign(project.levels[0], { view: "top", layers: [new Layer("Same")] });
    project.terrain = names.map((name) => ({ name, sheet: "a.png" }));
  });
  for (const name of names) {
    user.editor.chooseTile(name);
    user.click([5, 5]);
  }
  expect(user.editor.level.layers.map((layer) => layer.get2D(5, 5).family)).toEqual(names);
});
