import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { guessColorKey, guessGrid, isBackdrop } from "../../../src/assets/tilesets/guess-grid.ts";
import { toRgba } from "../../../src/formats/import/atlas/pixels.ts";
import { diskFiles } from "../../../src/node/index.ts";
import { describePublicFiles } from "../../support/needs.ts";

const CLEAR = [0, 0, 0, 0];
const read = async (path) => toRgba(await diskFiles.readImage(path));

/** A sheet of 6 x 5 tiles, each a slope of its own colour. Its gaps have the colour `gap`, or else repeat the tiles' edges. */
function sheetOf({ tileSize: [across, down], margin: [margin] = [0], spacing: [spacing] = [0] }, gap, inset = 0) {
  const [width, height] = [6 * (across + spacing), 5 * (down + spacing)].map((side) => side - spacing + 2 * margin);
  const placeOf = (pixel, side) => {
    const tile = Math.max(0, Math.floor((pixel - margin + spacing / 2) / (side + spacing)));
    const within = pixel - margin - tile * (side + spacing);
    return { tile, within: Math.min(Math.max(within, 0), side - 1), isGap: within < inset || within >= side - inset };
  };
  const data = new Uint8Array(width * height * 4);
  for (let index = 0; index < width * height; index++) {
    const [x, y] = [placeOf(index % width, across), placeOf(Math.floor(index / width), down)];
    const color = [((x.tile * 3 + y.tile * 5) % 7) * 30, 60 + 2 * x.within, 60 + 2 * y.within, 255];
    data.set(gap && (x.isGap || y.isGap) ? gap : color, index * 4);
  }
  return { width, height, data };
}

describe("a sheet's grid", () => {
  it.each([
    [{ tileSize: [8, 8] }],
    [{ tileSize: [20, 20] }],
    [{ tileSize: [32, 32] }],
    [{ tileSize: [16, 24] }],
    [{ tileSize: [16, 16], spacing: [1, 1] }, CLEAR],
    [{ tileSize: [18, 18], spacing: [1, 1] }, CLEAR],
    [{ tileSize: [32, 32], margin: [1, 1], spacing: [1, 1] }, [0, 0, 0, 255]],
    [{ tileSize: [24, 24], margin: [4, 4], spacing: [2, 2] }, CLEAR],
    [{ tileSize: [16, 16], margin: [1, 1], spacing: [2, 2] }, undefined],
  ])("is found from its pixels: %j, with gaps of %j", (grid, gap = undefined) => {
    expect(guessGrid(sheetOf(grid, gap), "sheet", [16, 16])).toEqual(grid);
  });

  it("has no gaps just because sprites do not fill their tiles", () => {
    expect(guessGrid(sheetOf({ tileSize: [32, 32] }, CLEAR, 2), "items", [16, 16])).toEqual({ tileSize: [32, 32] });
  });

  it.each([
    ["cave_16x32", [16, 32]],
    ["town-64px", [64, 64]],
    ["cave 192x160", [32, 32]],
    ["blob-12x10", [32, 32]],
  ])("follows the name %s, if that gives a tile's size", (name, tileSize) => {
    expect(guessGrid(sheetOf({ tileSize: [32, 32] }), name, [16, 16])).toEqual({ tileSize });
  });

  it("is found in our own art", async () => {
    for (const path of ["village/parts/art.png", "platformer/parts/art.png"])
      expect(guessGrid(await read(`examples/${path}`), "art", [32, 32])).toEqual({ tileSize: [16, 16] });
  });
});

it("magenta is taken for a colour key only in an image that has no transparency", () => {
  const sheet = sheetOf({ tileSize: [16, 16] }, [255, 0, 255, 255], 2);
  expect([guessColorKey(sheet), guessColorKey(sheetOf({ tileSize: [16, 16] }))]).toEqual(["#ff00ff", undefined]);
  sheet.data[3] = 0;
  expect(guessColorKey(sheet)).toBeUndefined();
});

it.each([
  ["evening", 320, 180, 255, true],
  ["forest_bg", 384, 240, 255, true],
  ["back", 384, 240, 255, true],
  ["evening", 320, 224, 255, false],
  ["background tiles", 320, 180, 255, false],
  ["background", 64, 64, 255, false],
  ["props", 320, 180, 0, false],
])("%s, of %i x %i pixels and an alpha of %i, is taken for a backdrop: %s", (name, width, height, alpha, expected) => {
  expect(isBackdrop({ width, height, data: new Uint8Array(width * height * 4).fill(alpha) }, name)).toBe(expected);
});

describePublicFiles("the grids of other people's sheets", (folder) => {
  const [LDTK, TERRAIN] = ["ldtk-samples/app/extraFiles/samples/atlas", "godot-terrain-docs/starter_project"];
  it.each([
    [`${LDTK}/SunnyLand_by_Ansimuz-extended.png`, 16],
    [`${LDTK}/Cavernas_by_Adam_Saltsman.png`, 8],
    [`${LDTK}/TopDown_by_deepnight.png`, 16],
    [`${LDTK}/Inca_front_by_Kronbits-extended.png`, 16],
    ["rs-tiled/assets/tilesheet.png", 32],
    [`${TERRAIN}/setting_up_example/kenney_pixel_platformer.png`, 18],
    ["godot4-demos/2d/platformer/level/tiles.webp", 64],
  ])("%s has tiles of %i pixels", async (path, side) => {
    expect(guessGrid(await read(join(folder, path)), "sheet", [24, 24])).toEqual({ tileSize: [side, side] });
  });
});
