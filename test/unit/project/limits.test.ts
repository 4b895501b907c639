import { readFileSync } from "node:fs";
import { deflateSync } from "node:zlib";
import { expect, it } from "vitest";
import * as limits from "../../../src/base/limits.ts";
import { MAX_COORDINATE } from "../../../src/base/space.ts";
import { readGltf } from "../../../src/formats/import/gltf/read.ts";
import { readTiled } from "../../../src/formats/import/tiled/read.ts";
import { readStoredProject } from "../../../src/formats/project/read.ts";
import { MAX_CELLS, MAX_HEIGHTS } from "../../../src/model/project.ts";
import { MAX_SLICES } from "../../../src/model/settings/atlas-settings.ts";
import { ERASED } from "../../../src/model/storage/palette.ts";
import { decodeImage } from "../../../src/node/image.ts";
import { filesOf, refusal } from "../../support/formats/tile-maps.ts";

const times = (length, make) => Array.from({ length }, (_, index) => make(index));
const nested = (depth) => "[".repeat(depth) + "]".repeat(depth);
const open = (level, project = { format: 1, families: [{ name: "grass" }], levels: ["a.json"] }) =>
  readStoredProject(filesOf({ "p.json": project, "a.json": level }), "p.json");
const level = (view, ...layers) =>
  open({ format: 1, name: "a", view, layers: layers.map((cells, index) => ({ name: `L${index}`, cells })) });
const tiled = (...layers) =>
  readTiled(
    filesOf({
      "a.tmj": {
        tilewidth: 8,
        tileheight: 8,
        tilesets: [{ firstgid: 1 }],
        layers: layers.map((layer) => ({ type: "tilelayer", ...layer })),
      },
    }),
    "a.tmj",
  );
const gltf = (json) =>
  readGltf(filesOf({}), "a.gltf", Buffer.from(JSON.stringify({ asset: { version: "2.0" }, ...json })));
const packed = (bytes) => ({ encoding: "base64", compression: "zlib", data: deflateSync(bytes).toString("base64") });

const LIMITS = { ...limits, MAX_COORDINATE, MAX_CELLS, MAX_HEIGHTS, MAX_SLICES, MAX_PALETTE: ERASED - 1 };

/** For each row of docs/limits.md, the limit that it states. */
const ROWS = {
  "A coordinate": "MAX_COORDINATE",
  "Cells in 3D": "MAX_CELLS",
  "Cells in a 2D level": "MAX_CELLS_2D",
  "Cells in a Tiled, LDtk or Godot 2D file": "MAX_MAP_CELLS",
  "Blocks that hold a cell": "MAX_BRICKS",
  "Such blocks in a 2D level": "MAX_BRICKS_2D",
  "Different cells in a layer": "MAX_PALETTE",
  "Different tiles in a map's layer": "MAX_MAP_TILES",
  "Pixels in an image": "MAX_PIXELS",
  "Heights in a heightmap": "MAX_HEIGHTS",
  "Pixels along an atlas's side": "MAX_ATLAS_SIDE",
  "Slices in an atlas": "MAX_SLICES",
  Nesting: "MAX_NESTING",
  "Area of a Tiled map": "MAX_TILED_AREA",
  "Layers in a Godot TileMap": "MAX_TILE_MAP_LAYERS",
  "Bytes in a binary Godot file": "MAX_RESOURCE_BYTES",
  "Nodes in a Godot scene": "MAX_SCENE_NODES",
  "Faces in a row of a primitive mesh": "MAX_PRIMITIVE_STEPS",
  "Shapes in a scene's GridMaps": "MAX_GRIDMAP_SHAPES",
  "Nodes in a `.vox` scene": "MAX_VOX_NODES",
  "Triangles in a glTF's GPU instances": "MAX_INSTANCED_TRIANGLES",
  "A coordinate in a GridMap or TileMapLayer": "GODOT_REACH",
  "Cells in a level's GridMaps": "MAX_GRIDMAP_CELLS",
  "Bytes in a GLB file": "MAX_GLB_BYTES",
};

