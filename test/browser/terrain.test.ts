import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { Layer } from "../../src/index.ts";
import { drawing, scratch, tilewright, writePixels } from "../support/disk.ts";
import { addAsTerrain, colourAt, contents, savedProject } from "../support/editor-2d.ts";
import { LAWN, layerSummary, valley } from "../support/editor-levels.ts";
import { hue } from "../support/editor-pixels.ts";
import { describeEditor } from "../support/editor-suite.ts";

const [GRASS, HILL, PLANKS, RED] = [
  [0, 120, 0],
  [0, 220, 0],
  [150, 90, 30],
  [255, 0, 0],
];
const plain = (path, colour) =>
  writePixels(
    path,
    drawing(16, 16, () => colour),
  );

/** Five plain tiles: a lone cell, upright, across, inner corners and the middle. */
const STRIP = [RED, [0, 0, 255], [255, 255, 0], [200, 0, 200], [0, 200, 200]];
const strip = (path, side = 16) =>
  writePixels(
    path,
    drawing(5 * side, side, (x) => STRIP[Math.floor(x / side)]),
  );

/** The valley, with a sheet of one colour for each of its terrains. */
async function paintedValley(project, folder) {
  valley(project);
  const colours = { grass: GRASS, hill: HILL, planks: PLANKS };
  for (const [name, colour] of Object.entries(colours)) await plain(join(folder, `${name}.png`), colour);
}

const emptyLevel = (project) => Object.assign(project.levels[0], { view: "top", layers: [new Layer("Ground")] });

async function savedLayers(tab, folder) {
  await tab.save();
  return layerSummary((await savedProject(folder)).levels[0]);
}

