/** A project whose levels between them use what a Tiled map has no word for, or another word. Their tiles are random, from a fixed seed. */

import { join } from "node:path";
import { Layer } from "../../../src/index.ts";
import { saveProject } from "../../../src/node/index.ts";
import { drawing, scratch, writePixels } from "../disk.ts";

/** The pixels that hold all of any level. */
export const BOX = [-192, -128, 512, 384];

const IMAGES = {
  plain: [64, 48],
  large: [71, 71],
  uneven: [38, 27],
  tall: [32, 80],
  wide: [64, 32],
  tree: [24, 40],
  blob: [192, 64],
  "large-box": [96, 96],
  corners: [128, 64],
  maker: [64, 48],
  diamonds: [128, 64],
};
const pixelOf = (x, y, number) =>
  (x % 16) + (y % 16) < 4 ? [0, 0, 0, 0] : [(x * 23) % 256, (y * 29) % 256, (number * 50 + x * y * 3) % 256, 255];

const SLOPE = drawing(3, 1, (corner) => [corner > 0 ? 16 : 0, corner < 2 ? 16 : 0])[0];
const sheet = (name, image, tileSize, more = {}) => ({ name, sheet: `${image}.png`, tileSize, ...more });
const frames = (...columns) => columns.map((column) => ({ tile: [column, 2], duration: 60_000 + column }));

const TILESETS = [
  sheet("plain", "plain", [16, 16], {
    tiles: [
      { tile: [0, 0], collision: [{ points: SLOPE, oneWay: true }], data: { cost: 2 } },
      { tile: [1, 0], animation: frames(3, 1) },
    ],
  }),
  sheet("large", "large", [32, 32], { margin: [2, 2], spacing: [3, 3] }),
  sheet("uneven", "uneven", [16, 12], { margin: [3, 1], spacing: [2, 1], anchor: "top-left", offset: [1, -2] }),
  sheet("tall", "tall", [16, 40], { anchor: "centre" }),
  sheet("wide", "wide", [32, 16]),
  sheet("stretched", "large", [8, 8], { fit: "stretch" }),
  sheet("changed", "plain", [16, 16], {
    tiles: [
      { tile: [0, 0], tint: "#ff8040" },
      { tile: [1, 0], offset: [5, -3], zIndex: 1 },
      { tile: [0, 1], span: [2, 2] },
      { tile: [1, 1], rotation: 90 },
    ],
  }),
  {
    name: "things",
    tileSize: [16, 16],
    tiles: drawing(2, 2, (x, y) => ({
      tile: [x + 2 * y, 0],
      image: "tree.png",
      region: y ? [x, 4, 10, 18] : undefined,
    })).flat(),
  },
];
const TERRAIN = [
  { name: "blob", sheet: "blob.png", layout: "blob-12x4" },
  { name: "box", sheet: "large-box.png", layout: "box-3x3", tileSize: [32, 32] },
  { name: "maker", sheet: "maker.png", layout: "rpg-maker-2x3", animation: { frames: 2, step: [2, 0], duration: 6e4 } },
  { name: "corners", sheet: "corners.png", layout: "corners-4x4" },
  { name: "diamonds", sheet: "diamonds.png", layout: "sides-4x4", shape: "isometric", tileSize: [32, 16] },
];

