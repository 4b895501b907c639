import { expect, it } from "vitest";
import { load } from "../../../src/index.ts";
import { diskFiles } from "../../../src/node/index.ts";
import { topOf } from "../../support/editor.ts";
import { LAWN } from "../../support/editor-levels.ts";
import { describeCoarseEditor } from "../../support/editor-suite.ts";

const PLATEAU = "########## ".repeat(3);

describeCoarseEditor("the Slope tool", ({ start }) => {
  it("drags a slope up to a plateau, on which the mouse then puts a path, a scattered tree and an entity", async () => {
    const { tab, page, folder } = await start([LAWN, PLATEAU], { families: ["path", "tree"] });
    await tab.keys("/", "]");
    await tab.drag(topOf(4, 0, 7), topOf(4, 0, 7.3));
    await tab.told("Drag from one height to another");
    await tab.drag(topOf(4, 0, 6), topOf(4, 1, 2));
    await tab.keys("[");
    await tab.press("path");
    await tab.drag(topOf(4, 0, 8), [4.5, 1.6, 4.5], topOf(4, 1, 1));
    await tab.press("tree", "Family settings");
    await page.getByLabel("Vary turn, size and place").check();
    await tab.type("Random size", 35);
    await tab.press("Done");
    await tab.click([5.5, 1.875, 3.5]);
    await page.getByLabel("Palette").getByText("Entities").click();
    await tab.press("marker");
    await tab.click([5.45, 1.65, 4.4]);
    await tab.save();

    const { families, levels } = (await load(diskFiles, folder)).project;
    const [layer] = levels[0].layers;
    const column = (x, z) => [1, 2].map((y) => layer.get([x, y, z]));
    const [sloping, path] = [{ family: "grass", turn: 0, slope: 4 }, { family: "path" }];
    expect([8, 7, 6, 3, 2].map((z) => column(4, z))).toEqual([
      [path, undefined],
      [path, undefined],
      [sloping, path],
      [sloping, path],
      [{ family: "grass" }, path],
    ]);
    expect(column(5, 3)).toEqual([sloping, { family: "tree" }]);
    expect(levels[0].layers.flatMap(({ entities }) => Array.from(entities, ({ at }) => at))).toEqual([
      [5.5, 1.625, 4.5],
    ]);
    expect(families.find(({ name }) => name === "tree").scatter).toEqual({ turn: 180, scale: 0.35, offset: 0.2 });
  });
});
