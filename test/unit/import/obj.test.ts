import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { readObj } from "../../../src/formats/import/obj/read.ts";
import { areaOf, normalOf } from "../../../src/geometry/triangle.ts";
import { COLOR, NORMAL, TANGENT, UV } from "../../../src/geometry/vertex.ts";
import { diskFiles } from "../../../src/node/index.ts";
import { scratch, writePixels } from "../../support/disk.ts";
import { describePublicFiles } from "../../support/needs.ts";

const POINTS = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";
const FACE = "f 1 2 3\n";

async function read(obj: string, others: Record<string, string> = {}, images: Record<string, number[]> = {}) {
  const folder = scratch({ "tile.obj": obj, ...others });
  for (const [name, pixel] of Object.entries(images)) await writePixels(join(folder, name), [[pixel]]);
  return readObj(diskFiles, join(folder, "tile.obj"));
}

describe("geometry", () => {
  it.each([
    [`o a b\ng x\n${FACE}g y\n${FACE}o c\n${FACE}`, ["a b", "c"]],
    [`g x\n${FACE}g y\n${FACE}g x\n${FACE}g empty\n`, ["x", "y"]],
    [FACE, ["tile"]],
  ])("a model is an object, or else a group, or else the file: %j", async (text, names) => {
    expect((await read(POINTS + text)).models.map((model) => model.name)).toEqual(names);
  });

  it("keeps positions exactly, flips V, and makes vertex colours linear", async () => {
    const { models } = await read("v 0.00005 0 0 1 0.5 0\nv 1 0 0\nv 0 1 0\nvt 0.25 0.125\nvn 0 2 0\nf 1/1/1 2/1 3//1");
    const [first, second] = models[0].mesh[0].corners;
    expect(first.slice(0, COLOR)).toEqual([0.00005, 0, 0, 0, 1, 0]);
    expect(first[COLOR + 1]).toBeCloseTo(0.214, 3);
    expect(first.slice(UV)).toEqual([0.25, 0.875]);
    expect(second.slice(NORMAL, COLOR)).toEqual([0, 0, 1]);
  });

  it("a BOM, CRLF, comments, continuations and negative indices change nothing", async () => {
    const odd = "\uFEFFv 0 0 0 # origin\r\n# C:\\\r\n\tv 1 \\\r\n 0 0\r\nv 0 1 0 1\r\nf -3 -2 \\\r\n-1\r\nv 9 9 9";
    expect(await read(odd)).toEqual(await read(POINTS + FACE));
  });

  it.each([
    ["1 2 3 4 5 6", -1],
    ["6 5 4 3 2 1", 1],
    ["4 3 2 1 6 5", 1],
  ])("the concave face %s keeps its area and its facing", async (face, up) => {
    const { models } = await read(`v 2 0 1\nv 1 0 1\nv 1 0 2\nv 0 0 2\nv 0 0 0\nv 2 0 0\nf ${face}`);
    expect(models[0].mesh.reduce((sum, triangle) => sum + areaOf(triangle), 0)).toBe(3);
    for (const triangle of models[0].mesh) expect(normalOf(triangle)[1]).toBe(up);
  });

  it.each(["f 1 2", "f 1 2 4", "f 0 1 2", "f 1 2 -4", "f 1/1 2/1 3/1", "f 1 2 x", "v 1,5 0 0", "v 1 2"])(
    "%s is an error with its line",
    (line) => expect(read(`${POINTS}${line}\n${FACE}`)).rejects.toThrow(/tile\.obj: line 4: /),
  );

  it.each([
    ["s 1", "", [Math.SQRT1_2, 0, Math.SQRT1_2]],
    ["s 1", "s 2", [0, 0, 1]],
    ["s off", "", [0, 0, 1]],
    ["s 0", "", [0, 0, 1]],
  ])("faces without normals are smooth within a smoothing group: %j, %j", async (first, second, normal) => {
    const { models } = await read(`${POINTS}v 0 0 1\n${first}\n${FACE}${second}\nf 1 3 4`);
    expect(models[0].mesh[0].corners[0].slice(NORMAL, COLOR)).toEqual(normal.map(Math.fround));
  });

  it("says when curves are left out, or there is no face", async () => {
    expect((await read(`${POINTS}curv 0 1 1 2\n${FACE}`)).problems[0].message).toMatch(/line 4: "curv"/);
    await expect(read(POINTS)).rejects.toThrow("no faces");
  });
});

