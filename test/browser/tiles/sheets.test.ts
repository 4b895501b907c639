import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { gridSpaceOf } from "../../../src/model/project.ts";
import { drawing, scratch, writePixels } from "../../support/disk.ts";
import { colourAt, savedProject } from "../../support/editor-2d.ts";
import { describeEditor } from "../../support/editor-suite.ts";
import { acceptDrop, addLevel, openEmptyProject, pickTiles } from "../../support/tiles/editor-sheets.ts";

const [WHITE, BLUE, CLEAR] = [
  [255, 255, 255],
  [20, 60, 220],
  [0, 0, 0, 0],
];
const colourOf = (column, row) => [40 + 50 * column, 40 + 60 * row, 30];

/** Writes a sheet of 4 x 3 tiles. Each has its own colour, and a white top left quarter. */
function writeSheet(name, side, gap = 0) {
  const pitch = side + gap;
  const pixelAt = (x, y) => {
    const [right, down] = [(x % pitch) - gap, (y % pitch) - gap];
    if (right < 0 || down < 0) return CLEAR;
    return [
      ...(Math.max(right, down) < side / 2 ? WHITE : colourOf(Math.floor(x / pitch), Math.floor(y / pitch))),
      255,
    ];
  };
  return writePixels(join(scratch(), name), drawing(4 * pitch + gap, 3 * pitch + gap, pixelAt));
}

/** Writes a folder of two images of 64 x 64, each with a shape in its middle. */
async function writeShapes(isInside) {
  const folder = join(scratch(), "ground");
  for (const index of [0, 1]) {
    const pixelAt = (x, y) => (isInside(Math.abs(x - 31.5), Math.abs(y - 31.5)) ? [...colourOf(index, 2), 255] : CLEAR);
    await writePixels(join(folder, `${index}.png`), drawing(64, 64, pixelAt));
  }
  return folder;
}

describeEditor("tilesets in the editor", (editors) => {
  it("paints sheets of two sizes before a backdrop, and keeps all through undo, a reload and a second level", async () => {
    const { tab, folder } = await openEmptyProject(editors);
    const { page } = tab;
    await addLevel(tab, "side view");
    const small = await writeSheet("small.png", 16, 2);
    await tab.drop(small);
    await page.getByText("4 columns and 3 rows of tiles").waitFor();
    await tab.press("Cancel");
    expect(existsSync(join(folder, "sheets"))).toBe(false);
    await tab.drop(small);
    await acceptDrop(tab);
    await tab.press("Frame");

    await pickTiles(tab, [4, 3], [1, 1], [2, 1]);
    await tab.keys("r");
    await tab.press("Save as a stamp");
    await page.keyboard.type("post");
    await tab.keys("Enter");
    await tab.click([3, 3]);
    await tab.point([20, 12]);
    // A turn clockwise takes the white quarter to the top right.
    const post = () => Promise.all([3.25, 2.75].flatMap((x) => [2.75, 3.75].map((y) => colourAt(tab, [x, y]))));
    const turned = [WHITE, WHITE, colourOf(1, 1), colourOf(2, 1)];
    expect(await post()).toEqual(turned);

    await tab.drop(await writeSheet("large_32x32.png", 32));
    await acceptDrop(tab);
    await tab.click([4, 3]);
    const sky = drawing(320, 180, () => BLUE);
    await tab.drop(await writePixels(join(scratch(), "evening.png"), sky));
    await page.getByText("The picture is shown on a new layer").waitFor();
    await acceptDrop(tab);
    expect(await colourAt(tab, [7.2, 2.2])).toEqual(BLUE);
    await tab.keys("Control+z");
    expect(await colourAt(tab, [7.2, 2.2])).not.toEqual(BLUE);
    await tab.keys("Control+y");
    await tab.save();

    await tab.reload();
    await tab.press("Tiles page", "post");
    expect(await post()).toEqual(turned);
    await addLevel(tab, "top-down");
    await tab.click([5, 5]);
    await tab.save();
    const { tilesets, stamps, levels } = await savedProject(folder);
    expect(tilesets).toMatchObject([{ tileSize: [16, 16], margin: [2, 2], spacing: [2, 2] }, { tileSize: [32, 32] }]);
    expect(levels[1].layers[0].style.parallaxOrigin).toEqual([160, 90]);
    expect(stamps).toMatchObject([{ name: "post", size: [1, 2] }]);
    expect(levels.slice(1).map(({ layers }) => layers.map(({ name, count }) => `${name} ${count}`))).toEqual([
      ["evening 0", "Ground 2", "Tiles 32x32 1"],
      ["Ground 2"],
    ]);
  });

  const diamond = (x, y) => x / 32 + y / 16 <= 1;
  it.each([
    ["isometric", diamond, [64, 32]],
    ["staggered", diamond, [64, 32]],
    ["hexagonal", (x, y) => x < 28 && y + (x * 16) / 28 < 32.5, [56, 64]],
  ])("paints a folder of images, and places an entity, on a grid that is %s", async (shape, isInside, tileSize) => {
    const { tab, folder } = await openEmptyProject(editors);
    await addLevel(tab, "top-down", { Grid: shape });
    await tab.drop(await writeShapes(isInside));
    await acceptDrop(tab);
    await tab.press("Frame");
    await pickTiles(tab, [2, 1], [1, 0]);
    const before = await tab.pixel([5, 5]);
    await tab.drag([5, 4], [5, 5]);
    // The level has now taken the tiles' size, and no cell may have moved under the mouse.
    const after = await tab.pixel([5, 5]);
    expect(Math.hypot(after[0] - before[0], after[1] - before[1])).toBeLessThan(6);
    expect(await colourAt(tab, [5, 4])).toEqual(colourOf(1, 2));

    await tab.press("Entity palette", "marker", "Frame");
    await tab.click([5, 5]);
    await tab.save();
    const project = await savedProject(folder);
    const [, level] = project.levels;
    const [layer] = level.layers;
    expect([level.grid, layer.style]).toEqual([{ shape, tileSize }, {}]);
    expect([layer.count, layer.get([5, 0, 4]).tile]).toEqual([2, [1, 0]]);
    const [space, [{ at }]] = [gridSpaceOf(project, level), level.layers.flatMap(({ entities }) => [...entities])];
    expect(space.pixelOf([at[0], at[2]])).toEqual(space.centreOf(5, 5));
  });
});
