import { join } from "node:path";
import { expect, it } from "vitest";
import { drawing, scratch, writePixels } from "../../support/disk.ts";
import { colourAt, savedProject } from "../../support/editor-2d.ts";
import { describeEditor } from "../../support/editor-suite.ts";
import { askGodot, runGodot } from "../../support/godot.ts";
import { describePublicFiles, describeWith } from "../../support/needs.ts";
import { acceptDrop, addLevel, openEmptyProject, pickTiles } from "../../support/tiles/editor-sheets.ts";

/** The columns and rows of the SunnyLand sheet, and where it has the tiles that are used. */
const SHEET = [23, 21];
const GROUND = [
  [0, 0],
  [4, 4],
];
const GRASS_ON_SOIL = [
  [2, 0],
  [2, 2],
];
const SLOPE = [
  [18, 0],
  [19, 1],
];
const [TRUNK, BRANCH, TUFT, OTHER_TUFT] = [
  [9, 9],
  [8, 6],
  [0, 6],
  [2, 6],
];

/** A sheet with plain tiles in the same places. */
function drawSheet() {
  const pixelAt = (x, y) => {
    const [column, row] = [x >> 4, y >> 4];
    const isGround = column <= 4 && row <= 4 && column % 2 === 0 && row % 2 === 0;
    const isSlope = (column === 18 || column === 19) && row <= 1 && y >= 15 - ((x - 18 * 16) >> 1);
    const isPlant = [TRUNK, BRANCH, TUFT, OTHER_TUFT].some((tile) => String(tile) === String([column, row]));
    return isGround || isSlope || isPlant ? [40 + ((column * 50) % 200), 200 - row * 20, 60, 255] : [0, 0, 0, 0];
  };
  return writePixels(join(scratch(), "meadow.png"), drawing(SHEET[0] * 16, SHEET[1] * 16, pixelAt));
}

async function buildLevel(tab, sheet) {
  const pick = (...corners) => pickTiles(tab, SHEET, ...corners);
  await addLevel(tab, "side view");
  await tab.drop(sheet);
  await tab.page.getByText("23 columns and 21 rows of tiles").waitFor();
  await acceptDrop(tab);
  await tab.press("Frame");

  await pick(...GROUND);
  await tab.press("Tile settings", "Solid", "Done", "Stretch", "Box");
  await tab.drag([1, 10], [24, 13]);
  await pick(...GRASS_ON_SOIL);
  await tab.drag([12, 9], [19, 10]);

  await pick(...SLOPE);
  await tab.press("Tile settings", "Trace the picture", "Done", "Stamp", "Brush");
  await tab.click([10, 9]);
  await tab.press("Flip the tiles left-right");
  await tab.click([20, 9]);

  // One tree is put together from single tiles, and the other is its stamp.
  await pick(TRUNK);
  await tab.drag([5, 9], [5, 7]);
  await pick(BRANCH);
  await tab.click([6, 7]);
  await tab.press("Flip the tiles left-right");
  await tab.click([4, 8]);
  await tab.press("Eyedropper");
  await tab.drag([4, 7], [6, 9]);
  await tab.press("Save as a stamp");

  await pick(TUFT);
  await tab.press("Tile settings", "Animation", "Add frames by clicking the sheet");
  await pickTiles(tab, SHEET, OTHER_TUFT, OTHER_TUFT, "Tiles to edit");
  await tab.press("Done");
  await tab.drag([7, 9], [8, 9]);
  await tab.page.locator(".stamps").getByRole("button", { name: "Stamp", exact: true }).click();
  await tab.click([18, 7]);
}

async function buildAndPlay(editors, godot, sheet) {
  const { tab, folder } = await openEmptyProject(editors);
  await buildLevel(tab, sheet);
  const first = await colourAt(tab, [7, 9.4]);
  await expect.poll(() => colourAt(tab, [7, 9.4]), { interval: 30 }).not.toEqual(first);
  await tab.press("Save", "Export to Godot");
  await tab.told("Exported to game");
  await tab.page.close();

  const [layer] = (await savedProject(folder)).levels[1].layers;
  const treeAt = (left, top) => drawing(3, 3, (x, y) => layer.get([left + x, 0, top + y]));
  expect(treeAt(17, 6)).toEqual(treeAt(4, 7));
  expect(treeAt(17, 6)[1][0]).toMatchObject({ tile: BRANCH, flip: 1 });

  const game = join(folder, "game");
  runGodot(godot, game, ["--import"]);
  const boxes = [7, 5].map((column) => [column * 16, 9 * 16, 16, 16]);
  const request = { scene: "res://play/Level.tscn", boxes, frames: 130 };
  const played = askGodot(godot, game, "2d/walk_and_watch.gd", request, { display: true });
  // The tuft shows its two frames, and the trunk beside it stays as it is.
  expect(played).toMatchObject({ pictures: [2, 1], framesInAir: 0 });
  expect(played.stood).toEqual([1.5 * 16, expect.closeTo(10 * 16, 0)]);
  expect(played.reached[0]).toBeGreaterThan(13 * 16);
  expect(played.reached[1]).toBeCloseTo(9 * 16, 0);
}

describeWith("godot", "a first level of tiles", (godot) => {
  describeEditor("is built with the mouse alone, and played in Godot", (editors) => {
    it("from a plain sheet", async () => buildAndPlay(editors, godot, await drawSheet()));

    describePublicFiles("from other people's art", (folder) => {
      const sheet = join(folder, "ldtk-samples/app/extraFiles/samples/atlas/SunnyLand_by_Ansimuz-extended.png");
      it("SunnyLand", () => buildAndPlay(editors, godot, sheet));
    });
  });
});
