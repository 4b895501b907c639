import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, it } from "vitest";
import { loadedFamilies } from "../../../src/assets/kits/families.ts";
import { defaultPalette } from "../../../src/formats/import/vox/parse.ts";
import { readVox } from "../../../src/formats/import/vox/read.ts";
import { ProblemError } from "../../../src/index.ts";
import { describePublicFiles } from "../../support/needs.ts";

type Attributes = Record<string, string>;
const ints = (...values: number[]) => Buffer.from(Int32Array.from(values).buffer);
const text = (value: string) => [ints(value.length), Buffer.from(value)];
const dict = (values: Attributes) =>
  Buffer.concat([ints(Object.keys(values).length), ...Object.entries(values).flat().flatMap(text)]);
const chunk = (id: string, ...parts: Buffer[]) =>
  Buffer.concat([Buffer.from(id), ints(Buffer.concat(parts).length, 0), ...parts]);
const model = (size: number[], ...voxels: number[][]) =>
  Buffer.concat([chunk("SIZE", ints(...size)), chunk("XYZI", ints(voxels.length), Buffer.from(voxels.flat()))]);
const transform = (id: number, child: number, frame: Attributes = {}, layer = -1, own: Attributes = {}) =>
  chunk("nTRN", ints(id), dict(own), ints(child, -1, layer, 1), dict(frame));
const group = (id: number, ...children: number[]) => chunk("nGRP", ints(id, 0, children.length, ...children));
const shape = (id: number, shown = 0) => chunk("nSHP", ints(id, 0, 1, shown, 0));
const layer = (id: number, own: Attributes) => chunk("LAYR", ints(id), dict(own), ints(-1));
const vox = (...chunks: Buffer[]) =>
  Buffer.concat([
    Buffer.from("VOX "),
    ints(200),
    Buffer.from("MAIN"),
    ints(0, Buffer.concat(chunks).length),
    ...chunks,
  ]);

const read = (bytes: Uint8Array) => readVox({ read: async () => bytes }, "art/castle.vox");

async function cellsOf(bytes: Uint8Array): Promise<Record<string, string>> {
  const cells: Record<string, string> = {};
  for (const each of (await read(bytes)).project.levels[0].layers) {
    each.forEach((at, cell) => {
      cells[at.join(" ")] = cell.family;
    });
  }
  return cells;
}

const DOT = model([1, 1, 1], [0, 0, 0, 1]);
const SCENE = vox(
  DOT,
  transform(0, 1),
  group(1, 2, 3, 4),
  transform(2, 5, { _t: "1 0 0" }, 0),
  transform(3, 5, { _t: "2 0 0", _r: "17" }, 0, { _hidden: "1" }),
  transform(4, 5, { _t: "3 0 0" }, 1),
  shape(5),
  layer(0, { _name: "Walls" }),
  layer(1, { _hidden: "1" }),
);

it("a lone model stands centred on the ground, with Z up and Y north", async () => {
  const axes = model([4, 4, 3], [2, 2, 0, 1], [3, 2, 0, 216], [2, 3, 0, 226], [2, 2, 1, 236]);
  expect(await cellsOf(vox(axes))).toEqual({
    "0 0 -1": "#ffffff",
    "1 0 -1": "#ee0000",
    "0 0 -2": "#00ee00",
    "0 1 -1": "#0000ee",
  });
});

it("the default palette has its known landmarks", () => {
  const palette = defaultPalette();
  expect([palette.length, palette[1], palette[6], palette[36]]).toEqual([255, "#ffffcc", "#ffccff", "#ccffff"]);
  expect([palette[214], palette[254]]).toEqual(["#000033", "#111111"]);
});

it("a group's turn carries its children's moves, and voxels turn about their middles", async () => {
  // 17 is a quarter turn that takes X to Y. The voxel's middle goes (1.5, .5, .5), (6.5, .5, .5), (9.5, 6.5, 3.5).
  const nodes = [transform(0, 1, { _r: "17", _t: "10 0 3" }), group(1, 2), transform(2, 3, { _t: "5 0 0" }), shape(3)];
  expect(await cellsOf(vox(model([3, 1, 1], [2, 0, 0, 1]), ...nodes))).toEqual({ "9 3 -7": "#ffffff" });
});

it("the 48 rotations put a voxel in 48 places, and other numbers are refused", async () => {
  const turned = (bits: number) => vox(model([8, 8, 8], [5, 6, 7, 1]), transform(0, 1, { _r: `${bits}` }), shape(1));
  const results = await Promise.allSettled(Array.from({ length: 128 }, (_, bits) => cellsOf(turned(bits))));
  const places = results.flatMap((result) => (result.status === "fulfilled" ? Object.keys(result.value) : []));
  expect([places.length, new Set(places).size]).toEqual([48, 48]);
});

