import { join } from "node:path";
import { beforeAll, expect, it } from "vitest";
import { runCommand } from "../../../support/command.ts";
import { scratch } from "../../../support/disk.ts";
import { askGodot, mainSceneOf, runGodot } from "../../../support/godot.ts";
import { describeWith } from "../../../support/needs.ts";

const walk = (name, ...through) => ({ name, through });

/** One walk, from the start to the beach. The points are x and z. */
const STEPS = [
  walk("start"),
  walk("sign", [27.4, 29.8]),
  walk("villager", [28.5, 31], [29.2, 31.5]),
  // A little more than one round, from where the guard does not stop to speak.
  { ...walk("patrol", [28, 32]), wait: 1300, watches_guard: true },
  walk("beside the grass", [27.5, 31], [27.5, 26.2]),
  { ...walk("grass", [26.4, 26.2]), wait: 40 },
  { ...walk("after the encounter", [27.5, 26.2]), wait: 240 },
  walk("inside", [27.5, 28.4], [31.5, 28.4], [31.5, 27]),
  walk("granny", [4.6, 4]),
  walk("outside", [4, 5], [4, 8]),
  { ...walk("beach", [28, 28.5], [28, 36.5], [31.2, 36.5]), wait: 40 },
];

/** The corners of the guard's route, in the order in which it comes to them. */
const CORNERS = [
  [29, 2, 29.5],
  [29, 2, 23.5],
  [37.5, 2, 23.5],
  [37.5, 2, 29.5],
];

const distance = (a, b) => Math.hypot(...a.map((value, axis) => value - b[axis]));

describeWith("godot", "the island template, played in real Godot", (godot) => {
  let seen = {};
  async function built(cwd, project, output) {
    await runCommand(["init", project], cwd);
    const { status, json } = await runCommand(["build", project, "-o", output, "--strict", "--json"], cwd);
    expect([status, json.problems]).toEqual([0, []]);
    return json.files;
  }
  beforeAll(async () => {
    const cwd = scratch();
    await built(cwd, "isle", "game");
    const game = join(cwd, "game");
    seen = askGodot(godot, game, "island.gd", { scene: mainSceneOf(game), steps: STEPS });
  });

  it("has a sign and a villager who speak while the player is near", () => {
    expect(seen.start).toMatchObject({ level: "island", words: [] });
    expect(seen.sign.words).toEqual([
      "Tile Island",
      "Granny's cottage is the first door to the east.\nMind the tall grass!",
    ]);
    expect(seen.villager.words).toEqual(["Poppy", expect.stringContaining("rustling in the tall grass")]);
    expect(seen.patrol.words).toEqual([]);
  });

  it("has a guard who walks all around its path, and never leaves it", () => {
    const places = seen.patrol.guard;
    const reached = CORNERS.map((corner) => places.findIndex((place) => distance(place, corner) < 0.1));
    expect(reached).not.toContain(-1);
    expect(reached).toEqual(reached.toSorted((a, b) => a - b));
    const offRoute = ([x, y, z]) =>
      Math.hypot(y - 2, Math.min(...[x - 29, x - 37.5, z - 23.5, z - 29.5].map(Math.abs)));
    expect(Math.max(...places.map(offRoute))).toBeLessThan(0.05);
    const strides = places.slice(1).map((place, index) => distance(place, places[index]));
    expect(Math.max(...strides)).toBeCloseTo(1.4 / 60, 2);
  });

  it("fires an encounter in the tall grass, and another in the trigger on the beach", () => {
    for (const step of ["beside the grass", "after the encounter"]) {
      expect(seen[step].near).not.toContain("tuftling");
      expect(seen[step].words.join()).not.toContain("Tuftling");
    }
    expect(seen.grass.near).toContain("tuftling");
    expect(seen.grass.words).toEqual(["Tuftling, level 3", "A wild Tuftling jumps out!\nIt seems to like your hat."]);
    expect(seen.beach.near).toContain("shy_tuftling");
    expect(seen.beach.words).toEqual(["Tuftling, level 5", expect.stringContaining("It blushes")]);
  });

  it("has its lamps lit", () => {
    expect(seen.start.lit).toEqual([1, 2, 3, 4, 5, 6].map((number) => `lamp_${number}`));
    expect(seen.inside.lit).toEqual(["daylight", "stove"]);
  });

  it("leads through the house's door into the cottage, and back to the doorstep", () => {
    expect(seen.inside).toMatchObject({ level: "cottage", has_sea: false });
    expect(distance(seen.inside.at, [4, 1, 5.75])).toBeLessThan(0.3);
    expect(seen.granny.words).toEqual(["Granny", expect.stringContaining("the kettle is on")]);
    expect(seen.outside).toMatchObject({ level: "island", has_sea: true });
    expect(distance(seen.outside.at, [31.5, 2, 28.75])).toBeLessThan(0.3);
  });

  it("runs its scenes where they lie, inside a Godot project that has no player", async () => {
    const game = scratch({ "project.godot": "config_version=5\n" });
    const files = await built(game, "isle", "levels");
    expect(files.filter((file) => file.includes("things/"))).toEqual([]);
    for (const level of ["island", "cottage"])
      runGodot(godot, game, ["--fixed-fps", "60", "--quit-after", "60", `levels/${level}.tscn`]);
  });
});
