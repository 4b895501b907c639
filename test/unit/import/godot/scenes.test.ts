import { cpSync, existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { readDocument } from "../../../../src/formats/import/godot/document.ts";
import { readSceneKit } from "../../../../src/formats/import/godot/scenes/scene-kit.ts";
import { boundsOf } from "../../../../src/geometry/triangle.ts";
import { buildGodot, inspect, load, ProblemError } from "../../../../src/index.ts";
import { readModels } from "../../../../src/load/assets/models.ts";
import { build, diskFiles } from "../../../../src/node/index.ts";
import { rewrite, scratch } from "../../../support/disk.ts";
import { cellData, GAME, gridMap, node, transform } from "../../../support/formats/gridmap-scenes.ts";

const CASES = "test/fixtures/godot-games";

function copyOf(name) {
  const folder = scratch();
  cpSync(join(CASES, name), folder, { recursive: true });
  return folder;
}

async function layersOf(path, options = {}) {
  const { project, problems } = await load(diskFiles, path, options);
  expect(problems).toEqual([]);
  return inspect(project, options).levels.map(({ name, layers }) => [
    name,
    ...layers.map(({ name, count }) => `${name}: ${count}`),
  ]);
}

describe("Godot's binary files", () => {
  it.each(["base_meshlib.tscn", "level.scn"])("give %s its own meshes", async (name) => {
    const { project, problems } = await load(diskFiles, join(CASES, "binary", name));
    expect([project.families, problems]).toMatchObject([[{ name: "box", kit: "gridmap:box" }], []]);
    expect(buildGodot(project)).toMatchObject({ cells: 1, triangles: 12 });
  });

  it("give a tile map its pictures", async () => {
    const out = scratch();
    expect(await build(join(CASES, "binary/map_res.tscn"), out)).toMatchObject({ cells: 2, problems: [] });
    expect(existsSync(join(out, "assets/sheet.png"))).toBe(true);
  });

  it("are a kit", async () => {
    const [binary, text] = await Promise.all(
      ["lib.meshlib", "lib.tres"].map((name) => readModels(diskFiles, join(CASES, "binary", name))),
    );
    expect(binary).toEqual(text);
    expect(binary.models).toHaveLength(1);
  });

  it("are read as Godot 3.2 compresses them, with that version's sizes", async () => {
    expect(await layersOf(join(CASES, "godot3/level-c.scn"))).toEqual([["level-c", "G: 1"]]);
    const { models } = await readModels(diskFiles, join(CASES, "godot3/lib-c.res"));
    const reach = (mesh) => boundsOf(mesh).max.map((side) => Number(side.toFixed(2)));
    const cube = [1, 1, 1];
    const sizes = [cube, cube, cube, [1, 1, 1.5], cube];
    expect([models.map(({ mesh }) => reach(mesh)), models.map(({ collider }) => reach(collider))]).toEqual([
      sizes,
      sizes,
    ]);
  });

  it("give a mesh that is named within a model, once Godot has imported that", async () => {
    const game = copyOf("binary");
    const [, { attributes }] = (await readDocument(diskFiles, join(game, "lib.meshlib"))).sections;
    const external = `[ext_resource type="ArrayMesh" path="res://rock.fbx::${attributes.get("id")}" id="1"]`;
    rewrite(join(game, "lib.tres"), "[sub_resource", `${external}\n[sub_resource`);
    rewrite(join(game, "lib.tres"), 'SubResource("BoxMesh_ndplx")', 'ExtResource("1")');
    writeFileSync(join(game, "rock.fbx"), "");
    const read = () => readModels(diskFiles, join(game, "lib.tres"));
    expect((await read()).problems).toMatchObject([{ message: expect.stringContaining("has not imported it yet") }]);
    writeFileSync(join(game, "rock.fbx.import"), '[remap]\n\npath="res://lib.meshlib"\n');
    expect((await read()).models).toMatchObject([{ mesh: { length: 12 } }]);
  });

  it("are read or refused, however they are cut or changed (seed 5)", async () => {
    const files = ["level.scn", "lib.meshlib", "ts.res"].map((name) => readFileSync(join(CASES, "binary", name)));
    const edits = fc.array(fc.tuple(fc.nat(), fc.constantFrom(0, 1, 26, 64, 127, 255)), { minLength: 1, maxLength: 3 });
    let refused = 0;
    const property = fc.asyncProperty(fc.constantFrom(...files), edits, fc.nat(500), async (file, changes, percent) => {
      const bytes = Uint8Array.from(file);
      for (const [at, value] of changes) bytes[at % bytes.length] = value;
      const read = async () => bytes.subarray(0, (bytes.length * percent) / 100);
      await readDocument({ read }, "a.res").catch((error) => {
        expect(error).toBeInstanceOf(ProblemError);
        refused++;
      });
    });
    await fc.assert(property, { seed: 5, numRuns: 1000 });
    expect([refused > 100, refused < 900]).toEqual([true, true]);
  });
});

describe("a scene", () => {
  it("that inherits has the cells that it sets", async () => {
    expect(await layersOf(join(CASES, "inherited-gridmap/level.tscn"))).toEqual([["level", "Ground: 3"]]);
  });

  it("finds by its id a node that was renamed in the scene that it inherits from", async () => {
    const game = copyOf("inherited-gridmap");
    rewrite(join(game, "base.tscn"), '"Ground"', '"Floor"');
    const { problems } = await load(diskFiles, join(game, "level.tscn"));
    expect(problems).toMatchObject([{ message: expect.stringContaining('"Ground", which is gone') }]);
    rewrite(join(game, "level.tscn"), 'index="0"', 'index="0" unique_id=257130893');
    expect(await layersOf(join(game, "level.tscn"))).toEqual([["level", "Floor: 3"]]);
  });

  it("goes by a file's uid when another file has taken its path", async () => {
    const game = copyOf("inherited-gridmap");
    const library = readFileSync(join(game, "lib.tres"), "utf8");
    rewrite(join(game, "base.tscn"), 'path="res://lib', 'uid="uid://moved" path="res://lib');
    rewrite(join(game, "lib.tres"), "format=3", 'format=3 uid="uid://moved"');
    renameSync(join(game, "lib.tres"), join(game, "moved.tres"));
    writeFileSync(join(game, "lib.tres"), library.replace("=3", '=3 uid="uid://new"').replace('"box"', '"other"'));
    expect((await load(diskFiles, join(game, "level.tscn"))).project.families).toMatchObject([{ name: "box" }]);
  });

  it("that is copied takes along what its script preloads by uid", async () => {
    const [game, out] = [copyOf("preload-uid"), scratch()];
    await build(join(game, "map.tmx"), out, { parts: join(game, "rules.json") });
    expect(readFileSync(join(out, "assets/coin.gd"), "utf8")).toContain('preload("sheet.png")');
    expect(existsSync(join(out, "assets/sheet.png"))).toBe(true);
  });

  it("builds a hidden GridMap's collision, and draws it only when it is asked for", async () => {
    const { project } = await load(diskFiles, join(CASES, "hidden-gridmap-collision/level.tscn"));
    expect(buildGodot(project)).toMatchObject({ cells: 2, triangles: 12 });
    expect(buildGodot(project, { all: true })).toMatchObject({ cells: 2, triangles: 24 });
    expect(buildGodot(project, { layer: "Walls" })).toMatchObject({ cells: 1, triangles: 12 });
  });

  it("with a GridMap and a tile map is a level of each kind", async () => {
    const game = copyOf("gridmap-beside-tilemap");
    const [scene, both] = [
      join(game, "level.tscn"),
      [
        ["level", "Floor: 1"],
        ["Plan", "Plan: 1"],
      ],
    ];
    expect(await layersOf(scene)).toEqual(both);
    const out = scratch();
    await build(scene, out);
    expect(["level.tscn", "Plan.tscn"].filter((name) => existsSync(join(out, name)))).toHaveLength(2);
    rewrite(scene, "tile_set =", "visible = false\ntile_set =");
    expect([await layersOf(scene), await layersOf(scene, { all: true })]).toEqual([both.slice(0, 1), both]);
  });

  it("has the GridMaps that it puts under a node of an instanced model", async () => {
    const game = scratch({
      ...GAME,
      "stand.gltf": {
        asset: { version: "2.0" },
        scenes: [{ nodes: [0] }],
        nodes: [{ name: "Top", translation: [0, 7, 0] }],
      },
      "level.tscn": `[gd_scene format=3]
[ext_resource type="MeshLibrary" path="res://library.tres" id="library"]
[ext_resource type="PackedScene" path="res://stand.gltf" id="stand"]
[node name="Level" instance=ExtResource("stand")]
${gridMap("Map", "Top", [[0, 0, 0]])}`,
    });
    expect((await load(diskFiles, join(game, "level.tscn"))).project.levels[0].frame[3]).toEqual([0, 7, 0]);
  });
});

describe("a scene of meshes", () => {
  const HEAD = `[gd_scene format=3]
[ext_resource type="PackedScene" path="res://rock.tscn" id="rock"]
[sub_resource type="BoxMesh" id="box"]
[sub_resource type="BoxShape3D" id="shape"]
size = Vector3(1, 3, 1)
[sub_resource type="StandardMaterial3D" id="red"]
albedo_color = Color(1, 0, 0, 1)
[node name="Tiles" type="Node3D"]
`;
  const mesh = (name, parent, at, ...more) =>
    node(name, "MeshInstance3D", parent, 'mesh = SubResource("box")', `transform = ${transform(at)}`, ...more);
  const shape = (parent, ...more) => node("Shape", "CollisionShape3D", parent, 'shape = SubResource("shape")', ...more);
  const files = {
    "project.godot": "",
    "rock.tscn": HEAD.replace(/.*rock.*\n/, "") + mesh("Top", ".", { at: [0, 1, 0] }) + mesh("rock", ".", {}),
    "tiles.tscn": [
      HEAD + node("Floors", "Node3D", "."),
      mesh("wide", "Floors", { at: [5, 0, 0], scale: [2, 1, 1] }, 'surface_material_override/0 = SubResource("red")'),
      node("Body", "StaticBody3D", "Floors/wide") + shape("Floors/wide/Body"),
      mesh("plain", "Floors", { at: [9, 0, 0] }, "visible = false"),
      mesh("Guide", "Floors/plain", { at: [0, 5, 0] }, "visible = false"),
      node("Trigger", "Area3D", "Floors/plain") + shape("Floors/plain/Trigger"),
      node("wall", "StaticBody3D", ".") + mesh("Mesh", "wall", { at: [0, 0, 2] }) + shape("wall"),
      `[node name="rock2" parent="." instance=ExtResource("rock")]\ntransform = ${transform({ at: [0, 0, 9] })}`,
    ].join(""),
    "empty.tscn": HEAD + node("Map", "GridMap", ".", cellData([])),
  };

  it("is a kit with a tile for each mesh, body and instanced scene, about its own origin", async () => {
    const { models, problems } = await readModels(diskFiles, join(scratch(files), "tiles.tscn"));
    expect(problems).toEqual([]);
    expect(
      models.map(({ name, mesh, collider }) => [name, boundsOf(mesh).max, collider && boundsOf(collider).max]),
    ).toEqual([
      ["wide", [1, 0.5, 0.5], [1, 1.5, 0.5]],
      ["plain", [0.5, 0.5, 0.5], undefined],
      ["wall", [0.5, 0.5, 2.5], [0.5, 1.5, 0.5]],
      ["rock", [0.5, 1.5, 0.5], undefined],
    ]);
    expect(models[0].mesh[0].material.color).toEqual([1, 0, 0, 1]);
  });

  it("is refused if it has no mesh", async () => {
    await expect(readSceneKit(diskFiles, join(scratch(files), "empty.tscn"))).rejects.toThrow("the scene has no mesh");
  });
});
