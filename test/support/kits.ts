import { resolve } from "node:path";
import { templateSheet } from "../../src/assets/built-in/kit-template.ts";
import { kitFromModels } from "../../src/assets/kits/from-models/from-models.ts";
import { loadKit } from "../../src/load/assets/kits.ts";
import { diskFiles } from "../../src/node/index.ts";
import { familyOf, surfacesOf } from "./levels.ts";
import { layersOf, raysFrom } from "./projects/random-worlds.ts";
import { hitsOf, trianglesOf } from "./triangles.ts";

export const sample = (name) => resolve("test/fixtures/kits", name);
export const open = (path, settings = {}) => loadKit(diskFiles, { name: "kit", path, shapes: [], ...settings });
export const masksOf = ({ kit }) => Object.fromEntries(kit.shapes.map(({ name, mask }) => [name, mask]));
export const WHITE = [1, 1, 1, 1];

/** What rays see of a kit on two ragged floors. */
export function surfaceOf({ kit }) {
  const cells = Array.from({ length: 72 }, (_, i) => [
    (i % 6) - 3,
    Math.floor(i / 36),
    (Math.floor(i / 6) % 6) - 3,
  ]).filter((_, i) => (i * i * 7) % 11 < 8);
  const layers = layersOf(cells.map((at) => ({ at, cell: { family: "f" }, layer: 0 })));
  const triangles = trianglesOf(surfacesOf([familyOf("f", kit.shapes)], layers));
  return raysFrom(0, 400).map((ray) => hitsOf(triangles, ...ray)[0]?.distance.toFixed(3));
}

export const starter = (form) => templateSheet(form).filter(({ name }) => name !== "guide");
export const found = (models, settings = {}) =>
  kitFromModels(models, { name: "kit", path: "kit.glb", shapes: [], ...settings });
export const renamed = (rename) => starter("15").map((model, index) => ({ ...model, name: rename(model.name, index) }));