it("docs/limits.md states the limits that the code has", () => {
  const rows = readFileSync("docs/limits.md", "utf8").matchAll(/^\| ([^|]+?) +\|([^|]*\d[^|]*)\|/gm);
  const numbersIn = (text) => text.match(/-?\d[\d,]*/g).map((number) => Number(number.replaceAll(",", "")));
  const numbersOf = (limit) => (typeof limit === "number" ? [limit] : [limit.min, limit.max]);
  expect(Object.fromEntries([...rows].map(([, what, limit]) => [what, numbersIn(limit)]))).toEqual(
    Object.fromEntries(Object.entries(ROWS).map(([what, name]) => [what, numbersOf(LIMITS[name])])),
  );
  expect(Object.values(ROWS).sort()).toEqual(Object.keys(LIMITS).sort());
});

it.each([
  [
    "a long 2D run",
    () =>
      level("top", [
        [0, 0, 3e6, "grass"],
        [0, 1, 3e6, "grass"],
      ]),
    "5,000,000 cells",
  ],
  ["2D layers together", () => level("top", ...times(3, () => [[0, 0, 2e6, "grass"]])), "5,000,000 cells"],
  [
    "3D runs",
    () =>
      level(
        undefined,
        times(60, (z) => [0, 0, z, 4e6, "grass"]),
      ),
    "200,000,000 cells",
  ],
  [
    "thin 3D runs",
    () =>
      level(
        undefined,
        times(40, (z) => [0, 0, z * 16, 4e6, "grass"]),
      ),
    "65,536 blocks",
  ],
  [
    "scattered 2D cells",
    () =>
      level(
        "top",
        times(32_769, (i) => [i * 16, 0, 1, "grass"]),
      ),
    "32,768 blocks",
  ],
  ["nested JSON", () => open(`{"layers": ${nested(1e5)}}`), "a.json:1: values are nested past the limit of 200"],
  ["Tiled layers together", () => tiled(...times(2, () => ({ width: 8192, height: 8000 }))), "67,108,864 cells"],
  [
    "a packed Tiled layer",
    () => tiled({ width: 2048, height: 2442, ...packed(Buffer.alloc(2048 * 2442 * 4, 1)) }),
    "5,000,000 cells",
  ],
  [
    "scattered Tiled cells",
    () => tiled({ width: 1, height: 65_537 * 16, data: times(65_537 * 16, (i) => Number(i % 16 === 0)) }),
    "65,536 blocks",
  ],
  ["nested glTF objects", () => gltf({ nodes: [...times(200, (i) => ({ children: [i + 1] })), {}] }), "200 deep"],
  ["a glTF object inside itself", () => gltf({ nodes: [{ children: [0] }] }), "200 deep"],
  [
    "a glTF accessor with no data",
    () => gltf({ accessors: [{ count: 3e8, type: "VEC3", componentType: 5126 }] }),
    "more vertices than it has data for",
  ],
  [
    "an image",
    () => decodeImage("a.svg", Buffer.from('<svg xmlns="http://www.w3.org/2000/svg" width="9000" height="9000"/>')),
    "67,108,864 pixels",
  ],
])("refuses %s, and names the limit", async (_, read, limit) => {
  expect(await refusal(read())).toContain(limit);
});

it("two cells a million apart take two bricks", async () => {
  const { levels } = await level(
    undefined,
    times(2, (i) => [i * 1e6, i * 1e6, i * -1e6, 1, "grass"]),
  );
  expect([...levels[0].layers[0].bricks()]).toHaveLength(2);
});

it("a level of a newer format refuses its whole project, whatever else it holds", async () => {
  expect(await refusal(open({ format: 3, layers: [{ cells: [[0, 0, 1, "a"]] }] }))).toMatch(/^a.json: .*format 3/);
});
