import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { NodeIO } from "@gltf-transform/core";
import { describe, expect, it } from "vitest";
import { materialText } from "../../../src/formats/export/godot/materials/material.ts";
import { PLAIN } from "../../../src/geometry/material.ts";
import { buildGlb, LevelChunks, load, serializeProject } from "../../../src/index.ts";
import { buildFrom } from "../../../src/node/build.ts";
import { BuildCache } from "../../../src/node/build-cache.ts";
import { build, diskFiles } from "../../../src/node/index.ts";
import { runCommand } from "../../support/command.ts";
import { digestsOf, readFolder, rewrite, scratch } from "../../support/disk.ts";
import { materialGame, projectWith } from "../../support/projects/material-game.ts";
import { madeUpPack, writePack } from "../packs/made-up-pack.ts";

const textOf = (...path) => readFileSync(join(...path), "utf8");
const nodesIn = (scene) =>
  Array.from(scene.matchAll(/^\[node name="(.+?)" type="(\w+)" parent="(Chunk.*?)"/gm), ([, name, type, parent]) =>
    `${parent}/${name} ${type}`.replace("Chunk_0_0/", ""),
  );
const cube = (name, settings = {}) => ({ name, kit: "cube/grass", ...settings });

async function built(families, options = {}) {
  const game = await materialGame();
  const project = projectWith(game, families);
  const report = await build(project, join(game, "levels"), options);
  return { game, project, report, scene: textOf(game, "levels/a.tscn") };
}

async function chunkOf(families) {
  const { project } = await load(diskFiles, projectWith(await materialGame(), families));
  const [chunk] = new LevelChunks(project, project.levels[0]).update();
  return chunk;
}

describe("the cases", () => {
  async function buildCase(name, scene) {
    const folder = scratch();
    cpSync(`test/fixtures/godot/material-cases/${name}`, folder, { recursive: true });
    await build(join(folder, scene), join(folder, "out"), { strict: true });
    return readFolder(join(folder, "out"), "utf8");
  }

  it("a ShaderMaterial in the game is referred to", async () => {
    const files = await buildCase("shader-material", "level.tscn");
    expect(files["level.tscn"]).toContain('type="Material" path="res://toon.tres"');
    expect(Object.keys(files).filter((path) => /\.(tres|gdshader)$/.test(path))).toEqual([]);
  });

  it("a material within a scene gets a file, and refers to the game's image", async () => {
    const files = await buildCase("texture-copy-loses-mipmaps", "level.tscn");
    expect(files["assets/level/mat.tres"]).toContain('path="res://t.png"');
    expect(Object.keys(files).filter((path) => path.includes(".png"))).toEqual([]);
  });

  it("an emission keeps its colour and its energy, in a likeness too", async () => {
    const wanted = "emission = Color(0.5, 0, 0.5, 1)\nemission_energy_multiplier = 1.5\n";
    expect(Object.values(await buildCase("emission-energy", "emit.tscn")).join()).toContain(wanted);
    const { project } = await load(diskFiles, "test/fixtures/godot/material-cases/emission-energy/emit.tscn");
    const [{ meshes }] = new LevelChunks(project, project.levels[0]).update();
    expect(materialText(meshes[0].surfaces[0].material, () => "null")).toContain(wanted);
    expect(materialText({ ...PLAIN, emissive: [4, 0, 0, 1] }, () => "null")).toContain(
      "emission = Color(1, 0, 0, 1)\nemission_energy_multiplier = 4\n",
    );
  });
});

describe("a family's settings", () => {
  it("are saved as format 2, and a family with none keeps format 1 and its node paths", async () => {
    const settings = {
      material: "res://toon.tres",
      materials: { cube: "res://brick.tres" },
      merge: false,
      visible: false,
      shadows: "only",
      collisionLayers: [2],
      collisionMask: [],
      physicsMaterial: { bounce: 0.5 },
    };
    const { project, scene } = await built([cube("a"), cube("b")]);
    expect(nodesIn(scene)).toEqual([
      "a MeshInstance3D",
      "b MeshInstance3D",
      "Collision StaticBody3D",
      "Collision/Shape CollisionShape3D",
    ]);
    const loaded = (await load(diskFiles, project)).project;
    const saved = (more) =>
      JSON.parse(serializeProject({ ...loaded, families: [cube("a", more), cube("b")] }).at(-1).content);
    expect(saved({}).format).toBe(1);
    for (const [key, value] of Object.entries(settings))
      expect(saved({ [key]: value })).toMatchObject({ format: 2, families: [{ [key]: value }, {}] });
  });

  it("give equal bodies one collider, and an unmerged family instances", async () => {
    const ice = { physicsMaterial: "res://ice.tres" };
    const { scene, report } = await built([
      cube("ice", { ...ice, material: "res://sway.tres" }),
      cube("frost", { ...ice, material: "res://sway.tres", merge: true }),
      cube("wall", { visible: false }),
    ]);
    expect(nodesIn(scene).filter((node) => !node.includes("/Shape"))).toEqual([
      "frost MeshInstance3D",
      "ice Node3D",
      expect.stringMatching(/^ice\/.* MultiMeshInstance3D$/),
      "Collision_ice StaticBody3D",
      "Collision StaticBody3D",
    ]);
    // Three whole cubes, and three that keep their vertices and lose only the four faces between them.
    expect(report).toMatchObject({ triangles: 3 * 12 + 28, drawCalls: 2, problems: [] });
  });

  it.each([
    [{}, false],
    [{ material: "res://toon.tres" }, false],
    [{ material: "res://sway.tres" }, true],
    [{ material: "res://sway.tres", merge: true }, true],
    [{ merge: false }, true],
    [{ visible: false }, true],
    [{ shadows: "off" }, true],
    [{ shadows: "only" }, true],
  ])("%o leaves a neighbour's touching face: %s", async (settings, isKept) => {
    const { meshes } = await chunkOf([cube("plain"), cube("other", settings)]);
    const { normals } = meshes[0].surfaces[0];
    expect(normals.some((value, index) => index % 3 === 2 && value > 0.5)).toBe(isKept);
  });

  it("give a kit that has no UVs some that follow the world, scaled as the material says", async () => {
    const { meshes } = await chunkOf([cube("mud", { material: "res://brick.tres" })]);
    const { positions, normals, uvs, colors } = meshes[0].surfaces[0];
    const top = Array.from({ length: positions.length / 3 }, (_, index) => index).filter(
      (i) => normals[i * 3 + 1] > 0.5,
    );
    expect(top).toHaveLength(4);
    for (const i of top)
      expect([uvs[0][i * 2], uvs[0][i * 2 + 1]]).toEqual([positions[i * 3] / 2 + 0.125, positions[i * 3 + 2] / 2]);
    expect([uvs.length, colors]).toEqual([1, undefined]);
  });

  it("replace one of a kit's materials, and warn of a name that the kit lacks", async () => {
    const game = await materialGame();
    const materials = { toon: "res://brick.tres", swai: "res://toon.tres" };
    const project = projectWith(game, [{ name: "a", kit: "tiles", materials, tint: "#ff0000" }], {
      kits: [{ name: "tiles", path: join(game, "tiles.tres"), shapes: [{ name: "toon", mask: 0 }] }],
    });
    const { problems } = await build(project, join(game, "levels"));
    expect(problems.filter(({ code }) => code === "unknown-name")).toMatchObject([
      { message: expect.stringMatching(/"swai".*"sway"/) },
    ]);
    expect(textOf(game, "levels/a.tscn").match(/res:\/\/\w+\.tres/g)).toEqual(["res://brick.tres"]);
  });

  it("reach a pack's props", async () => {
    const game = await materialGame();
    const sceneWith = async (settings) => {
      const packs = [{ name: "pack", path: "pack", cellSize: [1, 1, 1] }];
      const project = projectWith(game, [{ name: "keep", kit: "pack", ...settings }], { packs });
      writePack(join(project, "pack"), madeUpPack().slice(-1));
      const entities = [0, 1].map((x) => ({ id: `w${x}`, type: "pack/Wardrobe", at: [x, 0, 0] }));
      writeFileSync(
        join(project, "a.json"),
        JSON.stringify({ format: 2, name: "a", layers: [{ name: "G", entities }] }),
      );
      const out = scratch();
      await build(project, out);
      return nodesIn(textOf(out, "a.tscn")).filter((node) => !node.startsWith("Collision/"));
    };
    expect(await sceneWith({ material: "res://sway.tres", collision: "none" })).toEqual([
      "keep Node3D",
      "keep/Wardrobe MultiMeshInstance3D",
    ]);
    expect(await sceneWith({ visible: false })).toEqual(["Collision StaticBody3D"]);
  });

  it.each([
    [{ material: "res://gone.tres" }, /gone\.tres is not there/],
    [{ material: "res://ice.tres" }, /it is a PhysicsMaterial/],
    [{ physicsMaterial: "res://toon.tres" }, /not a PhysicsMaterial/],
  ])("%o stops a build for Godot, but not a GLB", async (settings, reason) => {
    const project = projectWith(await materialGame(), [cube("a", settings)]);
    await expect(build(project, scratch())).rejects.toThrow(reason);
    expect((await build(project, join(scratch(), "a.glb"))).triangles).toBe(12);
  });
});

it("a GLB has the nearest likeness, says so, and has a collider for each body", async () => {
  const families = [cube("ice", { material: "res://toon.tres", collisionLayers: [2] }), cube("a", { visible: false })];
  const { project } = await load(diskFiles, projectWith(await materialGame(), families));
  const { glb, problems } = buildGlb(project, { colliders: true });
  const root = (await new NodeIO().readBinary(new Uint8Array(Buffer.concat([glb].flat())))).getRoot();
  expect(root.listMaterials().map((material) => material.getBaseColorFactor())).toEqual([[1, 0, 1, 1]]);
  const colliders = root.listNodes().filter((node) => node.getName().endsWith("-colonly"));
  expect(colliders.map((node) => [node.getName(), node.getExtras()])).toEqual([
    ["Collision_ice_0_0-colonly", { collisionLayers: [2], collisionMask: [1] }],
    ["Collision_0_0-colonly", {}],
  ]);
  expect(problems).toMatchObject([{ code: "not-exported", message: expect.stringContaining('"toon"') }]);
});

describe("copies", () => {
  it("of a MeshLibrary's materials come with all that they need, unless they lie in the output's game", async () => {
    const [game, other] = [await materialGame(), scratch()];
    for (const folder of [game, other])
      expect((await runCommand(["kit", join(game, "tiles.tres"), "-o", join(folder, "made.tres")])).status).toBe(0);
    expect(textOf(game, "made.tres")).toContain('path="res://sway.tres"');
    expect(Object.keys(readFolder(join(other, "assets"))).sort()).toEqual([
      "art/brick.png",
      "art/brick.png.import",
      "brick.tres",
      "shaders/sway.gdshader",
      "shaders/toon.gdshader",
      "shaders/wind.gdshaderinc",
      "sway.tres",
      "tiles/inline.tres",
      "tiles/outlined.tres",
      "tiles/triplanar.tres",
      "toon.tres",
    ]);
  });

  it("follow their original's import settings when those change, and else keep what was set on them", async () => {
    const [game, out] = [await materialGame(), scratch()];
    const project = projectWith(game, [cube("mud", { material: "res://brick.tres" })]);
    const { files } = await build(project, out);
    const copy = join(
      out,
      files.find((path) => path.endsWith("brick.png.import")),
    );
    expect(textOf(copy)).not.toMatch(/uid|res:/);
    rewrite(copy, "compress/mode=0", "compress/mode=2");
    rewrite(copy, "[params]", 'uid="uid://own"\n[params]');
    expect((await build(project, out)).written).toEqual([]);
    rewrite(join(game, "art/brick.png.import"), "size_limit=8", "size_limit=4");
    await build(project, out);
    expect(textOf(copy)).toMatch(/uid:\/\/own.*compress\/mode=0.*size_limit=4/s);
  });
});

it("a rebuild that keeps chunks notices a shader that has begun to move vertices", async () => {
  const [game, out, fresh, cache] = [await materialGame(), scratch(), scratch(), new BuildCache()];
  const project = projectWith(game, [cube("a", { material: "res://toon.tres" })]);
  expect((await buildFrom(diskFiles, project, out, {}, cache)).triangles).toBe(12);
  rewrite(join(game, "shaders/toon.gdshader"), "void vertex() {", "void vertex() {\n\tVERTEX.y *= 2.0;");
  expect((await buildFrom(diskFiles, project, out, {}, cache)).triangles).toBe(36);
  await build(project, fresh);
  expect(digestsOf(out)).toEqual(digestsOf(fresh));
});
