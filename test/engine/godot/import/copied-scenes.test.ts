import { join } from "node:path";
import { expect, it } from "vitest";
import { build } from "../../../../src/node/index.ts";
import { rewrite, scratch } from "../../../support/disk.ts";
import { askGodot, runGodot } from "../../../support/godot.ts";
import { describeWith } from "../../../support/needs.ts";
import { trickyProject } from "../../../support/projects/game-scenes.ts";

describeWith("godot", "a scene that is copied out of its game", (godot) => {
  it("loads with its classes, uids and built-in scripts", async () => {
    const [project, out] = [trickyProject(["res://actors/captain.tscn", "res://sign.tscn"]), scratch()];
    // An entity of a 3D level cannot be a 2D scene.
    rewrite(join(project, "game/sign.tscn"), "extends Node2D", "extends Node3D");
    rewrite(join(project, "game/sign.tscn"), 'type="Node2D"', 'type="Node3D"');
    await build(project, out);
    runGodot(godot, out, ["--import"]);
    const scenes = ["assets/game/actors/captain.tscn", "assets/game/sign.tscn"];
    const answer = askGodot(godot, out, "import/list_exports.gd", { scenes });
    const valuesOf = (path) => Object.fromEntries(answer.scenes[path].map(({ name, value }) => [name, value]));
    expect(scenes.map(valuesOf)).toMatchObject([
      { weight: 2, mood: 5, rarity: 10, loot: "res://assets/game/items/gem.tres" },
      { words: 'Keep "out"', rarity: 10 },
    ]);
  });
});
