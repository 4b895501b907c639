import { cpSync } from "node:fs";
import { join } from "node:path";
import { loadInput } from "../../../src/load/load.ts";
import { diskFiles } from "../../../src/node/index.ts";
import { scratch } from "../disk.ts";

/** The files of a project with one entity type for each scene, and one entity of each type. */
export function projectFiles(scenes, { folder = "", settings = {}, level = {}, fields = {} } = {}) {
  const types = scenes.map((scene, index) => ({ name: `type${index}`, scene }));
  const at = level.view ? [0, 0] : [0, 0, 0];
  const entities = types.map(({ name }, index) => ({ id: `thing_${index}`, type: name, at, fields }));
  return {
    [`${folder}tilewright.json`]: { format: 2, entities: types, levels: ["a.level.json"], ...settings },
    [`${folder}a.level.json`]: { format: 2, name: "a", ...level, layers: [{ name: "Things", entities }] },
  };
}

/** A scene whose root has a script. */
export const sceneWith = (script, type = "Node3D", rest = "") => `[gd_scene format=3]
[ext_resource type="Script" path="${script}" id="1"]
[node name="Root" type="${type}"]
script = ExtResource("1")
${rest}`;

/** Loads the project in a folder, and returns its first scene with the problems. */
export async function loadFirstScene(folder) {
  const { assets, problems } = await loadInput(diskFiles, folder);
  return { ...[...assets.scenes.values()][0], problems, assets };
}

/** A project whose export target is a copy of the game in test/fixtures/godot/tricky-game. */
export function trickyProject(scenes, options = {}) {
  const folder = scratch(projectFiles(scenes, options));
  cpSync("test/fixtures/godot/tricky-game", join(folder, "game"), { recursive: true });
  return folder;
}
