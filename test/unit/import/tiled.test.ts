import { readFileSync } from "node:fs";
import { join } from "node:path";
import { deflateSync, gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { MAX_MAP_CELLS } from "../../../src/base/limits.ts";
import { MapImportContext } from "../../../src/formats/import/maps/context.ts";
import { readTiled } from "../../../src/formats/import/tiled/read.ts";
import { diskFiles } from "../../../src/node/index.ts";
import {
  containing,
  expectToSurviveDamage,
  filesOf,
  listCells,
  messages,
  readScene,
  refusal,
  sorted,
} from "../../support/formats/tile-maps.ts";
import {
  BYTES,
  csv,
  ENCODINGS,
  GIDS,
  layer,
  OBJECTS,
  PROPS,
  packed,
  tileset,
  tmx,
} from "../../support/formats/tiled-maps.ts";
import { describePublicFiles } from "../../support/needs.ts";

const ART = tileset('firstgid="1"');
const read = (map, others = {}, name = "map.tmx") =>
  readTiled(filesOf({ [name]: map, "art.png": "", ...others }), name);
const layersOf = async (...args) => (await read(...args)).maps[0].layers;
const CELLS = ["0,0 art/0", "0,1 art/2 flip 1", "2,0 art/1", "2,1 art/3"];

describe("cells", () => {
  it.each(Object.keys(ENCODINGS))("are read from %s, and must be as many as the layer says", async (encoding) => {
    const map = tmx(ART + layer(ENCODINGS[encoding]));
    expect(listCells((await layersOf(map))[0])).toEqual(CELLS);
    expect(await refusal(read(map.replace('height="2"', 'height="3"')))).toContain('"Ground" has data for fewer');
    expect(await refusal(read(map.replace('height="2"', 'height="1"')))).toMatch(/"Ground" has (data for more|broken)/);
  });

  it("are read with a BOM, CRLF, a capital extension and Windows paths", async () => {
    const map = `\uFEFF${tmx(`<tileset firstgid="1" source="..\\sets\\Art.TSX"/>${layer(csv(GIDS))}`)}`;
    const others = { "sets/Art.TSX": tileset("", "", "..\\art.png") };
    const file = await read(map.replaceAll("\n", "\r\n"), others, "maps/Cave.TMX");
    expect(file).toMatchObject({ maps: [{ name: "Cave", grid: { shape: "square" } }], problems: [], artProblems: [] });
    expect(listCells(file.maps[0].layers[0])).toEqual(CELLS);
    expect(file.maps[0].layers[0].cells[0].tile.sheet).toEqual({ name: "art", image: "art.png", imageSize: [64, 32] });
  });

  it("lie in chunks at negative places, and an infinite layer may have none", async () => {
    const chunk = '<data encoding="csv"><chunk x="-32" y="-16" width="2" height="2">0,1,2,0</chunk></data>';
    const layers = await layersOf(tmx(ART + layer(chunk) + layer('<data encoding="csv"/>'), 'infinite="1"'));
    expect(layers.map(listCells)).toEqual([["-31,-16 art/0", "-32,-15 art/1"], []]);
  });

  it("keep their flips, and a hexagon's turns as alternatives", async () => {
    const body = ART + layer(csv([2 ** 30 + 1, 2 ** 29 + 1, 2 ** 28 + 1, 15 * 2 ** 28 + 1, 2 ** 31 + 2 ** 29 + 1, 0]));
    expect((await layersOf(tmx(body)))[0].cells.map(({ flip }) => flip)).toEqual([2, 4, 0, 7, 5]);
    const { maps, tilesets, artProblems } = await read(tmx(body, 'orientation="hexagonal"'));
    const angleOf = (alternative) => tilesets[0].tiles.find(({ tile }) => tile[2] === alternative)?.rotation;
    expect(maps[0].layers[0].cells.map(({ flip, alternative }) => [flip, angleOf(alternative)])).toEqual([
      [2, undefined],
      [0, 60],
      [0, 120],
      [3, 180],
      [1, 300],
    ]);
    expect(artProblems).toEqual([]);
  });

  it("take their groups' names, visibility, offsets and opacity", async () => {
    const inner = `<group name="B" offsetx="2" opacity="0.5">${layer(csv(GIDS), 'offsety="-3"')}</group>`;
    const layers = await layersOf(tmx(`${ART}<group name="A" visible="0" offsetx="1" opacity="0.5">${inner}</group>`));
    expect(layers).toMatchObject([{ name: "A/B/Ground", visible: false, offset: [3, -3], opacity: 0.25 }]);
  });

  it.each([
    ["icons.tmx", 0],
    ["icons.tmj", 0],
    ["icons-negative.tmx", 1],
  ])("of %s are those of the Godot scene", async (name, level) => {
    const icons = ({ layers }) => sorted(layers[0].cells.map(({ x, y, tile }) => [x, y, tile.at, tile.picture.region]));
    const { maps } = await readTiled(diskFiles, `test/fixtures/tiled/${name}`);
    expect(icons(maps[0])).toEqual(icons((await readScene("test/fixtures/godot/icons.tscn")).maps[level]));
  });
});

describe("tiles", () => {
  const tilesOf = async (...args) => (await layersOf(...args))[0].cells.map(({ tile }) => tile);

  it("are cut with the margin and the spacing, and know their class", async () => {
    const set = tileset('firstgid="1" margin="1" spacing="2"', '<tile id="2" class="lift"/>');
    expect((await tilesOf(tmx(set + layer(csv(GIDS)))))[2]).toMatchObject({
      id: 2,
      at: [2, 0],
      label: "lift",
      picture: { image: "art.png", region: [37, 1, 16, 16], spacing: [2, 2] },
    });
  });

  it("of a collection have their own images or parts of them", async () => {
    const tiles = [
      { id: 0, image: "art.png" },
      { id: 7, image: "art.png", x: 4, y: 8, width: 10, height: 12 },
    ];
    const map = {
      tilewidth: 16,
      tileheight: 16,
      tilesets: [{ firstgid: 1, source: "props.tsj" }],
      layers: [{ type: "tilelayer", width: 3, height: 1, data: [1, 8, 2] }],
    };
    const found = await tilesOf(map, { "props.tsj": { type: "tileset", name: "props", tiles } }, "map.json");
    expect(found.map(({ name, picture }) => [name, picture?.region])).toEqual([
      ["props/0", [0, 0, 64, 32]],
      ["props/7", [4, 8, 10, 12]],
      ["props/1", undefined],
    ]);
  });

  it("are cut from an image that has been widened since as Tiled draws them, in its new columns", async () => {
    const set = tileset('firstgid="1" columns="2"').replace("/>", ' width="32" height="32"/>');
    const { maps, artProblems } = await read(tmx(set + layer(csv(GIDS))));
    expect([maps[0].layers[0].cells[3].tile.at, artProblems]).toEqual([[3, 0], []]);
  });

  it("include the rows that have been added to the image since", async () => {
    const set = tileset('firstgid="1" columns="4" tilecount="4"').replace("/>", ' width="64" height="16"/>');
    const { maps, artProblems } = await read(tmx(set + layer(csv([8, 0, 0, 0, 0, 0]))));
    expect([maps[0].layers[0].cells[0].tile.picture.region, artProblems]).toEqual([[48, 16, 16, 16], []]);
  });

  it("give the same terrain from a Wang set of today, from one of Tiled 1.4, and from that version's terrain", async () => {
    const terrainOf = async (inner) => (await read(tmx(tileset('firstgid="1"', inner)))).terrain;
    const colors = (tag) => `<${tag} name="grass"/><${tag} name="sand"/>`;
    const wangSet = (inner, ...ids) =>
      `<wangsets><wangset name="art" ${inner}${ids.map((id, tile) => `<wangtile tileid="${tile}" wangid="${id}"/>`).join("")}</wangset></wangsets>`;
    const today = await terrainOf(
      wangSet(`type="corner">${colors("wangcolor")}`, "0,1,0,1,0,1,0,1", "0,2,0,1,0,1,0,1", "0,2,0,2,0,2,0,2"),
    );
    expect(new Set(today.flatMap(({ tiles }) => tiles.map(({ tile }) => tile[0])))).toEqual(new Set([0, 1, 2]));
    expect(await terrainOf(wangSet(`>${colors("wangcornercolor")}`, "0x10101010", "0x10101020", "0x20202020"))).toEqual(
      today,
    );
    const tiles = ["0,0,0,0", "0,1,0,0", "1,1,1,1"].map((corners, id) => `<tile id="${id}" terrain="${corners}"/>`);
    expect(await terrainOf(`<terraintypes>${colors("terrain")}</terraintypes>${tiles.join("")}`)).toEqual(today);
  });

  it("of two tilesets with one name have different names", async () => {
    const tiles = await tilesOf(tmx(ART + tileset('firstgid="3"') + layer(csv(GIDS))));
    expect(tiles.map(({ name }) => name)).toEqual(["art/0", "art/1", "art-2/0", "art-2/1"]);
  });

  it("are read without their tileset, template or image", async () => {
    const objects = '<objectgroup><object id="1" template="gone.tx"/></objectgroup>';
    const sets = `<tileset firstgid="1" source="art.tsx"/>${tileset('firstgid="4"', "", "gone.png")}`;
    const { maps, problems, artProblems } = await read(tmx(sets + layer(csv(GIDS)) + objects));
    expect(listCells(maps[0].layers[0])).toEqual(CELLS.with(3, "2,1 art-2/0"));
    expect(messages(problems)).toEqual(containing("art.tsx: cannot read it", "gone.tx: cannot read it"));
    expect(messages(artProblems)).toEqual(containing("map.tmx: the image gone.png is not there"));
  });
});

describe("objects", () => {
  const objects = async (others = PROPS) => (await layersOf(tmx(OBJECTS), others))[0].objects;

  it("have what they do not set from their template, and then from their tile", async () => {
    const [door, gate, saw] = await objects();
    expect(door).toMatchObject({ kind: "door", id: "1", name: "Front", position: [32, 16], size: [20, 48] });
    expect(door.properties).toEqual({ a: "tile", b: "template", c: "own" });
    expect(gate).toMatchObject({
      kind: "gate",
      position: [48, 64],
      size: [16, 16],
      rotation: 90,
      flip: 1,
      hidden: true,
    });
    expect(gate.tile).toBe(door.tile);
    expect(saw).toMatchObject({ kind: "saw", position: [5, 6], points: [[1, 2]] });
  });

  it.each([
    ["topleft", [32, 64]],
    ["center", [22, 40]],
    ["right", [12, 40]],
    ["bottom", [22, 16]],
  ])("are placed by the alignment %s", async (alignment, position) => {
    const [door] = await objects({ ...PROPS, "art.tsx": tileset(`objectalignment="${alignment}"`) });
    expect(door.position).toEqual(position);
  });

  it("have points and typed properties", async () => {
    const [, , , polygon, chest] = await objects();
    expect([polygon.kind, polygon.position, polygon.points.flat()]).toEqual(["", [1.5, 0], [0, 0, 8, -2.5, 4, 4]]);
    expect(chest.size).toEqual([0, 0]);
    expect(chest.properties).toEqual({
      count: 3,
      open: true,
      tint: "#ff000080",
      code: "#80ff0000",
      digits: "007",
      note: "two\n<lines>",
      lock: { speed: 0.5 },
      loot: ["key", [2]],
    });
  });
});

describe("bad input", () => {
  const far = '<data encoding="csv"><chunk x="4000001" y="0" width="1" height="1">1</chunk></data>';
  const flipped = deflateSync(BYTES, { level: 0 }).map((byte, i) => (i === 7 ? byte + 1 : byte));
  it.each([
    ["a.world", { maps: [] }, "the world has no maps"],
    ["a.tsx", tileset(), "Tiled tileset, not a map. Give Tilewright a map that uses it"],
    ["a.tsj", { tilewidth: 16 }, "Tiled tileset, not a map"],
    ["a.xml", "<svg/>", "this is not a Tiled map"],
    ["cut.tmx", tmx(ART).slice(0, -3), "not valid XML"],
    ["cut.tmj", '{"layers":', "not valid JSON"],
    ["far.tmx", tmx(ART + layer(far)), "a cell at (4000001, 0)"],
    ["bare.tmx", tmx(layer(csv(GIDS))), "the tile numbered 1 is in no tileset"],
    ["word.tmx", tmx(ART + layer(csv("1,1,1,1,x,1"))), "column 1 of row 1"],
    ["checksum.tmx", tmx(ART + layer(packed("zlib", Buffer.from(flipped)))), "broken zlib data"],
    ["bomb.tmx", tmx(ART + layer(packed("gzip", gzipSync(Buffer.alloc(2 ** 24))))), "more cells than its 3 x 2"],
    ["huge.tmx", tmx('<layer width="99999" height="99999"/>'), "past the limit of 67,108,864 cells"],
    ["deep.tmx", tmx("<group>".repeat(300) + "</group>".repeat(300)), "nested more than"],
    ["deeper.tmx", tmx("<group>".repeat(50_000) + "</group>".repeat(50_000)), "nested more than"],
    ["deep.tmj", "[".repeat(50_000) + "]".repeat(50_000), "nested more than"],
  ])("%s is refused with its cause", async (name, text, cause) => {
    const message = await refusal(read(text, {}, name));
    expect([message.split(":")[0], message]).toEqual([name, ...containing(cause)]);
  });

  it("a file's cells are limited", () => {
    const [reading, cell] = [new MapImportContext(diskFiles, "a.tmx"), { x: 0, y: 0 }];
    for (let i = 0; i < MAX_MAP_CELLS; i++) reading.countCell("Ground", cell);
    expect(() => reading.countCell("Ground", cell)).toThrow("past the limit of 5,000,000 cells");
  });

  it("damaged XML is read or is a problem (seed 7)", () => {
    const map = tmx(
      OBJECTS +
        Object.values(ENCODINGS)
          .map((data) => `<group>${layer(data)}</group>`)
          .join(""),
    );
    return expectToSurviveDamage(
      { "map.tmx": map, "art.png": "", ...PROPS },
      (files) => readTiled(files, "map.tmx"),
      7,
    );
  });

  it("damaged JSON is read or is a problem (seed 8)", () => {
    const map = readFileSync("test/fixtures/tiled/icons.tmj", "utf8").replace(/\s+/g, "");
    return expectToSurviveDamage({ "map.tmj": map }, (files) => readTiled(files, "map.tmj"), 8);
  });
});

describePublicFiles("other people's Tiled maps", (folder) => {
  it("are the same in every encoding", async () => {
    const firstLayer = async (name) =>
      listCells((await readTiled(diskFiles, join(folder, `rs-tiled/assets/tiled_${name}.tmx`))).maps[0].layers[0]);
    const cells = await firstLayer("csv");
    expect(cells).toHaveLength(161);
    for (const twin of ["", "_external", "_gzip", "_zlib", "_zstandard"]) {
      expect(await firstLayer(`base64${twin}`), twin).toEqual(cells);
    }
  });
});
