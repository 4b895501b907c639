import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import sharp from "sharp";
import { expect, it } from "vitest";
import { writeKitSheet } from "../../../src/formats/export/gltf/write.ts";
import { readModels } from "../../../src/load/assets/models.ts";
import { diskFiles } from "../../../src/node/disk.ts";
import { runCommand } from "../../support/command.ts";
import { scratch } from "../../support/disk.ts";
import { starter } from "../../support/kits.ts";
import { box, madeUpPack, writePack } from "./made-up-pack.ts";

const GLB = Buffer.concat(writeKitSheet([{ name: "Cube", mesh: box([0, 0, 0], [1, 1, 1]), place: [0, 0, 0] }]));
const OBJ = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n";

function read(files, reading = {}) {
  const folder = scratch();
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return readModels(diskFiles, folder, reading);
}

const sizes = ({ models }) => Object.fromEntries(models.map(({ name, mesh }) => [name, mesh.length]));

it("reads each model of a bought pack once, in its best format, from any folder", async () => {
  const progress = [];
  const file = await read(
    {
      "Models/GLB format/wall.glb": GLB,
      "Models/OBJ format/Wall.obj": OBJ,
      "Models/OBJ format/key.obj": OBJ,
      "Models/FBX format/wall.fbx": "",
      "Extra v1.2/Stone/floor.gltf.glb": GLB,
      "Extra v1.2/Wood/floor.glb": GLB,
      "__MACOSX/Models/wall.glb": "",
      "Pack.unitypackage": "",
      "License.txt": "",
    },
    { onProgress: (done, total) => progress.push(`${done}/${total}`) },
  );
  expect([sizes(file), file.problems]).toEqual([{ "Stone floor": 12, "Wood floor": 12, wall: 12, key: 1 }, []]);
  expect(progress).toEqual(["0/4", "1/4", "2/4", "3/4"]);
});

it("warns of a bad file among good ones, and tries its other formats", async () => {
  const file = await read({ "a.glb": GLB, "b.glb": "cut", "c.glb": "cut", "obj/c.obj": OBJ, "fbx/d.fbx": "" });
  expect(sizes(file)).toEqual({ a: 12, c: 1 });
  expect(file.problems.map(({ severity, code }) => `${severity} ${code}`)).toEqual([
    "warning damaged-file",
    "warning damaged-file",
    "warning unsupported-format",
  ]);
  expect(file.problems[2].message).toContain('.fbx format, so it leaves out "d"');
});

it.each([
  [{ "a.glb": "cut" }, "damaged-file"],
  [{ "FBX/a.fbx": "", "a.png": "" }, "unsupported-format"],
  [{ "notes.txt": "" }, "empty-input"],
])("refuses %o as %s", async (files, code) => {
  expect((await read(files)).problems).toMatchObject([{ severity: "error", code }]);
});

it("finds a texture elsewhere in the pack, when it is not where the model says", async () => {
  const png = await sharp({ create: { width: 2, height: 2, channels: 3, background: "#f00" } })
    .png()
    .toBuffer();
  const { models, problems } = await read({
    "Models/wall.obj": `mtllib wall.mtl\nusemtl stone\n${OBJ}`,
    "Models/wall.mtl": "newmtl stone\nmap_Kd C:\\Users\\artist\\Stone.png\n",
    "Textures/stone.png": png,
  });
  expect([problems, Buffer.from(models[0].mesh[0].material.textures.color.bytes)]).toEqual([[], png]);
});

it("leaves the folders below a kit's alone, unless all its models are there", async () => {
  expect(sizes(await read({ "a.glb": GLB, "old/b.glb": GLB }, { isKit: true }))).toEqual({ a: 12 });
  expect(sizes(await read({ "glb/b.glb": GLB }, { isKit: true }))).toEqual({ b: 12 });
});

it("keeps a model of many objects whole, splits a sheet, and leaves out an overview's copies", async () => {
  const glb = (objects) =>
    Buffer.concat(writeKitSheet(objects.map(([name, size, place]) => ({ name, mesh: box([0, 0, 0], size), place }))));
  const names = ["a", "b", "c", "d", "e", "f"];
  const wheels = [0, 1, 2, 3].map((at) => [`wheel${at}`, [0.5, 0.5, 0.1], [at % 2, 0, at >> 1]]);
  const file = await read({
    ...Object.fromEntries(names.map((name) => [`${name}.glb`, GLB])),
    "cart.glb": glb([["body", [2, 1, 1], [0, 0, 0]], ...wheels]),
    "overview.glb": glb(names.map((name, at) => [name, [1, 1, 1], [2 * at, 0, 0]])),
    "pots.glb": glb([1, 2, 3, 4, 5].map((at) => [`pot${at}`, [at, 1, at], [9 * at, 0, 0]])),
  });
  expect(file.models.map(({ name }) => name).join(" ")).toBe("a b c cart d e f pot1 pot2 pot3 pot4 pot5");
});

it("the kit command reports a pack's proposal, and a folder that is one kit as a kit", async () => {
  const [pack, kit] = [scratch(), scratch()];
  writePack(join(pack, "Models"), madeUpPack());
  writePack(kit, starter("15"));
  const { stdout } = await runCommand(["kit", pack]);
  expect(stdout).toContain("a pack of 18 models, on a grid of 3 x 2.5 x 3 m");
  expect(stdout).toContain("Stairs: 2\n  Stairs\n  Only where picked: Ramp\n");
  const { json } = await runCommand(["kit", pack, "--json"]);
  expect(json).toMatchObject({ kind: "pack", cellSize: [3, 2.5, 3], sets: [], problems: [] });
  expect(json.models).toContainEqual({ name: "Wall_Corner", role: "corner", pivot: [0, 0, 0] });
  expect((await runCommand(["kit", kit, "--json"])).json).toMatchObject({ by: "names", covered: 47 });
});
