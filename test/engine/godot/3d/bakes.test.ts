import { cpSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { buildGlb, buildGodot, prepareNavmesh } from "../../../../src/index.ts";
import { askGodot, runGodot } from "../../../support/godot.ts";
import { gameWith } from "../../../support/gridmaps.ts";
import { layerFrom, projectOf } from "../../../support/levels.ts";
import { describeWith } from "../../../support/needs.ts";

const GI_DYNAMIC = 2;
const terrace = () => projectOf(layerFrom(["##### ".repeat(5), "###.T ###.. ./..."]));

describeWith("godot", "what a build bakes, in real Godot", (godot) => {
  it("gives each mesh of a scene UV2 and a size hint, beside a LightmapGI", () => {
    const game = gameWith(buildGodot(terrace(), { lightmap: true }).scenes[0].files);
    const { meshes, lightmaps } = askGodot(godot, game, "3d/lightmap.gd", { scene: "test.tscn" });
    expect([meshes.length, lightmaps]).toEqual([3, 1]);
    for (const { hint, covered, isStatic } of meshes)
      expect([Math.min(...hint) > 10, covered > 0.4 && covered < 1, isStatic]).toEqual([true, true, true]);
  });

  it.each(["dungeon", "island"])("lights the things of the %s template by the lightmap's probes", (template) => {
    const game = gameWith([]);
    cpSync(`examples/${template}/things`, game, { recursive: true });
    if (readdirSync(game).some((file) => file.endsWith(".glb"))) runGodot(godot, game, ["--import"]);
    const { modes } = askGodot(godot, game, "3d/gi_modes.gd", { scene: "guard.tscn" });
    expect(new Set(modes)).toEqual(new Set([GI_DYNAMIC]));
  });

  it("is imported from a GLB as UV2, and as a navigation mesh that an agent walks", async () => {
    await prepareNavmesh();
    const game = gameWith([]);
    writeFileSync(join(game, "a.glb"), buildGlb(terrace(), { navmesh: true, lightmap: true, colliders: true }).glb);
    runGodot(godot, game, ["--import"]);
    const { meshes } = askGodot(godot, game, "3d/lightmap.gd", { scene: "a.glb" });
    expect(meshes.map(({ covered }) => covered > 0.4)).toEqual([true, true, true]);
    const trip = [
      [4.5, 1, 2.5],
      [0.5, 2, 0.5],
    ];
    const { walks } = askGodot(godot, game, "3d/walk.gd", { scene: "a.glb", trips: [trip], height: 0.8 });
    expect(walks[0].at(-1)).toEqual(trip[1].map((value) => expect.closeTo(value, 0)));
  });
});
