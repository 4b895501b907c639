import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { topOf } from "../support/editor.ts";
import { LAWN } from "../support/editor-levels.ts";
import { difference, hue, look, picture } from "../support/editor-pixels.ts";
import { describeCoarseEditor } from "../support/editor-suite.ts";
import { layerFrom } from "../support/levels.ts";
import { RED_POST } from "../support/projects/entity-garden.ts";

const withEntities = (entities, settings = {}) => ({
  prepare(project, folder) {
    writeFileSync(join(folder, "post.tscn"), RED_POST);
    project.entities = [{ name: "post", scene: "post.tscn" }];
    for (const entity of entities) project.levels[0].layers[0].entities.set(entity);
    Object.assign(project.levels[0], settings);
  },
});

const selected = ({ page }) => page.evaluate(() => window.tilewrightApp.editor.entities.selected.value.toSorted());
const placeOf = ({ page }, id) =>
  page.evaluate((each) => window.tilewrightApp.editor.entityIndex.find(each).entity.at, id);

const lookAtLawn = (tab) => look(tab, [5.5, 1, 5], { pitch: 0.8, distance: 24 });

describeCoarseEditor("entities in a 3D level", ({ start }) => {
  it("are picked by their icons and meshes before a volume around them, and by a marquee from the sky", async () => {
    const { tab, page } = await start(
      LAWN,
      withEntities([
        { id: "zone", type: "trigger", at: [6, 1, 5], fields: { size: [6, 3, 6] } },
        { id: "spot", type: "marker", at: [4, 1, 6] },
        { id: "post", type: "post", at: [8, 1, 5], scale: [-1, 1, 1] },
      ]),
    );
    await lookAtLawn(tab);
    expect(hue((await picture(tab)).at([8, 2, 5.3]))).toBe("r");
    const before = await tab.pixel([5.5, 1, 5]);
    await tab.keys("z");
    // The inspector's dock takes a part of the view, but the picture stays where it is.
    expect(await tab.pixel([5.5, 1, 5])).toEqual(before.map((pixel) => expect.closeTo(pixel, -1)));
    await lookAtLawn(tab);
    const picked = [];
    for (const at of [
      [4, 1, 6],
      [8, 2.5, 5.3],
      [5, 1, 7.7],
    ]) {
      await tab.click(at);
      picked.push(...(await selected(tab)));
    }
    expect(picked).toEqual(["spot", "post", "zone"]);

    await tab.keys("Escape");
    await look(tab, [5.5, 1, 5], { pitch: 0.05, distance: 24 });
    await tab.drag([5, 6, 5], [9.5, 0, 5]);
    expect(await selected(tab)).toEqual(["post", "zone"]);

    await lookAtLawn(tab);
    await tab.keys("Escape");
    await page.evaluate(() => Object.assign(window.tilewrightApp.editor.floors.cutAway, { value: -1 }));
    await tab.click([8, 2.5, 5.3]);
    await tab.keys("Control+a");
    expect(await selected(tab)).toEqual([]);
  });

  it("are put on a wall, moved by the gizmo's arrow, and drawn where undo puts them", async () => {
    const { tab, page } = await start(
      [LAWN, "......##", "......##"],
      withEntities([{ id: "post", type: "post", at: [4, 1, 6] }]),
    );
    await tab.keys("z");
    await lookAtLawn(tab);
    const choose = (type) => page.evaluate((each) => window.tilewrightApp.editor.chooseEntityType(each), type);
    await choose("post");
    await tab.point([8, 1, 8]);
    const [red, green] = (await picture(tab)).at([8, 2, 8.3]);
    expect(red - green).toBeGreaterThan(80);
    await choose("marker");
    await tab.click([7, 1.5, 1]);
    expect(await placeOf(tab, "marker_1")).toEqual([7, 1.5, expect.closeTo(1, 0)]);

    await tab.keys("Escape");
    await tab.click([4, 2, 6.3]);
    await tab.drag([5.6, 1, 6], [7, 1, 8], [8.6, 1, 6]);
    expect(await placeOf(tab, "post")).toEqual([7, 1, 6]);
    const isRedAt = async () => {
      const { at } = await picture(tab);
      return [4, 7].map((x) => hue(at([x - 0.15, 2.5, 6.3])) === "r");
    };
    expect(await isRedAt()).toEqual([false, true]);
    await tab.keys("Control+z");
    expect(await isRedAt()).toEqual([true, false]);
  });

  it("a door takes the player who walks in the editor into another level", async () => {
    const door = {
      id: "in",
      type: "door",
      at: [5, 1, 5],
      fields: { size: [6, 1, 6], to: { entity: "mat", level: "hut" } },
    };
    const prepare = (project) => {
      const [town, floor] = [project.levels[0], layerFrom(LAWN)];
      floor.entities.set({ id: "mat", type: "marker", at: [2, 1, 7] });
      town.layers[0].entities.set(door);
      town.spawn = [5, 1, 9];
      project.levels = [town, { name: "hut", file: "hut.level.json", seed: 0, layers: [floor] }];
    };
    const { tab, page } = await start(LAWN, { prepare });
    await look(tab, [5, 1, 5], { yaw: 0 });
    await tab.keys("p");
    await tab.hold(["w"], () => window.tilewrightApp.editor.level.name === "hut");
    const feet = () => page.evaluate(() => window.tilewrightApp.view3D.character.position.toArray());
    await expect.poll(feet).toEqual([expect.closeTo(2, 0), expect.closeTo(1, 0), expect.any(Number)]);
    await tab.button("Stop").waitFor();
  });

  it("light an indoor level within their range, and another light compiles no shader", async () => {
    const lamp = { id: "lamp", type: "light", at: [3, 2.5, 3], fields: { color: "#ffffff", energy: 2, range: 3 } };
    const { tab, page } = await start(LAWN, withEntities([lamp], { environment: { sky: false, ambientEnergy: 0 } }));
    await lookAtLawn(tab);
    const before = await picture(tab);
    expect([before.at([3, 1, 3.5])[1] > 150, before.at([8, 1, 8]), before.at([-2.5, 0, 4.5])]).toEqual([
      true,
      [0, 0, 0],
      [13, 15, 20],
    ]);
    const programs = () => page.evaluate(() => window.tilewrightApp.view3D.renderer.info.programs.length);
    const compiled = await programs();
    await page.evaluate((entity) => window.tilewrightApp.editor.level.layers[0].entities.set(entity), {
      ...lamp,
      id: "other",
      at: [8, 2.5, 7.5],
    });
    expect([(await picture(tab)).at([8, 1, 8])[1] > 150, await programs()]).toEqual([true, compiled]);
  });
});

