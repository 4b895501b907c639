import { describe, expect, it, vi } from "vitest";
import { projectFormat } from "../../../src/compile/format-needed.ts";
import { brush } from "../../../src/editor/core/tools/brush.ts";
import { fill } from "../../../src/editor/core/tools/fill.ts";
import { eraseAlongPath } from "../../../src/editor/core/tools/right-button.ts";
import { S } from "../../../src/model/mask.ts";
import { CellGrid } from "../../../src/model/storage/cell-grid.ts";
import { layerSummary } from "../../support/editor-levels.ts";
import { built, choose, LEVELS, paintBox, rowOf } from "../../support/tiles/strokes.ts";

/** Grass from (60, 0) to (69, 9), beside whatever the level has. With `hills`, a hill and a highland stand on it. */
async function meadow(open = LEVELS["a new level"], hills = true) {
  const user = await open();
  paintBox(user, "grass", [60, 0], [69, 9]);
  if (hills) {
    paintBox(user, "hill", [61, 1], [68, 7]);
    paintBox(user, "highland", [62, 2], [67, 5]);
  }
  return user;
}

const rightDrag = (user, ...path) => user.press(path, eraseAlongPath).release();
const layerOf = ({ editor }, name) => editor.level.layers.find((layer) => layer.name === name);

it("a river that is brushed at a slant is one river, whose cells meet by their sides", async () => {
  const user = await meadow(undefined, false);
  choose(user, "water");
  user.use(brush);
  user.drag([61, 1], [63, 3]);
  expect([1, 2, 3].map((y) => rowOf(user, [61, y], 3))).toEqual([
    "water^0 grass^0 grass^0",
    "water^0 water^0 grass^0",
    "grass^0 water^0 water^0",
  ]);
});

it("a footbridge crosses a river on a grid that has no heights", async () => {
  const user = await meadow(undefined, false);
  paintBox(user, "water", [62, 0], [62, 9]);
  paintBox(user, "footbridge", [61, 4], [63, 4]);
  user.editor.level.grid = { shape: "hexagonal" };
  const { at } = built(user);
  expect([3, 4].map((y) => at(62, y).tiles.some(({ solid }) => solid))).toEqual([true, false]);
});

describe.each(Object.entries(LEVELS))("in %s", (_, open) => {
  it("water across grass is a river that blocks, with water under its banks, and grass on it is an island", async () => {
    const user = await meadow(open, false);
    paintBox(user, "water", [62, 0], [66, 9]);
    paintBox(user, "grass", [64, 4]);
    expect(rowOf(user, [61, 4], 7)).toBe("grass^0 water^0 water^0 grass^0 water^0 water^0 grass^0");
    const { at } = built(user);
    expect([at(62, 4).isWalkable, at(64, 4).isWalkable]).toEqual([false, true]);
    for (const x of [61, 64, 67]) expect(at(x, 4).names).toEqual(["water", "grass"]);
  });

  it("hills land at their heights, and a path and stairs lie on them", async () => {
    const user = await meadow(open);
    paintBox(user, "dirt", [60, 3], [62, 3]);
    paintBox(user, "stairs", [63, 3]);
    expect(rowOf(user, [60, 3], 5)).toBe("dirt^0 dirt^1 dirt^2 stairs^2 highland^2");
    expect(rowOf(user, [60, 4], 3)).toBe("grass^0 hill^1 highland^2");
  });
});

it("a hill shows over a path and grass over a hill, and one undo takes back the cuts and the new layer", async () => {
  const user = await meadow();
  const before = layerSummary(user.editor.level);
  paintBox(user, "dirt", [60, 9], [63, 9]);
  paintBox(user, "hill", [61, 9]);
  paintBox(user, "grass", [63, 3]);
  expect([rowOf(user, [60, 9], 3), rowOf(user, [62, 3], 2)]).toEqual(["dirt^0 hill^1 dirt^0", "highland^2 grass^0"]);
  for (let step = 0; step < 3; step++) user.editor.document.undo();
  expect(layerSummary(user.editor.level)).toEqual(before);
});

it("cliffs and stairs join the hill that they touch, and erasing stairs closes the gap", async () => {
  const user = await meadow();
  paintBox(user, "cliff", [62, 6], [67, 6]);
  paintBox(user, "cliff", [61, 8], [68, 9]);
  paintBox(user, "stairs", [64, 5], [65, 6]);
  expect([rowOf(user, [63, 6], 2), rowOf(user, [60, 9], 2)]).toEqual(["cliff^2 stairs^2", "grass^0 cliff^1"]);
  expect(built(user).at(64, 4).tiles.at(-1).tile.mask & S).toBe(S);
  rightDrag(user, [64, 5], [65, 5], [65, 6], [64, 6], [63, 6]);
  expect([rowOf(user, [64, 5], 2), rowOf(user, [63, 6], 3)]).toEqual([
    "highland^2 highland^2",
    "cliff^2 cliff^2 cliff^2",
  ]);
});

