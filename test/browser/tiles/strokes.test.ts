import { cpSync } from "node:fs";
import { expect, it } from "vitest";
import { scratch } from "../../support/disk.ts";
import { colourAt, savedProject } from "../../support/editor-2d.ts";
import { layerSummary } from "../../support/editor-levels.ts";
import { describeEditor } from "../../support/editor-suite.ts";

describeEditor("where strokes go", ({ newServer, newProfile, newTab }) => {
  it("draws a tower over the deck behind it, and paints terrain as its dialog says", async () => {
    const folder = scratch();
    cpSync("test/fixtures/deck-over-tall-part", folder, { recursive: true });
    const tab = await newTab(await newProfile(), (await newServer(folder)).url);
    await tab.keys("Shift+G", "e", "u");
    await tab.settle();
    const tower = await colourAt(tab, [3, 5]);
    expect(await colourAt(tab, [3, 3])).toEqual(tower);
    expect(await colourAt(tab, [2, 3])).not.toEqual(tower);

    await tab.press("grass", "Terrain settings");
    await tab.page.getByText("guessed from your levels").waitFor();
    await tab.page.getByLabel("Lies").selectOption("own");
    await tab.type("Height", 2);
    await tab.type("Default layer", "Plateau");
    await tab.press("Done");
    await tab.click([1, 1]);
    await tab.save();
    const { terrain, levels } = await savedProject(folder);
    expect(terrain[0].defaultLayer).toEqual({ name: "Plateau", height: 2 });
    expect(layerSummary(levels[0])).toEqual(["Low ^0 49", "High ^1 2", "Plateau ^2 1", "Props ^0 1", "Deck ^1 5"]);

    await tab.press("Level settings");
    await tab.page.getByRole("combobox", { name: "Grid" }).selectOption("staggered");
    await tab.press("Done", "1 problem");
    await tab.page.getByText("a staggered grid gets no ledges").waitFor();
  });
});
