import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, it } from "vitest";
import { load } from "../../../../src/index.ts";
import { build, diskFiles, saveProject } from "../../../../src/node/index.ts";
import { scratch } from "../../../support/disk.ts";
import { askGodot, runGodot } from "../../../support/godot.ts";
import { describeWith } from "../../../support/needs.ts";

const TEMPLATE = "examples/platformer";

/** The player's feet, in cells: to half a cell across, and a twentieth down. */
const at = (x, y) => [expect.closeTo(x, 0), expect.closeTo(y, 1)];

const TO_THE_SWITCH = [{ jump: 21.5, name: "at the switch" }, { jump: 18 }];

const MEADOW = [
  { walk: 9, name: "up the stairs" },
  { deck: "MovingPlatform_10_11", at: [10, 11] },
  { walk: 11 },
  { deck: "MovingPlatform_10_11", at: [15, 11], name: "ferried" },
  { walk: 26, frames: 200, name: "at the locked door" },
  { deck: "Lift_19_10", at: [19, 11] },
  { walk: 19.5 },
  { deck: "Lift_19_10", at: [19, 6], name: "lifted" },
  ...TO_THE_SWITCH,
  { walk: 13.4, name: "along the platform" },
  { jump: 10 },
  { walk: 8.5 },
  { walk: 10.6 },
  { jump: 14 },
  { walk: 20.4 },
  { walk: 26, frames: 200, name: "through both doors" },
  { walk: 38.5, name: "down the stairs" },
  { jump: 41 },
  { walk: 42.5 },
  { jump: 45 },
  { walk: 46.5 },
  { jump: 49 },
  { walk: 56, name: "in the next level" },
];

const MEADOW_STOPS = {
  "up the stairs": at(9, 11),
  ferried: at(16, 11),
  "at the locked door": at(21.7, 11),
  lifted: at(19.5, 6),
  "at the switch": at(21.5, 6),
  "along the platform": at(13.4, 6),
  "through both doors": at(26, 11),
  "down the stairs": at(38.5, 12),
  "in the next level": at(3.5, 20),
};

const SUMMIT = [
  { walk: 9 },
  { deck: "MovingPlatform_10_20", at: [10, 20] },
  { walk: 11.5 },
  { deck: "MovingPlatform_10_20", at: [17, 20] },
  { walk: 31, frames: 200, name: "at the green door" },
  { walk: 23 },
  { deck: "MovingPlatform_22_18", at: [22, 18] },
  { jump: 23 },
  { deck: "MovingPlatform_22_18", at: [22, 13] },
  { jump: 20 },
  { walk: 18.5 },
  { jump: 16 },
  { walk: 13.5 },
  { jump: 10.3 },
  { walk: 9.5 },
  { walk: 10.6 },
  { jump: 14 },
  { walk: 16.5 },
  { jump: 19 },
  { walk: 32 },
  { deck: "Lift_33_19", at: [33, 20] },
  { walk: 33.5 },
  { deck: "Lift_33_19", at: [33, 12] },
  { walk: 45, frames: 200, name: "at the blue door" },
  { walk: 34.5 },
  { deck: "Lift_33_19", at: [33, 12] },
  { walk: 30.6 },
  { jump: 29.5 },
  { jump: 27 },
  { walk: 24.5 },
  { deck: "MovingPlatform_22_8", at: [22, 8] },
  { walk: 23 },
  { deck: "MovingPlatform_22_8", at: [16, 8] },
  { walk: 13.5 },
  { walk: 15.5 },
  { deck: "MovingPlatform_22_8", at: [16, 8] },
  { walk: 17 },
  { deck: "MovingPlatform_22_8", at: [22, 8] },
  { walk: 27.5 },
  { jump: 31 },
  { jump: 34.5 },
  { walk: 45.5, name: "at the last flag" },
];

/** Left, top, right and bottom, in cells from the anchor's top left corner. */
const spansFor = (n) => {
  const [deck, column] = [[[0, 0, n, 0.4]], [[0, 1 - n, 1, 1]]];
  return {
    platform: deck,
    moving_platform: deck,
    lift: [[0, 1, 1, 1.4]],
    up_steps: [[0, 1 - n, n, 1]],
    down_steps: [[1 - n, 1 - n, 1, 1]],
    ...Object.fromEntries(["wall", "door", "red_door", "green_door", "blue_door"].map((name) => [name, column])),
  };
};

