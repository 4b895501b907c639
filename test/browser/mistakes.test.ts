import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { scratch, writeHeights } from "../support/disk.ts";
import { topOf } from "../support/editor.ts";
import { savedProject, savedRows, sideViewLevel } from "../support/editor-2d.ts";
import { FLOOR, LAWN } from "../support/editor-levels.ts";
import { describeCoarseEditor } from "../support/editor-suite.ts";

const flat = async (height) => readFileSync(await writeHeights(join(scratch(), "a.png"), 4, 4, () => height));
const isPasting = (page) => page.evaluate(() => window.tilewrightApp.editor.selection.isPasting.value);

describeCoarseEditor("a slip of the hand", ({ start }) => {
  it("a right click during a paste ends the paste, and digs nothing", async () => {
    const { tab, page, changes } = await start([LAWN, ". . ..s"]);
    await tab.keys("m");
    await tab.drag(topOf(1, 0, 1), topOf(3, 0, 3));
    await tab.keys("Control+c", "Control+v");
    await tab.click(topOf(6, 0, 6), "right");
    expect([await changes(), await isPasting(page)]).toEqual([{}, false]);
  });

  it("nor does it erase in 2D, where each mirror button shows its own axis", async () => {
    const { tab, page, folder } = await start(LAWN, { prepare: sideViewLevel(FLOOR) });
    await tab.keys("m");
    await tab.drag([0, 4], [1, 4]);
    await tab.keys("Control+c", "Control+v");
    await tab.click([5, 4], "right");
    expect([await savedRows(tab, folder), await isPasting(page)]).toEqual([FLOOR, false]);
    // The axis is drawn as dashes, which are the paths that have no width or no height.
    const axisOf = (name) =>
      tab.button(name).evaluate((button) => {
        const boxes = [...button.querySelectorAll("path")].map((path) => path.getBBox());
        return boxes.some(({ width }) => width === 0) ? "upright" : "level";
      });
    expect([await axisOf("Mirror left-right"), await axisOf("Mirror up-down")]).toEqual(["upright", "level"]);
  });

  it("a double click on Link or Import does it once, and paints nothing behind the dialog", async () => {
    const { tab, folder } = await start();
    for (const button of ["Link", "Import"]) {
      await tab.dropFile(`${button}ed.png`, await flat(button.length));
      await tab.button(button).dblclick();
      await tab.button(button).waitFor({ state: "detached" });
    }
    await tab.save();
    const { layers } = (await savedProject(folder)).levels[0];
    expect(layers.map(({ name, sources, count }) => [name, sources.length, count])).toEqual([
      ["Ground", 0, 100],
      ["Linked", 1, 64],
      ["Imported", 0, 96],
    ]);
  });

  it("a repainted heightmap replaces the old one with its settings, and entities follow the ground", async () => {
    const prepare = async ({ levels: [{ layers }] }, folder) => {
      await writeHeights(join(folder, "hill.png"), 4, 4, () => 5);
      layers[0].sources = [
        { kind: "heightmap", image: "hill.png", family: "sand", heights: 16, offset: [20, 0, 0], channels: false },
      ];
      layers[0].entities.set({ id: "sign", type: "marker", at: [21.5, 5, 1.5] });
    };
    const { tab, page, folder } = await start(LAWN, { prepare });
    const saved = async () => {
      await tab.save();
      return (await savedProject(folder)).levels[0].layers.map(({ sources, entities, count }) => [
        sources.map(({ image, family, offset }) => `${image} ${family} ${offset}`),
        count,
        entities.get("sign")?.at[1],
      ]);
    };
    await tab.dropFile("hill.png", await flat(2));
    await page.locator("dialog .primary").click();
    await page.getByRole("dialog").waitFor({ state: "detached" });
    expect(await saved()).toEqual([[["hill (copy 2).png sand 20,0,0"], 132, 2]]);
    await tab.keys("Control+z");
    expect(await saved()).toEqual([[["hill.png sand 20,0,0"], 180, 5]]);
  });

  it("a name that is taken keeps its dialog open and says so, until Escape gives it up", async () => {
    const { tab, page } = await start();
    const dialog = page.getByRole("dialog");
    await tab.press("Family settings");
    for (const leave of [() => tab.press("Done"), () => tab.press("Close"), () => page.mouse.click(100, 400)]) {
      await page.getByLabel("Name", { exact: true }).fill("sand");
      await leave();
      expect(await dialog.getByRole("alert").allTextContents()).toEqual(['"sand" is taken.']);
    }
    await tab.keys("Escape");
    await dialog.waitFor({ state: "detached" });
    await tab.state("Saved");
  });
});
