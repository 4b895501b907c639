/** The levels that the editor's tests work on, in the browser and in the core. */
import { PLATFORMER } from "../../src/assets/built-in/platformer-rules.ts";
import { Layer } from "../../src/index.ts";

/** Ten by ten cells of grass at y = 0. */
export const LAWN = `${"#".repeat(10)} `.repeat(10);

/** Each of the places, written "x,y,z x,y,z", holding the same. */
export const all = (places, cell) => Object.fromEntries(places.split(" ").map((at) => [at, cell]));

const SIGNS = {
  "#": "soil",
  "=": "platform",
  "[": "left_end",
  "]": "right_end",
  "/": "up_steps",
  L: "down_steps",
  "|": "lift",
  "~": "water",
  "?": "mystery",
};

/** A side view with some ground and one icon, which keeps the top rows in its drawing. */
export const FLOOR = "#....... ........ ........ ........ ########";

function forEachSign(rows, visit) {
  for (const [y, row] of rows.trim().split(/\s+/).entries())
    for (const [x, sign] of [...row].entries()) visit([x, 0, y], sign);
}

/** Makes a project's first level a side view, drawn as rows of signs. */
export const sideView =
  (rows = ".", parts = PLATFORMER) =>
  (project) => {
    const layer = new Layer("Ground");
    forEachSign(rows, (at, sign) => SIGNS[sign] && layer.set(at, { family: SIGNS[sign] }));
    Object.assign(project.levels[0], { view: "side", layers: [layer] });
    project.parts = parts;
  };

/** A layer as `sideView` takes it, from (0, 0) to its last row and column. */
export function rowsOf(layer) {
  const cells = [];
  layer.forEach(([x, , y], { family }) => {
    cells.push({ x, y, sign: Object.keys(SIGNS).find((sign) => SIGNS[sign] === family) ?? family });
  });
  const [width, height] = ["x", "y"].map((axis) => Math.max(...cells.map((cell) => cell[axis])) + 1);
  const rows = Array.from({ length: height }, () => Array(width).fill("."));
  for (const { x, y, sign } of cells) rows[y][x] = sign;
  return rows.map((row) => row.join("")).join(" ");
}

const VALLEY = `
  ..........
  ###....###
  ###....###
  ###....###
  ..........`;

/**
 * Makes a project's first level top-down: grass everywhere, and two hills one higher. The player starts on the west
 * one.
 */
export function valley(project) {
  const [grass, hills] = [new Layer("Low"), Object.assign(new Layer("High"), { height: 1 })];
  forEachSign(VALLEY, (at, sign) => {
    grass.set(at, { family: "grass" });
    if (sign === "#") hills.set(at, { family: "hill" });
  });
  Object.assign(project.levels[0], { view: "top", layers: [grass, hills], spawn: [1, 0, 2] });
  project.terrain = [
    { name: "grass", sheet: "grass.png" },
    { name: "hill", sheet: "hill.png" },
    { name: "planks", sheet: "planks.png", role: "deck" },
  ];
}

/** A level's layers from the bottom up, each as "name ^height cells". */
export const layerSummary = ({ layers }) => layers.map(({ name, height, count }) => `${name} ^${height} ${count}`);

export const named = (name, layer, more = {}) => Object.assign(layer, { name, ...more });
