import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import sharp from "sharp";
import { describe, expect, it } from "vitest";
import { buildTiled, inspect, Layer, load } from "../../../src/index.ts";
import { diskFiles } from "../../../src/node/index.ts";
import { runCommand } from "../../support/command.ts";
import { changedBetween, readFolder, rewrite, scratch, snapshot } from "../../support/disk.ts";
import { levelOf, withEntities } from "../../support/projects/linked-levels.ts";
import {
  layer2d,
  project2d,
  savedWithSheets,
  TERRAIN,
  threeBridges,
  topDown,
} from "../../support/projects/projects-2d.ts";
import { savedWithTiles, tileLayer, tileLevel } from "../../support/tiles/made-up-tiles.ts";
import { saveMixedLevels } from "../../support/tiles/mixed-levels.ts";

const VILLAGE = resolve("examples/village");
const loaded = async (input, options = {}) => (await load(diskFiles, input, options)).project;
const mapOf = async (input, options = {}) => JSON.parse(buildTiled(await loaded(input), options).files[0].content);
const valuesOf = ({ properties = [] }) => Object.fromEntries(properties.map(({ name, value }) => [name, value]));
const layerOf = ({ layers }, name) => layers.find((each) => each.name === name);

/** What a map says of the tile in a cell of a layer. */
function tileAt(map, layer, x, y) {
  const gid = layerOf(map, layer).data[y * map.width + x];
  const { firstgid, tiles = [] } = map.tilesets.findLast((each) => each.firstgid <= gid);
  return tiles.find(({ id }) => id === gid - firstgid) ?? {};
}

/** Two side views, next to one another. The first has a chest, and a door to the second. */
function twoLevels() {
  const ground = () => layer2d("Ground", "gg", { g: "grass" });
  const fields = { gold: 20, weight: 2, glow: "#ff8000", push: [1, -2], key: { entity: "way" } };
  const things = withEntities(
    new Layer("Things"),
    { id: "chest", type: "chest", at: [1.5, 0, -1], fields },
    { id: "way", type: "door", at: [0, 0, 0], fields: { to: { entity: "in", level: "cave" } } },
    { id: "patrol", type: "path", at: [1, 0, 0], fields: { points: [0, 2].map((x) => [x, x / 2]) } },
  );
  const inCave = withEntities(ground(), { id: "in", type: "trigger", at: [1, 0, 0] });
  const types = { gold: "int", weight: "float", glow: "color", push: "vector", key: "entity" };
  return savedWithSheets(
    project2d([], {
      terrain: TERRAIN,
      entities: [{ name: "chest", fields: Object.entries(types).map(([name, type]) => ({ name, type })) }],
      levels: [
        levelOf("field", ground(), { view: "side", place: [0, 0, 0], layers: [ground(), things] }),
        levelOf("cave", inCave, { view: "side", place: [2, 0, 1] }),
      ],
    }),
  );
}

