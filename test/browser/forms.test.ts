import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { PLATFORMER } from "../../src/assets/built-in/platformer-rules.ts";
import { scratch, writeHeights } from "../support/disk.ts";
import { flatLevel, savedProject } from "../support/editor-2d.ts";
import { describeEditor } from "../support/editor-suite.ts";

describeEditor("the editor's forms and lists", ({ start, newServer, newProfile, newTab }) => {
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

  it("start on ground that shows, and not on the water beneath it", async () => {
    const { page } = await village();
    const chosen = () => {
      const { kind, layer } = window.tilewrightApp.editor;
      return [kind, layer.name];
    };
    expect(await page.evaluate(chosen)).toEqual(["grass", "Grass"]);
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

  it("leave the parts' art its size when the level's settings change the tile size, as the terrain's do", async () => {
    const { tab, folder } = await start(undefined, {
      prepare: flatLevel("##", { ...PLATFORMER, tileSize: undefined }),
    });
    await tab.press("Level settings");
    await tab.type("Tile size x", 32);
    await tab.press("Done");
    await tab.save();
    expect(await savedProject(folder)).toMatchObject({ tileSize: [32, 16], parts: { tileSize: [16, 16] } });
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
});
