import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import sharp from "sharp";
import { expect, it } from "vitest";
import { scratch, snapshot, tilewright, writePixels } from "../support/disk.ts";
import { topOf } from "../support/editor.ts";
import { LAWN } from "../support/editor-levels.ts";
import { difference, hue, look, picture } from "../support/editor-pixels.ts";
import { describeEditor } from "../support/editor-suite.ts";

const FIXTURES = "test/fixtures/uv-tiling";
const [RED, GREEN, BLUE, YELLOW] = [
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
  [255, 255, 0],
];
const ABOVE = { pitch: Math.PI / 2, distance: 20 };

const json = (...path) => JSON.parse(readFileSync(join(...path), "utf8"));
const square = (side, colorAt) =>
  Array.from({ length: side }, (_, y) => Array.from({ length: side }, (_, x) => colorAt(x, y)));

/** Each image is one colour, or rows of them. */
async function writeImages(folder, images) {
  for (const [name, image] of Object.entries(images))
    await writePixels(join(folder, `${name}.png`), Array.isArray(image[0]) ? image : square(4, () => image));
  return folder;
}

/** Makes the families cubes that draw from a folder of images. */
const textured = (textures, images, settings = {}) => ({
  async prepare(project, folder) {
    await writeImages(join(folder, "art"), images);
    project.atlases = [{ name: "art", image: "art", ...settings }];
    project.families = Object.entries(textures).map(([name, texture]) => ({
      name,
      kit: name === "water" ? "meadow/water" : "cube/grass",
      joins: [],
      texture: texture && { atlas: "art", ...texture },
    }));
  },
});

async function choose(tab, button, path) {
  const [chooser] = await Promise.all([tab.page.waitForEvent("filechooser"), tab.press(button)]);
  await chooser.setFiles(path);
}

const hueAt = async (tab, at) => hue((await picture(tab)).at(at));

