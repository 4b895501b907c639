import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { rewrite, scratch } from "../../support/disk.ts";
import { projectFiles, sceneWith } from "../../support/projects/game-scenes.ts";
import { watch } from "../../support/watch.ts";

it("--watch builds again when a script that a scene inherits from is saved", async () => {
  const folder = scratch({
    ...projectFiles(["res://chest.tscn"], { fields: { gold: 2 } }),
    "game/project.godot": "",
    "game/chest.tscn": sceneWith("chest.gd"),
    "game/chest.gd": "extends Box\n",
    "game/lib/box.gd": "class_name Box extends Node3D\n@export var gold: int\n",
  });
  const report = watch(["build", ".", "-o", "game/levels"], folder);
  const goldLine = () => /^gold = .*/m.exec(readFileSync(join(folder, "game/levels/a.tscn"), "utf8"))[0];
  await report();
  expect(goldLine()).toBe("gold = 2");
  rewrite(join(folder, "game/lib/box.gd"), "int", "float");
  await report(({ written }) => written?.includes("a.tscn"));
  expect(goldLine()).toBe("gold = 2.0");
});