describeWith("godot", "the platformer template in real Godot", (godot) => {
  const game = scratch();
  const route = (scene, steps, more = {}) => askGodot(godot, game, "2d/side_route.gd", { scene, steps, ...more });

  beforeAll(async () => {
    expect((await build(TEMPLATE, game)).problems).toEqual([]);
    const [{ project }, large] = [await load(diskFiles, TEMPLATE), scratch()];
    cpSync(TEMPLATE, large, { recursive: true });
    await saveProject({ ...project, tileSize: [48, 48] }, large);
    const elsewhere = scratch();
    await build(large, elsewhere);
    cpSync(elsewhere, join(game, "large"), { recursive: true, filter: (path) => !path.endsWith("project.godot") });
    cpSync(join(TEMPLATE, "parts"), join(game, "parts"), { recursive: true });
    runGodot(godot, game, ["--import"]);
  });

  it("can be finished: stairs, moving platforms, lifts, keys, doors and flags", () => {
    expect(route("play/meadow.tscn", [...MEADOW, ...SUMMIT])).toMatchObject({
      stops: {
        ...MEADOW_STOPS,
        "at the green door": at(28.7, 20),
        "at the blue door": at(41.7, 9),
        "at the last flag": at(45.5, 9),
      },
      scene: "res://play/summit.tscn",
      ending: true,
    });
  });

  it("keeps the tower's far door shut for a player who has the key but has not pulled the switch", () => {
    const steps = MEADOW.slice(0, MEADOW.findIndex(({ name }) => name === "through both doors") + 1);
    const { stops } = route(
      "play/meadow.tscn",
      steps.filter((step) => !TO_THE_SWITCH.includes(step)),
    );
    expect(stops["through both doors"]).toEqual(at(23.7, 11));
  });

  it("plays the same with larger tiles", () => {
    expect(route("large/play/meadow.tscn", MEADOW)).toMatchObject({ stops: MEADOW_STOPS, ending: false });
  });

  it("works with a CharacterBody2D that is not ours", () => {
    expect(route("play/meadow.tscn", MEADOW, { plain: true }).stops).toEqual(MEADOW_STOPS);
  });

  it("keeps the player within the level's sides, and brings them back from the water", () => {
    const steps = [
      { walk: -5, frames: 90, name: "edge" },
      { walk: 9 },
      { deck: "MovingPlatform_10_11", at: [15, 11] },
      { walk: 11, frames: 50, name: "drowned" },
    ];
    expect(route("play/meadow.tscn", steps).stops).toEqual({ edge: at(0.3, 13), drowned: at(3.5, 13) });
  });

  it.each([
    ["at run time", false],
    ["in the editor", true],
  ])("builds each part to its length %s, and saves none of what it built", (_, editor) => {
    const names = Object.keys(spansFor(1));
    const text = [
      "[gd_scene format=3]",
      '[ext_resource type="Script" path="part_lengths.gd" id="script"]',
      ...names.map((name) => `[ext_resource type="PackedScene" path="parts/${name}.tscn" id="${name}"]`),
      '[node name="Parts" type="Node2D"]\nscript = ExtResource("script")',
      ...names.map((name) => `[node name="${name}" parent="." instance=ExtResource("${name}")]\nlength = 5`),
    ];
    writeFileSync(join(game, "lengths.tscn"), text.join("\n"));
    cpSync("test/engine/godot/scripts/2d/part_lengths.gd", join(game, "part_lengths.gd"));
    runGodot(godot, game, [...(editor ? ["--editor"] : ["--fixed-fps", "60"]), "lengths.tscn"]);
    expect(JSON.parse(readFileSync(join(game, "answer.json"), "utf8"))).toEqual({
      editor,
      loaded: spansFor(5),
      changed: spansFor(2),
      saved: 1 + names.length,
    });
  });

  it("shows each part, large and near the middle, when it is run alone", () => {
    const scenes = readdirSync(join(TEMPLATE, "parts")).flatMap((file) =>
      file.endsWith(".tscn") ? `parts/${file}` : [],
    );
    const { boxes } = askGodot(godot, game, "2d/run_alone.gd", { scene: "meadow.tscn", scenes }, { display: true });
    expect(scenes).toHaveLength(17);
    for (const scene of scenes) {
      const { x, y, width, height } = boxes[scene];
      expect(Math.hypot(x - 0.5, y - 0.5), scene).toBeLessThan(0.15);
      expect(Math.max(width, height), scene).toBeGreaterThan(0.2);
      expect(Math.max(width, height), scene).toBeLessThan(0.9);
    }
  });
});
