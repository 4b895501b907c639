import { STARTER_FAMILIES } from "../../src/assets/kits/families.ts";
import { AssetStore } from "../../src/assets/store.ts";
import { ChunkCompiler } from "../../src/compile/chunk-compiler.ts";
import { WHITE } from "../../src/geometry/color.ts";
import { inspect, Layer } from "../../src/index.ts";
import { giveAssets } from "../../src/library/project.ts";
import { chunksOf } from "../../src/model/chunks.ts";

const LEGEND = { "#": "grass", s: "sand", "~": "water", "/": "stairs", "=": "bridge", T: "tree", p: "path" };

/** A layer drawn from above, north up: one drawing a floor, from y = 0. A dot is empty. */
export function layerFrom(floors, legend = LEGEND) {
  const layer = new Layer("Ground");
  for (const [y, floor] of [floors].flat().entries()) {
    for (const [z, row] of floor.trim().split(/\s+/).entries()) {
      for (const [x, sign] of [...row].entries()) if (sign !== ".") layer.set([x, y, z], { family: legend[sign] });
    }
  }
  return layer;
}

export function projectOf(layers, more = {}) {
  const level = { name: "test", file: "test.level.json", seed: more.seed ?? 0, layers: [layers].flat() };
  return { cellSize: [1, 1, 1], chunkSize: 64, families: STARTER_FAMILIES, levels: [level], ...more };
}

/** Gives a project kits or atlases, by name, as if they had been loaded. */
export const withAssets = (project, { kits = {}, atlases = {} }) =>
  giveAssets(
    project,
    new AssetStore({ kits: new Map(Object.entries(kits)), atlases: new Map(Object.entries(atlases)) }),
  );

export const cellsOf = (project) => inspect(project, { cells: true }).levels[0].layers.flatMap((layer) => layer.cells);

export const cellAt = (project, x, y, z) =>
  cellsOf(project).find((cell) => cell.x === x && cell.y === y && cell.z === z);

/** A family with a kit made in the test. */
export function familyOf(name, shapes, more = {}) {
  return { name, joins: [], collision: "solid", tint: WHITE, kit: { role: "ground", shapes }, ...more };
}

/** Every surface of every chunk, each with its family. */
export function surfacesOf(families, layers, { optimize = true, cellSize = [1, 1, 1], chunkSize = 16 } = {}) {
  const compiler = new ChunkCompiler(families, { cellSize, optimize });
  return chunksOf(layers, chunkSize).flatMap((chunk) =>
    compiler
      .run("meshes", compiler.resolve(layers, chunk, 0))
      .flatMap(({ family, surfaces }) => surfaces.map((surface) => ({ ...surface, family }))),
  );
}

/** Nine scattered trees on a lawn, with their feet between 1 and 4 along x and along z. */
export const grove = () =>
  projectOf(layerFrom(["##### ##### ##### ##### #####", ". .TTT .TTT .TTT"]), {
    families: STARTER_FAMILIES.map((family) => ({
      ...family,
      ...(family.name === "tree" && { scatter: { turn: 180, scale: 0.2, offset: 0.2 } }),
    })),
  });

/** Every collider of every chunk. */
export function collidersOf(families, layers) {
  const compiler = new ChunkCompiler(families, { cellSize: [1, 1, 1] });
  return chunksOf(layers, 16).flatMap((chunk) => compiler.run("colliders", compiler.resolve(layers, chunk, 0)));
}
