import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { Layer } from "../../src/index.ts";
import { drawing, scratch, writePixels } from "../support/disk.ts";
import { colourAt, savedProject, sideViewLevel } from "../support/editor-2d.ts";
import { LAWN } from "../support/editor-levels.ts";
import { describeEditor } from "../support/editor-suite.ts";

const GREY = [100, 100, 100];
const SOIL = { kind: "soil", icon: 0, grow: "single", sprite: { sheet: "grey.png", region: [0, 0, 16, 16] } };
const GREY_SOIL = { icons: "grey.png", columns: 1, rules: [SOIL] };

/** Makes the first level a wall of grey cells. */
const greyWall = (change) => async (project, folder) => {
  sideViewLevel(`${"#".repeat(12)} `.repeat(8), GREY_SOIL)(project, folder);
  await writePixels(
    join(folder, "grey.png"),
    drawing(16, 16, () => GREY),
  );
  change(project, project.levels[0]);
};

const near = (colour) => colour.map((channel) => expect.closeTo(channel, -1));

describeEditor("entities in 2D levels", ({ start, newServer, newProfile, newTab }) => {
  it("the platformer's lift has a speed and a pause, and its switch is pointed at another door by a click", async () => {
    const folder = scratch();
    cpSync("examples/platformer", folder, { recursive: true });
    const tab = await newTab(await newProfile(), (await newServer(folder)).url);
    const inspector = tab.page.getByRole("region", { name: "Inspector" });
    const field = (name) => inspector.getByLabel(name, { exact: true });
    await tab.keys("n");
    await tab.page.evaluate(() => Object.assign(window.tilewrightApp.view2D.camera, { centre: [19, 8] }));
    await tab.click([19, 8]);
    expect([await field("speed").inputValue(), await field("pause").inputValue()]).toEqual(["2.5", "1"]);
    await inspector.getByText("The seconds that it waits at each end.").waitFor();
    await tab.type("speed", 4);

    // The lever's knob is red.
    await expect.poll(() => colourAt(tab, [20.72, 4.84])).toEqual([234, 84, 85]);
    await tab.press("Entities");
    await tab.click([21, 5]);
    await tab.press("Pick opens");
    await tab.click([22, 9]);
    await tab.save();
    const saved = readFileSync(join(folder, "meadow.level.json"), "utf8");
    expect(saved).toContain('[19, 10, 1, { "family": "lift", "properties": { "speed": 4 } }]');
    expect(saved).toContain('"fields": { "opens": { "entity": "RedDoor_22_10" } }');
    expect(saved).toContain('[22, 9, 1, { "family": "red_door", "id": "RedDoor_22_10" }]');
  });

  it("lights the level as Godot does, wherever a light is dragged, and dims the level beside it", async () => {
    const prepare = greyWall((project, level) => {
      const [beside, fields] = [new Layer("Ground"), { color: "#ff8000", energy: 2, range: 4 }];
      for (const y of [0, 1, 2, 3]) beside.set([0, 0, y], { family: "soil" });
      Object.assign(level, { place: [0, 0, 0], environment: { ambientColor: "#ffff80", ambientEnergy: 0.5 } });
      level.layers[0].entities.set({ id: "lamp", type: "light", at: [2.5, 0, 3.5], fields });
      project.levels = [
        level,
        { ...level, name: "east", file: "east.level.json", place: [12, 0, 0], layers: [beside] },
      ];
    });
    const { tab } = await start(LAWN, { prepare });
    const [dark, halfway] = [near([50, 50, 25]), near([130, 90, 25])];
    expect([await colourAt(tab, [4, 3]), await colourAt(tab, [9, 5])]).toEqual([halfway, dark]);
    await tab.keys("z", "f");
    await tab.drag([2, 3], [5, 3], [9, 3]);
    await tab.keys("Escape");
    expect([await colourAt(tab, [4, 3]), await colourAt(tab, [9, 5])]).toEqual([dark, halfway]);
    await tab.keys("b", "f");
    await tab.press("Lighting");
    expect(await colourAt(tab, [9, 5])).toEqual(GREY);
    expect([await colourAt(tab, [12, 0]), await colourAt(tab, [12, 6])]).toEqual([near([62, 65, 75]), [38, 44, 59]]);
  });

  it("drags a volume and a path into shape, selects both with a marquee, and moves them by the gizmo", async () => {
    const { tab, page, folder } = await start(LAWN, { prepare: greyWall(() => {}) });
    const place = async (type, ...path) => {
      await page.evaluate((name) => window.tilewrightApp.editor.chooseEntityType(name), type);
      await tab.drag(...path);
      await tab.keys("Escape");
    };
    await tab.keys("z");
    await page.evaluate(() => Object.assign(window.tilewrightApp.view2D.camera, { centre: [3, 4] }));
    await place("trigger", [1, 1], [5, 3]);
    await tab.drag([3, 1], [3, 0]);
    await place("path", [1, 6], [5, 6]);
    await tab.drag([5, 6], [5, 5]);
    await tab.page.getByRole("application").press("Escape");
    expect(await colourAt(tab, [2, 1])).toEqual(near([131, 111, 96]));
    await tab.drag([6, 7], [0, -1]);
    await tab.drag([3, 3.75], [4, 3.75]);
    await tab.save();
    const { entities } = (await savedProject(folder)).levels[0].layers[1];
    expect([entities.get("trigger_1"), entities.get("path_1")]).toMatchObject([
      { at: [4.5, 0, 2], fields: { size: [4, 3] } },
      {
        at: [2.5, 0, 6.5],
        fields: {
          points: [
            [0, 0],
            [4, -1],
          ],
        },
      },
    ]);
  });
});
