import { join } from "node:path";
import { Layer } from "../../../src/index.ts";
import { saveProject } from "../../../src/node/index.ts";
import { drawing, scratch, writePixels } from "../disk.ts";

/** A 2D layer from a drawing. `legend` gives each letter's family or cell, and any other sign is empty. */
export function layer2d(name, text, legend, { height = 0, at = [0, 0] } = {}) {
  const layer = Object.assign(new Layer(name), { height });
  const rows = text.trim().split("\n");
  for (const [y, row] of rows.entries()) {
    for (const [x, sign] of [...row.trim()].entries()) {
      const cell = legend[sign];
      if (cell) layer.set([at[0] + x, 0, at[1] + y], typeof cell === "string" ? { family: cell } : cell);
    }
  }
  return layer;
}

export function project2d(layers, { view = "top", spawn, ...settings } = {}) {
  const level = { name: "map", file: "map.level.json", view, seed: 0, spawn: spawn && [spawn[0], 0, spawn[1]], layers };
  return { cellSize: [1, 1, 1], chunkSize: 64, families: [], levels: [level], ...settings };
}

export const COLORS = { grass: [0, 160, 0], water: [0, 0, 200], stairs: [200, 200, 200], planks: [150, 90, 0] };

export const TERRAIN = [
  { name: "grass", sheet: "grass.png", layout: "blob-12x4", data: { footstep: "soft", speed: 1 } },
  { name: "water", sheet: "water.png", layout: "blob-12x4", collision: "solid", data: { speed: 0.5 } },
  { name: "stairs", sheet: "stairs.png", layout: "sides-4x4", role: "ramp" },
  { name: "planks", sheet: "planks.png", layout: "blob-12x4", role: "deck" },
];

/**
 * A level seen from above. In `ground`, a digit is land of that height, `~` water, `s` stairs and `T` a tree on land of
 * height 0. `decks` has a drawing a height, with `=` for planks and `E` for a marked entrance.
 */
export function topDown(ground, decks = {}, settings = {}) {
  const water = layer2d("Water", ground.replace(/[^\s.]/g, "~"), { "~": "water" });
  const land = [0, 1, 2, 3].map((height) => {
    const signs = [..."0123".slice(height), ...(height === 0 ? "sT" : "")];
    return layer2d(`Land${height}`, ground, Object.fromEntries(signs.map((sign) => [sign, "grass"])), { height });
  });
  const legend = { "=": "planks", E: { family: "planks", entrance: true } };
  const layers = [
    water,
    ...land.filter(({ count }) => count > 0),
    layer2d("Props", ground, { s: "stairs", T: "tree" }),
    ...Object.entries(decks).map(([height, text]) =>
      layer2d(`Deck${height}`, text, legend, { height: Number(height) }),
    ),
  ];
  const parts = { rules: [{ kind: "tree", grow: "single", collision: "solid" }] };
  return project2d(layers, { terrain: TERRAIN, parts, ...settings });
}

/** Saves a project with sheets of one colour each, and returns its folder. */
export async function savedWithSheets(project) {
  const folder = scratch();
  for (const [name, color] of Object.entries(COLORS))
    await writePixels(
      join(folder, `${name}.png`),
      drawing(192, 64, () => color),
    );
  await saveProject(project, folder);
  return folder;
}

/**
 * A river with a bridge at height 0, a canyon bridge at height 1 that bends, and a wide one at height 2 over both of
 * the others.
 */
export const threeBridges = (settings = {}) =>
  topDown(
    `0000022222000000
     0000s22222000000
     1110000000000000
     1110000000001110
     1110000000001110
     1s1000~~000T1s10
     000000~~00000000
     000000~~00000000
     0T0000~~00000000
     0000022222s00000
     0000022222000000`,
    {
      0: `.
          .
          .
          .
          .
          .
          .
          ......==`,
      1: `.
          .
          ...=======
          .........=
          .........===`,
      2: `.
          .
          ......==
          ......==
          ......==
          ......==
          ......==
          ......==
          ......==`,
    },
    { spawn: [3, 7], ...settings },
  );