describe("materials", () => {
  const using = (...names: string[]) =>
    `mtllib My Kit.mtl\n${POINTS}vt 1 1\n${names.map((name) => `usemtl ${name}\nf 1/1 2/1 3/1\n`).join("")}`;

  it("reads colours as linear, and roughness as Blender writes it", async () => {
    const mtl = "newmtl Material #1\nKd 0.2 0.5 0.1\nd 0.5\nKe 1 0 0\nNs 250\nnewmtl b\nNs 250\nPr 0.1\nPm 1";
    const { models, problems } = await read(using("Material #1", "b"), { "my kit.mtl": mtl });
    expect(problems).toEqual([]);
    expect(models[0].mesh.map((triangle) => triangle.material)).toEqual([
      { name: "Material #1", color: [0.2, 0.5, 0.1, 0.5], emissive: [1, 0, 0, 1], roughness: 0.5, metallic: 0 },
      { name: "b", color: [0.8, 0.8, 0.8, 1], roughness: 0.1, metallic: 1 },
    ]);
  });

  it("keeps an emission above 1, which is how Blender writes its strength", async () => {
    const { models } = await read(using("a"), { "My Kit.mtl": "newmtl a\nKe 4 2 0" });
    expect(models[0].mesh[0].material.emissive).toEqual([4, 2, 0, 1]);
  });

  it("a face without UVs takes its material's colour in place of the texture, with a warning", async () => {
    const mtl = "newmtl a\nKd 1 0 0\nmap_Kd a.png";
    const { models, problems } = await read(using("a") + FACE + FACE, { "My Kit.mtl": mtl }, { "a.png": [9, 8, 7] });
    const [mapped, bare, again] = models[0].mesh.map(({ material }) => material);
    expect(mapped.textures.color.name).toBe("a");
    expect([bare.color, bare.textures]).toEqual([[1, 0, 0, 1], undefined]);
    expect(again).toBe(bare);
    expect(problems).toMatchObject([{ severity: "warning", message: expect.stringMatching(/"a" have no UVs/) }]);
  });

  it("takes Tr for transparency, unless that leaves nothing to see", async () => {
    const { models } = await read(using("a", "b"), { "My Kit.mtl": "newmtl a\nTr 0.25\nnewmtl b\nTr 1" });
    expect(models[0].mesh.map(({ material }) => material.color[3])).toEqual([0.75, 1]);
  });

  it("a normal map has its strength, and tangents that follow its UVs, mirrored or not", async () => {
    const obj = `mtllib a.mtl\n${POINTS}vt 0 0\nvt 1 0\nvt 0 1\nusemtl a\nf 1/1 2/2 3/3\nf 1/1 2/3 3/2`;
    const mtl = "newmtl a\nmap_Bump -bm 0.25 bumps.png";
    const [{ mesh }] = (await read(obj, { "a.mtl": mtl }, { "bumps.png": [128, 128, 255] })).models;
    expect(mesh[0].material.normalScale).toBe(0.25);
    expect(mesh.map(({ corners }) => corners[0].slice(TANGENT, UV))).toEqual([
      [1, 0, 0, 1],
      [0, 1, 0, -1],
    ]);
  });

  it("finds textures past options, spaces and Windows paths, and shares them", async () => {
    const mtl = [
      "newmtl a\nKd 0 0 0\nmap_Kd -s 2 4 1 -o 0.5 0 0 maps\\1 old stone.png",
      "newmtl b\nmap_Kd maps/1 old stone.png\nmap_Bump -bm 1.0 C:\\Art\\bumps.jpg",
    ].join("\n");
    const images = { "maps/1 old stone.png": [9, 8, 7], "bumps.jpg": [128, 128, 255] };
    const { models, problems } = await read(using("a", "b", "a"), { "My Kit.mtl": mtl }, images);
    const [a, b, again] = models[0].mesh;
    expect(problems).toEqual([]);
    expect(again.material).toBe(a.material);
    expect(a.material).toMatchObject({ color: [1, 1, 1, 1], textures: { color: { name: "1 old stone" } } });
    expect(b.material.textures.color).toBe(a.material.textures.color);
    expect(b.material.textures.normal.mimeType).toBe("image/jpeg");
    expect(a.corners[0].slice(UV)).toEqual([2.5, -3]);
  });

  it.each([
    [{}, /"My Kit.mtl", are missing/],
    [{ "My Kit.mtl": "newmtl other" }, /defines the material "a"/],
    [{ "My Kit.mtl": "newmtl a\nmap_Kd gone.png" }, /line 2: the texture "gone.png" is missing/],
    [{ "My Kit.mtl": "newmtl a\nmap_Kd a.tga", "a.tga": "x" }, /PNG, JPEG or WebP/],
    [{ "My Kit.mtl": "newmtl a\nbump grey.png" }, /holds heights/],
    [{ "My Kit.mtl": "newmtl a\ndisp grey.png" }, /line 2: "disp" is left out/],
    [{ "My Kit.mtl": "newmtl a\nKd red" }, /line 2: "kd" needs/],
  ])("%j is one warning, and the faces stay", async (others, message) => {
    const { models, problems } = await read(using("a"), others, { "grey.png": [9, 9, 9] });
    expect(problems).toMatchObject([{ severity: "warning", message: expect.stringMatching(message) }]);
    expect(models[0].mesh[0].material.name).toBe("a");
  });
});

it("reads Blender's 47 tiles", async () => {
  const { models, problems } = await readObj(diskFiles, "test/fixtures/kits/blob47.obj");
  expect([models.length, problems]).toEqual([47, []]);
  expect(new Set(models.flatMap((model) => model.mesh.map((triangle) => triangle.material))).size).toBe(2);
});

describePublicFiles("other people's OBJ files", (folder) => {
  it.each(["kaykit-dungeon", "voxelgame-blocks"])("every face in %s is read", async (name) => {
    const paths = readdirSync(join(folder, name), { recursive: true }).filter((path) => path.endsWith(".obj"));
    expect(paths.length).toBeGreaterThan(18);
    for (const path of paths.map((each) => join(folder, name, each))) {
      const { models, problems } = await readObj(diskFiles, path);
      const faces = readFileSync(path, "utf8").match(/^f .*/gm);
      const triangles = faces.reduce((sum, face) => sum + face.trim().split(" ").length - 3, 0);
      const mesh = models.flatMap((model) => model.mesh);
      // Those with no area are dropped.
      expect(mesh.length / triangles, path).toBeGreaterThan(0.98);
      expect(problems, path).toEqual([]);
      expect(mesh[0].material.textures !== undefined).toBe(name === "kaykit-dungeon");
    }
  });
});
