import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PNG } from "pngjs";
import sharp from "sharp";
import { describe, expect, it } from "vitest";
import { getOrInsert } from "../../../src/base/collections.ts";
import { buildGlb, inspect, load } from "../../../src/index.ts";
import { diskFiles, saveProject } from "../../../src/node/index.ts";
import { grey, ISLAND_64, scratch, writeHeights, writePixels } from "../../support/disk.ts";
import { cellsOf } from "../../support/levels.ts";
import { describePublicFiles } from "../../support/needs.ts";

const open = async (path, options) => (await load(diskFiles, path, options)).project;
const image = (name, rows) => writePixels(join(scratch(), name), rows);

/** By "x,z": the filled heights. */
function columns(project) {
  const found = new Map();
  for (const layer of project.levels[0].layers)
    layer.forEach(([x, y, z]) => void getOrInsert(found, `${x},${z}`, () => []).push(y));
  for (const heights of found.values()) heights.sort((a, b) => a - b);
  return Object.fromEntries(found);
}

const upTo = (top, bottom = 0) => Array.from({ length: top - bottom }, (_, i) => bottom + i);

describe("a heightmap", () => {
  it("has 17 greys: void and 16 heights", async () => {
    const project = await open(
      await image("Hill.png", [
        [0, 7, 8],
        [23, 24, 255],
      ]),
    );
    expect(columns(project)).toEqual({ "2,0": [0], "0,1": [0], "1,1": [0, 1], "2,1": upTo(16) });
    expect(project.levels[0].name).toBe("Hill");
  });

  it("is void where alpha is under half", async () => {
    expect(
      columns(
        await open(
          await image("a.png", [
            [
              [16, 16, 16, 127],
              [16, 16, 16, 128],
            ],
          ]),
        ),
      ),
    ).toEqual({ "1,0": [0] });
  });

  it("takes a colour's brightness, with a warning", async () => {
    const { project, problems } = await load(
      diskFiles,
      await image("a.png", [
        [
          [255, 0, 0],
          [0, 255, 0],
          [0, 0, 255],
        ],
      ]),
    );
    expect(columns(project)).toEqual({ "0,0": upTo(3), "1,0": upTo(11), "2,0": upTo(1) });
    expect(problems).toMatchObject([{ severity: "warning", message: expect.stringMatching(/strongly coloured/) }]);
  });

  it("is read as stored, whatever its colour profile", async () => {
    const path = join(scratch(), "a.png");
    await sharp({ create: { width: 1, height: 1, channels: 3, background: "#ff0000" } })
      .withIccProfile("p3")
      .toFile(path);
    const stored = PNG.sync.read(readFileSync(path)).data;
    expect(stored[0]).toBeLessThan(250);
    expect([...(await diskFiles.readImage(path)).data]).toEqual([...stored.subarray(0, 3)]);
  });

  it.each(readdirSync("test/fixtures/island-64-resaved"))("saved as %s gives the same level", async (name) => {
    const { project, problems } = await load(diskFiles, join("test/fixtures/island-64-resaved", name));
    expect(problems).toEqual([]);
    expect(columns(project)).toEqual(columns(await open(ISLAND_64)));
  });

  it.each([
    'width="96" height="48px"',
    'width="100%" height="100%" viewBox="0 0 96 48"',
    'width="25.4mm"\n   height="12.7mm" viewBox="0 0 96 48"',
    "height = '1.27cm' width = '2.54cm'",
    'width="1in" height=".5in" stroke-width="1mm"',
    'width="72pt" height="3pc"',
  ])("as an SVG of %j is 96 x 48 pixels, as in Godot", async (size) => {
    const svg = `<?xml version="1.0"?><!-- é <svg> --><svg xmlns="http://www.w3.org/2000/svg" ${size}><rect width="48" height="48"/></svg>`;
    const { width, height, data } = await diskFiles.readImage(join(scratch({ "a.svg": svg }), "a.svg"));
    expect([width, height, data[47 * 4 + 3], data[48 * 4 + 3]]).toEqual([96, 48, 255, 0]);
  });

  it.each(["png", "jpeg", "webp", "tiff"])("is turned as the EXIF of a %s says", async (format) => {
    const path = join(scratch(), `a.${format}`);
    await sharp(Uint8Array.of(0, 255), { raw: { width: 2, height: 1, channels: 1 } })
      .withMetadata({ orientation: 6 })
      .toFile(path);
    const { width, height, data } = await diskFiles.readImage(path);
    expect([width, height, data[0] < data.at(-1)]).toEqual([1, 2, true]);
  });

  it("is refused in CMYK", async () => {
    const path = join(scratch(), "print.jpg");
    await sharp(ISLAND_64).toColourspace("cmyk").toFile(path);
    await expect(open(path)).rejects.toThrow(/CMYK/);
  });

  it("is an error when all void, cut short or not an image", async () => {
    const folder = scratch({ "text.png": "hello", "empty.png": "" });
    writeFileSync(join(folder, "cut.png"), readFileSync(ISLAND_64).subarray(0, 400));
    await expect(open(await image("black.png", [[0, 7]]))).rejects.toThrow(/black\.png: it is all void/);
    for (const name of ["cut.png", "text.png", "empty.png"])
      await expect(open(join(folder, name))).rejects.toThrow(/broken/);
  });
});

