import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { writeMeshLibrary } from "../../src/formats/export/godot/gridmap/mesh-library.ts";
import { WHITE } from "../../src/geometry/color.ts";
import { PLAIN } from "../../src/geometry/material.ts";
import { block } from "../../src/geometry/primitives.ts";
import { Layer } from "../../src/index.ts";
import { turnMask, UNTURNED_MASKS } from "../../src/model/mask.ts";
import { installAddon } from "../../src/node/commands/addon.ts";
import { scratch } from "./disk.ts";
import { projectOf, withAssets } from "./levels.ts";

/** The cells of control-gridmap.tscn, each with its mask. */
export const CONTROL_CELLS = JSON.parse(readFileSync("test/fixtures/godot/control-gridmap.expected.json", "utf8"));

export function layerOf(cells, family = "dot") {
  const layer = new Layer("Control");
  for (const { x, y, z } of cells) layer.set([x, y, z], { family });
  return layer;
}

/** A block that is three quarters high, and stops a quarter short of each side that does not join. */
export function insetShape(mask, more = {}) {
  const gap = (bit) => (mask & bit ? 0 : 0.25);
  const mesh = () => block(PLAIN, WHITE, [gap(8), 0, gap(2)], [1 - gap(16), 0.75, 1 - gap(64)]);
  return { name: `inset ${mask}`, mask, mesh, ...more };
}

export const kitOf = (shapes, more = {}) => ({ role: "ground", collision: "solid", shapes, ...more });

export const insetKit = (masks = UNTURNED_MASKS) => kitOf(masks.map((mask) => insetShape(mask)));

/** A new Godot project that holds the files. */
export function gameWith(files) {
  const game = scratch({ "project.godot": "config_version=5\n" });
  for (const { path, content } of files) {
    mkdirSync(dirname(join(game, path)), { recursive: true });
    writeFileSync(join(game, path), typeof content === "string" ? content : Buffer.concat(content));
  }
  return game;
}

export const byPlace = (cells, value) =>
  Object.fromEntries(cells.map((cell) => [`${cell.x},${cell.y},${cell.z}`, value(cell)]));

/** The mask that a cell shows in Godot: the one in its item's name, turned as the cell is. */
export function shownMask({ name, north: [x, , z] }) {
  return turnMask(Number(name.match(/\d+/)[0]), Math.round(Math.atan2(x, -z) / (Math.PI / 2)) & 3);
}

export const libraryOf = (kit) => writeMeshLibrary([{ name: "a", kit }], { stem: "tiles", cellSize: [3, 1, 3] });

export async function gameWithAddon(files = []) {
  const game = gameWith(files);
  cpSync("test/fixtures/godot/control-gridmap.tscn", join(game, "level.tscn"));
  await installAddon(game);
  return game;
}

/** A project with a family for each kit, named as the kit is. */
export function projectWith(kits, layers, more = {}) {
  const families = Object.keys(kits).map((name) => ({ name, kit: `${name}.glb`, joins: [] }));
  const byPath = Object.fromEntries(Object.entries(kits).map(([name, kit]) => [`${name}.glb`, kit]));
  return withAssets(projectOf(layers, { families, ...more }), { kits: byPath });
}

export const square = (width, depth) => Array.from({ length: depth }, () => "#".repeat(width)).join(" ");
export const DOT = { "#": "dot" };