it("stairs that lie on the grass lead no further stairs up to a hill", async () => {
  const user = await meadow(LEVELS["a new level"], false);
  paintBox(user, "stairs", [63, 3]);
  paintBox(user, "hill", [61, 3]);
  paintBox(user, "stairs", [62, 3], [64, 3]);
  expect(rowOf(user, [61, 3], 4)).toBe("hill^1 stairs^1 stairs^0 stairs^0");
});

it("erasing takes the ground that was pointed at, and leaves it where higher ground hides it", async () => {
  const user = await meadow();
  paintBox(user, "dirt", [63, 1]);
  rightDrag(user, [62, 1], [64, 1], [64, 2]);
  expect(rowOf(user, [61, 1], 4)).toBe("hill^1 grass^0 dirt^0 grass^0");
  expect(built(user).at(64, 2).names).toEqual(["grass", "hill", "highland"]);
});

it("fill and repaint take the ground that is seen, and not all of the layer beneath", async () => {
  const user = await meadow(LEVELS["the template"]);
  const sea = layerOf(user, "Grass").get2D(18, 17);
  choose(user, "water");
  user.use(fill);
  user.click([61, 3]);
  expect(rowOf(user, [60, 3], 3)).toBe("grass^0 water^0 highland^2");
  expect(layerOf(user, "Grass").get2D(18, 17)).toBe(sea);
  choose(user, "hill");
  user.use(brush);
  user.editor.choosePaintMode("repaint");
  user.drag([60, 3], [58, 3]);
  expect(rowOf(user, [59, 3], 2)).toBe(". hill^1");
});

it("a stroke that cannot show says why", async () => {
  const user = await meadow();
  const row = rowOf(user, [60, 3], 3);
  layerOf(user, "Hills").locked = true;
  paintBox(user, "water", [60, 3], [62, 3]);
  expect(user.told).toBe('The layer "Hills" is locked.');
  layerOf(user, "Hills").locked = false;
  layerOf(user, "Water").visible = false;
  paintBox(user, "water", [60, 3], [62, 3]);
  expect([user.told, rowOf(user, [60, 3], 3)]).toEqual(['The layer "Water" is hidden.', row]);

  choose(user, "dirt");
  user.editor.choice.pickLayer(layerOf(user, "Grass"));
  user.drag([60, 3], [61, 3]);
  expect(user.told).toMatch(/^Some of that lies under the layer "Hills", since you picked "Grass"\./);
  paintBox(user, "footbridge", [61, 9], [64, 9]);
  paintBox(user, "dirt", [62, 9]);
  expect(user.told).toBe('That lies under the layer "Bridges".');
});

it("a guess is saved with the first stroke, unless that would take a project out of format 1", async () => {
  const user = await LEVELS["0.1's village"]();
  const { project, document, level } = user.editor;
  paintBox(user, "hill", [60, 0]);
  expect(projectFormat(project)).toBe(1);
  level.place = [0, 0, 0];
  paintBox(user, "hill", [61, 0]);
  expect(Object.fromEntries(project.terrain.map(({ name, defaultLayer }) => [name, defaultLayer]))).toMatchObject({
    water: { name: "Water", height: 0, order: -1 },
    highland: { name: "Highlands", height: 2 },
    dirt: { name: "Paths" },
  });
  document.undo();
  expect(project.terrain.some(({ defaultLayer }) => defaultLayer)).toBe(false);
});

it("a stroke reads as many cells in a large level as in a small one, and searches no layer", async () => {
  const reads = [];
  for (const side of [20, 150]) {
    const user = await LEVELS["a new level"]();
    paintBox(user, "grass", [0, 0], [side, side]);
    paintBox(user, "footbridge", [0, 15], [side, 16]);
    const spies = ["get", "forEach", "forEachRun", "bricks"].map((name) => vi.spyOn(CellGrid.prototype, name));
    for (const name of ["water", "hill", "stairs", "dirt", "fence", "oak", "red_bridge"])
      paintBox(user, name, [3, 3], [6, 6]);
    choose(user, "cobbles");
    user.use(fill);
    user.click([4, 4]);
    reads.push(spies.map(({ mock }) => mock.calls.length));
    vi.restoreAllMocks();
  }
  expect(reads[1]).toEqual([reads[0][0], 0, 0, 0]);
});
