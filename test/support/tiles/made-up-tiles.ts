/** Tilesets with art that shows every flip and every misplaced pixel, and a plain painter to compare Godot with. */

import { join } from "node:path";
import { tileBox } from "../../../src/assets/tilesets/placement.ts";
import { TilesetTiles } from "../../../src/assets/tilesets/tiles.ts";
import { Layer } from "../../../src/index.ts";
import { FLIP_H, FLIP_V, TRANSPOSE } from "../../../src/model/image-region.ts";
import { gridSpaceOf } from "../../../src/model/project.ts";
import { saveProject } from "../../../src/node/index.ts";
import { drawing, scratch, writePixels } from "../disk.ts";

const KEY = [255, 0, 255, 255];
const noise = (seed) => (x, y) => [(x * 37 + seed * 50) % 250, (y * 53 + seed * 90) % 250, (x * y * 7) % 250, 255];

export const IMAGES = {
  "plain.png": drawing(75, 57, noise(0)),
  "odd.png": drawing(42, 52, noise(1)),
  "keyed.png": drawing(32, 16, (x, y) => ((x + y) % 3 ? noise(2)(x, y) : KEY)),
  "tree.png": drawing(23, 40, noise(3)),
  "bush.png": drawing(30, 12, noise(4)),
  "half-blank.png": drawing(32, 16, (x, y) => (x < 16 ? noise(5)(x, y) : [0, 0, 0, 0])),
};
const SIZES = new Map(Object.entries(IMAGES).map(([path, rows]) => [path, [rows[0].length, rows.length]]));

/** Takes x and y in turn. */
export const polygon = (numbers, more = {}) => ({
  points: numbers.flatMap((x, index) => (index % 2 ? [] : [[x, numbers[index + 1]]])),
  ...more,
});

/** Each cell is x, y, a tileset, a tile, and perhaps a flip. */
export function tileLayer(name, cells, style = {}) {
  const layer = Object.assign(new Layer(name), { style });
  for (const [x, y, family, tile, flip] of cells) layer.set([x, 0, y], { family, tile, ...(flip && { flip }) });
  return layer;
}

export const tileLevel = (name, layers, more = {}) => ({
  name,
  file: `${name}.level.json`,
  view: "top",
  seed: 0,
  layers,
  ...more,
});

/** Saves a project beside the images and any other files, and returns its folder. */
export async function savedWithTiles(settings, files = {}) {
  const folder = scratch(files);
  for (const [path, rows] of Object.entries(IMAGES)) await writePixels(join(folder, path), rows);
  await saveProject({ cellSize: [1, 1, 1], chunkSize: 64, families: [], ...settings }, folder);
  return folder;
}

export const tileOf = (tilesets, { family, tile }) =>
  new TilesetTiles(
    tilesets.find(({ name }) => name === family),
    SIZES,
  ).get(tile);

/** The picture that a tile shows so many milliseconds into the game. */
function pictureAt({ picture, frames }, time) {
  const everyTenth = frames?.flatMap((frame) => Array(frame.duration / 100).fill(frame.picture)) ?? [picture];
  return everyTenth[Math.floor(time / 100) % everyTenth.length];
}

/** Paints a level's opaque tiles in Tiled's order, and returns the colour of each pixel that has one, by "x,y". */
export function paintedLevel(tilesets, level, time = 0) {
  const pixels = new Map();
  for (const layer of level.layers) {
    const { offset = [0, 0], drawOrder = "right-down" } = layer.style;
    const space = gridSpaceOf({}, level, layer);
    const cells = [];
    layer.forEach2D((x, y, cell) => {
      const corner = space.cornerOf(x, y);
      cells.push({ ...cell, corner, order: level.grid?.shape === "oblique" ? [x, y] : corner });
    });
    const [right, down] = [drawOrder.startsWith("right") ? 1 : -1, drawOrder.endsWith("down") ? 1 : -1];
    cells.sort(({ order: a }, { order: b }) => (a[1] - b[1]) * down || (a[0] - b[0]) * right);
    for (const { family, tile: id, flip = 0, corner } of cells) {
      const tile = tileOf(tilesets, { family, tile: id });
      if (!tile.picture) continue;
      const { image, region } = pictureAt(tile, time);
      const [left, top, width, height] = tileBox(tile, flip, space.size);
      drawing(width, height, (x, y) => {
        const mirrored = [flip & FLIP_H ? width - 1 - x : x, flip & FLIP_V ? height - 1 - y : y];
        const [across, below] = flip & TRANSPOSE ? mirrored.reverse() : mirrored;
        const colour = IMAGES[image][region[1] + below][region[0] + across];
        if (tile.tileset.transparent && colour === KEY) return;
        pixels.set(`${offset[0] + corner[0] + left + x},${offset[1] + corner[1] + top + y}`, colour);
      });
    }
  }
  return pixels;
}