describe("with channels", () => {
  it("blue gives a column, a slab or a ceiling", async () => {
    const pixels = [0, 85, 86, 170, 171, 255].map((blue) => [grey(3), 0, blue]);
    const project = await open(await image("a.png", [[...pixels, [0, 0, 255]]]), { channels: true });
    expect(Object.values(columns(project))).toEqual([upTo(3), upTo(3), [2], [2], upTo(16, 2), upTo(16, 2)]);
  });

  it("a grey image gets a warning, since it would be hollow", async () => {
    expect((await load(diskFiles, ISLAND_64, { channels: true })).problems).toMatchObject([
      { message: expect.stringContaining("is grey") },
    ]);
  });

  it("green turns a family that has a facing, and no other", async () => {
    const rows = [[0, 63, 64, 127, 128, 191, 192, 255].map((green) => [grey(1), green, 0])];
    const turnsOf = async (name) => {
      const [layer] = (await open(await image(name, rows), { channels: true })).levels[0].layers;
      return upTo(8).map((x) => layer.get([x, 0, 0]).turn);
    };
    expect(await turnsOf("stairs.png")).toEqual([0, 0, 1, 1, 2, 2, 3, 3]);
    expect(await turnsOf("hill.png")).toEqual(new Array(8).fill(undefined));
  });
});

describe("a folder of images", () => {
  it.each([
    ["0_0", "1_0", "-1_-2"],
    ["chunk_0_0", "chunk_1_0", "chunk_-1_-2"],
    ["0,0", "1,0", "-1,-2"],
    ["map x0 z0", "map x1 z0", "map x-1 z-2"],
    ["Map2 (0, 0)", "Map2 (1, 0)", "Map2 (-1, -2)"],
    ["tile-0-0", "tile-1-0", "tile--1--2"],
    ["x0y0", "x1y0", "x-1y-2"],
  ])("is placed by names like %s", async (...names) => {
    const folder = scratch({ "notes.txt": "" });
    for (const name of names)
      await writeHeights(join(folder, `${name}.png`), 64, 64, (x, z) => Number(x === 1 && z === 2));
    expect(Object.keys(columns(await open(folder))).sort()).toEqual(["-63,-126", "1,2", "65,2"]);
  });

  it.each([
    [["grass_0_0.png", "snad_1_0.png"], /snad_1_0.*gives no family/],
    [["grass_0_0.png", "grass_1_0 copy.png"], /copy\.png: it was placed at chunk \(0, 0\)/],
    [["grass_0_0.png", "grass_1_0_0.png"], /grass_1_0_0\.png: it was placed at chunk \(0, 0\)/],
    [["grass_0_0.png", "grass_0_0.webp"], /same name and place/],
    [["a_0_0.png", "a_1_0.png", "large_0_0.png"], /a_0_0\.png: it is smaller.*9 x 9/],
    [["grass_0_0.png", "grass_1_0.bmp"], /bmp: it is left out/],
  ])("warns of %j", async (names, message) => {
    const folder = scratch();
    for (const name of names) {
      if (name.endsWith("bmp")) writeFileSync(join(folder, name), "BM");
      else await writeHeights(join(folder, name), ...(name.startsWith("large") ? [9, 9] : [8, 8]), () => 1);
    }
    expect((await load(diskFiles, folder)).problems[0]).toMatchObject({
      severity: "warning",
      message: expect.stringMatching(message),
    });
  });

  it("finds families among a name's words, linked or not, and takes no size for coordinates", async () => {
    const heightmaps = [{ image: "art", family: "grass" }];
    const folder = scratch({
      "tilewright.json": { format: 1, families: [{ name: "grass" }, { name: "tree" }], levels: ["a.json"] },
      "a.json": { format: 1, name: "a", layers: [{ name: "Ground", heightmaps }] },
    });
    await writeHeights(join(folder, "art/grass_64x64.png"), 1, 1, () => 1);
    await writeHeights(join(folder, "art/Island Trees.png"), 1, 1, () => 4);
    for (const input of [folder, join(folder, "art")]) {
      expect(cellsOf(await open(input))).toMatchObject([
        { x: 0, y: 0, family: "grass" },
        { x: 0, y: 3, family: "tree" },
      ]);
    }
  });

  it("paints one family an image, with water sharing cells from a layer of its own", async () => {
    const folder = scratch();
    await writeHeights(join(folder, "grass.png"), 2, 1, () => 2);
    await writeHeights(join(folder, "Sand.png"), 1, 1, () => 2);
    await writeHeights(join(folder, "water.png"), 3, 1, () => 1);
    expect(inspect(await open(folder)).levels[0].layers).toMatchObject([
      { name: "Ground", families: { grass: 3, sand: 1 } },
      { name: "Water", families: { water: 3 } },
    ]);
  });
});

