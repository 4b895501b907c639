import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, it } from "vitest";
import { readLdtk } from "../../../src/formats/import/ldtk/read.ts";
import { diskFiles } from "../../../src/node/index.ts";
import {
  containing,
  expectToSurviveDamage,
  filesOf,
  listCells,
  messages,
  pathsUnder,
  refusal,
  sorted,
} from "../../support/formats/tile-maps.ts";
import { describePublicFiles } from "../../support/needs.ts";

const defs = {
  layers: [
    {
      uid: 1,
      identifier: "Icons",
      intGridValues: [
        { value: 1, identifier: "lift" },
        { value: 5, identifier: null },
      ],
    },
    { uid: 2, identifier: "More", intGridValues: [{ value: 1, identifier: "lift" }] },
  ],
  tilesets: [
    { uid: 8, identifier: "Art", relPath: "art\\cave.png", pxWid: 56, tileGridSize: 16, spacing: 2, padding: 1 },
    { uid: 9, identifier: "Own", relPath: null, pxWid: 16, tileGridSize: 16 },
  ],
  entities: [{ uid: 20, width: 8, height: 12, pivotX: 1, pivotY: 1 }],
};
const layer = (__identifier, __type, more) => ({
  __identifier,
  __type,
  __cWid: 2,
  __cHei: 2,
  __gridSize: 16,
  __tilesetDefUid: 8,
  __tilesetRelPath: "art/cave.png",
  layerDefUid: 1,
  ...more,
});
const tile = (x, y, t, more = {}) => ({ px: [x, y], src: [1 + 18 * (t % 3), 1 + 18 * Math.floor(t / 3)], t, ...more });
const level = (...layerInstances) => ({ identifier: "Cave", layerInstances });
const ICONS = layer("Icons", "IntGrid", { intGridCsv: [1, 0, 0, 5] });
const read = (contents, path = "game.ldtk") => readLdtk(filesOf({ "art/cave.png": "", ...contents }), path);
const readLayers = (...layers) => read({ "game.ldtk": { defs, levels: [level(...layers)] } });
const byName = ({ maps }) => maps[0].layers.map((each) => [each.name, listCells(each)]);

const DOOR = {
  __identifier: "Door",
  __pivot: [0.5, 1],
  __tile: { tilesetUid: 8, x: 19, y: 1, w: 16, h: 16 },
  iid: "d-1",
  px: [40, 64],
  width: 16,
  height: 48,
  fieldInstances: [
    { __identifier: "locked", __value: true },
    { __identifier: "path", __value: [{ cx: 1, cy: 2 }] },
    { __identifier: "key", __value: null },
  ],
};

