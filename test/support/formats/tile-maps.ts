import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { basename, dirname } from "pathe";
import { expect } from "vitest";
import { errorIn } from "../../../src/base/problem.ts";
import { Resources } from "../../../src/formats/import/godot/resources.ts";
import { readLevelTree } from "../../../src/formats/import/godot/scenes/scene-tree.ts";
import { readTileMaps } from "../../../src/formats/import/godot/tilemaps/tilemaps.ts";
import { ProblemError } from "../../../src/index.ts";
import { diskFiles } from "../../../src/node/index.ts";
import { drawing, writePixels } from "../disk.ts";
import { expectReadOrRefused } from "./damage.ts";

/** Files that are in no folder. Values that are not text or bytes are JSON, and every image is 64 x 32. */
export const filesOf = (contents) => ({
  read: async (path) => {
    if (!Object.hasOwn(contents, path)) throw errorIn(path, "file-access", "cannot read it: no such file.");
    if (contents[path] instanceof Uint8Array) return contents[path];
    return new TextEncoder().encode(
      typeof contents[path] === "string" ? contents[path] : JSON.stringify(contents[path]),
    );
  },
  readImage: async () => ({ width: 64, height: 32 }),
  list: async (folder) => Object.keys(contents).flatMap((path) => (dirname(path) === folder ? basename(path) : [])),
});

export async function readScene(path, files = diskFiles) {
  const resources = new Resources(files);
  return readTileMaps(resources, await readLevelTree(resources, path));
}

/** `x,y name`, and the flip if there is one. Sorted. */
export const listCells = ({ cells }) =>
  cells.map(({ x, y, tile, flip }) => `${x},${y} ${tile.name}${flip ? ` flip ${flip}` : ""}`).sort();

export const messages = (problems) => problems.map(({ message }) => message);

export const containing = (...texts) => texts.map((text) => expect.stringContaining(text));

export const sorted = (rows) => rows.map((row) => JSON.stringify(row)).sort();

export const pathsUnder = (folder, pattern) =>
  readdirSync(folder, { recursive: true })
    .filter((path) => pattern.test(path))
    .map((path) => join(folder, path).replaceAll("\\", "/"))
    .sort();

export async function refusal(reading) {
  const error = await reading.then(
    () => undefined,
    (thrown) => thrown,
  );
  expect(error).toBeInstanceOf(ProblemError);
  return error.message;
}

/** Damaged maps are refused, or have their cells at whole places. */
export function expectToSurviveDamage(contents, read, seed) {
  const readCells = async (damaged) => {
    const { maps } = await read(filesOf(damaged));
    const cells = maps.flatMap(({ layers }) => layers.flatMap(({ cells = [] }) => cells));
    expect(cells.filter(({ x, y }) => !Number.isInteger(x) || !Number.isInteger(y))).toEqual([]);
  };
  return expectReadOrRefused(contents, readCells, seed);
}

/** Writes `map.tmj`, of one tile, whose image is `named` in one way and `stored` in another. */
export async function mapNaming(folder, named, stored = named) {
  await writePixels(
    join(folder, stored),
    drawing(16, 16, () => [200, 30, 30]),
  );
  const size = { tilewidth: 16, tileheight: 16 };
  const tileset = {
    ...size,
    firstgid: 1,
    name: "sheet",
    image: named,
    imagewidth: 16,
    imageheight: 16,
    columns: 1,
    tilecount: 1,
  };
  const layer = { type: "tilelayer", name: "Ground", width: 1, height: 1, data: [1] };
  const map = {
    ...size,
    type: "map",
    orientation: "orthogonal",
    width: 1,
    height: 1,
    tilesets: [tileset],
    layers: [layer],
  };
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "map.tmj"), JSON.stringify(map));
  return join(folder, "map.tmj");
}