it("a linked layer keeps its hand edits when the image is repainted", async () => {
  const heightmaps = [{ image: "art/h.png", family: "grass", offset: [10, -1, 0] }];
  const folder = scratch({
    "tilewright.json": { format: 1, families: [{ name: "grass" }, { name: "sand" }], levels: ["a.json"] },
    "a.json": { format: 1, name: "a", layers: [{ name: "Ground", heightmaps }] },
  });
  await writeHeights(join(folder, "art/h.png"), 2, 1, () => 1);
  const project = await open(folder);
  project.levels[0].layers[0].set([10, -1, 0], undefined);
  project.levels[0].layers[0].set([11, 0, 0], { family: "sand" });
  await saveProject(project, folder);
  await writeHeights(join(folder, "art/h.png"), 2, 1, () => 2);
  const cells = cellsOf(await open(folder)).map(({ x, y, family }) => `${x},${y} ${family}`);
  expect(cells).toEqual(["11,-1 grass", "10,0 grass", "11,0 sand"]);
});

describePublicFiles("other people's images", (folder) => {
  const paths = readdirSync(folder, { recursive: true }).filter((path) => /^(pngsuite|heightmap-).*\.png$/.test(path));

  it.each(paths.filter((path) => !path.includes("_flat_")))(
    "%s builds, with the heights that a second decoder gives",
    async (path) => {
      const { width, data, depth, palette } = PNG.sync.read(readFileSync(join(folder, path)), { skipRescale: true });
      const white = palette ? 255 : 2 ** depth - 1;
      const project = await open(join(folder, path));
      const found = columns(project);
      const wrong = [];
      let filled = 0;
      for (let i = 0; i < data.length / 4; i++) {
        const [red, green, blue, alpha] = data.subarray(i * 4, i * 4 + 4);
        const brightness = (2126 * red + 7152 * green + 722 * blue) / 10000 / white;
        const height = alpha >= white / 2 ? Math.round(brightness * 16) : 0;
        const place = `${i % width},${Math.floor(i / width)}`;
        const heights = found[place] ?? [];
        if (heights.length !== height || heights.some((y, index) => y !== index))
          wrong.push({ place, heights, height });
        if (height > 0) filled++;
      }
      expect([wrong.slice(0, 5), Object.keys(found).length]).toEqual([[], filled]);
      expect(buildGlb(project).triangles).toBeGreaterThan(0);
    },
  );

  it("the all-void one says so", async () => {
    await expect(
      open(
        join(
          folder,
          paths.find((path) => path.includes("_flat_")),
        ),
      ),
    ).rejects.toThrow(/all void/);
  });
});
