import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { placedLayout } from "../../../src/assets/terrain/layouts.ts";
import { randomAt } from "../../../src/base/random.ts";
import { proposedTerrain } from "../../../src/formats/import/terrain-sheet/guess-layout.ts";
import { readSheet } from "../../../src/formats/import/terrain-sheet/read.ts";
import { load } from "../../../src/index.ts";
import { BLOB_MASKS } from "../../../src/model/mask.ts";
import { diskFiles, saveProject } from "../../../src/node/index.ts";
import { drawing, scratch, writePixels } from "../../support/disk.ts";
import { describePublicFiles } from "../../support/needs.ts";
import { project2d } from "../../support/projects/projects-2d.ts";
import { FILL, framesOfBox, imageOf, sheetOfLayout, sheetOfMarks } from "../../support/tiles/terrain-art.ts";

const read = (rows, settings = {}, tileSize = [16, 16]) =>
  readSheet({ name: "land", sheet: "land.png", ...settings }, imageOf(rows), tileSize);

/** The rows of pixels of a picture, which is the sheet's own or was put together. */
function pixelsAt(sheet, rows, { image, region: [left, top, width, height] }) {
  const { data, width: stride } = image === "land.png" ? imageOf(rows) : sheet.assembled.pixels;
  const first = (x, y) => 4 * ((top + y) * stride + left + x);
  return drawing(width, height, (x, y) => [...data.subarray(first(x, y), first(x, y) + 4)]);
}

/** The masks whose tile is not the one that an artist would have drawn. */
function wrongMasks(rows, settings, art = {}, masks = BLOB_MASKS) {
  const sheet = read(rows, settings);
  return masks.filter(
    (mask) =>
      String(pixelsAt(sheet, rows, sheet.byMask[mask][0].picture)) !==
      String(sheetOfMarks([{ mask, at: [0, 0] }], art)),
  );
}

describe("all 47 tiles are made of", () => {
  it.each(["box-3x3", "rpg-maker-2x3", "strip-5x1"])("%s", (layout) => {
    expect(wrongMasks(sheetOfLayout(layout), { layout })).toEqual([]);
  });

  it("a box and its inner corners, anywhere on a sheet", () => {
    const settings = { layout: "box-3x3", origin: [2, 1], innerCorners: [0, 3] };
    const rows = sheetOfMarks(placedLayout("box-3x3", settings.origin, settings.innerCorners));
    expect(wrongMasks(rows, settings)).toEqual([]);
    expect(read(rows, settings).missing).toHaveLength(47 - 13);
  });

  it("a box of isometric diamonds", () => {
    const art = { side: 32, isometric: true };
    const settings = { layout: "box-3x3", shape: "isometric", tileSize: [32, 16] };
    expect(wrongMasks(sheetOfLayout("box-3x3", art), settings, art)).toEqual([]);
  });
});

it("an inner corner is as deep as the edges, where those are more than half a tile thick", () => {
  const art = { rim: 3 / 4 };
  expect(wrongMasks(sheetOfLayout("box-3x3", art), { layout: "box-3x3" }, art, [127, 223, 251, 254])).toEqual([]);
});

it("a tile that is put together has every frame", () => {
  const fills = [FILL, [0, 0, 255, 255]];
  const rows = sheetOfMarks(framesOfBox(fills));
  const sheet = read(rows, { layout: "box-3x3", animation: { frames: 2, step: [3, 0], duration: 80 } });
  for (const mask of [255, 66]) {
    const { frames } = sheet.byMask[mask][0].source;
    expect(frames.map(({ picture, duration }) => [pixelsAt(sheet, rows, picture)[8][8], duration])).toEqual(
      fills.map((fill) => [fill, 80]),
    );
  }
  expect(() => read(rows, { layout: "box-3x3", animation: { frames: 3, step: [3, 0], duration: 80 } })).toThrow(
    /column 6, row 0.*"animation"/,
  );
});

it("a sheet of 3 x 3 tiles needs no settings", async () => {
  const folder = scratch({
    "tilewright.json": { format: 1, terrain: [{ name: "g", sheet: "s.png" }], levels: ["a.level.json"] },
    "a.level.json": { format: 1, name: "a", view: "top", layers: [{ name: "L", cells: [[0, 0, 4, "g"]] }] },
  });
  await writePixels(join(folder, "s.png"), sheetOfLayout("box-3x3"));
  expect((await load(diskFiles, folder)).problems).toEqual([]);
});

describe("a sheet's pixels", () => {
  const tileColour = (x, y) => [0, 1, 2].map((channel) => randomAt(x >> 4, channel, y >> 4, 1) % 256).concat(255);
  const disc = (x, y) => (Math.hypot(x - 31.5, y - 31.5) < 30 ? [200, x * 3, y * 3, 255] : [0, 0, 0, 0]);

  it.each(["box-3x3", "rpg-maker-2x3", "blob-12x4", "boxes-11x5", "boxes-12x4"])("show the layout %s", (layout) => {
    expect(proposedTerrain(imageOf(sheetOfLayout(layout, { side: 24 })))).toEqual({ layout, tileSize: [24, 24] });
  });

  it("show that tiles are isometric", () => {
    const proposed = proposedTerrain(imageOf(sheetOfLayout("blob-12x4", { side: 32, isometric: true })));
    expect(proposed).toMatchObject({ layout: "blob-12x4", shape: "isometric", tileSize: [32, 16] });
  });

  it("are not taken for terrain if they are one picture", () => {
    expect(proposedTerrain(imageOf(drawing(64, 64, disc)))).toBeUndefined();
  });

  it.each([
    [3, 3],
    [4, 4],
    [12, 4],
  ])("get a warning if they are %i x %i unrelated tiles", (columns, rows) => {
    const pixels = drawing(16 * columns, 16 * rows, tileColour);
    expect(proposedTerrain(imageOf(pixels))).toBeUndefined();
    expect(read(pixels).warnings).toMatchObject([{ code: "unknown-layout" }]);
  });
});

describePublicFiles("other people's images", (folder) => {
  const ATLAS = "ldtk-samples/app/extraFiles/samples/atlas";

  it.each([
    [`${ATLAS}/SunnyLand_by_Ansimuz-extended.png`, undefined],
    [`${ATLAS}/Cavernas_by_Adam_Saltsman.png`, undefined],
    [`${ATLAS}/TopDown_by_deepnight.png`, undefined],
    ["godot4-demos/2d/hexagonal_map/tiles/WWT-01.png", undefined],
    ["godot-terrain-docs/templates/png/template_corners_and_sides.png", "blob-12x4"],
    ["tilemapdual/assets/tileset_iso.png", "corners-4x4"],
    ["autotiler-blob47/img/demo-8px.png", "box-3x3"],
  ])("%s is proposed as %s", async (path, layout) => {
    expect(proposedTerrain(await diskFiles.readImage(join(folder, path)))?.layout).toBe(layout);
  });
});

it("programs know the layouts that release 0.1 lacked as a block, which is saved as the layout", async () => {
  const terrain = [{ name: "land", sheet: "s.png", block: "rpg-maker-2x3" }];
  const folder = scratch();
  await saveProject(project2d([], { terrain }), folder);
  expect(JSON.parse(readFileSync(join(folder, "tilewright.json"), "utf8")).terrain[0].layout).toBe("rpg-maker-2x3");
  expect((await load(diskFiles, folder, { cellsOnly: true })).project.terrain).toEqual(terrain);
});