describe("layers", () => {
  it("come back to front, each with its own grid, and values have unique names", async () => {
    const more = { layerDefUid: 2, intGridCsv: [0, 1, 0, 0], __gridSize: 8, __pxTotalOffsetX: 4, visible: false };
    const file = await readLayers(layer("More", "IntGrid", more), ICONS);
    expect(byName(file)).toEqual([
      ["Icons", ["0,0 lift", "1,1 Icons/5"]],
      ["More", ["1,0 More/1"]],
    ]);
    const [, front] = file.maps[0].layers;
    expect(front).toMatchObject({ tileSize: [8, 8], offset: [4, 0], visible: false });
    expect(front.cells[0].tile).toMatchObject({ id: 1, label: "lift", sheet: { name: "More", isValues: true } });
  });

  it("keep the topmost of stacked tiles under their own name", async () => {
    const gridTiles = [tile(0, 0, 0), tile(0, 0, 1), tile(16, 0, 4, { f: 3 }), tile(0, 0, 2)];
    const file = await readLayers(layer("Props", "Tiles", { gridTiles }));
    expect(byName(file)).toEqual([
      ["Props under 2", ["0,0 Art/0"]],
      ["Props under", ["0,0 Art/1"]],
      ["Props", ["0,0 Art/2", "1,0 Art/4 flip 3"]],
    ]);
    expect(file.maps[0].layers[2].cells[0].tile).toMatchObject({
      name: "Art/4",
      sheet: { name: "Art", image: "art/cave.png" },
      id: 4,
      at: [1, 1],
      // The image's edge cuts this tile short.
      picture: { image: "art/cave.png", region: [19, 19, 16, 13], spacing: [2, 2] },
    });
  });

  it("of an IntGrid's rules are art, in front of its values", async () => {
    const file = await readLayers({ ...ICONS, autoLayerTiles: [tile(0, 0, 1), tile(13, 0, 1)] });
    expect(byName(file)[1]).toEqual(["Icons tiles", ["0,0 Art auto/1", "1,0 Art auto/1"]]);
    expect(file.maps[0].layers[1].cells[0].tile.sheet.isArt).toBe(true);
    expect([file.tilesets[0].tiles, file.artProblems]).toEqual([[{ tile: [1, 0, 1], offset: [-3, 0] }], []]);
  });

  it("whose tiles are all off the grid alike have an offset instead", async () => {
    const file = await readLayers(layer("Sky", "AutoLayer", { autoLayerTiles: [tile(-4, 0, 1), tile(12, 0, 1)] }));
    expect(byName(file)).toEqual([["Sky", ["-1,0 Art auto/1", "0,0 Art auto/1"]]]);
    expect([file.maps[0].layers[0].offset, file.artProblems]).toEqual([[12, 0], []]);
  });

  it("are read where the tileset has no image", async () => {
    const file = await readLayers(layer("Props", "Tiles", { __tilesetDefUid: 9, gridTiles: [tile(0, 0, 0)] }));
    expect(byName(file)).toEqual([["Props", ["0,0 Own/0"]]]);
    expect(messages(file.artProblems)).toEqual(containing('"Own" has no image file'));
  });

  it("hold entities, placed by their top left corners", async () => {
    const [things] = (await readLayers(layer("Things", "Entities", { entityInstances: [DOOR] }))).maps[0].layers;
    expect(things.cells).toBeUndefined();
    expect(things.objects).toMatchObject([
      { kind: "Door", id: "d-1", position: [32, 16], size: [16, 48], tile: { name: "Art/1" } },
    ]);
    expect(things.objects[0].properties).toEqual({ locked: true, path: [{ cx: 1, cy: 2 }], key: null });
  });

  it("are read as old versions wrote them", async () => {
    const old = level(
      layer("Things", "Entities", { entityInstances: [{ __identifier: "Coin", defUid: 20, px: [8, 12] }] }),
      layer("Props", "Tiles", { gridTiles: [tile(0, 0, 4, { t: undefined })] }),
      layer("Icons", "IntGrid", { intGrid: [{ coordId: 3, v: 0 }] }),
    );
    const [icons, props, things] = (await read({ "old.json": { defs, levels: [old] } }, "old.json")).maps[0].layers;
    expect([icons, props].map(listCells)).toEqual([["1,1 lift"], ["0,0 Art/4"]]);
    expect(things.objects).toMatchObject([{ id: "Things-0", position: [0, 0], size: [8, 12] }]);
  });
});

const APART = {
  "game.ldtk": { defs, levels: [{ identifier: "Cave", layerInstances: null, externalRelPath: "game\\Cave.ldtkl" }] },
  "game/Cave.ldtkl": `\uFEFF${JSON.stringify(level({ ...ICONS, autoLayerTiles: [tile(0, 0, 1)] }, layer("Things", "Entities", { entityInstances: [DOOR] })))}`,
};

