import { join } from "node:path";
import { expect, it } from "vitest";
import { load } from "../../../src/index.ts";
import { diskFiles } from "../../../src/node/index.ts";
import { scratch } from "../../support/disk.ts";
import { describeCoarseEditor } from "../../support/editor-suite.ts";
import { mapNaming } from "../../support/formats/tile-maps.ts";

describeCoarseEditor("another editor's map", ({ start }) => {
  it("is asked for its image, becomes a level in one step of undo, and can be chosen instead of dropped", async () => {
    const source = scratch();
    const files = [await mapNaming(source, "art/bricks.png"), join(source, "art/bricks.png")];
    const { tab, page, folder } = await start();
    const saved = async () => {
      await tab.save();
      const { project, problems } = await load(diskFiles, folder);
      return [
        project.levels.slice(1).map(({ name, layers }) => `${name} ${layers[0].count}`),
        project.tilesets?.length,
        problems,
      ];
    };

    await tab.drop(files[0]);
    await page.getByRole("alert").getByText("bricks.png").waitFor();
    await tab.drop(files);
    await tab.told('Added the level "map" from map.tmj.');
    await tab.ready();
    expect(await saved()).toEqual([["map 1"], 1, []]);
    await tab.keys("Control+z");
    expect(await saved()).toEqual([[], undefined, []]);
    await tab.keys("Control+y");

    await tab.press("Add a level");
    const choosing = page.waitForEvent("filechooser");
    await tab.press("Choose a map and its files");
    await (await choosing).setFiles(files);
    await tab.told('Added the level "map-2" from map.tmj.');
    await tab.click([0, 0], "right");
    expect(await saved()).toEqual([["map 1", "map-2 0"], 1, []]);
  });
});
