import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { drawing, scratch, tilewright, writePixels } from "../support/disk.ts";
import { colourAt, contents, outlined, savedProject, savedRows, sideViewLevel } from "../support/editor-2d.ts";
import { FLOOR, LAWN } from "../support/editor-levels.ts";
import { describeEditor } from "../support/editor-suite.ts";

const [RED, GREEN, BLUE] = [
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
];

/** A row of plain tiles, 16 pixels each. */
const writeSheet = (path, colours) =>
  writePixels(
    path,
    drawing(16 * colours.length, 16, (x) => colours[x >> 4]),
  );

describeEditor("2D levels in the editor", ({ start }) => {
  const open = (rows, parts = undefined) => start(LAWN, { prepare: sideViewLevel(rows, parts) });
  const openWithSheet = (parts, colours) =>
    start(LAWN, {
      async prepare(project, folder) {
        sideViewLevel(FLOOR, parts)(project, folder);
        await writeSheet(join(folder, "sheet.png"), colours);
      },
    });
  const choose = (page, label, text) => page.getByLabel(label, { exact: true }).selectOption({ label: text });

  it("paints, outlines parts as they grow, undoes, saves, and exports what build does", async () => {
    const { tab, page, folder } = await open(FLOOR);
    for (const name of ["Raise", "Pin a shape", "Top view", "Add a heightmap"])
      expect(await tab.button(name).count()).toBe(0);
    await tab.press("platform");
    await tab.point([1, 1]);
    await page.mouse.down();
    await tab.point([3, 1]);
    expect(await outlined(page)).toEqual(["platform 1,1 3"]);
    await tab.point([4, 1]);
    await page.mouse.up();
    await tab.press("up_steps");
    await tab.drag([5, 3], [6, 3], [7, 1]);
    await tab.press("lift", "Line");
    await tab.drag([0, 3], [0, 1]);
    await tab.click([2, 1], "right");
    expect(await outlined(page)).toEqual(["lift 0,3 3", "platform 1,1 1", "platform 3,1 2", "up_steps 5,3 3"]);
    await tab.keys("Control+z", "Control+z");
    expect(await savedRows(tab, folder)).toBe("#....... .====../ ....../. ...../.. ########");
    await tab.keys("Control+y");
    await page.getByText("12 parts").waitFor();

    await tab.press("Export to Godot");
    await tab.told("Exported to game");
    const built = join(scratch(), "game");
    expect(tilewright(["build", folder, "-o", built]).status).toBe(0);
    expect(contents(join(folder, "game"))).toEqual(contents(built));
    await tab.press("Export settings");
    await choose(page, "Format", "JSON parts, for any engine");
    await tab.type("Export to", "parts.json");
    await tab.press("Done", "Export parts");
    await tab.told("Exported to parts.json");
    const [{ parts }] = JSON.parse(readFileSync(join(folder, "parts.json"), "utf8")).levels;
    expect(parts).toContainEqual({ kind: "lift", x: 0, y: 3, length: 3, layer: "Ground" });
  });

  it("keeps a part's own properties when it is lengthened, cut short, moved and copied", async () => {
    const { tab, folder } = await open("#....... ........ ....==.. ........ ########");
    await tab.keys("n");
    await tab.click([5, 2]);
    await tab.type("travel x", 2.5);
    await tab.press("platform");
    await tab.drag([4, 2], [7, 2]);
    for (const x of [4, 5]) await tab.click([x, 2], "right");
    await tab.keys("m");
    await tab.drag([6, 2], [7, 2]);
    await tab.keys("ArrowUp", "Control+c", "Control+v");
    await tab.click([3, 3]);
    await tab.save();
    const platforms = tilewright(["inspect", folder, "--json"]).json.levels[0].parts.filter(
      ({ kind }) => kind === "platform",
    );
    const properties = { travel: { x: 2.5, y: 0 } };
    expect(platforms).toMatchObject([
      { x: 6, y: 1, length: 2, properties },
      { x: 2, y: 3, length: 2, properties },
    ]);
  });

  it("makes a rule in its form, shows it as icons and as art, and follows its images on disk", async () => {
    const { tab, page, folder } = await open(FLOOR, { rules: [{ kind: "soil", grow: "single" }] });
    const icons = join(scratch(), "icons.svg");
    writeFileSync(
      icons,
      '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 16"><path d="M16 0h16v16H16z" fill="#ff0"/></svg>',
    );
    await writeSheet(join(folder, "art.png"), [RED, GREEN, BLUE]);
    await tab.press("Add a rule");
    await tab.type("Name", "beam");
    await choose(page, "Grows", "In a row");
    await page.getByText("The icon sheet of all rules").click();
    await page.getByRole("dialog").locator("details input[type=file]").setInputFiles(icons);
    await tab.button("Icon").click({ position: { x: 70, y: 20 } });
    await choose(page, "Collision", "Solid");
    await choose(page, "Sprite sheet", "art.png");
    await tab.press("End cap");
    await tab.button("Region").focus();
    await tab.keys("ArrowRight", "ArrowRight", "ArrowRight", "Enter");
    await page.getByLabel("Flip up-down").check();
    await tab.press("Add a property");
    await tab.type("property", 7);
    await tab.press("Done");
    await tab.drag([2, 2], [4, 2]);
    await tab.point([7, 0]);
    expect(await colourAt(tab, [4, 2])).toEqual([255, 255, 0]);
    await tab.press("Final art");
    expect([await colourAt(tab, [3, 2]), await colourAt(tab, [4, 2])]).toEqual([RED, BLUE]);
    await writeSheet(join(folder, "art.png"), [GREEN, GREEN, RED]);
    await expect.poll(() => colourAt(tab, [4, 2])).toEqual(RED);
    await tab.save();
    const sprite = { sheet: "art.png", region: [0, 0, 16, 16], end: [32, 0, 16, 16], flipV: true };
    const rule = { icon: 1, grow: "row", properties: { property: 7 } };
    const saved = async () => (await savedProject(folder)).parts;
    expect(await saved()).toMatchObject({
      icons: "icons.svg",
      columns: 2,
      rules: [{}, { kind: "beam", ...rule, sprite, collision: "solid" }],
    });

    await tab.press("Rule settings");
    await tab.type("Name", "mystery");
    await choose(page, "Becomes", "A Godot scene");
    await choose(page, "Scene", "parts/platform.tscn");
    await tab.type("Length property", "span");
    await tab.press("Done");
    expect(await savedRows(tab, folder)).toBe("#....... ........ ..???... ........ ########");
    expect((await saved()).rules[1]).toEqual({
      kind: "mystery",
      ...rule,
      scene: "parts/platform.tscn",
      lengthProperty: "span",
      preview: sprite,
    });
    expect(await colourAt(tab, [4, 2])).toEqual(RED);
    await tab.press("Rule settings", "Delete");
    expect(await savedRows(tab, folder)).toBe(FLOOR);
  });

  it("draws a large level in patches that follow edits, and goes to an icon with no rule", async () => {
    const parts = {
      icons: "i.png",
      columns: 2,
      rules: [
        { kind: "soil", icon: 0, grow: "single" },
        { kind: "water", icon: 1, grow: "single" },
      ],
    };
    const rows = `${`${"#".repeat(120)} `.repeat(70)}${".".repeat(119)}?`;
    const prepare = (project, folder) =>
      [sideViewLevel(rows, parts)(project, folder), writeSheet(join(folder, "i.png"), [RED, BLUE])][1];
    const { tab, page } = await start(LAWN, { prepare });
    await tab.press("water", "Frame");
    await tab.drag([63, 32], [64, 32]);
    await tab.point([20, 20]);
    const colours = async () => [
      await colourAt(tab, [63, 32]),
      await colourAt(tab, [64, 32]),
      await colourAt(tab, [65, 32]),
    ];
    expect(await colours()).toEqual([BLUE, BLUE, RED]);
    await tab.keys("Control+z");
    expect(await colours()).toEqual([RED, RED, RED]);

    await tab.press("1 problem");
    await page.getByText('the icon "mystery" at (119, 70) has no rule').click();
    await expect.poll(() => page.evaluate(() => window.tilewrightApp.view2D.camera.centre)).toEqual([119.5, 70.5]);
    await tab.press("Give it a rule", "Done");
    await tab.button("No problems").waitFor();
  });

  it("adds a 2D level and the starter set to a 3D project, and keeps the two kinds apart", async () => {
    const { tab, folder, changes } = await start(LAWN, { prepare: (_, at) => mkdirSync(join(at, "parts")) });
    const first = (await savedProject(folder)).levels[0].name;
    await tab.press("Add a level", "2D, side view", "Done", "Add the platformer set", "grass");
    await tab.click([3, 3]);
    await tab.press("Rule settings");
    await tab.type("Name", "turf");
    await tab.press("Done", "lift");
    await tab.drag([5, 5], [5, 3]);
    await tab.press("Export to Godot");
    await tab.told("Exported to game");
    expect(readFileSync(join(folder, "game/Level.tscn"), "utf8")).toContain("parts-2/lift.tscn");
    const { view, layers } = (await savedProject(folder)).levels[1];
    expect([view, layers[0].get([3, 0, 3])]).toEqual(["side", { family: "turf" }]);
    await tab.press("Add a level", "2D, top-down", "Done", first, "Raise");
    expect(await changes()).toEqual({});
    expect((await savedProject(folder)).levels[2].view).toBe("top");
  });

  it("gives a dropped image only to the icon or the art that it is dropped on, and shows its picker at once", async () => {
    const rules = ["soil", "beam"].map((kind, icon) => ({ kind, icon, grow: "row" }));
    const { tab, page, folder } = await openWithSheet({ icons: "sheet.png", columns: 2, rules }, [RED, GREEN]);
    const shared = readFileSync(join(folder, "sheet.png"));
    const dropOn = async (target, name, bytes) => {
      const dataTransfer = await page.evaluateHandle(
        ([name, bytes]) => {
          const transfer = new DataTransfer();
          transfer.items.add(new File([new Uint8Array(bytes)], name));
          return transfer;
        },
        [name, [...bytes]],
      );
      await target.dispatchEvent("drop", { dataTransfer });
    };
    const blue = readFileSync(await writeSheet(join(scratch(), "blue.png"), [BLUE, BLUE, RED]));
    await dropOn(tab.button("beam"), "broken.png", [1, 2, 3]);
    await page.getByText("That cannot be used as a sheet.").waitFor();
    await dropOn(tab.button("beam"), "sheet.png", blue);
    await tab.button("Icon").click({ position: { x: 10, y: 10 } });
    await dropOn(page.getByRole("region", { name: "Sprite" }), "art.png", blue);
    await tab.button("Region").waitFor();
    await tab.press("Done");
    await tab.click([4, 2]);
    await tab.point([7, 0]);
    expect([await colourAt(tab, [4, 2]), await colourAt(tab, [4, 4])]).toEqual([BLUE, RED]);
    await tab.press("Level settings");
    await tab.type("Tile size x", 32);
    await tab.press("Done");
    await tab.save();
    const { parts, tileSize } = await savedProject(folder);
    const iconImage = { sheet: "sheet (copy 2).png", region: [0, 0, 16, 16] };
    const sprite = { sheet: "art.png", region: [0, 0, 16, 16] };
    expect([tileSize, parts]).toEqual([
      [32, 16],
      { icons: "sheet.png", columns: 2, tileSize: [16, 16], rules: [rules[0], { ...rules[1], iconImage, sprite }] },
    ]);
    expect(readFileSync(join(folder, "sheet.png"))).toEqual(shared);
  });

  it("shows a rule's sprite in place of an icon that is blank", async () => {
    const [iconImage, sprite] = [0, 16].map((x) => ({ sheet: "sheet.png", region: [x, 0, 16, 16] }));
    const rules = [{ kind: "soil", grow: "single", iconImage, sprite }];
    const { tab } = await openWithSheet({ rules }, [
      [0, 0, 0, 0],
      [...GREEN, 255],
    ]);
    expect(await colourAt(tab, [4, 4])).toEqual(GREEN);
  });

  it("keeps what stands in for a rule's scene until the scene is replaced, and exports Tiled maps", async () => {
    const { tab, page, folder } = await start(LAWN);
    const standIn = async () => (await savedProject(folder)).parts.rules.find(({ kind }) => kind === "coin").standIn;
    await tab.press("Add a level", "2D, side view", "Done", "Add the platformer set", "coin");
    await tab.click([3, 3]);
    await tab.press("Rule settings");
    await choose(page, "In play", "Sends the player back");
    await tab.press("Done");
    await tab.save();
    expect(await standIn()).toEqual({ role: "hazard" });
    await tab.press("Rule settings");
    await choose(page, "Scene", "parts/red_key.tscn");
    await tab.press("Done", "Export settings");
    await choose(page, "Format", "Tiled map, for Phaser and other 2D engines");
    await tab.type("Export to", "web/map.tmj");
    await tab.press("Done", "Export to Tiled");
    await tab.told("Exported to web/map.tmj");
    expect(await standIn()).toBeUndefined();
    const { layers } = JSON.parse(readFileSync(join(folder, "web/map.tmj"), "utf8"));
    expect(layers[0].objects).toMatchObject([{ type: "coin", x: 48, y: 64, gid: expect.any(Number) }]);
  });

  it("has keys for the modes, the brush's size and the selection, and erases along a right drag", async () => {
    const { tab, page, folder } = await open("./[=.... /....... ...##### ########");
    await tab.keys("m");
    await tab.drag([0, 0], [3, 1]);
    await tab.keys("Shift+X", "Escape");
    await tab.drag([2, 0], [3, 1]);
    await tab.keys("Control+c", "Control+v", "r");
    await tab.click([6, 1]);
    await tab.keys("b", "3", "]");
    await tab.click([3, 2]);
    await tab.point([0, 3]);
    await page.mouse.down({ button: "right" });
    await tab.point([1, 3]);
    await page.mouse.up({ button: "right" });
    expect(await savedRows(tab, folder)).toBe("=]L.../. ...L./.. .....### ..#..###");
  });
});