describe("levels", () => {
  it("of several worlds have the world's name where theirs clash", async () => {
    const worlds = [
      { identifier: "Day", levels: [level(), { ...level(), identifier: "Hill" }] },
      { identifier: "Night", levels: [level()] },
    ];
    const { maps } = await read({ "game.ldtk": { defs, levels: [], worlds } });
    expect(maps.map(({ name }) => name)).toEqual(["Day_Cave", "Hill", "Night_Cave"]);
  });

  it("in files of their own are the same through the project and alone", async () => {
    const file = await read(APART);
    expect(listCells(file.maps[0].layers[1])).toEqual(["0,0 lift", "1,1 Icons/5"]);
    const alone = await read(APART, "game/Cave.ldtkl");
    expect([alone.maps[0].layers.slice(1).map(listCells), alone.tilesets]).toEqual([
      file.maps[0].layers.slice(1).map(listCells),
      [{ ...file.tilesets[0], sheet: "../art/cave.png" }],
    ]);
  });

  it("without their project have numbers for names", async () => {
    const { maps, problems } = await read({ "game/Cave.ldtkl": APART["game/Cave.ldtkl"] }, "game/Cave.ldtkl");
    expect(maps[0].layers.slice(1).map(listCells)).toEqual([["0,0 Icons/1", "1,1 Icons/5"], ["0,0 cave auto/1"]]);
    expect(messages(problems)).toEqual(containing("without its project"));
  });
});

describe("bad input", () => {
  const project = (...layers) => ({ defs, levels: [level(...layers)] });
  it.each([
    ["another kind of JSON", { layers: [] }, "not an LDtk project"],
    ["a missing level", APART["game.ldtk"], 'cannot use the level "Cave": game/Cave.ldtkl'],
    ["too few values", project({ ...ICONS, intGridCsv: [1] }), "do not fit its 2 x 2 cells"],
    ["no grid", project({ ...ICONS, __gridSize: 0 }), "levels[0].layerInstances[0].__gridSize: expected 1 or more"],
    ["a far tile", project(layer("Props", "Tiles", { gridTiles: [tile(16e7, 0, 0)] })), "a cell at (10000000, 0)"],
  ])("%s is refused with its cause", async (_, content, cause) => {
    expect(await refusal(read({ "game.ldtk": content }))).toContain(cause);
  });

  it("a damaged project is read or is a problem (seed 7)", () =>
    expectToSurviveDamage({ ...APART, "art/cave.png": "" }, (files) => readLdtk(files, "game.ldtk"), 7));
});

describePublicFiles("other people's LDtk files", (folder) => {
  const json = (path) => JSON.parse(readFileSync(path, "utf8"));

  it("give every value, tile and entity", async () => {
    const paths = pathsUnder(folder, /\.ldtkl?$/);
    expect(paths.length).toBeGreaterThanOrEqual(16);
    for (const path of paths) {
      const { maps, problems } = await readLdtk(diskFiles, path);
      const levels = json(path).levels ?? [json(path)];
      expect([maps.map(({ name }) => name), problems]).toEqual([levels.map(({ identifier }) => identifier), []]);
      for (const [i, { layers }] of maps.entries()) {
        const { externalRelPath } = levels[i];
        const theirs = (externalRelPath ? json(join(dirname(path), externalRelPath)) : levels[i]).layerInstances;
        for (const { __identifier, __cWid, intGridCsv, gridTiles, autoLayerTiles, entityInstances } of theirs) {
          const own = layers.filter(({ name }) => name.split(" ")[0] === __identifier);
          const cells = own.flatMap((each) => each.cells ?? []);
          const values = cells
            .filter(({ tile }) => tile.sheet.isValues)
            .map(({ x, y, tile }) => [x + y * __cWid, tile.id]);
          expect(values, path).toEqual([...intGridCsv.entries()].filter(([, value]) => value > 0));
          const tiles = cells.filter(({ tile }) => !tile.sheet.isValues).map(({ tile, flip }) => [tile.id, flip]);
          expect(sorted(tiles), path).toEqual(sorted([...gridTiles, ...autoLayerTiles].map(({ t, f }) => [t, f])));
          expect(own.flatMap(({ objects }) => objects.map(({ id }) => id))).toEqual(
            entityInstances.map(({ iid }) => iid),
          );
        }
      }
    }
  });
});
