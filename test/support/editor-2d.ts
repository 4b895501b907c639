import { cpSync } from "node:fs";
import { PLATFORMER } from "../../src/assets/built-in/platformer-rules.ts";
import { load } from "../../src/index.ts";
import { diskFiles } from "../../src/node/index.ts";
import { snapshot } from "./disk.ts";
import { rowsOf, sideView } from "./editor-levels.ts";

/** Makes a project's first level a side view, drawn as rows of signs, and copies in the files that its rules name. */
export const sideViewLevel =
  (rows = ".", parts = PLATFORMER) =>
  (project, folder) => {
    sideView(rows, parts)(project);
    cpSync("examples/platformer/parts", `${folder}/parts`, { recursive: true });
  };

export const savedProject = async (folder) => (await load(diskFiles, folder, { cellsOnly: true })).project;

/** The saved level as `sideViewLevel` takes it, from (0, 0) to its last row and column. */
export async function savedRows(tab, folder) {
  await tab.save();
  return rowsOf((await savedProject(folder)).levels[0].layers[0]);
}

/** A folder's files, each with a hash of what is in it. */
export const contents = (folder) =>
  Object.entries(snapshot(folder)).flatMap(([path, file]) =>
    path.startsWith(".") ? [] : [[path, file.split(" ")[1]]],
  );

/** The parts that the view outlines, as "kind x,y length". */
export const outlined = (page) =>
  page.evaluate(() =>
    [...window.tilewrightApp.view2D.live.parts.layers.values()]
      .flatMap(({ grown }) => [...grown.values()].filter(({ index }) => index === 0))
      .map(({ of: { part } }) => `${part.kind} ${part.x},${part.y} ${part.length}`)
      .sort(),
  );

/** What the view shows at the middle of a cell, as [r, g, b]. */
export async function colourAt(tab, at) {
  await tab.frames();
  return tab.page.evaluate(
    ([x, y]) => {
      const { canvas } = window.tilewrightApp.view2D;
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

/** Answers the dialog of a dropped sheet, which then opens the new terrain's settings. */
export async function addAsTerrain(tab, tileSize) {
  for (const axis of "xy") await tab.type(`Tile size ${axis}`, tileSize);
  for (const name of ["Terrain", "Add"])
    await tab.page.getByRole("dialog").getByRole("button", { name, exact: true }).click();
}
