import { expect, it } from "vitest";
import { contents, savedProject } from "../support/editor-2d.ts";
import { LAWN } from "../support/editor-levels.ts";
import { describeCoarseEditor } from "../support/editor-suite.ts";
import { layerFrom } from "../support/levels.ts";

function withBeach({ levels }) {
  levels.push({ name: "beach", file: "beach.level.json", seed: 0, layers: [layerFrom("ssssss ".repeat(6))] });
}

const openLevel = (page) => page.locator(".where b").textContent();

describeCoarseEditor("worlds", ({ start, newTab }) => {
  it("levels are dragged from the tray to touch, are pictured, and are opened from the map", async () => {
    const prepare = (project) => {
      withBeach(project);
      const [lawn, beach] = project.levels.map(({ layers }) => layers[0].entities);
      lawn.set({ id: "door", type: "door", at: [5, 1, 5], fields: { to: { level: "beach", entity: "mat" } } });
      beach.set({ id: "mat", type: "marker", at: [1, 1, 1] });
    };
    const { tab, page, folder } = await start(LAWN, { prepare });
    const map = page.getByRole("dialog", { name: "World map" });
    const level = (name) => map.locator(`.level[aria-label=${name}]`);
    const places = async () => {
      await tab.save();
      return (await savedProject(folder)).levels.map(({ place }) => place);
    };
    const drag = async (name, x, y) => {
      await level(name).hover();
      await page.mouse.down();
      await page.mouse.move(x, y, { steps: 3 });
    };
    await tab.keys("Shift+M");
    await tab.press("Put on the map");
    const lawn = await level("test").boundingBox();
    await drag("beach", lawn.x + lawn.width * 1.3 + 5, lawn.y + lawn.height * 0.3 - 4);
    await page.mouse.up();
    expect(await places()).toEqual([
      [0, 0, 0],
      [10, 0, 0],
    ]);
    expect([(await level("beach").boundingBox()).width / lawn.width, await map.locator(".door .head").count()]).toEqual(
      [0.6, 1],
    );
    const strongest = (canvas) => {
      const [red, green] = canvas.getContext("2d").getImageData(40, 40, 1, 1).data;
      return red > green ? "red" : green > red && "green";
    };
    await expect
      .poll(() =>
        Promise.all(["test", "beach"].map((name) => level(name).locator("canvas").first().evaluate(strongest))),
      )
      .toEqual(["green", "red"]);

    await tab.keys("ArrowLeft");
    await tab.button("1 overlap").waitFor();
    await tab.keys("Control+z");
    await drag("beach", 100, 100);
    await tab.keys("Escape");
    await page.mouse.up();
    await tab.type("Height", 2);
    expect((await places())[1]).toEqual([10, 2, 0]);
    await drag("beach", 300, 580);
    await page.mouse.up();
    expect((await places())[1]).toBeUndefined();

    await level("test").click();
    await tab.button("Add a level to the south").dblclick();
    await level("Level").waitFor();
    expect(await places()).toEqual([[0, 0, 0], undefined, [0, 0, 10]]);
    await level("beach").dblclick();
    expect([await map.count(), await openLevel(page)]).toEqual([0, "beach"]);
  });

  it("the editor reopens on the level that was open, and each tab on its own", async () => {
    const { tab, page, folder, context, server } = await start(LAWN, { prepare: withBeach });
    const before = contents(folder);
    await tab.press("beach");
    const other = await newTab(context, server.url);
    expect(await openLevel(other.page)).toBe("beach");
    await other.press("test");
    await tab.reload();
    expect([await openLevel(page), contents(folder)]).toEqual(["beach", before]);
  });

  it("an environment, a family's data and its navigation are set in their dialogs, and outlast the tab", async () => {
    const { tab, page, folder, context, server } = await start(LAWN, { families: ["water"] });
    await tab.press("Level settings", "Environment");
    await page.getByLabel("Where").selectOption("Indoors");
    const slider = await page.getByLabel("Sun height: slider").boundingBox();
    await page.mouse.move(slider.x + slider.width / 2, slider.y + 15);
    await page.mouse.down();
    await page.mouse.move(slider.x + slider.width, slider.y + 15, { steps: 3 });
    await page.mouse.up();
    await tab.press("Done", "Undo");
    expect(await page.evaluate(() => window.tilewrightApp.editor.level.environment)).toEqual({ sky: false });
    await tab.press("Redo", "grass", "Family settings");
    await page.getByLabel("Diagonal edges").check();
    await tab.press("Done", "water", "Family settings");
    await page.getByLabel("Blocks navigation").uncheck();
    await tab.press("Data", "Add a property");
    await tab.type("property", 3);
    await page.evaluate(() => window.tilewrightApp.session.drafts.keep());
    await tab.close();
    await (await newTab(context, server.url)).save();
    const { levels, families } = await savedProject(folder);
    expect(levels[0].environment).toEqual({ sky: false, sunHeight: 90 });
    expect(families[0]).toMatchObject({ name: "grass", diagonals: true });
    expect(families.at(-1)).toMatchObject({ name: "water", blocksNavigation: false, data: { property: 3 } });
  });
});