describe("a Tiled map", () => {
  it("has a tile's polygon, data and frames", async () => {
    const { tiles } = (await mapOf(await saveMixedLevels(), { level: "flips" })).tilesets.find(
      ({ name }) => name === "plain",
    );
    expect(valuesOf(tiles[0])).toEqual({ collides: true, oneWay: true, cost: 2 });
    expect(tiles[0].objectgroup.objects[0].polygon.map(({ x, y }) => `${x},${y}`)).toEqual(["0,16", "16,16", "16,0"]);
    expect(tiles[1].animation).toEqual([
      { tileid: 11, duration: 60_003 },
      { tileid: 9, duration: 60_001 },
    ]);
  });

  it("has one parallax origin, and moves a layer that has another so that it lies where it did", async () => {
    const backdrop = (name, parallaxOrigin) =>
      tileLayer(name, [], { image: { path: "tree.png" }, parallax: [0.5, 0], parallaxOrigin });
    const levels = [tileLevel("a", [backdrop("Sky", [160, 90]), backdrop("Hills", [100, 50])])];
    const map = await mapOf(await savedWithTiles({ levels }));
    expect([map.parallaxoriginx, map.parallaxoriginy]).toEqual([160, 90]);
    expect(layerOf(map, "Sky").offsetx).toBeUndefined();
    expect(layerOf(map, "Hills")).toMatchObject({ offsetx: 30, offsety: 40 });
  });

  it("has terrain with its data, which collides only where no other ground covers it", async () => {
    const map = await mapOf(await savedWithSheets(topDown("00~")));
    expect(valuesOf(tileAt(map, "Land0", 0, 0))).toEqual({ footstep: "soft", speed: 1 });
    const water = [0, 2].map((x) => valuesOf(tileAt(map, "Water", x, 0)).collides);
    expect(water).toEqual([undefined, true]);
    expect(tileAt(map, "Water", 2, 0).objectgroup.objects).toMatchObject([{ x: 0, y: 0, width: 16, height: 16 }]);
  });

  it("has a layer for each deck, with its rails, and a layer of ledges", async () => {
    const map = await mapOf(await savedWithSheets(threeBridges()));
    const decks = map.layers.filter((layer) => valuesOf(layer).deck);
    expect(decks.map(valuesOf)).toEqual([{ deck: 1 }, { deck: 2, height: 1 }, { deck: 3, height: 2 }]);
    const at = decks[1].data.findIndex(Boolean) + 1;
    const plank = tileAt(map, decks[1].name, at % map.width, Math.floor(at / map.width));
    expect(valuesOf(plank)).toEqual({ entering_bridge: false, on_bridge: true });
    expect(new Set(plank.objectgroup.objects.map(({ type }) => type))).toEqual(new Set(["rail"]));
    expect(new Set(layerOf(map, "Ledges").objects.map(({ type }) => type))).toEqual(new Set(["ledge", "gate"]));
  });

  it("has entities as objects, with typed fields and references within the map and to others", async () => {
    const { objects } = layerOf(await mapOf(await twoLevels()), "Things");
    const { chest, way, patrol } = Object.fromEntries(objects.map((each) => [each.name, each]));
    expect(chest).toMatchObject({ type: "chest", x: 24, y: -16, point: true });
    expect(chest.properties).toEqual([
      { name: "glow", type: "color", value: "#ffff8000" },
      { name: "gold", type: "int", value: 20 },
      { name: "key", type: "object", value: way.id },
      { name: "push", type: "class", value: { x: 1, y: -2 } },
      { name: "weight", type: "float", value: 2 },
    ]);
    expect(valuesOf(way).to).toEqual({ entity: "in", level: "cave", map: "map-cave.tmj" });
    expect(patrol).toMatchObject({ x: 16, y: 0, polyline: [0, 32].map((x) => ({ x, y: x / 2 })) });
  });

  it("has a run of icons as one hidden outline, which the pictures of its cells point at", async () => {
    const { objects } = layerOf(await mapOf(resolve("examples/platformer")), "Ground objects");
    const platform = objects.find(({ type }) => type === "platform");
    expect(platform).toMatchObject({ visible: false, x: 224, y: 96, width: 80, height: 16 });
    expect(valuesOf(platform).length).toBe(5);
    expect(valuesOf(platform)).not.toHaveProperty("art");
    expect(objects.filter((each) => each.gid && valuesOf(each).partOf === platform.id)).toHaveLength(5);
  });

  it("is stored in chunks if its cells lie far apart", async () => {
    const layer = layer2d("Ground", "g", { g: "grass" });
    layer.set([5000, 0, -5000], { family: "grass" });
    const map = await mapOf(await savedWithSheets(project2d([layer], { view: "side", terrain: TERRAIN })));
    const cells = layerOf(map, "Ground").chunks.map(({ x, y, data }) => [x, y, data.findIndex(Boolean)]);
    expect([map.infinite, ...cells]).toEqual([true, [4992, -5008, 8 * 16 + 8], [0, 0, 0]]);
  });

  it("needs the project's images", async () => {
    const project = await loaded(VILLAGE, { cellsOnly: true });
    expect(() => buildTiled(project)).toThrow("Load it again, without cellsOnly.");
  });
});

