/** A project with tilesets to paint from. Their tiles have letters: a to f in the first row, g to l in the second, and so on. */
import { effect } from "@preact/signals";
import { TilesetTiles } from "../../../src/assets/tilesets/tiles.ts";
import { paintWith } from "../../../src/editor/core/tilesets/grabbing.ts";
import { Layer } from "../../../src/index.ts";
import { Driver } from "../editor-core.ts";

const LETTERS = "abcdefghijklmnopqrstuvwxyz";
export const idOf = (letter) => [LETTERS.indexOf(letter) % 6, Math.floor(LETTERS.indexOf(letter) / 6)];

export const FOREST = { name: "forest", sheet: "forest.png", tileSize: [16, 16] };
export const CAVE = { name: "cave", sheet: "cave.png", tileSize: [32, 32] };
export const PROPS = { name: "props", tileSize: [16, 16], tiles: [{ tile: [0, 0], image: "tree.png" }] };
const SIZES = new Map([
  ["forest.png", [96, 64]],
  ["cave.png", [192, 128]],
  ["tree.png", [48, 64]],
]);

/** The forest's first row is opaque, and all else is transparent. */
const pixelsOf = (path) => {
  const [width, height] = SIZES.get(path);
  return {
    width,
    height,
    data: new Uint8Array(width * height * 4).fill(255, 0, path === "forest.png" ? width * 64 : 0),
  };
};

/** A pattern drawn as rows of letters, in which a dot is empty. */
export function patternFrom(text, family = "forest") {
  const rows = text.trim().split(/\s+/);
  const tiles = rows.flatMap((row, y) =>
    [...row].flatMap((letter, x) => (letter === "." ? [] : { at: [x, y], cell: { family, tile: idOf(letter) } })),
  );
  return { size: [rows[0].length, rows.length], tiles };
}

/** A layer's cells in the same form, from its first row and column to its last. */
export function lettersOf(layer) {
  const cells = [];
  layer.forEach2D((x, y, { tile }) => cells.push({ x, y, letter: tile ? LETTERS[tile[1] * 6 + tile[0]] : "?" }));
  const [xs, ys] = [cells.map(({ x }) => x), cells.map(({ y }) => y)];
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  const rows = Array.from({ length: Math.max(...ys) - top + 1 }, () => Array(Math.max(...xs) - left + 1).fill("."));
  for (const { x, y, letter } of cells) rows[y - top][x - left] = letter;
  return rows.map((row) => row.join("")).join(" ");
}

export function editTiles({ layers = ["Ground"], grid = undefined, ...more } = {}) {
  const level = {
    name: "a",
    file: "a.level.json",
    seed: 0,
    view: "side",
    grid,
    layers: layers.map((name) => new Layer(name)),
  };
  const project = {
    cellSize: [1, 1, 1],
    chunkSize: 64,
    families: [],
    tilesets: [FOREST, CAVE, PROPS],
    levels: [level],
    ...more,
  };
  const user = new Driver(project);
  const { editor } = user;
  effect(() => {
    const { tilesets = [] } = editor.project;
    editor.assets.tilesets = new Map(tilesets.map((each) => [each.name, new TilesetTiles(each, SIZES, pixelsOf)]));
  });
  return Object.assign(user, {
    pick: (text, family = undefined, laying = "stamp") => paintWith(editor, patternFrom(text, family), laying),
    layer: (name = "Ground") => editor.level.layers.find((each) => each.name === name),
    letters: (name = undefined) => lettersOf(user.layer(name)),
  });
}
