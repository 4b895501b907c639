import { mkdirSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { describe, expect, it } from "vitest";
import { buildParts, load } from "../../../src/index.ts";
import { diskFiles, saveProject } from "../../../src/node/index.ts";
import { runCommand } from "../../support/command.ts";
import { changedBetween, drawing, scratch, snapshot, writePixels } from "../../support/disk.ts";
import { brief, LEGEND } from "../../support/projects/parts.ts";
import { layer2d, project2d } from "../../support/projects/projects-2d.ts";

const ICONS = resolve("test/fixtures/godot/icons.tscn");
const EXPECTED = JSON.parse(readFileSync("test/fixtures/godot/icons.expected.json", "utf8"));

const plain = (parts) => parts.map(({ kind, x, y, length }) => ({ kind, x, y, length }));

const tmx = (tilesets, body, attributes = "") =>
  `<map orientation="orthogonal" width="4" height="1" tilewidth="16" tileheight="16" ${attributes}>${tilesets}${body}</map>`;
const tileset = (name, firstgid, columns = 4, tiles = "") =>
  `<tileset firstgid="${firstgid}" name="${name}" tilewidth="16" tileheight="16" columns="${columns}" tilecount="${columns * 4}"><image source="${name}.png" width="${columns * 16}" height="64"/>${tiles}</tileset>`;
const row = (gids) => `<layer name="Row" width="4" height="1"><data encoding="csv">${gids}</data></layer>`;
const inspected = async (files, ...options) =>
  (await runCommand(["inspect", "map.tmx", "--json", ...options], scratch(files))).json;

describe("other editors' maps", () => {
  it("icons.tscn gives the expected parts on both levels, and so does the same map saved by Tiled", async () => {
    const levelsOf = async (file) =>
      (await runCommand(["inspect", file, "--parts", "platformer", "--all", "--json", "--strict"])).json.levels;
    expect(Object.fromEntries((await levelsOf(ICONS)).map(({ name, parts }) => [name, plain(parts)]))).toEqual(
      EXPECTED,
    );
    for (const [file, level] of [
      ["icons.tmx", "Level1"],
      ["icons.tmj", "Level1"],
      ["icons-negative.tmx", "Level2"],
    ]) {
      expect(plain((await levelsOf(`test/fixtures/tiled/${file}`))[0].parts)).toEqual(EXPECTED[level]);
    }
  });

  it("builds a scene's visible nodes, the one that is named, or all", async () => {
    const built = async (...options) =>
      (
        await runCommand(["build", ICONS, "--parts", "platformer", "-o", scratch(), "--json", "--strict", ...options])
      ).json.files.filter((file) => /^Level\d\.tscn$/.test(file));
    expect([await built(), await built("--layer", "Level2"), await built("--all")]).toEqual([
      ["Level1.tscn"],
      ["Level2.tscn"],
      ["Level1.tscn", "Level2.tscn"],
    ]);
  });

  it("has no parts without rules, and is then one level", async () => {
    const { levels } = (await runCommand(["inspect", ICONS, "--all", "--json"])).json;
    expect(levels.map(({ name, layers, parts }) => [name, layers.length, parts])).toEqual([["icons", 2, undefined]]);
  });

  it("joins flipped icons, and goes by an icon's place in a sheet that has been widened", async () => {
    const { levels, problems } = await inspected(
      { "map.tmx": tmx(tileset("signs", 1, 5), row(`3,${2 ** 31 + 3},6,5`)) },
      "--parts",
      "platformer",
    );
    expect(levels[0].parts.map(brief)).toEqual(["platform 0,0 2", "door 2,0 1"]);
    expect(problems).toMatchObject([{ cell: [3, 0], message: expect.stringContaining("column 4, row 0") }]);
  });

  it("takes a tile's class before its number", async () => {
    const { levels } = await inspected(
      { "map.tmx": tmx(tileset("signs", 1, 4, '<tile id="2" type="Red Door"/>'), row("3,0,0,0")) },
      "--parts",
      "platformer",
    );
    expect(levels[0].parts.map(brief)).toEqual(["red_door 0,0 1"]);
  });

  it("tells icons from scenery by the sheet's name, and says when it had to guess", async () => {
    const withSheets = (name) =>
      inspected({ "map.tmx": tmx(tileset("trees", 1) + tileset(name, 17), row("3,19,19,0")) }, "--parts", "platformer");
    expect(await withSheets("my-icons")).toMatchObject({ levels: [{ parts: [{ x: 1, length: 2 }] }], problems: [] });
    expect((await withSheets("signs")).problems).toMatchObject([
      { message: expect.stringContaining('"trees" is taken for the icon sheet') },
    ]);
  });

  it("makes objects into parts, with their fields and a length from their size", async () => {
    const objects = `<objectgroup name="Things">
      <object id="7" type="lift" x="32" y="-48" width="16" height="64"><properties><property name="speed" type="float" value="2.5"/></properties></object>
      <object id="8" name="Chest" type="loot" x="40" y="8"><point/></object>
      <object id="9" type="lift" x="0" y="0" visible="0"/></objectgroup>`;
    const [{ parts, layers }] = (await inspected({ "map.tmx": tmx("", objects) }, "--parts", "platformer")).levels;
    expect(layers).toEqual([]);
    expect(parts).toMatchObject([
      { kind: "lift", x: 2, y: 0, length: 4, layer: "Things", properties: { speed: 2.5 } },
      { kind: "loot", x: 2, y: 0, length: 1, object: { id: "8", name: "Chest", position: [40, 8] } },
    ]);
  });

  it("reads and builds a grid that is not square", async () => {
    const folder = scratch({ "map.tmx": tmx(tileset("icons", 1), row("3,3,0,0")).replace("orthogonal", "isometric") });
    expect((await runCommand(["inspect", "map.tmx", "--json"], folder)).json.levels).toMatchObject([
      { grid: "isometric", layers: [{ count: 2 }] },
    ]);
    expect((await runCommand(["build", "map.tmx", "--parts", "platformer", "-o", "game"], folder)).status).toBe(0);
  });
});

describe("building", () => {
  it("-o x.json holds what the library gives", async () => {
    const out = join(scratch(), "parts.json");
    expect((await runCommand(["build", ICONS, "--parts", "platformer", "-o", out])).stdout).toContain("56 parts");
    const { list } = buildParts((await load(diskFiles, ICONS, { parts: "platformer", cellsOnly: true })).project);
    expect(JSON.parse(readFileSync(out, "utf8"))).toEqual(list);
    expect(plain(list.levels[0].parts)).toEqual(EXPECTED.Level1);
  });

  it("a second build rewrites nothing, and one of another map keeps the first one's assets", async () => {
    const game = scratch();
    await runCommand(["build", ICONS, "--parts", "platformer", "-o", game]);
    const before = snapshot(game);
    await runCommand(["build", ICONS, "--parts", "platformer", "-o", game]);
    expect(changedBetween(before, snapshot(game))).toEqual([]);
    await runCommand([
      "build",
      join(scratch({ "map.tmx": tmx(tileset("icons", 1), row("3,3,0,0")) }), "map.tmx"),
      "--parts",
      "platformer",
      "-o",
      game,
    ]);
    expect(changedBetween(before, snapshot(game))).toEqual([
      ".assets-origins.tilewright",
      ".map.tscn.tilewright",
      "map.tscn",
      "play/map.tscn",
    ]);
  });

  it("maps that are built into one folder keep apart their images of one name", async () => {
    const mapOf = (folder) => tmx(tileset("tiles", 1).replace("tiles.png", `${folder}/tiles.png`), row("1,0,0,0"));
    const sources = { a: "forest", b: "cave", c: "../art/snow", d: "../art/sand" };
    const folder = scratch(
      Object.fromEntries(Object.entries(sources).map(([map, at]) => [`maps/${map}.tmx`, mapOf(at)])),
    );
    const images = Object.values(sources).map((at) => join(folder, "maps", at, "tiles.png"));
    for (const [index, map] of Object.keys(sources).entries()) {
      mkdirSync(dirname(images[index]), { recursive: true });
      await writePixels(
        images[index],
        drawing(64, 64, () => index * 50),
      );
      expect((await runCommand(["build", `maps/${map}.tmx`, "-o", "game", "--strict"], folder)).status).toBe(0);
    }
    for (const [index, map] of Object.keys(sources).entries()) {
      const [, path] = /path="([^"]+)"/.exec(readFileSync(join(folder, "game", map, "tiles.tres"), "utf8"));
      expect(readFileSync(join(folder, "game", map, path))).toEqual(readFileSync(images[index]));
    }
  });

  it("says that it guesses the size of icons whose TileSet is missing", async () => {
    const folder = scratch({ "map.tscn": readFileSync(ICONS, "utf8").replace(/^tile_set = .*$/gm, "") });
    expect(await runCommand(["build", "map.tscn", "--parts", "platformer", "-o", "game"], folder)).toMatchObject({
      status: 0,
      stderr: expect.stringContaining('"Level1", the TileSet cannot be used, so its cells are taken as squares of 16'),
    });
  });

  it("an object finds its rule however the accents of its class were typed", async () => {
    const objects = `<objectgroup name="Things"><object id="1" type="${"café".normalize("NFD")}" x="0" y="0"/></objectgroup>`;
    const files = { "map.tmx": tmx("", objects), "rules.json": { rules: [{ kind: "café" }] } };
    expect((await inspected(files, "--parts", "rules.json")).levels[0].parts).toMatchObject([{ kind: "café" }]);
  });

  it.each([
    [{ rules: [{ kind: "a", icon: 2, scene: "gone.tscn" }] }, /gone\.tscn: cannot read it/],
    [{ rules: [{ kind: "a", icon: 2, scene: "art.png" }] }, /"a" names art\.png, which is not a Godot scene/],
    [
      { rules: [{ kind: "a", icon: 2, sprite: { sheet: "rules.json", region: [0, 0, 16, 16] } }] },
      /"a" names rules\.json, which is not an image/,
    ],
    [
      { rules: [{ kind: "a", icon: 2, sprite: { sheet: "art.png", region: [8, 0, 16, 16] } }] },
      /region \[8, 0, 16, 16\] of "a" is not within art\.png/,
    ],
    [
      {
        rules: [
          { kind: "a", icon: 2 },
          { kind: "b", icon: 2 },
        ],
      },
      /rules\.json:\d+: icon 2 is "a" already/,
    ],
    [{ rules: [{ kind: "a", grow: "sideways" }] }, /rules\.json:\d+: rules\[0\]\.grow/],
  ])("refuses the rules %j, and writes nothing", async (rules, message) => {
    const folder = scratch({ "rules.json": rules });
    await writePixels(
      join(folder, "art.png"),
      drawing(16, 16, () => 0),
    );
    const { status, stderr } = await runCommand(["build", ICONS, "--parts", "rules.json", "-o", "game"], folder);
    expect([status, stderr]).toEqual([1, expect.stringMatching(message)]);
    expect(Object.keys(snapshot(folder)).sort()).toEqual(["art.png", "rules.json"]);
  });

  it("refuses filler beyond a TileMapLayer's 16 bits, which sprites can hold", async () => {
    const folder = scratch();
    await saveProject(project2d([layer2d("Icons", "##", LEGEND, { at: [32767, 0] })], { view: "side" }), folder);
    const build = (...options) => runCommand(["build", folder, "--parts", "platformer", "-o", scratch(), ...options]);
    expect(await build()).toMatchObject({ status: 1, stderr: expect.stringContaining("(32768, 0) is beyond") });
    expect((await build("--sprites")).status).toBe(0);
  });

  it("says that a GLB cannot hold a 2D level, nor a list of parts a 3D one", async () => {
    expect(await runCommand(["build", "examples/platformer", "-o", join(scratch(), "a.glb")])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("only 3D levels"),
    });
    expect(await runCommand(["build", "examples/island", "-o", join(scratch(), "a.json")])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("only 2D levels"),
    });
  });
});