it("layers keep their names, and what is hidden lands in hidden layers", async () => {
  const [level] = (await read(SCENE)).project.levels;
  expect(level.name).toBe("castle");
  expect(level.layers.map(({ name, visible, count }) => [name, visible, count])).toEqual([
    ["Walls", true, 1],
    ["Walls (hidden)", false, 1],
    ["Layer 1", false, 1],
  ]);
});

it("each colour in use is a family that joins the rest, even where two are alike", async () => {
  const palette = chunk("RGBA", Buffer.alloc(1024).fill(Buffer.from([255, 0, 0, 255]), 0, 8));
  const { project, assets } = await read(vox(model([2, 1, 1], [0, 0, 0, 1], [1, 0, 0, 2]), palette));
  expect(loadedFamilies(project, assets)).toMatchObject([
    { name: "#ff0000", joins: ["#ff0000-2"], tint: [1, 0, 0, 1], kitName: "voxel" },
    { name: "#ff0000-2", joins: ["#ff0000"], tint: [1, 0, 0, 1] },
  ]);
});

it("says that only an animation's first frame is read", async () => {
  expect((await read(vox(DOT, DOT))).problems[0].message).toMatch("first frame");
});

const doubling = Array.from({ length: 40 }, (_, id) => group(id, id + 1, id + 1));
it.each([
  ["inside itself", vox(DOT, transform(0, 1), group(1, 0))],
  ["no node 7", vox(DOT, transform(0, 7))],
  ["model 3", vox(DOT, shape(0, 3))],
  ["Join some objects", vox(DOT, ...doubling, shape(40))],
  ["Split it", vox(model([99, 1, 1], [0, 0, 0, 1], [50, 0, 0, 1]), ...doubling.slice(0, 16), shape(16))],
  ["nearer the origin", vox(DOT, transform(0, 1, { _t: "2000000000 0 0" }), shape(1))],
  ["outside its 1 x 1 x 1 model", vox(model([1, 1, 1], [1, 0, 0, 1]))],
  ["no voxels", vox()],
])("refuses a file with a message that says %s", (message, bytes) => expect(read(bytes)).rejects.toThrow(message));

it("any voxels come back where they were, with Z up (seed 8)", () => {
  const palette = defaultPalette();
  const voxels = fc.uniqueArray(fc.tuple(fc.nat(255), fc.nat(255), fc.nat(255), fc.integer({ min: 1, max: 215 })), {
    minLength: 1,
    selector: (voxel) => String(voxel.slice(0, 3)),
  });
  const property = fc.asyncProperty(voxels, async (list) => {
    const expected = list.map(([x, y, z, color]) => [`${x - 128} ${z} ${127 - y}`, palette[color - 1]]);
    expect(await cellsOf(vox(model([256, 256, 256], ...list)))).toEqual(Object.fromEntries(expected));
  });
  return fc.assert(property, { seed: 8, numRuns: 50 });
});

it("a file cut short anywhere is a problem", async () => {
  for (let length = 0; length < SCENE.length; length++) {
    await expect(read(SCENE.subarray(0, length))).rejects.toBeInstanceOf(ProblemError);
  }
});

it("a mutated file is read or is a problem (seed 7)", () => {
  const byte = fc.oneof(fc.nat(255), fc.nat(6), fc.constantFrom(127, 128, 255));
  const changes = fc.array(fc.tuple(fc.nat(SCENE.length - 1), byte), { minLength: 1, maxLength: 4 });
  const property = fc.asyncProperty(changes, async (list) => {
    const bytes = Uint8Array.from(SCENE);
    for (const [at, value] of list) bytes[at] = value;
    await read(bytes).catch((error) => expect(error).toBeInstanceOf(ProblemError));
  });
  return fc.assert(property, { seed: 7, numRuns: 3000 });
});

describePublicFiles("other people's MagicaVoxel files", (folder) => {
  it("every voxel is a cell", async () => {
    const paths = readdirSync(folder, { recursive: true }).filter((path) => path.endsWith(".vox"));
    expect(paths.length).toBeGreaterThanOrEqual(36);
    for (const path of paths) {
      const bytes = readFileSync(join(folder, path));
      const { project, problems } = await read(bytes);
      const cells = project.levels[0].layers.reduce((sum, each) => sum + each.count, 0);
      const voxels = path.endsWith("axes.vox") ? 12452 : bytes.readInt32LE(bytes.indexOf("XYZI") + 12);
      expect([cells, problems], path).toEqual([voxels, []]);
    }
  });
});
