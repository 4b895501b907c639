import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { drawing, scratch, writePixels } from "../../support/disk.ts";
import { colourAt, savedProject } from "../../support/editor-2d.ts";
import { describeEditor } from "../../support/editor-suite.ts";
import { savedWithTiles, tileLayer, tileLevel } from "../../support/tiles/made-up-tiles.ts";

describeEditor("tiles' settings and play", ({ newServer, newProfile, newTab }) => {
  const open = async (folder) => newTab(await newProfile(), (await newServer(folder)).url);

  it("a polygon that is drawn by hand is stood on, and data and a layer's style are saved", async () => {
    const ground = tileLayer(
      "Ground",
      [0, 1, 2].map((x) => [x, 4, "set", [0, 0]]),
    );
    const folder = await savedWithTiles({
      tilesets: [{ name: "set", sheet: "plain.png", tileSize: [16, 16] }],
      levels: [tileLevel("a", [ground], { view: "side" })],
    });
    const tab = await open(folder);
    await tab.keys("p");
    await tab.told("There is nothing to stand on");

    await tab.press("Tile settings");
    const { x, y, width } = await tab.page.getByLabel("The tile", { exact: true }).boundingBox();
    const at = (across, down) => [x + (across * width) / 16, y + (down * width) / 16] as const;
    for (const corner of [at(0, 8), at(16, 8), at(8, 16), at(0, 8)]) await tab.page.mouse.click(...corner);
    await tab.page.mouse.move(...at(8, 16));
    await tab.page.mouse.down();
    await tab.page.mouse.move(...at(4, 14));
    await tab.page.mouse.up();
    await tab.page.getByLabel("One-way", { exact: true }).check();
    await tab.press("Data");
    await tab.type("Y-sort origin", 5);
    await tab.press("Done", "Layer settings");
    await tab.type("Opacity", 50);
    await tab.press("Done");
    await tab.save();
    const { tilesets, levels } = await savedProject(folder);
    const points = [
      [0, 8],
      [16, 8],
      [4, 14],
    ];
    expect(tilesets[0].tiles).toEqual([{ tile: [0, 0], collision: [{ points, oneWay: true }], ySortOrigin: 5 }]);
    expect(levels[0].layers[0].style).toEqual({ opacity: 0.5 });

    await tab.keys("p");
    await tab.hold(["d"], (_, seconds) => seconds > 1);
    const feet = await tab.page.evaluate(() => window.tilewrightApp.view2D.character.position);
    expect(feet).toEqual([expect.closeTo(2.7), expect.closeTo(4.5)]);
  });

  it("the player passes behind and in front of tiles that are sorted by y, and under a layer above them", async () => {
    const tiles = (...places) => places.map(([x, y]) => [x, y, "set", [0, 0]]);
    const layers = [
      tileLayer("Behind", tiles([2, 2]), { ySort: true, ySortOrigin: -4 }),
      tileLayer("Before", tiles([4, 2]), { ySort: true, ySortOrigin: 4 }),
      tileLayer("Roof", tiles([6, 2], [6, 3])),
    ];
    const tilesets = [{ name: "set", tileSize: [16, 16], tiles: [{ tile: [0, 0], image: "wall.png" }] }];
    const folder = await savedWithTiles({ tilesets, levels: [tileLevel("a", layers, { view: "top" })] });
    await writePixels(
      join(folder, "wall.png"),
      drawing(16, 16, () => [0, 0, 255]),
    );
    const tab = await open(folder);
    await tab.keys("Shift+G");
    const isHidden = [];
    for (const x of [2, 4, 6]) {
      await tab.keys("f");
      await tab.point([x, 2]);
      await tab.keys("Shift+P");
      await tab.hold([], (_, seconds) => seconds > 0.1);
      isHidden.push(String(await colourAt(tab, [x, 1.8])) === "0,0,255");
      await tab.keys("Escape");
    }
    expect(isHidden).toEqual([false, true, true]);
  });

  it("the platformer's steps are run up and its lift is ridden, and the lift is back afterwards", async () => {
    const folder = scratch();
    cpSync("examples/platformer", folder, { recursive: true });
    const tab = await open(folder);
    await tab.keys("p");
    await tab.hold(["d"], ({ view2D }) => view2D.character.position[0] > 7.5 && view2D.character.position[1] < 11.01);
    await tab.keys("Escape", "f", "v");
    const car = await colourAt(tab, [19, 10.2]);

    await tab.point([19, 9]);
    await tab.keys("Shift+P");
    await tab.hold([], ({ view2D }) => view2D.character.position[1] < 6.1);
    await tab.keys("Escape");
    await tab.page.mouse.move(0, 0);
    expect(await colourAt(tab, [19, 10.2])).toEqual(car);
  });
});
