import { join } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { build } from "../../../../src/node/index.ts";
import { drawing, pixelsOf, scratch } from "../../../support/disk.ts";
import { askGodot, runGodot } from "../../../support/godot.ts";
import { describeWith } from "../../../support/needs.ts";
import { materialGame, projectWith } from "../../../support/projects/material-game.ts";

const SIZE = [480, 320];
const shotOf = (name, scene) => ({ name, scene, size: SIZE, from: [13, 14, 11], to: [6, 5, 3], sun: [1, 3, 2] });

/** Counts the pixels in which two pictures differ by more than rounding. */
async function difference(one, other) {
  const [a, b] = [await pixelsOf(one), await pixelsOf(other)];
  const differs = (x, y) => a(x, y).some((value, channel) => Math.abs(value - b(x, y)[channel]) > 8);
  return drawing(...SIZE, differs)
    .flat()
    .filter(Boolean).length;
}

const FAMILIES = [
  { name: "plain", kit: "cube/grass" },
  { name: "ice", kit: "cube/grass", material: "res://toon.tres", physicsMaterial: "res://ice.tres" },
  { name: "fence", kit: "cube/grass", visible: false, collisionLayers: [3], collisionMask: [2, 32] },
  { name: "mud", kit: "cube/grass", material: "res://brick.tres", shadows: "off", physicsMaterial: { friction: 3 } },
  { name: "reeds", kit: "cube/grass", material: "res://sway.tres", shadows: "double-sided", collision: "none" },
  { name: "pond", kit: "cube/water", collisionLayers: [5], collisionMask: [1, 2] },
];

describeWith("godot", "a game's own materials", (godot) => {
  let game: string;
  let other: string;
  const settingsOf = (project, scene, rays = []) => askGodot(godot, project, "3d/family_settings.gd", { scene, rays });

  beforeAll(async () => {
    game = await materialGame();
    other = scratch({ "project.godot": "config_version=5\n" });
    const [level, project] = [join(game, "level.tscn"), projectWith(game, FAMILIES)];
    await build(level, join(game, "chunks"));
    await build(level, join(game, "gridmap"), { gridmap: true });
    await build(level, join(other, "copied"));
    await build(project, join(game, "families"));
    await build(project, join(game, "family-gridmaps"), { gridmap: true });
    await build(project, join(other, "families"));
    for (const [folder, scene] of [
      ["shader-material", "level"],
      ["texture-copy-loses-mipmaps", "level"],
      ["emission-energy", "emit"],
    ])
      await build(`test/fixtures/godot/material-cases/${folder}/${scene}.tscn`, join(other, folder), { strict: true });
    for (const folder of [game, other]) runGodot(godot, folder, ["--import"]);
  }, 240_000);

  it("look as they do in the GridMap: in chunks, in a GridMap again, and as copies in another game", async () => {
    const draw = (project, shots) =>
      askGodot(godot, project, "3d/pictures.gd", { scene: shots[0].scene, shots }, { display: true }).folder;
    const ours = ["chunks", "gridmap"].map((name) => shotOf(name, `res://${name}/level.tscn`));
    const here = draw(game, [shotOf("original", "res://level.tscn"), ...ours, shotOf("else", "res://families/a.tscn")]);
    const there = draw(other, [shotOf("copied", "res://copied/level.tscn")]);
    const original = join(here, "original.png");
    for (const picture of [join(here, "chunks.png"), join(here, "gridmap.png"), join(there, "copied.png")])
      expect(await difference(original, picture), picture).toBeLessThan(100);
    expect(await difference(original, join(here, "else.png"))).toBeGreaterThan(20_000);
  });

  describe.each([
    ["families", ["Collision", "Collision_ice", "Collision_fence", "Collision_mud"]],
    ["family-gridmaps", ["Ground", "Ground_ice", "Ground_fence", "Ground_mud"]],
  ])("in %s", (folder, [plain, ice, fence, mud]) => {
    it("have each family's material, shadows, layers and physics", () => {
      const down = (z, mask) => ({ from: [1.5, 5, z + 0.5], to: [1.5, -5, z + 0.5], mask });
      // This ray passes through the fence, and must meet the face of the ice that the fence covers.
      const through = { from: [1.5, 0.5, 2.5], to: [1.5, 0.5, 1.5], mask: 1 };
      const rays = [down(0, 1), down(1, 1), down(2, 1), down(2, 4), down(3, 1), through];
      const { hits, areas, drawn } = settingsOf(game, `res://${folder}/a.tscn`, rays);
      const onIce = { name: ice, mask: 1, friction: 0.05, file: "res://ice.tres" };
      expect(hits).toEqual([
        { name: plain, mask: 1, friction: 1, file: "" },
        onIce,
        null,
        { name: fence, mask: 2 + 2 ** 31, friction: 1, file: "" },
        { name: mud, mask: 1, friction: 3, file: "" },
        onIce,
      ]);
      expect(areas).toEqual({ pond: [16, 3] });
      expect(Object.keys(drawn).sort()).toEqual(["ice", "mud", "plain", "pond", "reeds"]);
      expect(drawn).toMatchObject({
        ice: { material: "res://toon.tres", shadows: 1 },
        mud: { material: "res://brick.tres", shadows: 0 },
        reeds: { material: "res://sway.tres", shadows: 2 },
      });
    });
  });

  it("are copied into another game with their images' import settings", () => {
    expect(settingsOf(other, "res://families/a.tscn").drawn.mud.texture).toMatchObject({ width: 8, mipmaps: true });
    const drawn = (scene) => Object.values(settingsOf(other, scene).drawn)[0];
    expect(drawn("res://shader-material/level.tscn").material).toBe("res://shader-material/assets/toon.tres");
    expect(drawn("res://texture-copy-loses-mipmaps/level.tscn").texture.mipmaps).toBe(true);
    expect(drawn("res://emission-energy/emit.tscn").emission).toEqual([0.5, 0, 0.5, 1.5]);
  });
});
