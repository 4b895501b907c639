import { cpSync, existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { load } from "../../src/index.ts";
import { diskFiles } from "../../src/node/index.ts";
import { drawing, scratch, writePixels } from "../support/disk.ts";
import { describeCoarseEditor } from "../support/editor-suite.ts";

const saved = async (tab, folder) => {
  await tab.save();
  return (await load(diskFiles, folder, { cellsOnly: true })).project;
};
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

  it("says so if it holds nothing of use, in a notice that goes away by itself", async () => {
    const { tab, page } = await start();
    await tab.drop(scratch());
    await tab.told("There are no files in what was dropped.");
    await page.getByText("There are no files").waitFor({ state: "detached" });
  });
});
