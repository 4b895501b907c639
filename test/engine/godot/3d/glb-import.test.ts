import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { buildGlb } from "../../../../src/index.ts";
import { scratch } from "../../../support/disk.ts";
import { askGodot, runGodot } from "../../../support/godot.ts";
import { layerFrom, projectOf } from "../../../support/levels.ts";
import { describeWith } from "../../../support/needs.ts";

describeWith("godot", "a GLB imported by Godot", (godot) => {
  it("has a plain mesh for each family, also where a name looks like one of Godot's import hints", () => {
    const names = ["water_wheel", "old-NoImp 2", "a$colonly", "sand_rigid", "hill_col", "wheel", "my_colour"];
    const project = projectOf(layerFrom("0123456", names), {
      families: names.map((name) => ({ name, kit: "cube", joins: [] })),
    });
    project.levels[0].name = "level_vehicle";
    const game = scratch({ "project.godot": "config_version=5\n" });
    writeFileSync(join(game, "a.glb"), buildGlb(project, { colliders: true }).glb);
    runGodot(godot, game, ["--import"]);
    const { nodes } = askGodot(godot, game, "3d/describe.gd", { scene: "a.glb" });
    const kept = ["water wheel", "old NoImp 2", "a colonly", "sand rigid", "hill col", "wheel", "my_colour"];
    const chunk = "level vehicle/Chunk_0_0";
    expect(Object.fromEntries(Object.keys(nodes).map((path) => [path, nodes[path].type]))).toEqual({
      "level vehicle": "Node3D",
      [chunk]: "Node3D",
      ...Object.fromEntries(kept.map((name) => [`${chunk}/${name}_0_0`, "MeshInstance3D"])),
      [`${chunk}/Collision_0_0`]: "StaticBody3D",
      [`${chunk}/Collision_0_0/CollisionShape3D`]: "CollisionShape3D",
    });
  });
});
