import { join } from "node:path";
import { expect, it } from "vitest";
import { buildGodot, load } from "../../../src/index.ts";
import { diskFiles } from "../../../src/node/index.ts";
import { scratch, tilewright } from "../../support/disk.ts";
import { describeCoarseEditor } from "../../support/editor-suite.ts";
import { describePublicFiles } from "../../support/needs.ts";

describeCoarseEditor("rooms and props", ({ newServer, newProfile, newTab }) => {
  /** From an empty project to two storeys and some furniture, with no key pressed. It returns what was saved. */
  async function furnish(pack, { table, small, torch }) {
    const folder = join(scratch(), "crypt");
    tilewright(["init", folder, "--template", "empty"]);
    const tab = await newTab(await newProfile(), (await newServer(folder)).url);
    const palette = (name) => tab.page.getByLabel("Palette").getByText(name).click();
    const choose = (section, name) =>
      tab.page.getByRole("region", { name: section }).getByLabel(name, { exact: true }).click();

    await tab.drop(pack);
    await tab.page.getByRole("dialog").getByRole("button", { name: "Add pack" }).click({ timeout: 100_000 });
    await palette("Rooms");
    await tab.page.evaluate(() => window.tilewrightApp.view3D.frame({ min: [1, 0, 1], max: [7, 1, 5] }));
    await tab.drag([1.5, 0, 1.5], [3.5, 0, 4.5]);
    await tab.drag([4.5, 0, 1.5], [6.5, 0, 4.5]);
    await choose("Rooms", "Doorway");
    await tab.click([4.05, 0.5, 3.5]);
    await choose("Rooms", "Stairs");
    await tab.drag([5.5, 0, 3.5], [5.5, 0, 2.5]);

    await palette("Props");
    await choose("Props", table);
    await tab.click([2.5, 0, 2.5]);
    await choose("Props", small);
    await tab.click([2.5, 0.25, 2.5]);
    await choose("Props", torch);
    await tab.click([2.5, 0.6, 1.07]);

    await palette("Rooms");
    await choose("Rooms", "Room");
    await tab.page.getByRole("toolbar", { name: "Tool options" }).getByRole("button").last().click();
    await tab.drag([4.5, 1, 1.5], [6.5, 1, 4.5]);
    await tab.press("Save");
    await tab.state("Saved");
    return (await load(diskFiles, folder)).project;
  }

  function expectFurnished(project, { table, small, torch }) {
    const [rooms, things] = project.levels[0].layers;
    expect(rooms.count).toBe(36);
    expect([rooms.get([4, 0, 3]).room, rooms.get([5, 0, 3]).room]).toEqual([
      { west: "doorway" },
      { stairs: { to: "north" } },
    ]);
    const [onFloor, onTable, onWall] = [table, small, torch].map((name) => things.entities.get(`${name}_1`).at);
    expect(onFloor[1]).toBeCloseTo(0, 1);
    expect(onTable[1]).toBeGreaterThan(0.15);
    expect(onWall.slice(1)).toEqual([expect.closeTo(0.55, 0), expect.closeTo(1.08, 1)]);
    const { problems, scenes } = buildGodot(project);
    expect(problems).toEqual([]);
    expect(scenes[0].files.at(-1).content).toContain(`type="OmniLight3D" parent="Props/${torch}_1"`);
  }

  it("are made of a pack in one file with the mouse alone", async () => {
    const names = { table: "table", small: "candles", torch: "torch" };
    expectFurnished(await furnish("examples/dungeon/dungeon.glb", names), names);
  });

  describePublicFiles("from a bought pack", (folder) => {
    it("are made of KayKit's whole dungeon with the mouse alone", { timeout: 400_000 }, async () => {
      const names = { table: "table_medium", small: "candle_lit", torch: "torch_mounted" };
      const project = await furnish(join(folder, "kaykit-dungeon-whole"), names);
      expect(project.cellSize).toEqual([4, 4, 4]);
      expectFurnished(project, names);
    });
  });
});