describeEditor("terrain and bridges in the editor", ({ start }) => {
  /** With no grid, and the mouse where it shows nothing. */
  async function open(prepare = paintedValley) {
    const opened = await start(LAWN, { prepare });
    await opened.tab.keys("Shift+G");
    return opened;
  }
  const shown = async (tab, at) => {
    await tab.page.mouse.move(0, 0);
    return colourAt(tab, at);
  };
  const problemsOf = (page) =>
    page.evaluate(() => window.tilewrightApp.view2D.live.problems.value.map(({ message }) => message));
  const characterOf = (page) => page.evaluate(() => window.tilewrightApp.view2D.character);

  /** Holds a key until the character has come so far along an axis. */
  const walk = (tab, key, axis, to) =>
    tab.hold([key], ({ view2D }, _, [along, goal]) => view2D.character.position[along] >= goal, [axis, to]);

  /** What is drawn where the character's body is. */
  async function colourOfBody(tab) {
    const [x, y] = (await characterOf(tab.page)).position;
    return colourAt(tab, [x - 0.5, y - 0.6]);
  }

  it("paints a bridge at its banks' height, is walked over and under it, and exports what build does", async () => {
    const { tab, page, folder } = await open();
    await tab.press("planks", "Box");
    await tab.drag([3, 1], [6, 3]);
    expect(await savedLayers(tab, folder)).toEqual(["Low ^0 50", "High ^1 18", "Bridges ^1 12"]);
    await tab.keys("Control+z");
    expect(await savedLayers(tab, folder)).toEqual(["Low ^0 50", "High ^1 18"]);
    await tab.keys("Control+y");
    expect(await shown(tab, [4, 2])).toEqual(PLANKS);
    const [rail, door] = [
      [4, 0.5],
      [2.78, 2],
    ];
    expect([await shown(tab, rail), await shown(tab, door)]).not.toContainEqual(PLANKS);
    await tab.keys("e");
    expect([await shown(tab, rail), await shown(tab, door)]).toEqual([PLANKS, PLANKS]);

    await tab.keys("p");
    await walk(tab, "ArrowRight", 0, 4.4);
    await page.getByText("On a deck of level 1").waitFor();
    expect(await colourOfBody(tab)).not.toEqual(PLANKS);
    await walk(tab, "ArrowDown", 1, 3.69);
    await tab.hold(["ArrowDown"], (_, seconds) => seconds > 0.2);
    expect((await characterOf(page)).position[1]).toBeCloseTo(3.7);
    await walk(tab, "d", 0, 7.5);
    const { deckNumber, position } = await characterOf(page);
    expect([deckNumber, await page.evaluate(() => window.tilewrightApp.view2D.camera.centre)]).toEqual([0, position]);

    await tab.keys("Escape");
    await tab.point([4, 0]);
    await tab.keys("Shift+P");
    await walk(tab, "s", 1, 2);
    expect([(await characterOf(page)).deckNumber, await colourOfBody(tab)]).toEqual([0, PLANKS]);
    await walk(tab, "s", 1, 4.6);
    expect([GRASS, PLANKS]).not.toContainEqual(await colourOfBody(tab));

    await tab.press("Stop", "Export to Godot");
    await tab.told("Exported to game");
    const built = join(scratch(), "game");
    expect(tilewright(["build", folder, "-o", built]).status).toBe(0);
    expect(contents(join(folder, "game"))).toEqual(contents(built));
    expect(readFileSync(join(built, `${(await savedProject(folder)).levels[0].name}.tscn`), "utf8")).toContain(
      "bridge_level = 1",
    );
  });

  it("points out ground that is out of reach and a deck with no way on, until they are fixed", async () => {
    const { tab, page, folder } = await open();
    const east = expect.stringContaining("the land at (7, 1) and 8 more cells cannot be reached");
    await expect.poll(() => problemsOf(page)).toContainEqual(east);
    expect(await shown(tab, [1, 1])).toEqual(HILL);
    expect(await shown(tab, [8, 2])).not.toEqual(HILL);

    await tab.press("planks");
    await tab.drag([3, 2], [6, 2]);
    await tab.button("1 problem").waitFor();
    expect(await shown(tab, [8, 2])).toEqual(HILL);

    await tab.type("Height of Bridges", 5);
    await tab.press("3 problems");
    await page.getByText("the deck at (3, 2) and 3 more cells has no way on").waitFor();
    await tab.keys("Escape");
    await page.getByLabel("Problems", { exact: true }).waitFor({ state: "detached" });
    await tab.press("3 problems", "Move it to height 1");
    await tab.button("1 problem").waitFor();
    expect((await savedLayers(tab, folder)).slice(2)).toEqual(["Bridges 2 ^1 4", "Bridges ^5 0"]);

    await tab.press("1 problem", "Mark an entrance");
    await tab.click([4, 2]);
    await tab.button("No problems").waitFor();
    await tab.save();
    expect((await savedProject(folder)).levels[0].layers[2].get([4, 0, 2])).toEqual({
      family: "planks",
      entrance: true,
    });
  });

  it("says so if the worker that checks decks cannot be loaded, and tries again after the next change", async () => {
    const { tab, page, context } = await open();
    await context.route("**/walk-check-worker-*", (route) => route.abort());
    await tab.reload();
    await expect.poll(() => problemsOf(page)).toEqual([expect.stringContaining("could not be checked")]);
    await context.unrouteAll();
    await tab.click([4, 6]);
    await expect.poll(() => problemsOf(page)).toContainEqual(expect.stringContaining("cannot be reached"));
  });

  it("imports a sheet with its layout and tile size, shows the tile that will land, and follows the file", async () => {
    const { tab, page, folder } = await open(emptyLevel);
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), tab.press("Import a sheet")]);
    await chooser.setFiles(await strip(join(scratch(), "path.png"), 32));
    await addAsTerrain(tab, 32);
    expect(await page.getByLabel("Layout").inputValue()).toBe("strip-5x1");
    await tab.press("Done");
    await tab.click([5, 5]);
    expect(await shown(tab, [4.75, 5])).toEqual(STRIP[0]);
    await tab.point([4, 5]);
    expect([hue(await colourAt(tab, [4.25, 5])), await colourAt(tab, [4.75, 5])]).toEqual([hue(STRIP[2]), STRIP[2]]);
    expect([await shown(tab, [4.75, 5]), await savedLayers(tab, folder)]).toEqual([STRIP[0], ["Ground ^0 1"]]);
    expect(await savedProject(folder)).toMatchObject({
      terrain: [{ name: "path", sheet: "path.png", tileSize: [32, 32] }],
    });

    await writePixels(
      join(folder, "path.png"),
      drawing(160, 32, () => HILL),
    );
    await expect.poll(() => shown(tab, [5, 5])).toEqual(HILL);
    await plain(join(folder, "path.png"), RED);
    await tab.press("1 problem");
    await page.getByText('"path" needs a tile in column 0, row 0').waitFor();
    rmSync(join(folder, "path.png"));
    await page.getByText("needs a tile").waitFor({ state: "detached" });
    await page.getByLabel("Problems").getByText("path.png").waitFor();
  });

  it("sets all that terrain has in its form, and takes its cells and joins along", async () => {
    const { tab, page, folder } = await open();
    await tab.dropFile("road.png", [...readFileSync(await strip(join(scratch(), "road.png")))], 390);
    await addAsTerrain(tab, 16);
    const clickTile = async (column) => {
      const sheet = page.getByLabel("Terrain sheet", { exact: true }).locator("svg");
      const { x, y, width, height } = await sheet.boundingBox();
      await page.mouse.click(x + ((column + 0.5) * width) / STRIP.length, y + height / 2);
    };
    await page.getByLabel("Layout").selectOption("single");
    await clickTile(1);
    await page.getByLabel("Collision").selectOption("solid");
    await page.getByRole("checkbox", { name: "hill" }).check();
    await tab.press("Add a property", "Variants");
    await clickTile(2);
    await tab.type("Weight of tile 2, 0", 3);
    await tab.press("Done", "hill", "Terrain settings");
    await tab.type("Name", "knoll");
    await tab.press("Done", "Level settings");
    await tab.type("Rail layer", 12);
    await tab.press("Done");
    await tab.save();
    const { terrain, railLayer, levels } = await savedProject(folder);
    expect([railLayer, levels[0].layers[1].get([0, 0, 1])]).toEqual([12, { family: "knoll" }]);
    expect(terrain[3]).toEqual({
      name: "road",
      sheet: "road.png",
      layout: "single",
      origin: [1, 0],
      joins: ["knoll"],
      collision: "solid",
      data: { property: 0 },
      variants: [{ tile: [2, 0], weight: 3 }],
    });

    await tab.press("Terrain settings", "Delete");
    expect(await savedLayers(tab, folder)).toEqual(["Low ^0 50", "High ^1 0"]);
    expect([(await savedProject(folder)).terrain[2].joins, await shown(tab, [1, 1])]).toEqual([undefined, GRASS]);
    await tab.keys("Control+z");
    expect(await shown(tab, [1, 1])).toEqual(HILL);
  });

  it("starts from the village's terrain, and adds a layer for a stroke unless one is picked", async () => {
    const { tab, page, folder } = await open(emptyLevel);
    await tab.press("Add the village set");
    await tab.press("dirt");
    await page.getByText("added when you paint").waitFor();
    await tab.click([4, 5]);
    await tab.press("Water");
    await tab.click([10, 5]);
    expect(await savedLayers(tab, folder)).toEqual([
      "Water ^0 1",
      "Grass ^0 0",
      "Hills ^1 0",
      "Highlands ^2 0",
      "Paths ^0 1",
    ]);
  });

  it("keeps awkward names as text, whole in the palette, and apart", async () => {
    const names = ["Same", "same", "<b>x</b>", "__proto__", `../"q"`, "moving_platform"];
    const { tab, page, folder } = await open(async (project, into) => {
      emptyLevel(project);
      project.levels[0].layers[0].name = "Same";
      await plain(join(into, "a.png"), GRASS);
      project.terrain = names.map((name) => ({ name, sheet: "a.png" }));
    });
    const palette = page.getByRole("region", { name: "Terrain" });
    for (const name of names) {
      await palette.getByRole("button", { name, exact: true }).click();
      await tab.click([5, 5]);
    }
    const shownWhole = (spans) =>
      spans.map(
        (span) =>
          span.scrollWidth <= span.clientWidth && span.scrollHeight <= span.clientHeight + 1 && span.textContent,
      );
    expect(await palette.locator(".tiles span").evaluateAll(shownWhole)).toEqual([...names, "Village set"]);
    await tab.save();
    expect((await savedProject(folder)).levels[0].layers.map((layer) => layer.get([5, 0, 5]).family)).toEqual(names);
  });

  it("shows an error whole beside a dialog, where it can be dismissed", async () => {
    const { tab, page } = await open();
    await page.setViewportSize({ width: 1280, height: 720 });
    await tab.dropFile("broken.png", [1, 2, 3], 500);
    await page.getByRole("alert").waitFor();
    await tab.press("Level settings");
    const [notice, dialog] = await Promise.all(["alert", "dialog"].map((role) => page.getByRole(role).boundingBox()));
    expect(notice.x + notice.width).toBeLessThan(dialog.x);
    await tab.press("Dismiss");
    expect([await page.getByRole("alert").count(), await page.getByRole("dialog").count()]).toEqual([0, 1]);
  });

  it("notices a sheet that changes while it is being read", async () => {
    const { tab, page, folder } = await open();
    const path = await plain(join(folder, "new.png"), PLANKS);
    await page.route(
      "**/api/image?path=new.png*",
      async (route) => {
        const response = await route.fetch();
        await tab.checkedAfter("sheets", () => plain(path, RED));
        await route.fulfill({ response });
      },
      { times: 1 },
    );
    await tab.press("grass", "Terrain settings");
    await page.getByLabel("Sheet", { exact: true }).selectOption("new.png");
    await tab.press("Done");
    await tab.keys("u");
    await expect.poll(() => shown(tab, [4, 2])).toEqual(RED);
  });
});