describeEditor("textures in the editor", ({ start, newTab }) => {
  it("a kit with four UV maps shows each quad's slice twice each way, upright", async () => {
    const { tab, page, folder } = await start("#", {
      prepare(project, folder) {
        cpSync(join(FIXTURES, "wall.glb"), join(folder, "wall.glb"));
        project.cellSize = [4, 1, 1];
        project.kits = [{ name: "wall", path: "wall.glb", cellSize: [4, 1, 1], pivot: [0, 0, 0], shapes: [] }];
        project.families = [{ name: "grass", kit: "wall", joins: [] }];
      },
    });
    await tab.press("Family settings", "Texture");
    await page.getByRole("dialog").getByLabel("Add an atlas").click();
    await choose(tab, "Choose an image", join(FIXTURES, "atlas.png"));
    await page.getByText("Slices of 32 x 32 pixels").waitFor();
    await tab.keys("Escape");
    await expect.poll(() => page.getByLabel("Atlas", { exact: true }).inputValue()).toBe("atlas");
    await tab.press("Done");
    await tab.save();
    expect(json(folder, "tilewright.json").families[0].texture).toEqual({ atlas: "atlas" });

    await look(tab, [0.5, 0.5, 0], { distance: 6 });
    const { at } = await picture(tab);
    for (const [quad, { rgb }] of json(FIXTURES, "wall.expected.json").quads.entries()) {
      // The mark is a quarter of a slice each way.
      const pixels = square(8, (x, y) => at([(quad + (x + 0.5) / 8) / 4, 1 - (y + 0.5) / 8, 0]));
      const [[white]] = pixels;
      // A faint sheen lifts the darker channels. Any two slices are twice as far apart as is allowed for it.
      const inThisLight = rgb.map((value, channel) => (value * white[channel]) / 255);
      const signOf = (pixel) => (Math.min(...pixel) > 200 ? "#" : difference(pixel, inThisLight) < 16 ? "." : pixel);
      const repeat = ["#...#...", "........", "........", "........"];
      expect(pixels.map((row) => row.map(signOf).join(""))).toEqual([...repeat, ...repeat]);
    }
  });

  it("named slices lie in world space, in the level, the ghost and the palette, and export as build does", async () => {
    const quarters = [
      [RED, GREEN],
      [BLUE, YELLOW],
    ];
    const textures = { grass: { top: "quarters", sides: "blue", bottom: "red", size: 2 }, sand: { top: "red" } };
    const { tab, page, folder } = await start(
      ["#### #### ###s", "", "", ". . ..#"],
      textured({ ...textures, water: { top: "red" } }, { quarters, blue: BLUE, red: RED }, { filter: "nearest" }),
    );
    await look(tab, [2, 1, 1], { pitch: 0.7, distance: 12 });
    const { at } = await picture(tab);
    expect([0, 1].map((z) => [0, 1, 2].map((x) => hue(at(topOf(x, 0, z)))))).toEqual([
      ["r", "g", "r"],
      ["b", "rg", "b"],
    ]);
    expect([at([0.5, 0.8, 3]), at([3.5, 0.8, 3])].map(hue)).toEqual(["b", "r"]);

    await tab.point(topOf(1, 0, 0));
    const ghost = (await picture(tab)).at(topOf(1, 1, 0));
    expect([hue(ghost), hue(at(topOf(1, 1, 0)))]).toEqual(["g", "gb"]);
    await page.mouse.move(0, 0);
    await look(tab, [2.5, 3, 2.5], { pitch: -0.5, distance: 4 });
    expect(await hueAt(tab, [2.5, 3, 2.5])).toBe("r");

    const thumbnail = await tab.button("sand").locator("img").getAttribute("src");
    const middle = await sharp(Buffer.from(thumbnail.split(",")[1], "base64"))
      .extract({ left: 50, top: 50, width: 1, height: 1 })
      .removeAlpha()
      .raw()
      .toBuffer();
    expect(hue([...middle])).toBe("r");

    await tab.press("water");
    await look(tab, [2, 1, 1], ABOVE);
    await tab.click(topOf(0, 0, 0));
    await tab.press("Export to Godot");
    await tab.told("Exported to game");
    const out = scratch();
    const { drawCalls, files } = tilewright(["build", folder, "-o", out, "--json"]).json;
    expect([drawCalls, await page.locator(".counts span").last().textContent()]).toEqual([2, "2 draw calls"]);
    expect(files.filter((file) => file.endsWith(".gdshader"))).not.toEqual([]);
    for (const file of files)
      expect(readFileSync(join(folder, "game", file)).equals(readFileSync(join(out, file))), file).toBe(true);
  });

  it("from afar and at a grazing angle, a slice blends into itself and takes nothing from its neighbours", async () => {
    const { tab } = await start(`${"#".repeat(32)} `.repeat(32), {
      async prepare(project, folder) {
        await textured({ grass: { top: 4 } }, {}, { image: "art.png", slices: [3, 3] }).prepare(project, folder);
        const inMiddle = (...place) => place.every((part) => part >= 32 && part < 64);
        const colorAt = (x, y) => (inMiddle(x, y) ? [0, (x + y) % 2 ? 255 : 0, 0] : RED);
        await writePixels(join(folder, "art.png"), square(96, colorAt));
      },
    });
    for (const view of [
      { pitch: 1, distance: 300 },
      { pitch: 0.06, yaw: 0.4, distance: 40 },
    ]) {
      await look(tab, [16, 1, 16], view);
      const { at, count } = await picture(tab);
      const pixels = square(12, (x, z) => at([4.3 + x * 2.03, 1, 4.3 + z * 2.03])).flat();
      const greens = pixels.map(([, green]) => green);
      expect(new Set(pixels.map(hue))).toEqual(new Set(["g"]));
      // Without mipmaps, the checks would sparkle between black and green.
      expect(Math.max(...greens) - Math.min(...greens)).toBeLessThan(12);
      expect(count(([red, , blue]) => red > blue + 12)).toBe(0);
    }
  });

  it("holes let sight and sunlight through, and a transparent family blends", async () => {
    const clear = square(4, (x, y) => [...RED, x + y === 0 ? 255 : 0]);
    const { tab, page } = await start(
      [LAWN, ". . . . . . . . ~", "", ". . ..sss ..sss ..sss"],
      textured(
        { grass: { top: "green" }, sand: { top: "clear", size: 40 }, water: { top: "blue" } },
        { green: GREEN, clear: clear.toReversed(), blue: BLUE },
        { cutout: true, filter: "nearest" },
      ),
    );
    await look(tab, [5, 1, 5], ABOVE);
    const [roof, shade, open] = [topOf(3, 3, 3), [5.8, 1, 1.5], topOf(8, 0, 8)];
    const cut = await picture(tab);
    expect([hue(cut.at(roof)), difference(cut.at(shade), cut.at(open)) < 5]).toEqual(["g", true]);
    const [, green, blue] = cut.at([0.5, 1.8, 8.5]);
    // Opaque blue has a green of 42 in this light, and a tenth of the lawn shows through water.
    expect(Math.min(green, blue)).toBeGreaterThan(52);

    await tab.press("art");
    await page.getByLabel("Cut out what is under a half").uncheck();
    await expect.poll(() => hueAt(tab, roof)).toBe("r");
    const whole = await picture(tab);
    expect(whole.at(open)[1] - whole.at(shade)[1]).toBeGreaterThan(30);
  });

  it("a normal atlas has green up, and roughness is in green", async () => {
    const grey = [128, 128, 128];
    const tilts = [
      [37, 128, 218],
      [218, 128, 218],
      [128, 218, 218],
      [128, 37, 218],
    ];
    const { tab } = await start("####ss", {
      async prepare(project, folder) {
        const maps = { normal: "normal", roughness: "roughness", filter: "nearest" };
        const textures = { grass: { top: "tilted", size: 4 }, sand: { top: "shiny", size: 2 } };
        await textured(textures, { tilted: grey, shiny: grey }, maps).prepare(project, folder);
        await writeImages(join(folder, "normal"), { tilted: square(4, (x) => tilts[x]) });
        await writeImages(join(folder, "roughness"), { shiny: square(2, (x) => (x ? GREEN : [255, 60, 255])) });
      },
    });
    for (const yaw of [0, 2]) {
      await look(tab, [2, 1, 0.5], { ...ABOVE, yaw });
      const { at } = await picture(tab);
      const [west, east, north, south] = [0, 1, 2, 3].map((x) => at(topOf(x, 0, 0))[0]);
      // The sun is in the south-west.
      expect(Math.min(west - east, south - north)).toBeGreaterThan(12);
    }
    await look(tab, [5, 1, 0.5], { yaw: Math.atan2(0.39, -0.46), pitch: Math.asin(0.8), distance: 20 });
    const { at } = await picture(tab);
    expect(at(topOf(4, 0, 0))[0] - at(topOf(5, 0, 0))[0]).toBeGreaterThan(50);
  });

  it("a folder is added, and a slice picked with the keys is undone, recovered and saved", async () => {
    const { tab, page, folder, context, server } = await start(LAWN, {
      prepare: (project) => Object.assign(project, { families: [{ name: "grass", kit: "cube/grass", joins: [] }] }),
    });
    const art = await writeImages(join(scratch(), "My art"), { grass: BLUE, "lava & <b>": RED, sun: YELLOW });
    await tab.press("Add an atlas");
    await choose(tab, "Choose a folder", art);
    await page.getByText("Slices of 4 x 4 pixels").waitFor();
    await tab.type("Name", "art");
    await tab.press("Done", "Family settings", "Texture");
    await page.getByLabel("Atlas", { exact: true }).selectOption("art");
    await tab.button("Top: grass").focus();
    await tab.keys("Tab", "Tab", "Tab", "ArrowRight", "Enter");
    await tab.press("Sides: as top", "sun");
    await tab.type("Size in metres a repeat", 2.5);
    await tab.press("Done");

    const hues = async (from) => {
      await from.page.mouse.move(0, 0);
      await look(from, [5, 1, 9], { pitch: 0.6, distance: 12 });
      const { at } = await picture(from);
      return [topOf(5, 0, 8), [5.5, 0.8, 10]].map((place) => hue(at(place)));
    };
    expect(await hues(tab)).toEqual(["r", "rg"]);
    await tab.keys("Control+z", "Control+z", "Control+z");
    expect(await hues(tab)).toEqual(["b", "b"]);
    await tab.press("Redo", "Redo", "Redo");
    await page.evaluate(() => window.tilewrightApp.session.drafts.keep());
    await tab.close();

    const next = await newTab(context, server.url);
    expect(await hues(next)).toEqual(["r", "rg"]);
    const numbering = join(folder, "atlases/My art/slices.json");
    expect(existsSync(numbering)).toBe(false);
    await next.save();
    expect(json(folder, "tilewright.json")).toMatchObject({
      atlases: [{ name: "art", image: "atlases/My art" }],
      families: [{ texture: { atlas: "art", top: "lava & <b>", sides: "sun", size: 2.5 } }],
    });
    await expect.poll(() => existsSync(numbering) && json(numbering).images).toEqual(["grass", "lava & <b>", "sun"]);
  });

  it("follows the images on disk, lists their problems, and frees the textures that it replaces", async () => {
    const { tab, page, folder } = await start(LAWN, textured({ grass: { top: "lawn" } }, { lawn: RED }));
    const [art, top] = [join(folder, "art"), topOf(5, 0, 5)];
    const textures = async () => (await picture(tab)).textures;
    await look(tab, top, ABOVE);
    expect(await hueAt(tab, top)).toBe("r");
    const atFirst = await textures();
    await writeImages(art, { lawn: BLUE, added: GREEN });
    await expect.poll(() => hueAt(tab, top)).toBe("b");
    await expect.poll(() => json(art, "slices.json").images).toEqual(["lawn", "added"]);

    writeFileSync(join(art, "lawn.png"), "broken");
    await tab.press("1 problem");
    await page.getByText(/^art\/lawn\.png: the image is broken/).waitFor();
    await writeImages(art, { lawn: RED });
    await expect.poll(() => hueAt(tab, top)).toBe("r");
    await expect.poll(textures).toBeLessThanOrEqual(atFirst);

    await tab.press("art");
    await choose(tab, "Add images", join(FIXTURES, "atlas.png"));
    await page.getByText("Slices of 128 x 128 pixels").waitFor();
    await page.getByLabel("Colour", { exact: true }).selectOption("art/added.png");
    await page.getByText(/names slice "lawn" for its top, which the atlas "art" does not have/).waitFor();
    await tab.type("Slices across", 3);
    await page
      .getByRole("dialog")
      .getByText(/do not divide evenly into 3 x 4/)
      .waitFor();
    const before = snapshot(art);
    await tab.press("Delete");
    await tab.save();
    const { atlases, families } = json(folder, "tilewright.json");
    expect([atlases, families[0].texture, snapshot(art)]).toEqual([undefined, undefined, before]);
    await tab.keys("Control+z", "Control+z", "Control+z");
    await expect.poll(() => hueAt(tab, top)).toBe("r");
  });

  it("notices an image that arrives while its folder is being read", async () => {
    const { tab, page, folder } = await start(LAWN, textured({ grass: { top: "lawn" } }, { lawn: RED }));
    await expect.poll(() => existsSync(join(folder, "art/slices.json"))).toBe(true);
    await tab.press("art");
    await page.route(
      (url) => url.pathname === "/api/atlas",
      async (route) => {
        const response = await route.fetch();
        await tab.checkedAfter("atlases", () => writeImages(join(folder, "art"), { late: BLUE }));
        await route.fulfill({ response });
      },
      { times: 1 },
    );
    await page.getByLabel("Filter", { exact: true }).selectOption("nearest");
    await page.getByTitle("late (slice 1)").waitFor();
  });

  it("adds the images that it can, and says which it left out", async () => {
    const { tab, page, folder } = await start(LAWN, textured({ grass: { top: "lawn" } }, { lawn: RED }));
    const more = await writeImages(scratch(), { first: BLUE, lawn: BLUE, last: BLUE });
    const lawn = readFileSync(join(folder, "art/lawn.png"));
    await tab.press("art");
    await choose(
      tab,
      "Add images",
      ["first", "lawn", "last"].map((name) => join(more, `${name}.png`)),
    );
    await page.getByText(/Copied 2 images, and left out 1.*art\/lawn.png is there already/).waitFor();
    await page.getByTitle("last (slice 2)").waitFor();
    expect(readFileSync(join(folder, "art/lawn.png"))).toEqual(lawn);
  });

  it("a family keeps those of its slices that its next atlas has, and the sheet shows them whole", async () => {
    const { tab, page, folder } = await start(LAWN, {
      async prepare(project, folder) {
        const texture = { top: "lawn", sides: "walls/texture_rock_02", bottom: "mud" };
        const both = { lawn: RED, "walls/texture_rock_02": RED };
        for (const atlas of ["art", "winter"]) mkdirSync(join(folder, atlas, "walls"), { recursive: true });
        await textured({ grass: texture }, { ...both, mud: RED }).prepare(project, folder);
        const others = Object.fromEntries(Array.from({ length: 22 }, (_, index) => [`snow${index}`, BLUE]));
        await writeImages(join(folder, "winter"), { ...both, ...others });
        await writePixels(
          join(folder, "wide.png"),
          square(32, () => RED),
        );
        project.atlases.push({ name: "winter", image: "winter" }, { name: "wide", image: "wide.png", slices: [8, 16] });
      },
    });
    await tab.press("Family settings", "Texture");
    await page.getByLabel("Atlas", { exact: true }).selectOption("winter");
    await tab.press("Sides: walls/texture_rock_02");
    const [sheet, name] = [
      page.getByLabel("Slices", { exact: true }),
      page.getByText("texture_rock_02", { exact: true }),
    ];
    const bottom = async (part) => part.evaluate((element) => element.getBoundingClientRect().bottom);
    await expect.poll(async () => (await bottom(name)) <= (await bottom(sheet))).toBe(true);
    expect(await name.evaluate((label) => label.scrollWidth - label.clientWidth)).toBe(0);
    await tab.press("Done");
    await tab.save();
    expect(json(folder, "tilewright.json").families[0].texture).toEqual({
      atlas: "winter",
      top: "lawn",
      sides: "walls/texture_rock_02",
    });

    await tab.press("wide");
    const slice = page.getByTitle("Slice 3", { exact: true });
    await slice.locator("img").evaluate((image) => image.decode());
    const { width, height } = await slice.locator("img").boundingBox();
    expect([Math.round(width / height), await slice.locator("b").isVisible()]).toEqual([2, false]);
  });

  it("a typed path outside the project is read once the project is saved", async () => {
    const { tab, page } = await start();
    const art = await writeImages(join(scratch(), "art"), { rock: RED });
    await tab.press("Add an atlas");
    await page.getByLabel("Image or folder").selectOption({ label: "Another path…" });
    await tab.type("Image or folder", art);
    await page.getByText(/Save the project to let the editor read it/).waitFor();
    await tab.keys("Control+s");
    await page.getByRole("dialog").getByText("rock").waitFor();
  });
});
