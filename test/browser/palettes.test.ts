import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { topOf } from "../support/editor.ts";
import { LAWN } from "../support/editor-levels.ts";
import { hue, look, picture } from "../support/editor-pixels.ts";
import { describeCoarseEditor } from "../support/editor-suite.ts";

describeCoarseEditor("palettes in the editor", ({ start }) => {
  it("a palette and a family's colour show at once, are undone, and are saved", async () => {
    const { tab, page, folder } = await start(LAWN);
    await look(tab, topOf(5, 0, 5), { pitch: Math.PI / 2, distance: 12 });
    const ground = async () => hue((await picture(tab)).at(topOf(3, 0, 5)));
    expect(await ground()).not.toContain("b");

    await tab.press("Level settings");
    await tab.press("Snow");
    await page.getByText("Colours").click();
    await page.screenshot({ path: "/tmp/scratch/meadow/ui1.png" });
    await tab.press("Done");
    await expect.poll(ground).toBe("rgb");

    await tab.press("Family settings");
    await page.getByText("Colours").click();
    await page.getByLabel("Grass", { exact: true }).fill("#ff0000");
    await page.screenshot({ path: "/tmp/scratch/meadow/ui2.png" });
    await tab.press("Done");
    await expect.poll(ground).toBe("r");

    await tab.save();
    const saved = JSON.parse(readFileSync(join(folder, "tilewright.json"), "utf8"));
    expect([saved.palette, saved.families[0].colors]).toEqual(["snow", { grass: "#ff0000" }]);
    await page.keyboard.press("Control+z");
    await expect.poll(ground).toBe("rgb");
  });
});
