import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { writeKitSheet } from "../../src/formats/export/gltf/write.ts";
import { describeCoarseEditor } from "../support/editor-suite.ts";
import { columns, modelsOf, STYLES } from "../support/projects/tile-sets.ts";

const sheetOf = (models) =>
  Buffer.concat(writeKitSheet(models.map((model, index) => ({ ...model, place: [2 * index, 0, 0] }))));

describeCoarseEditor("the kit dialog", ({ start }) => {
  async function dropped(meshes) {
    const editor = await start();
    await editor.tab.dropFile("Tiles.glb", sheetOf(modelsOf(meshes)));
    const saved = async () => {
      await editor.tab.press("Paint with it");
      await editor.tab.save();
      return JSON.parse(readFileSync(join(editor.folder, "tilewright.json"), "utf8"));
    };
    return { ...editor, saved };
  }

  it("asks which sides of a model join where nothing tells, and keeps its card for the next click", async () => {
    // A straight piece and a crossing are too few to compare.
    const { tab, page, saved } = await dropped([24, 90].map((mask) => STYLES["roads in vertex colours"](mask)));
    await page.getByText("That is unclear for 2 models").waitFor();
    expect(await page.getByRole("group", { name: "Masks" }).count()).toBe(0);
    const click = async (model, sides) => {
      const card = page.getByRole("group", { name: `Sides of ${model}` });
      for (const name of sides) await card.getByRole("button", { name, exact: true }).click();
    };
    await click("piece aa", ["west", "east"]);
    await click("piece ab", ["north", "east", "south", "west"]);
    await page.getByText("Every model is settled").waitFor();
    await tab.press("Make them");
    await page.getByText("16 of 16 masks are covered").waitFor();
    const { format, kits } = await saved();
    expect([format, kits[0].makeMissing, kits[0].shapes.map(({ mask }) => mask)]).toEqual([2, true, [24, 90]]);
  });

  it("shows a dual-grid kit's corners, and stores them once they are confirmed", async () => {
    const tiles = ["a", "ab", "ad", "abc", "abcd"].map((painted) =>
      columns([0, 0.5, 1], (x, z) => (painted.includes("abcd"[Math.round(x) + 2 * Math.round(z)]) ? [0.5] : undefined)),
    );
    const { tab, page, saved } = await dropped(tiles);
    await page.getByText("47 of 47 masks are covered, with masks from dual-grid tiles").waitFor();
    await tab.press("These are right");
    const { format, kits } = await saved();
    expect([format, kits[0].shapes.map(({ corners }) => corners.join())]).toEqual([
      2,
      ["NW", "NW,NE", "NW,SE", "NW,NE,SW", "NW,NE,SE,SW"],
    ]);
  });
});
