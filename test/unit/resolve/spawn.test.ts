import { expect, it } from "vitest";
import { boxCollider } from "../../../src/assets/kits/colliders.ts";
import { loadedFamilies, STARTER_FAMILIES } from "../../../src/assets/kits/families.ts";
import { AssetStore } from "../../../src/assets/store.ts";
import { spawnPoint, standingPointNear } from "../../../src/resolve/3d/spawn.ts";
import { familyOf, layerFrom } from "../../support/levels.ts";

const LEGEND = { "#": "grass", H: "house", R: "roof", T: "tree", "/": "stairs", "~": "water", p: "path" };
const families = loadedFamilies({ families: STARTER_FAMILIES }, new AssetStore());
const CUBES = [1, 1, 1];

const startIn = (floors, level, cellSize = CUBES) => spawnPoint(level, [layerFrom(floors, LEGEND)], families, cellSize);
const dropIn = (floors, cell) => standingPointNear({}, [layerFrom(floors, LEGEND)], families, CUBES, cell);

it.each([
  ["a house", ["#####", "HHHH.", "RRRR."], [1, 1, 0], [4.5, 1, 0.5]],
  ["raised ground with a house on it", ["#####", "#####", ".HHHH", ".RRRR"], [2, 1, 0], [0.5, 2, 0.5]],
  ["a tree", ["##", "T."], [0, 1, 0], [1.5, 1, 0.5]],
  ["stairs", ["#", "/"], [0, 1, 0], [0.5, 2, 0.5]],
  ["a house that covers all the ground", ["##", "HH", "RR"], [0, 1, 0], [0.5, 3, 0.5]],
])("a start in %s goes to the nearest free place", (_, floors, spawn, wanted) => {
  expect(startIn(floors, { spawn })).toEqual(wanted);
});

it("a start stays where it is on a path, in water, in a room and in the air", () => {
  const floors = ["####", "p~..", "..R."];
  for (const [x, y] of [
    [0, 1],
    [1, 1],
    [2, 1],
    [3, 9],
  ])
    expect(startIn(floors, { spawn: [x, y, 0] })).toEqual([x + 0.5, y, 0.5]);
});

it("a start leaves room for the player's head", () => {
  const floors = ["###", "...", "HH."];
  expect(startIn(floors, { spawn: [0, 1, 0], environment: { playerHeight: 1.7 } })).toEqual([2.5, 1, 0.5]);
  expect(startIn(floors, { spawn: [0, 1, 0] }, [1, 0.5, 1])).toEqual([2.5, 0.5, 0.5]);
});

it("indoors, a level with no start begins on its floor, and not on its ceiling or its walls", () => {
  const slab = "###### ".repeat(4);
  const floors = [slab, "###### ####.# ####.# ######", slab];
  expect(startIn(floors, {})[1]).toBe(3);
  expect(startIn(floors, { environment: { sky: false } })).toEqual([4.5, 1, 2.5]);
});

it("a player who is dropped in a wall, or beside the edge of the land, stands on the nearest ground", () => {
  const floors = ["####", "##..", "##..", "##..", "##.."];
  expect(dropIn(floors, [1, 2, 0])).toEqual([2.5, 1, 0.5]);
  expect(dropIn(floors, [1, 4, 0])).toEqual([1.5, 5, 0.5]);
  expect(dropIn(floors, [4, 0, 0])).toEqual([3.5, 1, 0.5]);
  expect(dropIn(floors, [2, 3, 0])).toEqual([2.5, 3, 0.5]);
});

it("a thin floor tile is stood on in its own cell, under a ceiling too", () => {
  const tile = familyOf("tile", [{ name: "tile", mesh: () => boxCollider([0, 0, 0], [1, 0.125, 1]) }]);
  const startOn = (floors, level) =>
    spawnPoint(level, [layerFrom(floors, { ...LEGEND, _: "tile" })], [...families, tile], [4, 4, 4]);
  expect(startOn(["#_#", "###"], { spawn: [1, 0, 0] })).toEqual([6, 0.5, 2]);
  expect(startOn(["#_#", "###"], { environment: { sky: false } })).toEqual([6, 0.5, 2]);
  expect(startOn("#_#", { spawn: [1, 0, 0], environment: { sea: false } })).toEqual([6, 0.5, 2]);
  // This is where release 0.1 put it.
  expect(startOn("#_#", { spawn: [1, 0, 0] })).toEqual([6, 4, 2]);
});

it("a start that is found keeps clear of entities", () => {
  const layer = layerFrom("####### ".repeat(7), LEGEND);
  const start = () => spawnPoint({}, [layer], families, CUBES);
  const first = start();
  layer.entities.set({ id: "guard", type: "guard", at: first });
  expect(Math.hypot(start()[0] - first[0], start()[2] - first[2])).toBeGreaterThanOrEqual(2);
});
