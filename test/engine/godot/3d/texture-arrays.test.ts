import { copyFileSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { setTimeout } from "node:timers/promises";
import { NodeIO } from "@gltf-transform/core";
import { beforeAll, describe, expect, it } from "vitest";
import { saveProject } from "../../../../src/node/index.ts";
import { runCommand } from "../../../support/command.ts";
import { drawing, pixelsOf, scratch, writePixels } from "../../../support/disk.ts";
import { inSlice, writeModel } from "../../../support/formats/models.ts";
import { askGodot, runGodot } from "../../../support/godot.ts";
import { layerFrom, projectOf } from "../../../support/levels.ts";
import { describeWith } from "../../../support/needs.ts";

const [WALL, ATLAS] = ["wall.glb", "atlas.png"].map((name) => resolve("test/fixtures/uv-tiling", name));
const { quads } = JSON.parse(readFileSync("test/fixtures/uv-tiling/wall.expected.json", "utf8"));
const TURNED = [0.1, 0.7, -0.1, 0.7];

const OBJECTS = [
  {
    name: 'a "b"/c.d',
    translation: [1, 2, 3],
    rotation: TURNED,
    scale: [2, 1, -1],
    children: [{ name: "Floor-col", quads: [{}], translation: [0, 5, 0], scale: [1, 3, 1] }],
  },
  { name: "Copy", of: "Floor-col", rotation: TURNED },
  { name: "Hull-convcolonly.001", quads: [{}, { at: [3, 1] }], maps: 0 },
];

/** Four quads from the front, 64 pixels each. */
const front = (name, more = {}) => ({
  name,
  scene: `res://${name}.tscn`,
  size: [256, 64],
  height: 1,
  from: [2, 0.5, 5],
  to: [2, 0.5, 0],
  ...more,
});
const onField = (name, from, to) => ({ name, scene: "res://field.tscn", size: [240, 160], from, to });
const SHOTS = [
  ...["wall", "sharp", "tinted", "holes"].map((name) => front(name)),
  front("plain", { scene: "res://plain.glb" }),
  front("sunRight", { scene: "res://bumps.tscn", sun: [1, 0, 1] }),
  front("sunAbove", { scene: "res://bumps.tscn", sun: [0, 1, 1] }),
  // Godot places highlights as in perspective, so only from afar does each quad mirror the sun.
  front("gloss", { sun: [0, 0, 1], from: [2, 0.5, 500] }),
  front("cubes", { scene: "res://cubes.tscn", from: [2, 0.5, 9], to: [2, 0.5, 0] }),
  onField("far", [0, 0, 400], [0, 0, 0]),
  { ...onField("grazing", [0, 0, 1], [10, 1, 0]), fov: 6 },

  { ...onField("seam", [0.013, 0, 5], [0.013, 0, 0]), height: 2 },
  { name: "level", scene: "res://level.tscn", size: [64, 64], height: 90, from: [16, 50, 40], to: [16, 0, 8] },
];

/** Each quad of the wall shows its slice 2 x 2 times, with the white mark in the top left quarter of a quarter. */
function expectWall(pixel) {
  for (const [index, { rgb: color }] of quads.entries()) {
    for (let y = 4; y < 64; y += 8) {
      for (let x = 4; x < 64; x += 8) {
        expectColor(pixel(index * 64 + x, y), x % 32 < 8 && y % 32 < 8 ? [255, 255, 255] : color, `${index} ${x} ${y}`);
      }
    }
  }
}

function expectColor(seen, wanted, where = "") {
  expect(
    Math.max(...wanted.map((value, i) => Math.abs(value - seen[i]))),
    `${where}: ${seen} for ${wanted}`,
  ).toBeLessThan(4);
}

describeWith("godot", "texture arrays in Godot", (godot) => {
  const [work, game] = [scratch(), scratch()];
  const run = async (...args) =>
    expect((await runCommand([...args, "--strict", "--json"], work)).json.problems).toEqual([]);
  const texture = (model, ...options) =>
    run("texture", model, "--atlas", ATLAS, "--slices", "4", "-o", game, ...options);
  const row = (name, ...quads) =>
    writeModel(join(work, `${name}.glb`), [{ name, quads: quads.map((quad, x) => ({ at: [x, 0], ...quad })) }]);
  const image = (name, width, height, at) => writePixels(join(work, name), drawing(width, height, at));

  async function buildLevel(name, floors, legend, textureOf) {
    const families = Object.values(legend).map((name, index) => ({
      name,
      kit: "cube",
      joins: [],
      texture: textureOf(index),
    }));
    const project = projectOf(layerFrom(floors, legend), { families, chunkSize: 16 });
    project.atlases = [{ name: "atlas", image: ATLAS, slices: [4, 4] }];
    project.levels[0].name = name;
    await saveProject(project, join(work, name));
    await run("build", name, "-o", game);
  }

  beforeAll(async () => {
    await texture(WALL);
    await texture(WALL, "-o", join(game, "plain.glb"));
    copyFileSync(WALL, join(work, "sharp.glb"));
    await texture("sharp.glb", "--filter", "nearest");
    await texture(await row("tinted", { color: [1, 0.216, 0] }, {}));
    await image("holes.png", 32, 32, (x) => (x % 8 < 4 ? [0, 0, 0, 0] : [250, 150, 50, 255]));
    await texture(await row("holes", {}), "--atlas", "holes.png", "--cutout");
    await image("grey.png", 8, 8, () => [128, 128, 128]);
    await image("normal.png", 8, 8, (x) => (x < 2 ? [218, 128, 218] : [128, 218, 218]));
    const leaning = [{}, { tile: inSlice(1) }, { scale: [-0.25, 0.25] }, { tile: inSlice(1), scale: [0.25, -0.25] }];
    await texture(await row("bumps", ...leaning), "--atlas", "grey.png", "--normal", "normal.png");
    await image("roughness.png", 8, 8, (x) => [0, x < 2 ? 70 : 255, 0]);
    await texture(await row("gloss", {}, { tile: inSlice(1) }), "--atlas", "grey.png", "--roughness", "roughness.png");
    const field = { at: [-1000, -1000], size: [2000, 2000], scale: [500, 500], tile: inSlice(quads[0].slice, 0) };
    await texture(await row("field", field));
    await texture(await writeModel(join(game, "objects.glb"), OBJECTS));
    const letters = Object.fromEntries([..."abcdefgh"].map((letter) => [letter, letter]));
    await buildLevel("level", `${"abcdefgh".repeat(4)} `.repeat(16), letters, (top) => ({
      atlas: "atlas",
      top,
      sides: 9,
    }));
    await buildLevel("cubes", "abcd", letters, (i) => ({
      atlas: "atlas",
      top: 0,
      sides: quads[i % 4].slice,
      size: 0.5,
    }));
    runGodot(godot, game, ["--import"]);
  }, 180_000);

  describe.each([
    ["gl_compatibility", "opengl3"],
    ["forward_plus", "vulkan"],
  ])("drawn by %s", (renderer, driver) => {
    let drawn = null;
    const picture = (name) => pixelsOf(join(drawn.folder, `${name}.png`));

    beforeAll(() => {
      drawn = askGodot(
        godot,
        game,
        "3d/pictures.gd",
        { scene: "res://view/wall.tscn", shots: SHOTS },
        { display: true, driver },
      );
      expect(drawn.renderer).toBe(renderer);
    }, 120_000);

    it.each(["wall", "sharp", "plain", "cubes"])("%s has each slice, repeated and upright", async (name) => {
      expectWall(await picture(name));
    });

    it("vertex colours multiply in", async () => {
      const [pixel, atlas] = [await picture("tinted"), await pixelsOf(ATLAS)];
      expectColor(pixel(4, 4), [255, 128, 0]);
      expectColor(pixel(32, 32).slice(0, 1), atlas(16, 16).slice(0, 1));
      expectColor(pixel(68, 4), [255, 255, 255]);
    });

    it("a cut-out has holes, and no dark rim from their colour", async () => {
      const pixel = await picture("holes");
      expect(pixel(16, 32).slice(0, 3)).toEqual([0, 0, 0]);
      for (const x of [33, 48, 62]) expectColor(pixel(x, 32), [250, 150, 50]);
    });

    it("normals lean as the repeating map lies, mirrored or not", async () => {
      const light = async (name) => {
        const pixel = await picture(name);
        return [0, 1, 2, 3].map((quad) => pixel(quad * 64 + 32, 32)[0]);
      };
      const [right, above] = [await light("sunRight"), await light("sunAbove")];
      // The quads lean right, up, left and down.
      expect(right[0] - right[1], `${right}`).toBeGreaterThan(20);
      expect(right[1] - right[2], `${right}`).toBeGreaterThan(40);
      expect(above[1] - above[0], `${above}`).toBeGreaterThan(20);
      expect(above[0] - above[3], `${above}`).toBeGreaterThan(40);
    });

    it("a smooth slice shines where a rough one does not", async () => {
      const pixel = await picture("gloss");
      expect(pixel(32, 32)[0] - pixel(96, 32)[0]).toBeGreaterThan(30);
    });

    it.each(["far", "grazing"])("from %s, every pixel is a blend of the slice and its mark alone", async (name) => {
      const [pixel, { rgb: color }] = [await picture(name), quads[0]];
      const darkest = color.indexOf(Math.min(...color));
      let worst = 0;
      for (const seen of drawing(240, 160, pixel).flat()) {
        const share = (seen[darkest] - color[darkest]) / (255 - color[darkest]);
        worst = Math.max(
          worst,
          ...color.map((value, i) => Math.abs(value + Math.max(0, share) * (255 - value) - seen[i])),
        );
      }
      expect(worst).toBeLessThan(8);
    });

    it("no line shows where the texture repeats", async () => {
      const pixel = await picture("seam");
      // A repeat is 80 pixels, and this row passes under the marks.
      for (let x = 0; x < 240; x++) expectColor(pixel(x, 50), quads[0].rgb, x);
    });

    it("eight textured families are one draw call a chunk", () => {
      expect(drawn.drawCalls.level).toBe(2);
    });
  });

  it("a model keeps its objects' places, its first two UV maps and its colliders", async () => {
    const { nodes, layers } = askGodot(godot, game, "3d/objects.gd", { scene: "res://objects.tscn" });
    expect(Object.entries(nodes).map(([path, { type, shape }]) => `${path} ${shape ?? type}`)).toEqual([
      "Copy MeshInstance3D",
      "Hull_001 StaticBody3D",
      "Hull_001/Shape ConvexPolygonShape3D",
      "a _b__c_d Node3D",
      "a _b__c_d/Floor MeshInstance3D",
      "a _b__c_d/Floor/Collision StaticBody3D",
      "a _b__c_d/Floor/Collision/Shape ConcavePolygonShape3D",
    ]);
    const source = (await new NodeIO().read(join(game, "objects.glb"))).getRoot().listNodes();
    const floor = source.find((node) => node.getName() === "Floor-col");
    const matrix = floor.getWorldMatrix();
    const corner = [0, 1, 2].map((axis) => [1, 2, 3, 1].reduce((sum, at, i) => sum + at * matrix[i * 4 + axis], 0));
    const [primitive] = floor.getMesh().listPrimitives();
    const near = (values) => [...values].map((value) => expect.closeTo(value, 5));
    expect(nodes["a _b__c_d/Floor"]).toMatchObject({
      corner: corner.map((at) => expect.closeTo(at, 3)),
      mesh: nodes.Copy.mesh,
      uvs: [0, 1].map((map) => near(primitive.getAttribute(`TEXCOORD_${map}`).getArray())),
    });
    expect(layers).toEqual([16, 32, 32, true]);
  });

  it("another number of slices reaches Godot after it has rewritten the import settings", async () => {
    const folder = scratch();
    for (const slices of ["4", "2x1"]) {
      // Godot tells that a file has changed by its time in whole seconds.
      await setTimeout(1000);
      await texture(join(game, "objects.glb"), "-o", folder, "--slices", slices);
      runGodot(godot, folder, ["--import"]);
    }
    expect(askGodot(godot, folder, "3d/objects.gd", { scene: "res://objects.tscn" }).layers).toEqual([
      2,
      64,
      128,
      true,
    ]);
    expect(
      (
        await runCommand([
          "texture",
          join(game, "objects.glb"),
          "--atlas",
          ATLAS,
          "--slices",
          "2x1",
          "-o",
          folder,
          "--json",
        ])
      ).json.written,
    ).toEqual([]);
  }, 120_000);
});
