import { describe, expect, it } from "vitest";
import { flatten, lower, raise } from "../../../src/editor/core/tools/sculpt.ts";
import { Layer } from "../../../src/index.ts";
import { edit } from "../../support/editor-core.ts";
import { all, named } from "../../support/editor-levels.ts";
import { layerFrom } from "../../support/levels.ts";

const LEGEND = { "#": "grass", H: "house", R: "roof", T: "tree", F: "fence", "=": "bridge", "~": "water", g: "tall" };

/** Opens a level with `entities` on a layer of their own. */
function open(floors, entities = []) {
  const things = new Layer("Things");
  for (const entity of entities) things.entities.set({ type: "marker", ...entity });
  const user = edit(".", (project) => {
    project.families = [...project.families, { name: "tall", kit: "meadow/tall-grass", joins: [] }];
    project.levels[0].layers = [layerFrom(floors, LEGEND), things];
  });
  const heights = () => Object.fromEntries([...things.entities].map(({ id, at }) => [id, at[1]]));
  return Object.assign(user, { things, heights });
}

/** The first row of a level from the side, as floors from y = 0. */
function profile({ editor }, width) {
  const signAt = (at) => Object.keys(LEGEND).find((sign) => LEGEND[sign] === editor.level.layers[0].get(at)?.family);
  const floors = [0, 1, 2, 3, 4, 5].map((y) => Array.from({ length: width }, (_, x) => signAt([x, y, 0]) ?? "."));
  return floors.map((floor) => floor.join("")).filter((floor) => /[^.]/.test(floor));
}

describe("a house", () => {
  it("goes up and down whole, with all the ground under it, when one corner is touched", () => {
    const user = open(["#######", "#######", ".H.HT..", ".RRR..."]);
    user.use(raise);
    user.drag([0, 1, 0], [2, 1, 0]);
    expect(profile(user, 7)).toEqual(["#######", "#######", "####T..", ".H.H...", ".RRR..."]);
    user.use(lower);
    user.click([2, 4, 0]);
    expect(profile(user, 7)).toEqual(["#######", "#######", "#H.HT..", ".RRR..."]);
  });

  it("is brought whole to the height that Flatten started at", () => {
    const user = open(["####", "#.HH", "#.RR"]);
    user.use(flatten);
    user.drag([0, 2, 0], [2, 2, 0]);
    expect(profile(user, 4)).toEqual(["####", "####", "####", "..HH", "..RR"]);
  });

  it("keeps its ground, and says why, if a part of it is on a locked layer", () => {
    const user = open(["###", "HH."]);
    user.editor.level.layers.push(named("Roofs", layerFrom([".", ".", "RR"], LEGEND), { locked: true }));
    user.use(raise);
    user.drag([2, 0, 0], [0, 0, 0]);
    expect([profile(user, 3), user.told]).toEqual([["###", "HH#"], 'The layer "Roofs" is locked.']);
  });

  it("is not joined by fences and trees, which follow their own columns, as tall grass does", () => {
    const user = open(["#####", "FFTTg"]);
    user.use(raise);
    user.drag([1, 1, 0], [2, 1, 0]);
    user.click([4, 1, 0]);
    expect(profile(user, 5)).toEqual(["#####", "F##T#", ".FT.g"]);
  });
});

describe("a bridge", () => {
  const GORGE = ["#######", "##===##"];

  it("goes up whole with the banks that it lands on, when the stroke is at its height", () => {
    const user = open(GORGE);
    user.use(raise);
    user.click([3, 1, 0]);
    expect(profile(user, 7)).toEqual(["#######", "#######", ".#===#."]);
  });

  it("goes up whole over the void too", () => {
    const user = open(["##===##"]);
    user.use(raise);
    user.drag([0, 0, 0], [6, 0, 0]);
    expect(profile(user, 7)).toEqual(["##...##", "##===##"]);
  });

  it("stays where it is while the ground under it is worked, and stops that ground", () => {
    const user = open(["#######", "#######", "##...##", "##===##"]);
    user.editor.level.layers[0].set([3, 1, 1], { family: "grass" });
    user.use(raise);
    user.drag([3, 1, 1], [3, 1, 0]);
    user.drag([3, 2, 1], [3, 2, 0]);
    expect(profile(user, 7)).toEqual(["#######", "#######", "##.#.##", "##===##"]);
    expect(user.told).toContain("in the way");
    user.use(lower);
    user.click([3, 2, 0]);
    expect(profile(user, 7)).toEqual(["#######", "#######", "##...##", "##===##"]);
  });
});