describe("building to a .tmj file", () => {
  it("writes a map for each level, a world and the sheets, and takes away only its own files", async () => {
    const [project, out] = [await twoLevels(), scratch({ "map-sheets/mine.png": "mine" })];
    const run = (...flags) => runCommand(["build", project, "-o", "map.tmj", "--json", ...flags], out);
    const files = ["map-cave.tmj", "map-sheets/grass.png", "map.tmj", "map.world"];
    expect((await run()).json.files.sort()).toEqual(files);
    expect(JSON.parse(readFileSync(join(out, "map.world"), "utf8")).maps).toEqual([
      { fileName: "map.tmj", x: 0, y: 0, width: 32, height: 16 },
      { fileName: "map-cave.tmj", x: 32, y: 16, width: 32, height: 16 },
    ]);
    const before = snapshot(out);
    await run();
    expect(changedBetween(before, snapshot(out))).toEqual([]);
    expect((await run("--level", "cave")).json.removed.sort()).toEqual(["map-cave.tmj", "map.world"]);
    expect(readFolder(out, "utf8")["map-sheets/mine.png"]).toBe("mine");
  });

  it("replaces neither another's map nor one that was edited since, unless it is forced to", async () => {
    const [project, out] = [await twoLevels(), scratch({ "map.tmj": "mine" })];
    const run = (...flags) => runCommand(["build", project, "-o", "map.tmj", ...flags], out);
    expect((await run()).stderr).toContain("--force");
    expect(readFolder(out, "utf8")).toEqual({ "map.tmj": "mine" });
    expect((await run("--force")).status).toBe(0);
    writeFileSync(join(out, "map-cave.tmj"), "edited");
    rewrite(join(project, "cave.level.json"), '"in"', '"in", "rotation": 90');
    expect((await run()).status).toBe(1);
    expect(readFileSync(join(out, "map-cave.tmj"), "utf8")).toBe("edited");
  });

  it.each([
    ["map.tmx", VILLAGE, "Tilewright does not write .tmx files."],
    ["map.lua", VILLAGE, "Tilewright does not write .lua files."],
    ["map.tmj", resolve("examples/island"), "a Tiled map holds only 2D levels"],
  ])("refuses %s, and writes nothing", async (name, input, message) => {
    const out = scratch();
    expect(await runCommand(["build", input, "-o", name], out)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining(message),
    });
    expect(snapshot(out)).toEqual({});
  });
});

describe("an inspection of the village", () => {
  it("gives every cell a picture, and every cell of terrain the tile that the map has there", async () => {
    const project = await loaded(VILLAGE);
    const { levels, images } = inspect(await loaded(VILLAGE, { cellsOnly: true }), { cells: true });
    const [main, ...others] = buildTiled(project).files;
    const map = JSON.parse(main.content);
    const cells = levels[0].layers.flatMap(({ name, cells }) => cells.map((cell) => ({ ...cell, layer: name })));
    expect(cells.filter(({ picture }) => !picture)).toEqual([]);
    const ofTerrain = cells.filter(({ family }) => project.terrain.some(({ name }) => name === family));
    expect(ofTerrain.length).toBeGreaterThan(3000);
    const sheets = new Map();
    for (const { x, y, layer, level, tile, picture } of ofTerrain) {
      const gid = layerOf(map, level ? `${layer} deck` : layer).data[y * map.width + x];
      const { firstgid, columns, image } = map.tilesets.findLast((each) => each.firstgid <= gid);
      expect([tile[1] * columns + tile[0], ...picture.region]).toEqual([
        gid - firstgid,
        16 * tile[0],
        16 * tile[1],
        16,
        16,
      ]);
      sheets.set(picture.image, image);
    }
    const pixels = (bytes) => sharp(bytes).ensureAlpha().raw().toBuffer();
    for (const [name, copy] of sheets) {
      const own = images[name] ? Buffer.from(images[name].split(",")[1], "base64") : join(VILLAGE, name);
      const written = Buffer.concat([others.find(({ path }) => path === copy).content].flat());
      expect((await pixels(own)).equals(await pixels(written)), name).toBe(true);
    }
  });
});
