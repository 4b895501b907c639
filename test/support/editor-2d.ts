import { cpSync } from "node:fs";
import { PLATFORMER } from "../../src/assets/built-in/platformer-rules.ts";
import { Layer, load } from "../../src/index.ts";
import { diskFiles } from "../../src/node/index.ts";
import { snapshot } from "./disk.ts";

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

/** Makes a project's first level a side view, drawn as rows of signs. */
export const flatLevel =
  (rows = ".", parts = PLATFORMER) =>
  (project, folder) => {
    const layer = new Layer("Ground");
    for (const [y, row] of rows.trim().split(/\s+/).entries())
      for (const [x, sign] of [...row].entries()) if (SIGNS[sign]) layer.set([x, 0, y], { family: SIGNS[sign] });
    Object.assign(project.levels[0], { view: "side", layers: [layer] });
    project.parts = parts;
    cpSync("examples/platformer/parts", `${folder}/parts`, { recursive: true });
  };

export const savedProject = async (folder) => (await load(diskFiles, folder, { cellsOnly: true })).project;

/** The saved level as `flatLevel` takes it, from (0, 0) to its last row and column. */
export async function savedRows(tab, folder) {
  await tab.save();
  const cells = [];
  (await savedProject(folder)).levels[0].layers[0].forEach(([x, , y], { family }) => {
    cells.push({ x, y, sign: Object.keys(SIGNS).find((sign) => SIGNS[sign] === family) ?? family });
  });
  const [width, height] = ["x", "y"].map((axis) => Math.max(...cells.map((cell) => cell[axis])) + 1);
  const rows = Array.from({ length: height }, () => Array(width).fill("."));
  for (const { x, y, sign } of cells) rows[y][x] = sign;
  return rows.map((row) => row.join("")).join(" ");
}

/** A folder's files, each with a hash of what is in it. */
export const contents = (folder) =>
  Object.entries(snapshot(folder)).flatMap(([path, file]) =>
    path.startsWith(".") ? [] : [[path, file.split(" ")[1]]],
  );

/** The parts that the view outlines, as "kind x,y length". */
export const outlined = (page) =>
  page.evaluate(() =>
    [...window.tilewrightApp.flat.parts.layers.values()]
      .flatMap(({ grown }) => [...grown.values()].filter(({ index }) => index === 0))
      .map(({ of: { part } }) => `${part.kind} ${part.x},${part.y} ${part.length}`)
      .sort(),
  );

/** What the view shows at the middle of a cell, as [r, g, b]. */
export async function colourAt(tab, at) {
  await tab.frames();
  return tab.page.evaluate(
    ([x, y]) => {
      const { canvas } = window.tilewrightApp.flat;
      const { left, top } = canvas.getBoundingClientRect();
      return [
        ...canvas
          .getContext("2d")
          .getImageData(x - left, y - top, 1, 1)
          .data.slice(0, 3),
      ];
    },
    await tab.pixel(at),
  );
}
