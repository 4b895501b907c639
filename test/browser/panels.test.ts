import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import sharp from "sharp";
import { expect, it } from "vitest";
import { templateSheet } from "../../src/assets/built-in/kit-template.ts";
import { fileStem } from "../../src/base/names.ts";
import { writeKitSheet } from "../../src/formats/export/gltf/write.ts";
import { load } from "../../src/index.ts";
import { diskFiles } from "../../src/node/index.ts";
import { scratch, snapshot, tilewright, writeHeights } from "../support/disk.ts";
import { topOf } from "../support/editor.ts";
import { all, LAWN } from "../support/editor-levels.ts";
import { describeCoarseEditor, describeEditor } from "../support/editor-suite.ts";
import { savedCells } from "../support/server.ts";

/** Drafts are not even read, since the server deletes them in its own time. */
const contents = (folder) =>
  Object.fromEntries(
    Object.entries(snapshot(folder, (file) => !file.startsWith(".tilewright/"))).map(([file, state]) => [
      file,
      state.split(" ")[1],
    ]),
  );
const AWKWARD = '<img src=x onerror="throw 1">../é';

/** Takes a picture of the view, and returns a function that counts its pixels that are close to a colour. */
async function colourCounter(tab) {
  await tab.settle();
  await tab.frames();
  const data = await sharp(await tab.page.locator("canvas").screenshot())
    .removeAlpha()
    .raw()
    .toBuffer();
  return (colour) =>
    data.filter((_, i) => i % 3 === 0 && colour.every((value, channel) => Math.abs(value - data[i + channel]) < 7))
      .length;
}

describeCoarseEditor("the editor's panels", ({ start }) => {
  it("change families, layers and levels, keep names as text, and undo takes all of it back", async () => {
    const { tab, page, folder } = await start(LAWN, { families: ["stairs", "ramp", "tree"] });
    const before = contents(folder);
    await tab.press("Family settings");
    await tab.type("Name", "sand");
    await tab.type("Name", AWKWARD);
    await page.getByLabel("Kit", { exact: true }).selectOption("cube/grass");
    await page.getByRole("checkbox", { name: "tree" }).check();
    await tab.press("Done", "stairs", "Family settings", "Delete", "Add a layer");
    await tab.type("Name", AWKWARD);
    await tab.press("Done", "Move layer down", "Lock Ground", `Hide ${AWKWARD}`, "Add a level", "3D");
    await tab.type("Name", AWKWARD);
    await tab.type("Seed", 9);
    await tab.type("Cell size y", 0.5);
    await tab.press("Done");
    await tab.click([32.5, 0, 32.5]);
    await tab.save();

    const { families, levels, cellSize } = (await load(diskFiles, folder)).project;
    expect(families.slice(0, 2)).toMatchObject([
      { name: AWKWARD, kit: "cube/grass", joins: ["sand", "ramp", "tree"] },
      { name: "sand", joins: [AWKWARD, "ramp"] },
    ]);
    expect([cellSize, levels]).toMatchObject([
      [1, 0.5, 1],
      [
        {
          layers: [
            { name: AWKWARD, visible: false },
            { name: "Ground", locked: true, count: 100 },
          ],
        },
        { name: AWKWARD, file: `${fileStem(AWKWARD.toLowerCase())}.level.json`, seed: 9 },
      ],
    ]);
    expect([(await savedCells(folder))["0,0,0"], await savedCells(folder, 1)]).toEqual([
      AWKWARD,
      { "32,0,32": AWKWARD },
    ]);
    expect(await page.locator("img:not([src^='data:'])").count()).toBe(0);

    while (await tab.button("Undo").isEnabled()) await tab.keys("Control+z");
    await tab.save();
    expect(contents(folder)).toEqual(before);
  });

  it("work from the keyboard alone, and every control has a name", async () => {
    const { tab, page, changes } = await start(LAWN, { firstRun: true, families: ["bush"] });
    const tabTo = async (name) => {
      const focused = () => page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent);
      for (let presses = 0; !(await focused()).startsWith(name); presses++) {
        expect(presses).toBeLessThan(90);
        await tab.keys("Tab");
      }
    };
    await tabTo("Got it");
    await tab.keys("Enter");
    await tabTo("bush");
    await tab.keys("Space");
    await tabTo("The level");
    await tab.keys("Enter");
    expect(Object.values(await changes())).toEqual(["bush"]);
    await tab.keys("?");
    await page.getByRole("dialog", { name: "Shortcuts" }).getByText("Eyedropper").waitFor();
    await tab.keys("Escape");
    await tab.press("Family settings");
    expect(await page.locator("body").ariaSnapshot()).not.toMatch(
      /- (button|textbox|combobox|checkbox|spinbutton)(:| \[|$)/m,
    );
    expect(await page.getByText("Paint where things go").count()).toBe(0);
  });

  it("preview a dropped heightmap, and link or import it", async () => {
    const { tab, page, folder, changes } = await start();
    const bytes = readFileSync(await writeHeights(join(scratch(), "a.png"), 2, 1, (x) => (x + 1) * 8));
    await tab.dropFile("notes.png", Buffer.from("hello"));
    await page
      .getByRole("alert")
      .getByText(/That is no heightmap/)
      .waitFor();

    const place = async (x, how) => {
      await tab.dropFile("My Hill.png", bytes);
      await page.getByLabel("Family", { exact: true }).selectOption("sand");
      await tab.type("Heights", 2);
      await tab.type("Offset x", x);
      await tab.press(how);
      await page.getByRole("dialog").waitFor({ state: "detached" });
    };
    await tab.dropFile("My Hill.png", bytes);
    await page.getByText("124 cells").waitFor();
    await tab.keys("Escape");
    await place(20, "Link");
    await place(30, "Import");
    const imported = all("30,0,0 31,0,0 31,1,0", "sand");
    expect(await changes()).toEqual({ ...all("20,0,0 21,0,0 21,1,0", "sand"), ...imported });

    await writeHeights(join(folder, "My Hill.png"), 1, 1, () => 8);
    await page.getByText("104 cells").waitFor();
    expect(await changes()).toEqual({ "20,0,0": "sand", ...imported });
  });

  it("take a dropped kit, show its missing masks, correct a mask, paint with it, and follow its file", async () => {
    const { tab, page, folder, changes } = await start();
    // The lone tile is misnamed as an end piece, and so mask 0 is missing.
    const tiles = templateSheet("15").map((model) => ({ ...model, name: model.name === "0" ? "2.001" : model.name }));
    await tab.dropFile("My Rocks.glb", Buffer.concat(writeKitSheet(tiles)));
    await tab.button("Mask 0: missing").waitFor();
    await page.getByText("46 of 47 masks are covered").waitFor();
    await page.getByLabel("Model", { exact: true }).selectOption("2.001");
    await tab.press("north");
    await page.getByText("47 of 47 masks are covered").waitFor();
    await tab.press("Paint with it");
    await tab.click(topOf(5, 0, 5));
    expect(await changes()).toEqual({ "5,1,5": "My Rocks" });
    const { levels, problems } = tilewright(["inspect", folder, "--cells", "--json"]).json;
    expect([levels[0].layers[0].cells.at(-1).shape, problems]).toEqual(["2.001", []]);

    const path = join(folder, "kits/My Rocks/My Rocks.glb");
    const whole = readFileSync(path);
    writeFileSync(path, "broken");
    await tab.button("1 problem").waitFor();
    writeFileSync(path, whole);
    await tab.button("No problems").waitFor();
    await tab.keys("Control+z", "Control+z", "Control+z");
    expect([await changes(), await tab.button("My Rocks").count()]).toEqual([{}, 0]);
  });

  it("export what build does, byte for byte, by button and on every save", async () => {
    const { tab, page, folder } = await start([LAWN, "T~/"]);
    const built = (name, ...more) => {
      // Beside the export, since a scene's manifest records the way to its project.
      const out = join(folder, "built");
      tilewright(["build", folder, "-o", join(out, name), ...more]);
      return out;
    };
    await tab.click(topOf(5, 0, 5));
    await tab.press("Export to Godot");
    await tab.told("Exported to game");
    expect(contents(join(folder, "game"))).toEqual(contents(built(".")));

    await tab.press("Export settings");
    await page.getByLabel("Format").selectOption("glb");
    await page.getByLabel("Export on every save").check();
    await page.getByLabel("Include colliders").check();
    await tab.press("Done");
    await tab.click(topOf(7, 0, 7));
    await tab.save();
    await tab.told("Exported to test.glb");
    expect(contents(folder)["test.glb"]).toBe(contents(built("test.glb", "--colliders"))["test.glb"]);
  });
});

