import { expect, it } from "vitest";
import { inspect, load } from "../../src/index.ts";
import { diskFiles } from "../../src/node/index.ts";
import { topOf } from "../support/editor.ts";
import { all, LAWN } from "../support/editor-levels.ts";
import { describeCoarseEditor } from "../support/editor-suite.ts";

const ghostOf = ({ page }) =>
  page.evaluate(() =>
    window.tilewrightApp.view3D.ghost.placements.map(({ at, placement }) => [
      ...at,
      placement.shape.name,
      placement.turn,
    ]),
  );

describeCoarseEditor("the mouse and the keys in a 3D level", ({ start }) => {
  it("a click adds against a face or on the grid, a right click removes, and a locked layer refuses both", async () => {
    const { tab, changes } = await start([LAWN, "..... ..... ..#.."]);
    await tab.click(topOf(6, 0, 6));
    await tab.click([2.5, 1.5, 3]);
    await tab.click(topOf(8, 0, 2), "right");
    await tab.keys("PageUp", "PageUp");
    await tab.click([-1.5, 2, 5.5]);
    expect(await changes()).toEqual({ ...all("6,1,6 2,1,3 -2,2,5", "grass"), "8,0,2": null });

    const before = await changes();
    await tab.press("Lock Ground");
    await tab.click(topOf(5, 0, 5));
    await tab.click(topOf(2, 0, 6), "right");
    await tab.told('The layer "Ground" is locked.');
    expect(await changes()).toEqual(before);
  });

  it("the ghost is the shape and turn that lands, and R turns it", async () => {
    const { tab, folder, changes } = await start([LAWN, "..... ..... ....#"], { families: ["stairs"] });
    const landed = async (x, z) => {
      await tab.save();
      const { cells } = inspect((await load(diskFiles, folder)).project, { cells: true }).levels[0].layers[0];
      return cells.flatMap((cell) =>
        cell.x === x && cell.y === 1 && cell.z === z ? [[x, 1, z, cell.shape, cell.turn]] : [],
      );
    };
    await tab.point(topOf(5, 0, 2));
    expect(await ghostOf(tab)).toEqual([[5, 1, 2, "top-2", 3]]);
    await tab.click(topOf(5, 0, 2));
    expect(await landed(5, 2)).toEqual([[5, 1, 2, "top-2", 3]]);

    await tab.press("stairs");
    await tab.point(topOf(6, 0, 2));
    expect(await ghostOf(tab)).toEqual([[6, 1, 2, "stairs", 3]]);
    await tab.keys("r", "r");
    expect(await ghostOf(tab)).toEqual([[6, 1, 2, "stairs", 1]]);
    await tab.click(topOf(6, 0, 2));
    expect(await changes()).toEqual({ "5,1,2": "grass", "6,1,2": "stairs 1" });
  });

  it("a drag stays on its floor, is one step of undo, and Escape takes it back", async () => {
    const { tab, page, changes } = await start();
    await tab.drag(topOf(8, 0, 5), topOf(11, 0, 5), topOf(8, 0, 5));
    const row = all("8,1,5 9,1,5 10,1,5 11,1,5", "grass");
    expect(await changes()).toEqual(row);
    await tab.keys("Control+z");
    expect(await changes()).toEqual({});
    await tab.point(topOf(1, 0, 1));
    await page.mouse.down();
    await tab.point(topOf(4, 0, 1));
    await tab.keys("Escape");
    await page.mouse.up();
    await tab.keys("Control+Shift+z", "]");
    await tab.click(topOf(2, 0, 7));
    expect(await changes()).toEqual({ ...row, ...all("2,1,7 3,1,7 2,1,8 3,1,8", "grass") });
  });

  it("orbiting, panning and zooming change the view and never the level", async () => {
    const { tab, page, changes } = await start();
    // Space would press this button again, had the click not handed the keys back to the view.
    await tab.press("sand");
    const [x, y] = await tab.pixel(topOf(5, 0, 5));
    const seen = [await tab.pixel([0, 0, 0])];
    for (const [key, button] of [
      [undefined, "right"],
      ["Alt", "left"],
      ["Space", "left"],
      [undefined, "middle"],
    ]) {
      await page.mouse.move(x, y);
      if (key) await page.keyboard.down(key);
      await page.mouse.down({ button });
      await page.mouse.move(x + 40, y + 10);
      seen.push(await tab.pixel([0, 0, 0]));
      // Back to where it began, which is still no click.
      await page.mouse.move(x + 1, y);
      await page.mouse.up({ button });
      if (key) await page.keyboard.up(key);
    }
    const beforeZoom = await tab.pixel([0, 0, 0]);
    await page.mouse.wheel(0, 300);
    await expect.poll(() => tab.pixel([0, 0, 0])).not.toEqual(beforeZoom);
    seen.push(await tab.pixel([0, 0, 0]));
    expect(seen.slice(1).filter(([atX, atY]) => Math.hypot(atX - seen[0][0], atY - seen[0][1]) > 10)).toHaveLength(5);
    await tab.keys("t", "f");
    const [northWest, northEast] = [await tab.pixel([0, 1, 0]), await tab.pixel([10, 1, 0])];
    expect([northEast[0] > northWest[0] + 200, northEast[1]]).toEqual([true, expect.closeTo(northWest[1])]);
    expect(await changes()).toEqual({});
  });

  it("the eyedropper takes a family, a pin fixes a shape, and the start can be placed", async () => {
    const { tab, folder, changes } = await start([LAWN, "..... ..... ..... ....s ..... ..... ..... .......T."]);
    await tab.keys("i");
    await tab.click(topOf(4, 1, 3));
    await tab.click(topOf(8, 0, 1));
    await tab.keys("n");
    // By its crown, which is above its cell.
    await tab.click([7.5, 2.3, 7.5]);
    await tab.press("cherry");
    await tab.click(topOf(4, 1, 3));
    await tab.press("top-11");
    await tab.keys("r");
    expect(await changes()).toEqual({ "8,1,1": "sand", "7,1,7": "tree cherry", "4,1,3": "sand 1 top-11" });
    await tab.click(topOf(4, 1, 3), "right");
    await tab.keys("Escape", "y");
    await tab.click(topOf(5, 0, 8));
    expect(await changes()).toEqual({ "8,1,1": "sand", "7,1,7": "tree cherry" });
    expect((await load(diskFiles, folder)).project.levels[0].spawn).toEqual([5, 1, 8]);
  });

  it("a bridge's rarer shapes are offered on request", async () => {
    const prepare = (project) => project.levels[0].layers[0].set([4, 1, 4], { family: "bridge" });
    const { tab, page, changes } = await start(LAWN, { prepare, families: ["bridge"] });
    const shapes = page.getByRole("region", { name: "Shapes" }).locator(".tiles button");
    await tab.keys("t", "n");
    await tab.click(topOf(4, 1, 4));
    await expect.poll(() => shapes.count()).toBe(15);
    await page.getByText("more railings and posts").click();
    await tab.press("deck-posts-ne");
    expect(await changes()).toEqual({ "4,1,4": "bridge deck-posts-ne" });
  });

  it("a selection moves, turns, mirrors, is copied and pasted, and is deleted", async () => {
    const prepare = (project) => project.levels[0].layers[0].set([3, 1, 3], { family: "stairs", turn: 1 });
    const { tab, changes } = await start([LAWN, "..... ..... ..s.. ..#.."], { prepare, families: ["stairs"] });
    const gone = all("2,1,2 2,1,3 3,1,3", null);
    await tab.keys("t", "m");
    await tab.drag(topOf(1, 0, 1), topOf(4, 0, 4));
    await tab.drag(topOf(2, 1, 2), topOf(5, 1, 2));
    await tab.keys("ArrowDown");
    expect(await changes()).toEqual({ ...gone, "5,1,3": "sand", "5,1,4": "grass", "6,1,4": "stairs 1" });
    await tab.keys("r");
    expect(await changes()).toEqual({ ...gone, "6,1,3": "sand", "5,1,3": "grass", "5,1,4": "stairs 2" });
    await tab.keys("Shift+Z", "Shift+X");
    expect(await changes()).toEqual({ ...gone, "5,1,4": "sand", "6,1,4": "grass", "6,1,3": "stairs 0" });
    await tab.keys("Control+c", "Delete", "Control+v");
    await tab.click(topOf(8, 0, 8));
    await tab.keys("PageUp");
    expect(await changes()).toEqual({ ...gone, "7,2,8": "sand", "8,2,8": "grass", "8,2,7": "stairs 0" });
    await tab.type("To floor", 3);
    await tab.press("Delete");
    expect([await changes(), await tab.button("Delete").isEnabled()]).toEqual([gone, false]);
  });

  it("each tool has its key, and the bar of options sets what it does", async () => {
    const { tab, page, changes } = await start(LAWN, { families: ["house"] });
    const tools = { l: "Line", x: "Box", g: "Fill", h: "Raise", j: "Lower", k: "Flatten", b: "Brush" };
    for (const [key, label] of Object.entries(tools)) {
      await tab.keys(key);
      expect(await page.locator(".rail [aria-pressed=true]").getAttribute("aria-label")).toBe(label);
    }
    await tab.press("house", "Box", "Height: more");
    await tab.drag(topOf(7, 0, 2), topOf(8, 0, 2));
    await tab.press("Height: less", "sand", "Repaint");
    await tab.click(topOf(1, 0, 7));
    await tab.press("Erase");
    await tab.click(topOf(6, 0, 8));
    expect(await changes()).toEqual({ ...all("7,1,2 8,1,2 7,2,2 8,2,2", "house"), "1,0,7": "sand", "6,0,8": null });
  });

  it("the mouse finds a roof, a path and water by their shapes", async () => {
    const prepare = ({ levels: [{ layers }] }) =>
      ["house", "roof"].map((family, y) => layers[0].set([5, y + 1, 5], { family }));
    const { tab, page } = await start([LAWN, "..... ..... ..p.. .......~"], { prepare, families: ["house", "roof"] });
    await tab.keys("t");
    for (const [at, text] of [
      [[5.5, 2.6, 5.5], "roof (5, 2, 5)"],
      [topOf(2, 0, 2), "path (2, 1, 2)"],
      [[7.5, 1.625, 3.5], "water (7, 1, 3)"],
    ]) {
      await tab.point(at);
      await page.getByText(text).waitFor();
    }
  });

  it("the cut-away lets one work under a roof", async () => {
    const { tab, changes } = await start([LAWN, ".", ".", LAWN]);
    await tab.keys("t", "c");
    await tab.click(topOf(5, 0, 5));
    expect(await changes()).toEqual({ "5,1,5": "grass" });
  });

  it("play walks up stairs, is stopped by a wall, jumps, and Escape returns", async () => {
    const prepare = (project) => Object.assign(project.levels[0], { spawn: [5, 1, 8] });
    const { tab, page, changes } = await start(
      [LAWN, `${"########## ".repeat(5)} ....///...`, "########## ##########"],
      { prepare },
    );
    const position = () => page.evaluate(() => ({ ...window.tilewrightApp.view3D.character.position }));
    await tab.keys("t");
    const before = await tab.pixel([0, 0, 0]);
    await tab.keys("p");
    await tab.hold(["w"], ({ view3D }) => view3D.character.position.z < 2.3);
    await tab.hold(["w"], (_, seconds) => seconds > 0.4);
    expect(await position()).toMatchObject({ y: expect.closeTo(2, 1), z: expect.closeTo(2.25, 1) });
    await tab.hold(["Space", "w"], ({ view3D: { character } }) => character.position.y > 3 && character.position.z < 2);
    await page.mouse.click(400, 300);
    await tab.keys("Escape");
    expect([await tab.pixel([0, 0, 0]), await changes()]).toEqual([before, {}]);
  });
});
