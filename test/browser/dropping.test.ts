import { cpSync, existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { Layer, load } from "../../src/index.ts";
import { diskFiles } from "../../src/node/index.ts";
import { drawing, scratch, writePixels } from "../support/disk.ts";
import { topOf } from "../support/editor.ts";
import { describeCoarseEditor, LAWN } from "../support/editor-suite.ts";
import { layerFrom } from "../support/levels.ts";

const saved = async (tab, folder) => {
  await tab.save();
  return (await load(diskFiles, folder, { cellsOnly: true })).project;
};
const summaryOf = ({ layers }) => layers.map(({ name, height, count }) => `${name} ${height} ${count}`);
const named = (name, layer, more = {}) => Object.assign(layer, { name, ...more });

describeCoarseEditor("no cell vanishes in silence:", ({ start }) => {
  it("a paste of the village into a new level brings every cell, with its layers in order and their heights", async () => {
    const prepare = async (project, folder) => {
      cpSync("examples/village", folder, { recursive: true });
      Object.assign(project, (await load(diskFiles, folder, { cellsOnly: true })).project);
      const taken = named(project.levels[0].layers.findLast(({ height }) => height > 0).name, new Layer(""));
      project.levels.push({ name: "copy", view: "top", file: "copy.level.json", seed: 0, layers: [taken] });
    };
    const { tab, page, folder } = await start(LAWN, { prepare });
    await tab.keys("m");
    await page.evaluate(() => {
      window.tilewrightApp.editor.selection.value = { min: [-40, 0, -40], max: [80, 1, 80] };
    });
    await tab.keys("Control+c");
    await tab.press("copy");
    for (const _ of [1, 2]) {
      await tab.keys("Control+v");
      await page.mouse.click(400, 300);
    }
    await tab.told("Added ");
    const [village, copy] = (await saved(tab, folder)).levels;
    const taken = copy.layers[0].name;
    const wanted = summaryOf(village).map((line) =>
      line.replace(new RegExp(`^${taken}(?= -?\\d+ \\d+$)`), `${taken} 2`),
    );
    expect(summaryOf(copy)).toEqual([`${taken} 0 0`, ...wanted]);
    await tab.keys("Control+z");
    expect(summaryOf((await saved(tab, folder)).levels[1])).toEqual([`${taken} 0 0`]);
  });

  it("a 3D paste brings its layers too, and is refused whole by a locked one", async () => {
    const prepare = ({ levels }) => {
      levels[0].layers.push(named("Water", layerFrom([".", "... .~~"])));
      levels.push({ name: "other", file: "other.json", seed: 0, layers: [layerFrom(LAWN)] });
    };
    const { tab, folder } = await start([LAWN, "... .ss"], { prepare });
    await tab.keys("t", "m");
    await tab.drag(topOf(4, 0, 4), topOf(0, 0, 1));
    await tab.keys("Control+c");
    await tab.told("Copied 4 cells.");
    await tab.press("other", "Lock Ground");
    await tab.keys("Control+v");
    await tab.click(topOf(5, 0, 5));
    await tab.told('The layer "Ground" is locked, so nothing was pasted.');
    await tab.press("Unlock Ground");
    await tab.keys("Control+v");
    await tab.click(topOf(5, 0, 5));
    await tab.told('Added 1 layer: "Water".');
    expect(summaryOf((await saved(tab, folder)).levels[1])).toEqual(["Ground 0 102", "Water 0 2"]);
  });

  it("a moved selection whose floors are changed still gives back what it covered", async () => {
    const { tab, changes } = await start([LAWN, "..... ..... ..s.. ..p.."]);
    await tab.keys("t", "m");
    await tab.drag(topOf(1, 0, 2), topOf(4, 0, 2));
    await tab.keys("ArrowDown");
    await tab.type("To floor", 3);
    await tab.keys("ArrowDown");
    expect(await changes()).toEqual({ "2,1,2": null, "2,1,4": "sand" });
  });

  it("a stroke that a locked layer refuses does not clear its way in other layers", async () => {
    const prepare = ({ levels }) => levels[0].layers.push(named("Paths", layerFrom([".", "... ... .pp"])));
    const { tab, changes } = await start(LAWN, { prepare });
    await tab.press("Lock Ground");
    await tab.drag(topOf(0, 0, 2), topOf(4, 0, 2));
    await tab.told('The layer "Ground" is locked.');
    expect(await changes()).toEqual({});
  });

  it("deleting a family counts its cells, and asks before it reaches into locked and hidden layers", async () => {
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
    await tab.press("tree", "Family settings", "Delete");
    await tab.told('Deleted "tree" and its 2 cells.');
    expect((await saved(tab, folder)).levels.flatMap(summaryOf)).toEqual(["Ground 0 100", "Dunes 0 0", "Beach 0 1"]);
  });
});

describeCoarseEditor("a folder that is dragged in from the desktop", ({ start }) => {
  it("is an atlas if it holds images, however many and however deep", async () => {
    const source = join(scratch({ "Mes textures/.DS_Store": "" }), "Mes textures");
    // A browser lists a folder a hundred entries at a time.
    const names = [...Array.from({ length: 104 }, (_, index) => `${index}`), "pierres/pavé"];
    for (const name of names)
      await writePixels(
        join(source, `${name}.png`),
        drawing(2, 2, () => [9, 9, 9]),
      );
    const { tab, page, folder } = await start();
    await tab.drop(source);
    await page.getByRole("dialog", { name: "Atlas" }).waitFor();
    await tab.press("Done");
    const [{ name, image }] = (await saved(tab, folder)).atlases;
    expect([name, names.filter((each) => !existsSync(join(folder, image, `${each}.png`)))]).toEqual([
      "Mes textures",
      [],
    ]);
  });

  it("is a kit if it holds models", async () => {
    const source = join(scratch(), "Mes tuiles");
    mkdirSync(source);
    for (const name of ["blob47.obj", "blob47.mtl"]) cpSync(`test/fixtures/kits/${name}`, join(source, name));
    const { tab, page, folder } = await start();
    await tab.drop(source);
    await page
      .getByRole("dialog")
      .getByText(/47 of 47|All 47/)
      .waitFor();
    await tab.keys("Escape");
    expect((await saved(tab, folder)).kits).toMatchObject([{ path: "kits/blob47/Mes tuiles/blob47.obj" }]);
  });

  it("says so if it holds nothing of use", async () => {
    const { tab } = await start();
    await tab.drop(scratch());
    await tab.told("There are no files in what was dropped.");
  });
});