function mixedLevels() {
  let state = 7;
  const below = (count) => {
    state = (state * 48271) % 2147483647;
    return Math.floor((state / 2147483647) * count);
  };
  const cellOf = (family, flips) => {
    if (TERRAIN.some(({ name }) => name === family)) return { family };
    const [tile, flip] = [family === "things" ? [below(4), 0] : [below(2), below(2)], below(flips)];
    return { family, tile, ...(flip && { flip }) };
  };
  /** Its cells lie on both sides of (0, 0). */
  const layer = (name, families, style = {}, flips = 8) => {
    const made = Object.assign(new Layer(name), { style });
    if (families.length > 0)
      drawing(6, 5, (x, y) => below(5) && made.set([x - 1, 0, y - 1], cellOf(families[below(families.length)], flips)));
    return made;
  };
  const pictures = new Layer("Things");
  for (let flip = 0; flip < 8; flip++) {
    const picture = { tileset: flip % 2 ? "things" : "large", tile: [0, 0], flip, offset: [-4, -8] };
    const pose = { at: [(flip % 4) * 3, 0, flip < 4 ? 0 : 5], rotation: [0, 90 * below(4), 0] };
    pictures.entities.set({ id: `thing_${flip}`, type: "thing", ...pose, scale: [1 + below(2), 1, 1], picture });
  }
  const all = ["plain", "large", "uneven", "tall", "things"];
  const hexagons = { shape: "hexagonal", tileSize: [32, 32] };
  const diamonds = { shape: "isometric", tileSize: [32, 16] };
  const levels = {
    flips: [[layer("Tiles", all)]],
    upright: [
      [
        layer("Tiles", all, { image: { path: "large.png" }, offset: [-90, 0] }, 4),
        layer("Square", ["plain", "large"], { offset: [90, 0] }),
      ],
    ],
    "changed tiles": [[layer("Tiles", ["changed", "stretched"])]],
    sizes: [
      [
        layer("Large", ["large"], { tileSize: [32, 32] }),
        layer("Odd", ["uneven"], { tileSize: [20, 12] }),
        layer("Small", ["plain"], { offset: [-100, 3], opacity: 0.5, tint: "#80ff40" }),
        layer("Turned", ["plain"], { offset: [250, 0], rotation: 90, scale: [2, 1] }),
      ],
    ],
    terrain: [
      [
        layer("Large", ["box"], { tileSize: [32, 32] }),
        layer("Small", ["blob", "maker"], { offset: [-150, 0] }),
        layer("Corners", ["corners"], { offset: [180, 0] }),
      ],
    ],
    images: [
      [
        layer("Sky", [], { image: { path: "tree.png", repeatX: true }, offset: [3, -60] }),
        layer("Cut", [], { image: { path: "large.png", region: [5, 6, 30, 40] }, scale: [2, 2], offset: [90, 9] }),
        layer("Tiles", ["plain"], { image: { path: "large.png" } }),
      ],
    ],
    entities: [[pictures]],
    isometric: [[layer("Ground", ["diamonds"]), layer("Tiles", ["wide", "tall"], { offset: [160, 0] })], diamonds],
    "isometric entities": [[layer("Tiles", ["wide"], {}, 4), pictures], diamonds],
    hexagonal: [[layer("Tiles", ["large", "tall"])], hexagons],
    "hexagonal columns": [[layer("Tiles", ["large"])], { ...hexagons, stagger: "columns", layout: "even" }],
    "hexagonal stairs": [[layer("Tiles", ["large"])], { ...hexagons, layout: "stairs-right" }],
    "staggered diamond": [[layer("Tiles", ["wide"])], { ...diamonds, shape: "staggered", layout: "diamond-right" }],
  };
  return Object.entries(levels).map(([title, [layers, grid]]) => {
    const name = title.replace(" ", "_");
    return { name, file: `${name}.level.json`, view: "side", seed: 0, grid, layers };
  });
}

export const LEVEL_NAMES = mixedLevels().map(({ name }) => name);

/** Saves the project with its art, and returns its folder. */
export async function saveMixedLevels() {
  const folder = scratch();
  for (const [number, [name, size]] of Object.entries(IMAGES).entries())
    await writePixels(
      join(folder, `${name}.png`),
      drawing(...size, (x, y) => pixelOf(x, y, number)),
    );
  const settings = { tilesets: TILESETS, terrain: TERRAIN, entities: [{ name: "thing" }], levels: mixedLevels() };
  await saveProject({ cellSize: [1, 1, 1], chunkSize: 64, families: [], ...settings }, folder);
  return folder;
}
