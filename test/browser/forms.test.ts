import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { scratch, writeHeights } from "../support/disk.ts";
import { savedProject } from "../support/editor-2d.ts";
import { LAWN, layerSummary, named } from "../support/editor-levels.ts";
import { describeCoarseEditor } from "../support/editor-suite.ts";
import { layerFrom } from "../support/levels.ts";

describeCoarseEditor("the editor's forms and lists", ({ start, newServer, newProfile, newTab }) => {
  async function village() {
    const folder = scratch();
    cpSync("examples/village", folder, { recursive: true });
    const tab = await newTab(await newProfile(), (await newServer(folder)).url);
    return { folder, tab, page: tab.page };
  }
  const isInSight = (locator) =>
    locator.evaluate((element) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    });

  it("keep the levels and the chosen layer in sight, however many layers there are", async () => {
    const { tab } = await village();
    expect([await isInSight(tab.button("village")), await isInSight(tab.button("Grass"))]).toEqual([true, true]);
    await tab.press("red_bridge");
    await expect.poll(() => isInSight(tab.button("High bridges"))).toBe(true);
    expect(await isInSight(tab.button("village"))).toBe(true);
  });

  it("refuse a res:// sheet for terrain, and say what to give", async () => {
    const { tab, page } = await village();
    await tab.press("Terrain settings");
    const sheet = page.getByLabel("Sheet", { exact: true });
    await sheet.selectOption({ label: "Another path…" });
    await tab.type("Sheet", "res://water.png");
    expect(await sheet.evaluate((input) => input.validationMessage)).toMatch(/res:\/\/ path cannot.*project's folder/);
    await tab.state("Saved");
  });

  it("warn of a heightmap that is linked in the same place already, under any name", async () => {
    const { tab, page } = await start();
    const image = async (height) => [...readFileSync(await writeHeights(join(scratch(), "a.png"), 2, 1, () => height))];
    const warnings = page.getByRole("dialog").getByRole("alert");
    for (const height of [2, 3]) {
      await tab.dropFile(`hill${height}.png`, await image(height));
      await tab.button("Link").waitFor();
      expect(await warnings.count()).toBe(0);
      await tab.press("Link");
      await page.getByRole("dialog").waitFor({ state: "detached" });
    }
    await tab.dropFile("again.png", await image(2));
    expect(await warnings.textContent()).toContain('the layer "hill2" is already linked to this image');
    await tab.type("Offset x", 20);
    await expect.poll(() => warnings.count()).toBe(0);
  });

  it("ask before deleting a family reaches into locked and hidden layers", async () => {
    const prepare = ({ levels }) => {
      levels[0].layers.push(named("Dunes", layerFrom([".", ".ss"]), { locked: true }));
      levels.push({
        name: "other",
        file: "other.json",
        seed: 0,
        layers: [named("Beach", layerFrom("sss#"), { visible: false })],
      });
    };
    const { tab, page, folder } = await start([LAWN, "s .TT"], { prepare });
    await tab.press("sand", "Family settings", "Delete");
    expect(await page.getByRole("dialog", { name: 'Delete "sand"?' }).locator("p, li").allTextContents()).toEqual([
      "This erases its 6 cells in 2 levels, including:",
      '2 cells in the locked layer "Dunes" of "test"',
      '3 cells in the hidden layer "Beach" of "other"',
    ]);
    await tab.press("Cancel");
    await tab.state("Saved");
    await tab.press("Delete", "Delete all");
    await tab.told('Deleted "sand" and its 6 cells in 2 levels.');
    await tab.save();
    expect((await savedProject(folder)).levels.flatMap(layerSummary)).toEqual([
      "Ground ^0 102",
      "Dunes ^0 0",
      "Beach ^0 1",
    ]);
  });
});