describe("entities", () => {
  it("ride the ground that they stand on or hover over, in the stroke's own step", () => {
    const user = open(
      ["#####", ".T~.."],
      [
        { id: "sign", at: [0.5, 1, 0.5] },
        { id: "lamp", at: [0.5, 2.5, 0.5] },
        { id: "cloud", at: [0.5, 12, 0.5] },
        { id: "nest", at: [1.5, 2, 0.5] },
        { id: "boat", at: [2.5, 1.8, 0.5] },
        { id: "outside", at: [4.5, 1, 0.5] },
      ],
    );
    const before = user.heights();
    user.use(raise);
    user.drag([0, 0, 0], [3, 0, 0], [0, 0, 0]);
    expect(user.heights()).toEqual({ ...before, sign: 2, lamp: 3.5, nest: 3 });
    user.editor.document.undo();
    expect([user.heights(), user.editor.document.lastStep]).toEqual([before, undefined]);
    user.things.locked = true;
    user.click([0, 0, 0]);
    expect(user.heights()).toEqual(before);
  });

  it("on a house's wall go with the house, and not with the ground in front of it", () => {
    const user = open(
      ["####", ".HH.", ".RR."],
      [
        { id: "lamp", at: [3.1, 1.7, 0.5] },
        { id: "door", type: "door", at: [0.5, 1, 0.5] },
      ],
    );
    user.use(lower);
    user.click([3, 0, 0]);
    expect(user.heights()).toEqual({ lamp: 1.7, door: 1 });
    user.editor.document.undo();
    user.use(raise);
    user.click([1, 2, 0]);
    expect(user.heights()).toEqual({ lamp: 2.7, door: 2 });
  });

  it("on the edge of a cliff go with the cliff", () => {
    const user = open(["##", "#."], [{ id: "edge", at: [1, 2, 0.5] }]);
    user.use(lower);
    user.click([1, 0, 0]);
    expect(user.heights()).toEqual({ edge: 2 });
    user.click([0, 1, 0]);
    expect(user.heights()).toEqual({ edge: 1 });
  });

  it("have each point of a path ride by itself, however the path is turned", () => {
    const points = [0, 2, 4].map((z) => [0, 0, z]);
    const user = open(
      ["#####"],
      [{ id: "p", type: "path", at: [0.5, 1, 0.5], rotation: [0, 90, 0], fields: { points } }],
    );
    const path = () => [user.heights().p, ...user.things.entities.get("p").fields.points.map(([, y]) => y)];
    user.use(raise);
    user.click([2, 0, 0]);
    expect(path()).toEqual([1, 0, 1, 0]);
    user.click([0, 0, 0]);
    expect(path()).toEqual([2, 0, 0, -1]);
    user.click([4, 0, 0]);
    expect(user.things.entities.get("p").fields.points).toEqual(points);
  });

  it("are gone through once for a stroke, and not for each move of the mouse", () => {
    const user = open(["########"], [{ id: "sign", at: [6.5, 1, 0.5] }]);
    const [{ entities }, iterate] = [user.things, user.things.entities[Symbol.iterator]];
    let passes = 0;
    entities[Symbol.iterator] = () => ++passes && iterate.call(entities);
    user.use(raise);
    raise.hover(user.editor, user.pointerAt([0, 0, 0]));
    user.drag(...[0, 1, 2, 3, 4, 5, 6, 7].map((x) => [x, 0, 0]));
    expect([passes, entities.get("sign").at[1], user.changes]).toEqual([
      1,
      2,
      all("0,1,0 1,1,0 2,1,0 3,1,0 4,1,0 5,1,0 6,1,0 7,1,0", "grass"),
    ]);
  });
});
