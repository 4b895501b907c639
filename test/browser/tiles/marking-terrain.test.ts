import { join } from "node:path";
import { expect, it } from "vitest";
import { placedLayout } from "../../../src/assets/terrain/layouts.ts";
import { Layer } from "../../../src/index.ts";
import { scratch, writePixels } from "../../support/disk.ts";
import { addAsTerrain, colourAt, savedProject } from "../../support/editor-2d.ts";
import { LAWN } from "../../support/editor-levels.ts";
import { describeEditor } from "../../support/editor-suite.ts";
import { FILL, RIM, sheetOfMarks } from "../../support/tiles/terrain-art.ts";

const [BLUE, WHITE] = [
  [0, 0, 255, 255],
  [255, 255, 255, 255],
];
const [COLUMNS, ROWS] = [7, 5];

/** A box at (1, 1), and beside it a waterfall of three tiles in two frames. */
const MARKS = [
  ...placedLayout("box-3x3", [1, 1]),
  ...[BLUE, WHITE].flatMap((fill, frame) => [64, 66, 2].map((mask, row) => ({ mask, at: [5 + frame, row], fill }))),
];

/** Drags between two places of the terrain's sheet, which are given in tiles. */
async function dragOnSheet({ page }, ...path) {
  const { x, y, width } = await page.getByLabel("Terrain sheet", { exact: true }).locator("svg").boundingBox();
  const [from, to] = path.map(([column, row]) => [x + (column * width) / COLUMNS, y + (row * width) / COLUMNS]);
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to);
  await page.mouse.up();
}

describeEditor("terrain from any sheet", ({ start }) => {
  it("is marked as a region, or by its tiles' sides, and is animated", async () => {
    const prepare = (project) => Object.assign(project.levels[0], { view: "side", layers: [new Layer("Ground")] });
    const { tab, page, folder } = await start(LAWN, { prepare });
    await page.setViewportSize({ width: 1280, height: 720 });
    await tab.keys("Shift+G");
    await tab.drop(await writePixels(join(scratch(), "land.png"), sheetOfMarks(MARKS, { size: [COLUMNS, ROWS] })));
    await addAsTerrain(tab, 16);
    await page.getByText("Mark tiles on the sheet").waitFor();
    await dragOnSheet(tab, [1.5, 1.5], [3.5, 2.5]);
    await page.getByText("No layout has 3 x 2 tiles").waitFor();
    await dragOnSheet(tab, [1.5, 1.5], [3.5, 3.5]);
    await page.getByText("9 of 47 masks have a tile").waitFor();

    const sheetBox = () => page.getByLabel("Terrain sheet", { exact: true }).locator("svg").boundingBox();
    await tab.press("Variants");
    await tab.frames();
    const before = await sheetBox();
    await dragOnSheet(tab, [5.5, 1.5], [5.5, 1.5]);
    await tab.button("Remove tile 5, 1").waitFor();
    await tab.frames();
    expect(await sheetBox()).toEqual(before);
    await tab.press("Remove tile 5, 1");

    await tab.press("Another terrain from this sheet");
    await tab.type("Name", "fall");
    await page.getByText("Sides and corners", { exact: true }).click();
    await dragOnSheet(tab, [5.5, 0.5], [5.5, 1.5]);
    // A drag marks even if it starts on a mark, and a click clears one.
    await dragOnSheet(tab, [5.5, 1.5], [5.5, 2.9]);
    await dragOnSheet(tab, [5.5, 2.9], [5.5, 2.9]);
    await tab.type("Frames", 2);
    await tab.press("Done", "Box");
    await tab.drag([9, 3], [9, 6]);
    await tab.press("land");
    await tab.drag([3, 5], [6, 5]);
    await page.mouse.move(0, 0);
    expect([await colourAt(tab, [4, 5]), await colourAt(tab, [4, 4.6])]).toEqual([FILL.slice(0, 3), RIM.slice(0, 3)]);
    for (const frame of [BLUE, WHITE]) await expect.poll(() => colourAt(tab, [9, 4])).toEqual(frame.slice(0, 3));

    await tab.save();
    expect((await savedProject(folder)).terrain).toMatchObject([
      { name: "land", block: "box-3x3", origin: [1, 1] },
      {
        name: "fall",
        animation: { frames: 2, step: [1, 0] },
        tiles: [64, 66, 2].map((mask, row) => ({ mask, tile: [5, row] })),
      },
    ]);
  });
});