describeCoarseEditor("around a 3D level", ({ start }) => {
  it("a neighbour shows dimmed beyond the edge, and a click goes through it to the grid", async () => {
    const prepare = (project) => {
      const east = { name: "east", file: "east.level.json", seed: 0, layers: [layerFrom(LAWN)], place: [10, 0, 0] };
      project.levels = [{ ...project.levels[0], place: [0, 0, 0] }, east];
    };
    const { tab, changes } = await start(LAWN, { prepare });
    await look(tab, [10, 1, 5], { pitch: Math.PI / 2, distance: 40 });
    const colors = async () => [topOf(5, 0, 2), topOf(13, 0, 2), topOf(13, 0, -3)].map((await picture(tab)).at);
    await expect.poll(async () => difference(...(await colors()).slice(1))).toBeGreaterThan(40);
    const [own, dimmed] = await colors();
    expect(difference(own, dimmed)).toBeGreaterThan(25);
    await tab.click([13.5, 0, 2.5]);
    expect(await changes()).toEqual({ "13,0,2": "grass" });
  });

  it("Shift+P on a wall starts the player in front of it, at the level's player height", async () => {
    const wall = ".......... .......... ...#######";
    const { tab, page } = await start(
      [LAWN, wall, wall, wall],
      withEntities([], { environment: { playerHeight: 1.2 } }),
    );
    await look(tab, [5, 1, 5], { pitch: 0.4, distance: 20 });
    await tab.point([5.5, 2.5, 3]);
    await tab.keys("Shift+P");
    await tab.hold(["w"], ({ view3D: { character } }, seconds) => character.visible && seconds > 0.7);
    const { position, scale } = await page.evaluate(() => {
      const { character } = window.tilewrightApp.view3D;
      return { position: character.position.toArray(), scale: character.scale.y };
    });
    expect([position, scale]).toEqual([[5.5, 1, 3.375].map((each) => expect.closeTo(each, 1)), expect.closeTo(1.5)]);
  });
});
