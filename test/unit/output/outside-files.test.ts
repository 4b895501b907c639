import { cpSync, realpathSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { build } from "../../../src/node/index.ts";
import { runCommand } from "../../support/command.ts";
import { ISLAND_64, rewrite, scratch } from "../../support/disk.ts";
import { mapNaming } from "../../support/formats/tile-maps.ts";
import { clonedProject } from "../../support/projects/small-projects.ts";

describe("the report names a file from outside the project and its Godot project", () => {
  it("that a map names, by its path or through a link", async () => {
    const root = scratch({ "game/project.godot": "" });
    const report = async (named, stored) => {
      const map = await mapNaming(join(root, "game/maps"), named, stored);
      return (await build(map, scratch())).outside;
    };
    expect([await report("own.png"), await report("../art/game.png")]).toEqual([undefined, undefined]);
    symlinkSync(join(root, "private"), join(root, "game/maps/link"));
    for (const named of ["../../private/photo.png", "link/photo.png"])
      expect(await report(named, "../../private/photo.png")).toEqual([join(root, "private/photo.png")]);
    const { stdout, status } = await runCommand(["build", "game/maps/map.tmj", "-o", "out", "--strict"], root);
    expect([status, stdout]).toEqual([0, expect.stringContaining(`outside the project: ${root}/private/photo.png`)]);
  });

  it("that a part's scene needs", async () => {
    const root = scratch({ "key.txt": "secret" });
    cpSync("examples/platformer", join(root, "clone"), { recursive: true });
    const resource = '\n[ext_resource type="Resource" path="../../key.txt" id="key"]\n[ext_resource';
    rewrite(join(root, "clone/parts/coin.tscn"), "\n[ext_resource", resource);
    expect((await build(join(root, "clone"), scratch())).outside).toEqual([join(root, "key.txt")]);
  });

  it("that is a kit, unless the command itself names it", async () => {
    const kit = realpathSync("test/fixtures/kits/quarters5.glb");
    const { project } = await clonedProject({ families: [{ name: "grass", kit }] });
    expect((await build(project, join(project, "a.glb"))).outside).toEqual([kit]);
    expect((await build(ISLAND_64, join(project, "b.glb"), { kit })).outside).toBeUndefined();
    expect((await build("test/fixtures/tiled/icons.tmx", scratch(), { parts: "platformer" })).outside).toBeUndefined();
  });
});
