import { appendFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { build, saveProject } from "../../../src/node/index.ts";
import { pixelsOf, scratch } from "../../support/disk.ts";
import { askGodot, runGodot } from "../../support/godot.ts";
import { layerFrom, projectOf } from "../../support/levels.ts";
import { describeWith } from "../../support/needs.ts";
import { levelOf, linkedLevels, withFirstPlayFiles } from "../../support/projects/linked-levels.ts";
import { savedWithSheets } from "../../support/projects/projects-2d.ts";
import { tileLayer } from "../../support/tiles/made-up-tiles.ts";

const near = (numbers, digits = 1) => numbers.map((value) => expect.closeTo(value, digits));
const from = (level, ...steps) => ({ scene: `play/${level}.tscn`, steps: [{}, ...steps] });
const hold = (key, frames, more = {}) => ({ keys: [key], frames, ...more });
const rest = { frames: 60 };

const HOUSE = from("west", hold("W", 20, { from: [2.5, 2, 2.8] }), rest, hold("W", 30), hold("S", 45), rest);
const EDGE = from("west", hold("W", 60, { from: [8, 2, 5], turn: -90 }), hold("S", 60));

const JOURNEYS = {
  house: HOUSE,
  edge: EDGE,
  well: from("west", hold("W", 20, { from: [5.5, 2, 3.5] }), rest),
  cliff: from("west", hold("D", 30, { from: [9, 2, 11.5] }), rest),
  triggers: from("west", hold("A", 80, { from: [6.8, 2, 9.5] })),
  wall: from("room", { from: [4.5, 1, 1.4], turn: 180, frames: 40 }),
  mine: from(
    "west",
    hold("S", 12, { from: [7.5, 2, 9.2] }),
    rest,
    hold("S", 55),
    rest,
    hold("D", 14),
    rest,
    hold("A", 25),
    rest,
    hold("W", 70, { from: [24, 80] }),
    hold("W", 30),
  ),
  farm: from("town", hold("D", 80, { from: [40, 56] }), hold("A", 60)),
  ledges: from("town", ...[8, 104, 120].map((y) => hold("D", 40, { from: [110, y] }))),
  tunnel: from("mine", hold("D", 70), hold("A", 70)),
  leap: from("mine", { keys: ["D", "Space"], frames: 60, from: [170, 64] }),
  shaft: from("mine", { from: [80, 60], frames: 60 }),
  end: from("tunnel", hold("D", 60, { from: [600, 112] })),
};

/** A level with cells of 4 m, one of which stands on the others. */
function largeCells() {
  const level = (name, environment) =>
    levelOf(name, layerFrom(["##### ".repeat(5), "#"]), { environment, spawn: [2, 1, 2] });
  const levels = [level("plain"), level("crypt", { sky: false }), level("tiny", { playerHeight: 0.5 })];
  return projectOf([], { cellSize: [4, 4, 4], levels });
}

/** Gives the shaft three backdrops that reach over the mine above it, where none of them may cover anything. */
function withBackdrops(project) {
  const path = "grass.png";
  const styles = [
    { image: { path, repeatX: true, repeatY: true } },
    { image: { path }, parallax: [0.5, 0.5], offset: [0, -200], scale: [4, 8] },
    { image: { path }, offset: [0, -16] },
  ];
  const shaft = project.levels.find(({ name }) => name === "shaft");
  shaft.layers.unshift(...styles.map((style, index) => tileLayer(`Backdrop ${index}`, [], style)));
  return project;
}

describeWith("godot", "the starter players in real Godot", (godot) => {
  let game = "";
  let seen = {};
  const play = (journeys, options) => askGodot(godot, game, "journeys.gd", { scene: "room.tscn", journeys }, options);
  const inFolder = (folder, { scene, steps }) => ({ scene: `${folder}/${scene}`, steps });

  beforeAll(async () => {
    // Each output gets its play files while it is still a Godot project of its own.
    const [project, large] = [await savedWithSheets(withBackdrops(linkedLevels())), scratch()];
    game = scratch();
    await build(project, join(game, "old"));
    withFirstPlayFiles(join(game, "old"));
    appendFileSync(join(game, "old/play/parts/player.gd"), "# Mine.\n");
    await build(project, join(game, "old"), { strict: true });
    await saveProject(largeCells(), large);
    await build(large, join(game, "large"));
    await build(project, game, { strict: true });
    for (const file of ["old/project.godot", "large/project.godot", "old/addons", "old/play/top"])
      rmSync(join(game, file), { recursive: true });
    runGodot(godot, game, ["--import"]);
    const jumps = ["plain", "crypt", "tiny"].map((name) => [name, inFolder("large", from(name, hold("Space", 30)))]);
    seen = play({
      oldHouse: inFolder("old", HOUSE),
      oldEdge: inFolder("old", EDGE),
      ...Object.fromEntries(jumps),
      ...JOURNEYS,
    });
  });

  describe.each([
    ["the 3D player", "house", "edge"],
    ["an edited player of release 0.1", "oldHouse", "oldEdge"],
  ])("%s", (_, house, edge) => {
    it("goes through a door into another level, stays on the door there, and can come back", () => {
      const [, , arrived, inside, back, stayed] = seen[house];
      expect(arrived).toMatchObject({ level: "room", visited: [] });
      expect(arrived.at[0]).toBeCloseTo(4.5);
      expect([inside.level, inside.at[2] < 6]).toEqual(["room", true]);
      expect([back.visited, stayed.visited, stayed.at[0]]).toEqual([["west"], [], expect.closeTo(2.5)]);
    });

    it("walks across an edge and back without a halt, a fall or a jerk of the camera", () => {
      const [, there, back] = seen[edge];
      // It has gone 4.5 m east of x = 8, and the eastern level starts at (10, 1, -2).
      expect(there).toMatchObject({ visited: ["east"], at: [expect.closeTo(2.45, 0), ...near([1, 7])], doors: 1 });
      expect(back).toMatchObject({ visited: ["west"], at: [expect.closeTo(8, 0), ...near([2, 5])], doors: 4 });
      expect(Math.min(there.slowest, back.slowest)).toBeCloseTo(4.5, 1);
      expect(there.lowest).toBeCloseTo(1, 1);
      expect(back.longest_pan).toBeLessThan(0.2);
    });
  });

  it("goes through a door within a level, and does not bounce back", () => {
    const [, , { at, visited }] = seen.well;
    expect([at[0], visited]).toEqual([expect.closeTo(8.5), []]);
  });

  it("falls off an edge that has no neighbour, and starts again in the same level", () => {
    expect(seen.cliff[2].lowest).toBeLessThan(-2);
    expect(seen.cliff[2]).toMatchObject({ level: "west", at: near([5.5, 2, 5.5]) });
  });

  it("tells listeners of triggers, and of families whose data has an event", () => {
    expect(seen.triggers[1].heard).toEqual(["ambush trap", "encounter reeds"]);
    expect(seen.farm[1].heard).toEqual(["ring bell"]);
  });

  it("goes from 3D to a level seen from above, on to one seen from the side, and all the way back", () => {
    expect(seen.mine.flatMap(({ visited }) => visited)).toEqual(["town", "mine", "town", "west"]);
    expect(seen.mine[4].at).toEqual([expect.closeTo(40, 0), expect.closeTo(64, 0)]);
    // W jumped in the mine, but here it only walks.
    expect(seen.mine.at(-1).highest).toBeCloseTo(2, 1);
  });

  it("seen from above, crosses where the land goes on, and is held where it does not", () => {
    const [, there, back] = seen.farm;
    expect(there).toMatchObject({ visited: ["farm"], at: [expect.closeTo(18, -0.7), expect.closeTo(24)] });
    expect([back.visited, there.slowest, back.slowest]).toEqual([["town"], 80, 80]);
    expect(there.longest_pan).toBeLessThan(2);
    // These are no neighbour at all, a gap in its land, and its water.
    for (const { level, at } of seen.ledges.slice(1)) expect([level, at[0]]).toEqual(["town", expect.closeTo(123, 0)]);
  });

  it("seen from the side, runs and leaps into the next level, falls into the one below, and stops at the end", () => {
    const [, there, back] = seen.tunnel;
    expect([there.visited, back.visited, there.slowest]).toEqual([["tunnel"], ["mine"], 104]);
    expect([there.at[1], back.at[1]]).toEqual(near([112, 64], 0));
    // The camera may look lower in the mine, and glides up by 64 pixels.
    expect(there.longest_pan).toBeLessThan(6);
    expect(seen.leap[1].visited).toEqual(["tunnel"]);
    expect(seen.shaft[1]).toMatchObject({ visited: ["shaft"], at: near([64, 48], 0) });
    expect(seen.end[1].at[0] / 16).toBeCloseTo(39.8, 1);
  });

  it("keeps the camera within a roofed room, even with its back to a wall", () => {
    for (const { camera } of seen.wall) {
      expect(camera.map((value, axis) => value > 1 && value < [8, 3, 8][axis])).toEqual([true, true, true]);
    }
  });

  it("is no giant among large cells, and jumps onto one outdoors but not over a wall indoors", () => {
    const [plain, crypt, tiny] = [seen.plain[1], seen.crypt[1], seen.tiny[1]];
    expect([plain.height, crypt.height, tiny.height]).toEqual(near([1.8, 1.8, 0.5], 3));
    expect([plain.highest > 8, crypt.highest > 6, crypt.highest < 8]).toEqual([true, true, true]);
  });

  it("draws each level's setting, and no neighbour's backdrop over it", async () => {
    const levels = ["west", "east", "mine", "tunnel"];
    const { folder } = play(
      Object.fromEntries(
        levels.map((name) => [name, { scene: `play/${name}.tscn`, steps: [{ frames: 3, picture: name }] }]),
      ),
      { display: true },
    );
    const [west, east, mine, tunnel] = await Promise.all(levels.map((name) => pixelsOf(join(folder, `${name}.png`))));
    const redOf = (pixel, x, y) => pixel(x, y)[0];
    // The sea is deep blue, and the haze pale. In the east the low sun leaves the grass darker.
    expect([redOf(west, 640, 60) < 40, redOf(east, 640, 60) > 140]).toEqual([true, true]);
    expect(west(640, 600)[1] - east(640, 600)[1]).toBeGreaterThan(25);
    // The rock is (0, 0, 200) in daylight. In the mine it has half of that, and more under the lamp.
    expect([mine(640, 100), mine(1000, 505), tunnel(1000, 700)]).toEqual(
      [
        [13, 15, 20, 255],
        [0, 0, 100, 255],
        [0, 0, 200, 255],
      ].map((color) => near(color, -0.5)),
    );
    expect(mine(384, 490)[2]).toBeGreaterThan(150);
  });
});
