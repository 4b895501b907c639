import { join } from "node:path";
import { expect, it } from "vitest";
import { NO_LOOK } from "../../../src/assets/game-scene.ts";
import { loadInput } from "../../../src/load/load.ts";
import { BuildCache } from "../../../src/node/build-cache.ts";
import { build, diskFiles } from "../../../src/node/index.ts";
import { scratch } from "../../support/disk.ts";
import { containing, messages } from "../../support/formats/tile-maps.ts";
import { loadFirstScene, projectFiles, sceneWith } from "../../support/projects/game-scenes.ts";

const exporting = (name) => `extends Node3D\n@export var ${name} := 1\n`;
const gameWith = (folder, name) => ({
  [`${folder}project.godot`]: "",
  [`${folder}a.tscn`]: sceneWith("res://a.gd"),
  [`${folder}a.gd`]: exporting(name),
});
const copiesOf = (assets, path) => assets.gameFiles.get(path).copies.map((copy) => copy.path);

it("res:// is the game that is built into, or else that of the export target, or else the one around", async () => {
  const read = async (to, builtInto = undefined) => {
    const settings = { export: { to } };
    const games = { ...gameWith("around/", "around"), ...gameWith("target/", "target"), ...gameWith("out/", "out") };
    const root = scratch({ ...games, ...projectFiles(["res://a.tscn"], { folder: "around/maps/", settings }) });
    const godotProject = builtInto && join(root, builtInto);
    const { assets } = await loadInput(diskFiles, join(root, "around/maps"), { godotProject });
    return [assets.scenes.get("res://a.tscn").fields[0].name, assets.gameFiles.get("res://a.tscn").path];
  };
  expect(await read("../../target/levels", "out")).toEqual(["out", "res://a.tscn"]);
  expect(await read("../../target/levels")).toEqual(["target", "assets/target/a.tscn"]);
  expect(await read("../../world.glb")).toEqual(["around", "assets/around/a.tscn"]);
});

it("a copy takes along the scripts that it names by class, and refers to the game's own where they lie", async () => {
  const folder = scratch({
    ...projectFiles(["a.tscn"]),
    "a.tscn": sceneWith("a.gd"),
    "a.gd": `extends Near # preload("no.gd")\nvar b = [preload("b.gd"), preload('uid://c')]\nvar d: Shared\nvar e = preload("res://e.gd")`,
    "lib/near.gd": "class_name Near extends Node3D",
    "lib/unused.gd": "class_name Unused",
    "b.gd": "",
    "lib/c.gd": "",
    "lib/c.gd.uid": "uid://c",
    "game/project.godot": "",
    "game/shared.gd": "class_name Shared",
    "game/e.gd": "",
  });
  const { assets } = await loadInput(diskFiles, folder, { godotProject: join(folder, "game") });
  expect(copiesOf(assets, "a.tscn").sort()).toEqual(
    ["a.gd", "a.tscn", "b.gd", "lib/c.gd", "lib/near.gd"].map((path) => `assets/${path}`),
  );
  expect(assets.gameFiles.get("a.tscn").copies[1].content).toMatch(/preload\("lib\/c.gd"\)\]\n.*\n.*"res:\/\/e.gd"/);
});

it("a model is copied with its materials, buffers and images, each in its place beside it", async () => {
  const model = (path) => `[ext_resource type="PackedScene" path="${path}" id="${path}"]`;
  const folder = scratch({
    ...projectFiles(["a.tscn"]),
    "a.tscn": `[gd_scene format=3]\n${model("m/a.gltf")}\n${model("m/b.obj")}\n[node name="A" type="Node3D"]`,
    "m/a.gltf": { buffers: [{ uri: "a%20b.bin" }], images: [{ uri: "../art/a.png" }, { uri: "data:," }] },
    "m/a b.bin": "",
    "m/b.obj": "mtllib b.mtl\n",
    "m/b.mtl": "newmtl a\nmap_Kd -s 1 1 1 ../art/a.png\n",
    "art/a.png": "",
  });
  expect(copiesOf((await loadFirstScene(folder)).assets, "a.tscn").sort()).toEqual(
    ["a.tscn", "art/a.png", "m/a b.bin", "m/a.gltf", "m/b.mtl", "m/b.obj"].map((path) => `assets/${path}`),
  );
});

it("only the files that Godot takes as resources are gathered, and one that is missing is named", async () => {
  const script = "extends Node3D\n@export var cries: Array[AudioStream]\n@export_file var notes: String";
  const files = projectFiles(["a.tscn"], { fields: { cries: ["a.ogg", "gone.ogg"], notes: "a.txt" } });
  files["a.level.json"].layers[0].entities.push({ id: "hum", type: "sound", at: [0, 0, 0], fields: { file: "b.ogg" } });
  const folder = scratch({
    ...files,
    "a.tscn": sceneWith("a.gd"),
    "a.gd": script,
    "a.ogg": "",
    "b.ogg": "",
    "a.txt": "",
  });
  const { assets, problems } = await loadFirstScene(folder);
  expect([...assets.gameFiles.keys()].sort()).toEqual(["a.ogg", "a.tscn", "b.ogg"]);
  expect(messages(problems)).toEqual(containing("gone.ogg is not there"));
});

it("a missing scene is named, and stops a build for Godot but not a GLB", async () => {
  const folder = scratch({ ...projectFiles(["res://gone.tscn"]), "project.godot": "" });
  const named = containing("res://gone.tscn is not there");
  expect(messages((await build(folder, join(folder, "a.glb"))).problems)).toEqual(expect.arrayContaining(named));
  await expect(build(folder, join(folder, "game"))).rejects.toThrow("res://gone.tscn is not there");
});

it("a build for Godot does not read how a scene looks", async () => {
  const folder = scratch({
    ...projectFiles(["a.tscn"]),
    "a.tscn": '[gd_scene format=3]\n[node name="A" type="CSGBox3D"]',
  });
  expect((await new BuildCache().prepare(diskFiles, folder, () => [], {})).assets.scenes.get("a.tscn").look).toBe(
    NO_LOOK,
  );
  expect((await loadFirstScene(folder)).look.mesh).toHaveLength(12);
});
