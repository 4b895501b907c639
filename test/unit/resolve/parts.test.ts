import { mkdirSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { PLATFORMER } from "../../../src/assets/built-in/platformer-rules.ts";
import { buildParts, inspect, Layer, load, serializeProject } from "../../../src/index.ts";
import { GROWTHS } from "../../../src/model/settings/part-rules.ts";
import { diskFiles, saveProject } from "../../../src/node/index.ts";
import { changedBetween, drawing, scratch, snapshot, tilewright, writePixels } from "../../support/disk.ts";
import { flatLayer, flatProject } from "../../support/flat.ts";

const ICONS = resolve("test/fixtures/godot/icons.tscn");
const EXPECTED = JSON.parse(readFileSync("test/fixtures/godot/icons.expected.json", "utf8"));
const LEGEND = {
  "=": "platform",
  "|": "wall",
  "/": "up_steps",
  "\\": "down_steps",
  "#": "grass",
  "?": "mystery",
  w: "pool",
};
const RULES = { ...PLATFORMER, rules: [...PLATFORMER.rules, { kind: "pool", grow: "rectangle" }] };

const plain = (parts) => parts.map(({ kind, x, y, length }) => ({ kind, x, y, length }));
const brief = ({ kind, x, y, length, height }) => `${kind} ${x},${y} ${length}${height ? `x${height}` : ""}`;
const sideOn = (layer, parts = RULES) => flatProject([layer], { view: "side", parts });
const partsOf = (text, at) => inspect(sideOn(flatLayer("Icons", text, LEGEND, { at }))).levels[0].parts.map(brief);

describe("the scan", () => {
  it("never wraps a run to the next row", () => {
    expect(partsOf("..==\n==..")).toEqual(["platform 2,0 2", "platform 0,1 2"]);
  });

  it("anchors columns and stairs at their lowest cell, with nothing under them, at any coordinates", () => {
    const text = `|../.\\.
                  |./...\\
                  |/.....`;
    expect(partsOf(text, [-70, -9])).toEqual(["down_steps -64,-8 2", "wall -70,-7 3", "up_steps -69,-7 3"]);
  });

  it("makes rectangles as wide as they can be, and then as high", () => {
    expect(partsOf(".www\nwwww\nww..")).toEqual(["pool 1,0 3x2", "pool 0,1 1x2", "pool 1,2 1x1"]);
  });

  it("costs two cells for two cells that are millions apart", () => {
    const layer = new Layer("Icons");
    for (const far of [-3_999_999, 3_999_999]) layer.set([far, 0, -far], { family: "wall" });
    expect(inspect(sideOn(layer)).levels[0].parts.map(brief)).toEqual([
      "wall 3999999,-3999999 1",
      "wall -3999999,3999999 1",
    ]);
  });

  it("warns of an icon that has no rule, with its place", () => {
    const { problems } = inspect(sideOn(flatLayer("Icons", "#?\n??", LEGEND, { at: [-5, 2] })));
    expect(problems).toMatchObject([
      { severity: "warning", cell: [-4, 2], message: expect.stringContaining('"mystery" at (-4, 2) and 2 more cells') },
    ]);
  });

  it("gives a part its rule's properties, under those of any of its own cells", () => {
    const legend = { a: "lift", b: { family: "lift", properties: { speed: 9 } } };
    const rules = [{ kind: "lift", grow: "column", properties: { speed: 1, pause: 2 } }];
    const { parts } = inspect(sideOn(flatLayer("Icons", "b.a\na.a", legend), { rules })).levels[0];
    expect(parts.map(({ length, properties }) => [length, properties])).toEqual([
      [2, { speed: 9, pause: 2 }],
      [2, { speed: 1, pause: 2 }],
    ]);
  });

  it("paints back into the map that it started with, each cell once, and leaves no run that could be longer: seed 6", () => {
    const steps = {
      single: [0, 0],
      row: [1, 0],
      column: [0, -1],
      "up-right": [1, -1],
      "up-left": [-1, -1],
      rectangle: [1, 0],
    };
    const parts = { rules: GROWTHS.map((grow) => ({ kind: grow, grow })) };
    const cells = fc.array(fc.tuple(fc.nat(6), fc.nat(6), fc.nat(2)), { maxLength: 120, size: "max" });
    const far = fc.integer({ min: -1_000_000, max: 1_000_000 });
    const property = fc.property(cells, far, far, fc.nat(5), (painted, left, top, first) => {
      const map = new Map(painted.map(([x, y, kind]) => [`${left + x},${top + y}`, GROWTHS[(first + kind) % 6]]));
      const layer = new Layer("Icons");
      for (const [key, family] of map) layer.set([Number(key.split(",")[0]), 0, Number(key.split(",")[1])], { family });
      const back = inspect(sideOn(layer, parts)).levels[0].parts.flatMap(({ kind, x, y, length, height = 1 }) => {
        const at = (along, down = 0) => `${x + along * steps[kind][0]},${y + along * steps[kind][1] + down}`;
        if (kind !== "single" && kind !== "rectangle")
          expect([map.get(at(-1)), map.get(at(length))]).not.toContain(kind);
        return drawing(length, height, (along, down) => [at(along, down), kind]).flat();
      });
      expect(back.sort()).toEqual([...map].sort());
    });
    fc.assert(property, { seed: 6, numRuns: 300 });
  });
});

describe("a 2D level", () => {
  it("that is painted past a limit is not saved, since it could not be opened again", async () => {
    const [layer, folder] = [new Layer("Icons"), scratch()];
    for (let block = 0; block <= 2 ** 14; block++) layer.set([block * 16, 0, 0], { family: "wall" });
    await expect(saveProject(sideOn(layer), folder)).rejects.toThrow(/16,384/);
    expect(snapshot(folder)).toEqual({});
  });

  it("is saved as runs of x and y, and read back the same", async () => {
    const legend = { ...LEGEND, p: { family: "platform", properties: { 'b"': [1, null], a: { x: 1, y: 2 } } } };
    const project = flatProject([flatLayer("Icons", "pp.|\n###|", legend, { at: [-1, -1] })], {
      view: "side",
      spawn: [2, -3],
      parts: RULES,
    });
    const folder = scratch();
    await saveProject(project, folder);
    const saved = JSON.parse(readFileSync(join(folder, "map.level.json"), "utf8"));
    expect(saved).toMatchObject({ view: "side", spawn: [2, -3] });
    expect(saved.layers[0].cells).toEqual([
      [-1, -1, 2, legend.p],
      [2, -1, 1, "wall"],
      [-1, 0, 3, "grass"],
      [2, 0, 1, "wall"],
    ]);
    expect(serializeProject((await load(diskFiles, folder, { cellsOnly: true })).project)).toEqual(
      serializeProject(project),
    );
  });
});

const tmx = (tilesets, body, attributes = "") =>
  `<map orientation="orthogonal" width="4" height="1" tilewidth="16" tileheight="16" ${attributes}>${tilesets}${body}</map>`;
const tileset = (name, firstgid, columns = 4, tiles = "") =>
  `<tileset firstgid="${firstgid}" name="${name}" tilewidth="16" tileheight="16" columns="${columns}" tilecount="${columns * 4}"><image source="${name}.png" width="${columns * 16}" height="64"/>${tiles}</tileset>`;
const row = (gids) => `<layer name="Row" width="4" height="1"><data encoding="csv">${gids}</data></layer>`;
const inspected = (files, ...options) => tilewright(["inspect", "map.tmx", "--json", ...options], scratch(files)).json;

describe("other editors' maps", () => {
  it("icons.tscn gives the expected parts on both levels, and so does the same map saved by Tiled", () => {
    const levelsOf = (file) =>
      tilewright(["inspect", file, "--parts", "platformer", "--all", "--json", "--strict"]).json.levels;
    expect(Object.fromEntries(levelsOf(ICONS).map(({ name, parts }) => [name, plain(parts)]))).toEqual(EXPECTED);
    for (const [file, level] of [
      ["icons.tmx", "Level1"],
      ["icons.tmj", "Level1"],
      ["icons-negative.tmx", "Level2"],
    ]) {
      expect(plain(levelsOf(`test/fixtures/tiled/${file}`)[0].parts)).toEqual(EXPECTED[level]);
    }
  });

  it("builds a scene's visible nodes, the one that is named, or all", () => {
    const built = (...options) =>
      tilewright([
        "build",
        ICONS,
        "--parts",
        "platformer",
        "-o",
        scratch(),
        "--json",
        "--strict",
        ...options,
      ]).json.files.filter((file) => /^Level\d\.tscn$/.test(file));
    expect([built(), built("--layer", "Level2"), built("--all")]).toEqual([
      ["Level1.tscn"],
      ["Level2.tscn"],
      ["Level1.tscn", "Level2.tscn"],
    ]);
  });

  it("has no parts without rules, and is then one level", () => {
    const { levels } = tilewright(["inspect", ICONS, "--all", "--json"]).json;
    expect(levels.map(({ name, layers, parts }) => [name, layers.length, parts])).toEqual([["icons", 2, undefined]]);
  });

  it("joins flipped icons, and goes by an icon's place in a sheet that has been widened", () => {
    const { levels, problems } = inspected(
      { "map.tmx": tmx(tileset("signs", 1, 5), row(`3,${2 ** 31 + 3},6,5`)) },
      "--parts",
      "platformer",
    );
    expect(levels[0].parts.map(brief)).toEqual(["platform 0,0 2", "door 2,0 1"]);
    expect(problems).toMatchObject([{ cell: [3, 0], message: expect.stringContaining("column 4, row 0") }]);
  });

  it("takes a tile's class before its number", () => {
    const { levels } = inspected(
      { "map.tmx": tmx(tileset("signs", 1, 4, '<tile id="2" type="Red Door"/>'), row("3,0,0,0")) },
      "--parts",
      "platformer",
    );
    expect(levels[0].parts.map(brief)).toEqual(["red_door 0,0 1"]);
  });

  it("tells icons from scenery by the sheet's name, and says when it had to guess", () => {
    const withSheets = (name) =>
      inspected({ "map.tmx": tmx(tileset("trees", 1) + tileset(name, 17), row("3,19,19,0")) }, "--parts", "platformer");
    expect(withSheets("my-icons")).toMatchObject({ levels: [{ parts: [{ x: 1, length: 2 }] }], problems: [] });
    expect(withSheets("signs").problems).toMatchObject([
      { message: expect.stringContaining('"trees" is taken for the icon sheet') },
    ]);
  });

  it("makes objects into parts, with their fields and a length from their size", () => {
    const objects = `<objectgroup name="Things">
      <object id="7" type="lift" x="32" y="-48" width="16" height="64"><properties><property name="speed" type="float" value="2.5"/></properties></object>
      <object id="8" name="Chest" type="loot" x="40" y="8"><point/></object>
      <object id="9" type="lift" x="0" y="0" visible="0"/></objectgroup>`;
    const [{ parts, layers }] = inspected({ "map.tmx": tmx("", objects) }, "--parts", "platformer").levels;
    expect(layers).toEqual([]);
    expect(parts).toMatchObject([
      { kind: "lift", x: 2, y: 0, length: 4, layer: "Things", properties: { speed: 2.5 } },
      { kind: "loot", x: 2, y: 0, length: 1, object: { id: "8", name: "Chest", position: [40, 8] } },
    ]);
  });

  it("reads a grid that is not square, and refuses to build it", () => {
    const folder = scratch({ "map.tmx": tmx(tileset("icons", 1), row("3,3,0,0")).replace("orthogonal", "isometric") });
    expect(tilewright(["inspect", "map.tmx", "--json"], folder).json.levels).toMatchObject([
      { grid: "isometric", layers: [{ count: 2 }] },
    ]);
    for (const out of ["game", "parts.json"]) {
      expect(tilewright(["build", "map.tmx", "--parts", "platformer", "-o", out], folder)).toMatchObject({
        status: 1,
        stderr: expect.stringContaining("is isometric, and only square grids"),
      });
    }
    expect(Object.keys(snapshot(folder))).toEqual(["map.tmx"]);
  });
});

describe("building", () => {
  it("-o x.json holds what the library gives", async () => {
    const out = join(scratch(), "parts.json");
    expect(tilewright(["build", ICONS, "--parts", "platformer", "-o", out]).stdout).toContain("56 parts");
    const { list } = buildParts((await load(diskFiles, ICONS, { parts: "platformer", cellsOnly: true })).project);
    expect(JSON.parse(readFileSync(out, "utf8"))).toEqual(list);
    expect(plain(list.levels[0].parts)).toEqual(EXPECTED.Level1);
  });

  it("a second build rewrites nothing, and one of another map keeps the first one's assets", () => {
    const game = scratch();
    tilewright(["build", ICONS, "--parts", "platformer", "-o", game]);
    const before = snapshot(game);
    tilewright(["build", ICONS, "--parts", "platformer", "-o", game]);
    expect(changedBetween(before, snapshot(game))).toEqual([]);
    tilewright([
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
      expect(tilewright(["build", `maps/${map}.tmx`, "-o", "game", "--strict"], folder).status).toBe(0);
    }
    for (const [index, map] of Object.keys(sources).entries()) {
      const [, path] = /path="([^"]+)"/.exec(readFileSync(join(folder, "game", map, "tiles.tres"), "utf8"));
      expect(readFileSync(join(folder, "game", map, path))).toEqual(readFileSync(images[index]));
    }
  });

  it("says that it guesses the size of icons whose TileSet is missing", () => {
    const folder = scratch({ "map.tscn": readFileSync(ICONS, "utf8").replace(/^tile_set = .*$/gm, "") });
    expect(tilewright(["build", "map.tscn", "--parts", "platformer", "-o", "game"], folder)).toMatchObject({
      status: 0,
      stderr: expect.stringContaining('TileSet of "Level1", so its cells are taken as squares of 16 pixels'),
    });
  });

  it("an object finds its rule however the accents of its class were typed", () => {
    const objects = `<objectgroup name="Things"><object id="1" type="${"café".normalize("NFD")}" x="0" y="0"/></objectgroup>`;
    const files = { "map.tmx": tmx("", objects), "rules.json": { rules: [{ kind: "café" }] } };
    expect(inspected(files, "--parts", "rules.json").levels[0].parts).toMatchObject([{ kind: "café" }]);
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
    const { status, stderr } = tilewright(["build", ICONS, "--parts", "rules.json", "-o", "game"], folder);
    expect([status, stderr]).toEqual([1, expect.stringMatching(message)]);
    expect(Object.keys(snapshot(folder)).sort()).toEqual(["art.png", "rules.json"]);
  });

  it("refuses filler beyond a TileMapLayer's 16 bits, which sprites can hold", async () => {
    const folder = scratch();
    await saveProject(flatProject([flatLayer("Icons", "##", LEGEND, { at: [32767, 0] })], { view: "side" }), folder);
    const build = (...options) => tilewright(["build", folder, "--parts", "platformer", "-o", scratch(), ...options]);
    expect(build()).toMatchObject({ status: 1, stderr: expect.stringContaining("(32768, 0) is beyond") });
    expect(build("--sprites").status).toBe(0);
  });

  it("says that a GLB cannot hold a 2D level, nor a list of parts a 3D one", () => {
    expect(tilewright(["build", "examples/platformer", "-o", join(scratch(), "a.glb")])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("only 3D levels"),
    });
    expect(tilewright(["build", "examples/island", "-o", join(scratch(), "a.json")])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("only 2D levels"),
    });
  });
});
