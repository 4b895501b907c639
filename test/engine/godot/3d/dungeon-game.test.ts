import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, it } from "vitest";
import { runCommand } from "../../../support/command.ts";
import { scratch } from "../../../support/disk.ts";
import { askGodot, mainSceneOf, runGodot } from "../../../support/godot.ts";
import { describeWith } from "../../../support/needs.ts";

const walk = (name, ...through) => ({ name, through });

/** The points are x and z, in metres. The treasury's door is upstairs at (15, 4.5). */
const STEPS = [
  // A little more than one round, while the player stands out of the way.
  { name: "patrol", wait: 2400 },
  walk("upstairs", [10.5, 4.5]),
  { ...walk("locked out", [17, 4.5]), locks: ["treasury_door"] },
  { name: "unlocked", unlocks: ["treasury_door"], wait: 40 },
  { ...walk("inside", [18.3, 4.5]), wait: 40 },
  { ...walk("chest", [18.3, 2.6]), wait: 60 },
  walk("chest again", [18.3, 4.5], [18.3, 2.6]),
  { ...walk("cellar", [18.3, 4.5], [10.5, 4.5], [10.5, 13.5], [4.6, 13.5], [4.2, 9], [4.5, 7], [4.5, 3]), wait: 90 },
];

const distance = (a, b) => Math.hypot(...a.map((value, axis) => value - b[axis]));
const near = (point) => point.map((value) => expect.closeTo(value, 0));

describeWith("godot", "the dungeon template, played in real Godot", (godot) => {
  let seen = {};
  beforeAll(async () => {
    const cwd = scratch();
    await runCommand(["init", "keep", "--template", "dungeon"], cwd);
    const { status, json } = await runCommand(["build", "keep", "-o", "game", "--strict", "--json"], cwd);
    expect([status, json.problems]).toEqual([0, []]);
    const game = join(cwd, "game");
    runGodot(godot, game, ["--import"]);
    seen = askGodot(godot, game, "dungeon.gd", { scene: mainSceneOf(game), steps: STEPS });
  });

  it("has a guard who visits its posts on both storeys in turn, through doors, with no bake in Godot", () => {
    const { layers } = JSON.parse(readFileSync("examples/dungeon/dungeon.level.json", "utf8"));
    const named = (id) => layers.flatMap(({ entities = [] }) => entities).find((entity) => entity.id === id);
    const posts = named("guard").fields.posts.map(({ entity }) => named(entity).at.map((cells) => 3 * cells));
    expect(new Set(posts.map(([, y]) => y))).toEqual(new Set([0, 3]));
    const ahead = [...posts, posts[0]];
    for (const place of seen.patrol.guard) if (ahead[0] && distance(place, ahead[0]) < 0.7) ahead.shift();
    expect(ahead).toEqual([]);
  });

  it("lets the player climb the stairs", () => {
    expect(seen.upstairs.at).toEqual(near([10.5, 3, 4.5]));
  });

  it("has a door that holds while it is locked, and else swings away, is walked through, and shuts", () => {
    expect([seen["locked out"].door, seen["locked out"].at[0] < 15]).toEqual([0, true]);
    expect(seen.unlocked.door).toBeCloseTo(-95);
    expect(seen.inside).toMatchObject({ at: near([18.3, 3, 4.5]), door: expect.closeTo(0) });
  });

  it("has a chest that opens for the player, and gives its gold once", () => {
    expect(seen.inside).toMatchObject({ lid: 0, loot: [] });
    expect(seen.chest).toMatchObject({ lid: expect.closeTo(-105), loot: [250] });
    expect(seen["chest again"].loot).toEqual([250]);
  });

  it("keeps the player to a walking pace, and in sight under a ceiling", () => {
    expect(distance(seen.patrol.at.with(1, 3), seen.upstairs.at) / seen.upstairs.seconds).toBeLessThan(5);
    expect(seen.cellar).toMatchObject({ at: near([4.5, 0, 3]), seen: true });
    expect(seen.cellar.camera[1]).toBeLessThan(2.8);
  });
});
