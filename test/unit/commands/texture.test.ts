import { cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { NodeIO } from "@gltf-transform/core";
import { validateBytes } from "gltf-validator";
import { describe, expect, it } from "vitest";
import { packAtlas, texture } from "../../../src/node/commands/texture.ts";
import { diskFiles } from "../../../src/node/index.ts";
import { runCommand } from "../../support/command.ts";
import { drawing, pixelsOf, scratch, writePixels } from "../../support/disk.ts";
import { inSlice, writeModel } from "../../support/formats/models.ts";
import { describePublicFiles } from "../../support/needs.ts";

const fixture = (name) => resolve("test/fixtures/uv-tiling", name);
const [WALL, STRADDLING, ATLAS] = ["wall.glb", "wall-straddling.glb", "atlas.png"].map(fixture);
const WITH_ATLAS = ["--atlas", ATLAS, "--slices", "4"];
const messages = ({ problems }) => problems.map(({ message }) => message);

/** Runs `texture` to plain glTF, whose materials say which slices were given. */
async function plain(model, options = {}) {
  const folder = scratch();
  const path = typeof model === "string" ? model : await writeModel(join(folder, "m.glb"), model);
  const report = await texture(diskFiles, path, join(folder, "out.glb"), { atlas: ATLAS, slices: [4, 4], ...options });
  const bytes = readFileSync(join(folder, "out.glb"));
  expect((await validateBytes(bytes)).issues.messages.filter(({ severity }) => severity === 0)).toEqual([]);
  const root = (await new NodeIO().readBinary(bytes)).getRoot();
  const primitives = root.listMeshes().flatMap((mesh) => mesh.listPrimitives());
  return { ...report, folder, root, primitives, materials: primitives.map((each) => each.getMaterial().getName()) };
}
const quads = (...tiles) => [{ name: "M", quads: tiles.map((tile, x) => ({ at: [x, 0], tile })) }];

describe("mistakes", () => {
  it("the straddling quad alone is warned of and drawn, fails --strict, and its picture goes once it is mended", async () => {
    const cwd = scratch();
    const run = (...more) => runCommand(["texture", "wall.glb", ...WITH_ATLAS, "-o", "game", "--json", ...more], cwd);
    cpSync(STRADDLING, join(cwd, "wall.glb"));
    const strict = await run("--strict");
    expect([strict.status, existsSync(join(cwd, "game/wall.tscn"))]).toEqual([1, false]);
    const pixel = await pixelsOf(join(cwd, "game/wall.problems.png"));
    // The top of the face lies across the middle of the atlas, a quarter of a slice down.
    expect([pixel(430, 160), pixel(480, 160)]).toEqual(Array(2).fill([240, 80, 90, 255]));
    expect(pixel(430, 352)).not.toEqual([240, 80, 90, 255]);

    const { status, json } = await run();
    expect([status, json.problems.length]).toEqual([0, 1]);
    expect(json.problems[0].message).toMatch(
      /"Wall", the face at \(2.5, 0.5, 0\).*cross slices 1 and 2, and is given slice 1/,
    );
    cpSync(WALL, join(cwd, "wall.glb"));
    expect((await run("--strict")).json).toMatchObject({ removed: ["wall.problems.png"], problems: [], drawCalls: 1 });
    expect(readdirSync(join(cwd, "game")).filter((name) => name.includes("problems"))).toEqual([]);
  });

  it("UVs on a slice's border, or the atlas's, are right", async () => {
    const result = await plain(quads(inSlice(0, 0), inSlice(5, 0), inSlice(15, 0)));
    expect([result.problems, result.materials]).toEqual([[], ["atlas 0", "atlas 5", "atlas 15"]]);
  });

  it.each([
    ["mostly in the later slice", [0.2, 0.05, 0.45, 0.2], /cross slices 0 and 1/, 1],
    ["centred on a corner", [0.2, 0.2, 0.3, 0.3], /cross slices 0, 1, 4 and 5/, 0],
    ["past the edge", [0.9, 0.3, 1.2, 0.4], /leave the atlas/, 7],
    ["wholly outside", [-3, 5, -2.9, 5.1], /leave the atlas/, 12],
  ])("a quad that is %s is one face, with one slice", async (_, tile, fault, slice) => {
    const result = await plain(quads(tile));
    expect([messages(result), result.materials]).toEqual([[expect.stringMatching(fault)], [`atlas ${slice}`]]);
  });

  it("a face is placed in the whole model, and a long list is cut short", async () => {
    const [object] = quads(...Array(60).fill([0, 0, 1, 1]));
    const found = messages(await plain([{ name: "Parent", translation: [10, 20, 30], children: [object] }]));
    expect(found[0]).toContain('"M", the face at (10.5, 20.5, 30), or (10.5, -30, 20.5) in Blender');
    expect(found.slice(50)).toEqual([expect.stringContaining("10 more faces")]);
  });

  it("an object that lacks UV maps keeps its own material, and a model of nothing else is refused", async () => {
    const lamp = { name: "Lamp", quads: [{}], maps: 2, normals: false };
    const result = await plain([...quads(inSlice(3)), lamp, { name: "Hull-colonly", quads: [{}], maps: 0 }]);
    expect(messages(result)).toEqual([expect.stringMatching(/"Lamp".* has only 2 UV maps/)]);
    expect(result.materials).toEqual(["atlas 3", "own", "own"]);
    expect(result.primitives[1].getAttribute("NORMAL").getElement(5, [])).toEqual([0, 0, 1]);
    await expect(plain([lamp])).rejects.toThrow(/"Lamp".* has only 2 UV maps/);
  });

  it.each([
    [[WALL, "--atlas", ATLAS, "--slices", "3x4", "-o", "game"], 1, /128 x 128 pixels do not divide evenly into 3 x 4/],
    [[WALL, "--atlas", ATLAS, "-o", "game"], 1, /say how many slices/],
    [[WALL, "--atlas", "none.png", "--slices", "4", "-o", "game"], 1, /none.png: cannot read/],
    [["wall.fbx", ...WITH_ATLAS, "-o", "game"], 1, /Export it as GLB/],
    [[WALL, ...WITH_ATLAS, "-o", "x.gltf"], 1, /does not write .gltf/],
    [[WALL, ...WITH_ATLAS, "-o", WALL, "--force"], 1, /replace its own source/],
    [[...WITH_ATLAS, "-o", "game"], 1, /Name a .png file, or give a model/],
    [[WALL, "-o", "game"], 2, /--atlas/],
    [[WALL, "--atlas", ATLAS, "--slices", "0", "-o", "game"], 2, /columns and rows/],
  ])("%j is refused, and nothing is written", async (args, status, message) => {
    const cwd = scratch();
    const result = await runCommand(["texture", ...args, "--json"], cwd);
    expect([result.status, messages(result.json), readdirSync(cwd)]).toEqual([
      status,
      [expect.stringMatching(message)],
      [],
    ]);
  });
});

describe("plain glTF", () => {
  it("has one repeating texture a slice, laid out by the first UV map", async () => {
    const { primitives, drawCalls } = await plain(WALL);
    const { quads: expected } = JSON.parse(readFileSync(fixture("wall.expected.json"), "utf8"));
    expect(drawCalls).toBe(4);
    for (const primitive of primitives) {
      const [material, positions] = [primitive.getMaterial(), primitive.getAttribute("POSITION")];
      const [left] = positions.getMin([]);
      const pixel = await pixelsOf(material.getBaseColorTexture().getImage());
      expect([pixel(2, 2), pixel(20, 20)]).toEqual([Array(4).fill(255), [...expected[left].rgb, 255]]);
      expect(material.getBaseColorTextureInfo().getWrapS()).toBe(10497);
      const [x, y] = positions.getElement(0, []);
      const [u, v] = primitive.getAttribute("TEXCOORD_0").getElement(0, []);
      for (let i = 1; i < 4; i++) {
        const [at, uv] = [positions.getElement(i, []), primitive.getAttribute("TEXCOORD_0").getElement(i, [])];
        expect([uv[0] - u, uv[1] - v]).toEqual([expect.closeTo(2 * (at[0] - x)), expect.closeTo(2 * (y - at[1]))]);
      }
    }
  });

  it("keeps copies as one mesh, and glass transparent", async () => {
    const { root, primitives } = await plain([
      { name: "Glass", quads: [{}], alpha: 0.25 },
      { name: "Copy", of: "Glass" },
    ]);
    expect([root.listNodes().length, primitives.length, primitives[0].getMaterial().getAlphaMode()]).toEqual([
      2,
      1,
      "BLEND",
    ]);
    expect(primitives[0].getAttribute("COLOR_0").getElement(0, [])).toEqual([1, 1, 1, expect.closeTo(0.25)]);
  });

  it("counts across an atlas that is not square", async () => {
    const atlas = await writePixels(
      join(scratch(), "wide.png"),
      drawing(6, 4, (x, y) => 10 * (x >> 1) + 30 * (y >> 1)),
    );
    const { primitives } = await plain(quads(inSlice(4, 0, [3, 2])), { atlas, slices: [3, 2] });
    expect((await pixelsOf(primitives[0].getMaterial().getBaseColorTexture().getImage()))(1, 1)).toEqual([
      40, 40, 40, 255,
    ]);
  });
});

describe("a folder of images", () => {
  async function folderOf(greys) {
    const cwd = scratch();
    const add = (name, grey, size = 2) =>
      writePixels(
        join(cwd, "t", name),
        drawing(size, size, () => grey),
      );
    for (const [name, grey] of Object.entries(greys)) await add(name, grey);
    const pack = (options, output = "atlas.png") =>
      packAtlas(diskFiles, join(cwd, output), { atlas: join(cwd, "t"), ...options });
    return { cwd, add, pack };
  }

  it("keeps each image's slice as others come and go", async () => {
    const { cwd, add, pack } = await folderOf({ "tile10.png": 10, "tile2.png": 20 });
    expect((await pack()).images.slice(0, 3)).toEqual(["tile2", "tile10", null]);
    await add("a/first.PNG", 30, 4);
    rmSync(join(cwd, "t/tile2.png"));
    expect((await pack()).images.slice(0, 4)).toEqual([null, "tile10", "a/first", null]);
    const pixel = await pixelsOf(join(cwd, "atlas.png"));
    expect([0, 4, 11].map((x) => pixel(x, 3).slice(0, 3))).toEqual([
      [255, 0, 255],
      [10, 10, 10],
      [30, 30, 30],
    ]);
  });

  it("never changes its grid unasked, since models depend on it", async () => {
    const { add, pack } = await folderOf({ "a.png": 1, "b.png": 2 });
    await pack({ slices: [2, 1] });
    await add("c.png", 3);
    await expect(pack()).rejects.toThrow(/3 images do not fit 2 x 1 slices.*2x2/);
    expect(messages(await pack({ slices: [2, 2] }))).toEqual([expect.stringMatching(/had 2 x 1 slices/)]);
  });

  it("matches normal maps by name", async () => {
    const { cwd, add, pack } = await folderOf({ "a.png": 1, "b.png": 2 });
    await add("normals/b.png", 77);
    expect((await pack({ normal: join(cwd, "t/normals") })).files).toEqual(["atlas.png", "atlas-normal.png"]);
    const pixel = await pixelsOf(join(cwd, "atlas-normal.png"));
    expect([pixel(0, 0), pixel(2, 0)]).toEqual([
      [128, 128, 255, 255],
      [77, 77, 77, 255],
    ]);
  });

  it("takes in no output, which would be packed next time, and names a broken numbering", async () => {
    const { cwd, pack } = await folderOf({ "a.png": 1 });
    await expect(pack({}, "t/atlas.png")).rejects.toThrow(/be packed into the atlas/);
    writeFileSync(join(cwd, "t/slices.json"), '{"format": 1, "sli');
    await expect(pack()).rejects.toThrow(/slices.json:1/);
  });
});

describePublicFiles("other people's textures", (shared) => {
  /** Each quad's texture is, pixel for pixel, the part of the source that `sourceOf` gives for its slice. */
  async function expectSlices({ primitives, materials }, sourceOf) {
    for (const [index, primitive] of primitives.entries()) {
      const [pixel, source] = [
        await pixelsOf(primitive.getMaterial().getBaseColorTexture().getImage()),
        await sourceOf(index),
      ];
      expect(drawing(16, 16, pixel), materials[index]).toEqual(drawing(16, 16, source));
    }
  }

  it("the voxel game's 4 x 4 atlas", async () => {
    const atlas = join(shared, "voxelgame-blocks/project/smooth_materials/texture_array.png");
    const [result, whole] = [await plain(WALL, { atlas, filter: "nearest" }), await pixelsOf(atlas)];
    expect([result.problems, result.primitives.length]).toEqual([[], 4]);
    await expectSlices(result, (index) => {
      const slice = [1, 4, 7, 11][index];
      return (x, y) => whole((slice % 4) * 16 + x, (slice >> 2) * 16 + y);
    });
  });

  it("Kenney's loose prototype textures", async () => {
    const atlas = scratch();
    cpSync(join(shared, "kenney-prototype-textures/addons/kenney_prototype_textures"), atlas, { recursive: true });
    const result = await plain(quads(inSlice(1), inSlice(7)), { atlas, slices: undefined });
    expect([result.problems, result.images[1], result.images[7]]).toEqual([[], "dark/texture_02", "orange/texture_04"]);
    await expectSlices(result, (index) => pixelsOf(join(atlas, `${result.images[[1, 7][index]]}.png`)));
  }, 60_000);
});
