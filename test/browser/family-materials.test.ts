import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { rewrite } from "../support/disk.ts";
import { topOf } from "../support/editor.ts";
import { LAWN } from "../support/editor-levels.ts";
import { hue as hueOf, look, picture } from "../support/editor-pixels.ts";
import { describeEditor } from "../support/editor-suite.ts";
import { materialGame } from "../support/projects/material-game.ts";

describeEditor("the family dialog", ({ start }) => {
  it("sets a material of the game and a family's physics, and the view follows the material's file", async () => {
    const game = await materialGame();
    const prepare = (project) => Object.assign(project, { export: { to: game, onSave: false, colliders: false } });
    const { tab, page, folder } = await start(undefined, { prepare });
    const choice = (label) => page.getByLabel(label, { exact: true });
    const hue = async () => {
      const [red, green, blue] = (await picture(tab)).at(topOf(2, 0, 4));
      return [red, green, blue].map((channel) => Number(channel > Math.max(red, green, blue) * 0.7)).join("");
    };

    await tab.press("Family settings", "Material");
    await choice("Material").selectOption("res://toon.tres");
    const offered = await choice("Material").locator("optgroup option").allTextContents();
    expect(offered).toEqual(["res://brick.tres", "res://sway.tres", "res://toon.tres"]);
    await expect.poll(hue).toBe("101");
    rewrite(join(game, "toon.tres"), "Color(1, 0, 1, 1)", "Color(0, 0, 1, 1)");
    await expect.poll(hue).toBe("001");

    await choice("Material").selectOption("res://sway.tres");
    await page.getByText("so each cell is an instance").waitFor();
    await choice("Merge into chunks").check();
    await page.getByText("in the level's space").waitFor();
    await choice("Shadows").selectOption("off");
    await choice("Visible in the game").uncheck();
    await tab.press("Physics", "Layer 3", "Layer 1", "Mask 2");
    await tab.type("Friction", 0.25);
    await tab.press("Done");
    await tab.save();
    const { format, families } = JSON.parse(readFileSync(join(folder, "tilewright.json"), "utf8"));
    expect(format).toBe(2);
    expect(families[0]).toMatchObject({
      material: "res://sway.tres",
      merge: true,
      visible: false,
      shadows: "off",
      collisionLayers: [3],
      collisionMask: [1, 2],
      physicsMaterial: { friction: 0.25 },
    });
  });

  it("a palette and a family's colour show at once, are undone, and are saved", async () => {
    const { tab, page, folder } = await start(LAWN);
    await look(tab, topOf(5, 0, 5), { pitch: Math.PI / 2, distance: 12 });
    const ground = async () => hueOf((await picture(tab)).at(topOf(3, 0, 5)));
    expect(await ground()).not.toContain("b");

    await tab.press("Level settings");
    await tab.press("Snow");
    await tab.press("Done");
    await expect.poll(ground).toBe("rgb");

    await tab.press("Family settings");
    await page.getByText("Colours").click();
    await page.getByLabel("Grass", { exact: true }).fill("#ff0000");
    await tab.press("Done");
    await expect.poll(ground).toBe("r");

    await tab.save();
    const saved = JSON.parse(readFileSync(join(folder, "tilewright.json"), "utf8"));
    expect([saved.palette, saved.families[0].colors]).toEqual(["snow", { grass: "#ff0000" }]);
    await page.keyboard.press("Control+z");
    await expect.poll(ground).toBe("rgb");
  });
});