describeEditor("the status bar and the view's controls", ({ start }) => {
  it("show counts, overlays, and a problem that leads to its cell", async () => {
    const prepare = (project) => project.levels[0].layers[0].set([9, 0, 2], { family: "grass", shape: "gone" });
    const { tab, page, folder } = await start([LAWN, "s"], { prepare });
    const { triangles } = tilewright(["build", folder, "-o", join(scratch(), "a.glb"), "--json"]).json;
    expect(await page.locator(".counts span").allTextContents()).toEqual([
      "101 cells",
      `${triangles.toLocaleString("en")} triangles`,
      "2 draw calls",
    ]);
    await tab.press("1 problem");
    await page.getByRole("button", { name: /no shape called "gone"/ }).click();
    const view = await page.locator("canvas").boundingBox();
    expect(await tab.pixel([9.5, 0.5, 2.5])).toEqual([
      expect.closeTo(view.x + view.width / 2),
      expect.closeTo(view.y + view.height / 2),
    ]);
    await tab.press("1 problem");
    await tab.keys("Escape", "t");

    // The plate of a red label, that of a green one, and grass under a collider.
    const overlays = async () => {
      const pixelsLike = await colourCounter(tab);
      return [pixelsLike([61, 15, 12]) > 100, pixelsLike([42, 61, 40]) > 100, pixelsLike([108, 166, 125]) > 20_000];
    };
    expect(await overlays()).toEqual([false, false, false]);
    await tab.keys("o");
    expect(await overlays()).toEqual([true, true, false]);
    await tab.keys("o", "v");
    expect(await overlays()).toEqual([false, false, true]);
  });
});
