import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { buildGlb } from "../../../../src/index.ts";
import { scratch } from "../../../support/disk.ts";
import { askGodot, runGodot } from "../../../support/godot.ts";
import { grove, layerFrom, projectOf } from "../../../support/levels.ts";
import { describeWith } from "../../../support/needs.ts";
import { AWKWARD_TEXT, entityGarden } from "../../../support/projects/entity-garden.ts";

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

  it("has one plant for each instanced model, and one mesh of them all without instancing", () => {
    const game = scratch({ "project.godot": "config_version=5\n" });
    const { glb, drawCalls } = buildGlb(grove());
    writeFileSync(join(game, "instances.glb"), glb);
    writeFileSync(join(game, "copies.glb"), buildGlb(grove(), { instancing: false }).glb);
    runGodot(godot, game, ["--import"]);
    const treesIn = (scene) =>
      Object.entries(askGodot(godot, game, "3d/describe.gd", { scene }).nodes).flatMap(([path, { type }]) =>
        path.includes("/tree_0_0") ? type : [],
      );
    expect(treesIn("instances.glb")).toEqual(["Node3D", ...Array(drawCalls - 1).fill("MeshInstance3D")]);
    expect(treesIn("copies.glb")).toEqual(["MeshInstance3D"]);
  });

  it("has the entities and their lights, with ids and text unchanged in their metadata", () => {
    const game = scratch({ "project.godot": "config_version=5\n" });
    writeFileSync(join(game, "a.glb"), buildGlb(entityGarden()).glb);
    runGodot(godot, game, ["--import"]);
    const { nodes } = askGodot(godot, game, "3d/describe.gd", { scene: "a.glb" });
    const entities = Object.entries(nodes).filter(([path]) => path.startsWith("test/Entities/"));
    expect(entities.map(([path, { type, metadata }]) => [path.split("/").at(-1), type, metadata.extras?.id])).toEqual([
      ["lamp col", "MeshInstance3D", "lamp-col"],
      ["lamp-col light 1", "SpotLight3D", undefined],
      ["lamp_1", "MeshInstance3D", "lamp_1"],
      ["lamp_1 light 1", "SpotLight3D", undefined],
      ["light_0", "OmniLight3D", "light_0"],
      ["light_1", "SpotLight3D", "light_1"],
      ["patrol", "Node3D", "patrol"],
      ["way out", "Node3D", "way out"],
    ]);
    expect(nodes["test/Entities/lamp_1"].metadata.extras.fields).toEqual({ text: AWKWARD_TEXT });
    expect(nodes["test/Areas/Area_water"].metadata.extras.data).toEqual({ depth: 2 });
  });
});
