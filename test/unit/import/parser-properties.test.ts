import { readFileSync } from "node:fs";
import { deflateSync, gzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { quote, section, variantText } from "../../../src/formats/export/godot/text.ts";
import { valueText } from "../../../src/formats/export/godot/values.ts";
import { readGltf } from "../../../src/formats/import/gltf/read.ts";
import { parseDocument } from "../../../src/formats/import/godot/document.ts";
import { layerCells } from "../../../src/formats/import/godot/tilemaps/tile-cells.ts";
import { readObj } from "../../../src/formats/import/obj/read.ts";
import { readTiled } from "../../../src/formats/import/tiled/read.ts";
import { readStoredProject } from "../../../src/formats/project/read.ts";
import { writeProject } from "../../../src/formats/project/write.ts";
import { Layer, ProblemError } from "../../../src/index.ts";
import { expectReadOrRefused, expectValuesReadOrRefused } from "../../support/formats/damage.ts";
import { filesOf } from "../../support/formats/tile-maps.ts";

const AWKWARD = ["__proto__", "constructor", "toString", 'a"b\\', "../<b>", "草", "A", "a", "/*", "\r\n", "$&"];
const name = fc.oneof(fc.constantFrom(...AWKWARD), fc.string({ unit: "grapheme", minLength: 1, maxLength: 6 }));
const recordOf = (value) => fc.array(fc.tuple(name, value), { minLength: 1, maxLength: 3 }).map(Object.fromEntries);
const leaf = fc.oneof(name, fc.integer(), fc.constantFrom(null, true, 0.1, -1.5e-7, 1e21));
const properties = recordOf(fc.oneof(leaf, fc.array(leaf, { maxLength: 2 }), recordOf(leaf)));
const short = fc.integer({ min: -32768, max: 32767 });
/** Unlike `toEqual`, it sees a key called `__proto__`. */
const entriesOf = (value) =>
  value instanceof Object && !Array.isArray(value)
    ? [...(value instanceof Map ? value : Object.entries(value))]
        .map(([key, each]) => [key, entriesOf(each)])
        .sort(([a], [b]) => (a < b ? -1 : 1))
    : value;

describe("projects and levels", () => {
  const open = (contents) => readStoredProject(filesOf(contents), "tilewright.json");
  const textsOf = (project) => Object.fromEntries(writeProject(project).map(({ path, content }) => [path, content]));
  const FILES = {
    "tilewright.json": {
      format: 1,
      cellSize: [1, 2, 1],
      families: [{ name: "g", kit: "k", joins: ["g"], data: { a: 1 }, texture: { atlas: "t", top: 1 } }],
      kits: [{ name: "k", path: "k.glb", shapes: [{ name: "s", mask: 2 }] }],
      atlases: [{ name: "t", image: "t.png", slices: [2, 2] }],
      terrain: [{ name: "d", sheet: "d.png", role: "deck", data: { a: 1 } }],
      parts: { rules: [{ kind: "p", icon: 1, sprite: { sheet: "s.png", region: [0, 0, 8, 8] } }] },
      levels: ["a.json", "b.json"],
    },
    "a.json": {
      format: 1,
      name: "a",
      layers: [
        {
          name: "G",
          heightmaps: [{ image: "h.png", family: "g" }],
          cells: [
            [0, 1, 2, 3, { family: "g", turn: 1 }],
            [0, 0, 0, 1, null],
          ],
        },
      ],
    },
    "b.json": { format: 1, name: "b", view: "top", spawn: [0, 0], layers: [{ name: "G", cells: [[0, 1, 2, "d"]] }] },
  };
  const settles = async (contents) => {
    const texts = textsOf(await open(contents));
    expect(textsOf(await open(texts).catch(expect.unreachable))).toEqual(texts);
  };

  it("any names, properties and 2D cells come back as they were saved (seed 11)", () => {
    const cells = fc.uniqueArray(fc.tuple(short, short, name, properties), { selector: ([x, y]) => `${x} ${y}` });
    const property = fc.asyncProperty(name, properties, cells, async (title, data, painted) => {
      const layer = new Layer(title);
      for (const [x, y, family, properties] of painted) layer.set([x, 0, y], { family, properties });
      const levels = [{ name: title, file: "a.json", kind: "2d", view: "top", seed: 0, layers: [layer] }];
      const families = [{ name: title, kit: "cube/grass", joins: [title], data }];
      const project = await open(textsOf({ cellSize: [1, 1, 1], chunkSize: 64, families, levels }));
      const [read] = project.levels[0].layers;
      expect([project.levels[0].name, read.name, read.count]).toEqual([title, title, painted.length]);
      expect(entriesOf(project.families[0])).toEqual(entriesOf(families[0]));
      for (const [x, y, family, properties] of painted) {
        expect(entriesOf(read.get([x, 0, y]))).toEqual(entriesOf({ family, properties }));
      }
    });
    return fc.assert(property, { seed: 11, numRuns: 100 });
  });

  it("cut or changed text is refused, or is read and can be saved (seed 12)", () =>
    expectReadOrRefused(FILES, settles, 12));

  it("changed values are refused, or are read and can be saved (seed 13)", () =>
    expectValuesReadOrRefused(FILES, (files) => settles(JSON.parse(JSON.stringify(files))), 13));
});

describe("Godot's text", () => {
  const sectionOf = (attributes, values) =>
    parseDocument("a.tscn", `[gd_scene format=4]\n${section("node", attributes, values)}`).sections[1];

  it("any names, values and bytes come back as they were written (seed 14)", () => {
    const property = fc.property(name, properties, fc.uint8Array(), (title, value, bytes) => {
      const { attributes, properties } = sectionOf(
        { name: quote(title) },
        { a: valueText(value), b: variantText(bytes) },
      );
      expect([attributes.string("name"), properties.bytes("b")]).toEqual([title, bytes]);
      expect(entriesOf(properties.get("a"))).toEqual(entriesOf(value));
    });
    fc.assert(property, { seed: 14, numRuns: 300 });
  });

  it("a TileMapLayer's cells come back, and data that ends within a cell is refused (seed 15)", () => {
    const cells = fc.uniqueArray(fc.tuple(short, short, fc.nat(99), fc.nat(99), fc.nat(99), fc.nat(4095)), {
      minLength: 1,
      selector: ([x, y]) => `${x} ${y}`,
    });
    const property = fc.property(cells, fc.integer({ min: 1, max: 11 }), (list, cut) => {
      const bytes = new Uint8Array(Int16Array.of(0, ...list.flat()).buffer);
      const read = (data) => layerCells(sectionOf({}, { tile_map_data: variantText(data) }).properties);
      expect(read(bytes).map(({ x, y, source, at, alternative }) => [x, y, source, ...at, alternative])).toEqual(list);
      expect(() => read(bytes.subarray(0, -cut))).toThrow(ProblemError);
    });
    fc.assert(property, { seed: 15 });
  });
});

describe("Tiled's layer data", () => {
  const PACKERS = { "": (bytes) => bytes, zlib: deflateSync, gzip: gzipSync };
  const rows = fc.array(fc.tuple(fc.nat(300), fc.nat(7)), { minLength: 1, maxLength: 30 });
  const gidsOf = (row) => Uint32Array.from(row, ([id, flips]) => id | (flips << 29));
  const read = async (width, attributes, data) => {
    const layer = `<layer width="${width}" height="1"><data ${attributes}>${data}</data></layer>`;
    const text = `<map tilewidth="8" tileheight="8"><tileset firstgid="1"/>${layer}</map>`;
    const { maps } = await readTiled(filesOf({ "a.tmx": text }), "a.tmx");
    return maps[0].layers[0].cells.map(({ x, tile, flip }) => [x, tile.id + 1, flip]);
  };

  it("comes back in each encoding, and is refused when cut (seed 16)", () => {
    const property = fc.asyncProperty(
      rows,
      fc.constantFrom(...Object.keys(PACKERS)),
      fc.nat(),
      async (row, kind, cut) => {
        // Tiled's bits run the other way from ours.
        const flipOf = (bits) => (bits >> 2) | (bits & 2) | ((bits & 1) << 2);
        const expected = row.flatMap(([id, flips], x) => (id ? [[x, id, flipOf(flips)]] : []));
        const bytes = PACKERS[kind](Buffer.from(gidsOf(row).buffer));
        const readPacked = (data) =>
          read(row.length, `encoding="base64" compression="${kind}"`, data.toString("base64"));
        expect(await read(row.length, 'encoding="csv"', gidsOf(row).join(",\r\n"))).toEqual(expected);
        expect(await readPacked(bytes)).toEqual(expected);
        await expect(readPacked(bytes.subarray(0, cut % bytes.length))).rejects.toThrow(ProblemError);
      },
    );
    return fc.assert(property, { seed: 16 });
  });
});

describe("models", () => {
  const point = fc.tuple(short, short, short).map((all) => all.map((value) => value / 8));
  const triangles = fc.array(
    point.map(([x, y, z]) => [
      [x, y, z],
      [x + 1, y, z],
      [x, y + 1, z + 1],
    ]),
    { minLength: 1 },
  );
  const cornersOf = ({ models }) =>
    models.flatMap(({ mesh }) => mesh.map(({ corners }) => corners.map((row) => row.slice(0, 3))));
  const expectFinite = (file) => expect(cornersOf(file).flat(2).map(Math.fround).every(Number.isFinite)).toBe(true);
  const gltfOf = (list, title = "a") => {
    const bytes = Buffer.from(Float32Array.from(list.flat(2)).buffer);
    return {
      asset: { version: "2.0" },
      scenes: [{ nodes: [0] }],
      nodes: [
        { name: title, children: [1], translation: [0, 0, 0] },
        { mesh: 0, scale: [1, 1, 1] },
      ],
      meshes: [{ primitives: [{ attributes: { POSITION: 0 }, material: 0 }] }],
      materials: [{ pbrMetallicRoughness: { baseColorFactor: [1, 1, 1, 1] } }],
      accessors: [{ bufferView: 0, componentType: 5126, type: "VEC3", count: list.length * 3 }],
      bufferViews: [{ buffer: 0, byteLength: bytes.length }],
      buffers: [{ byteLength: bytes.length, uri: `data:application/octet-stream;base64,${bytes.toString("base64")}` }],
    };
  };
  const readJson = (json, files = {}) =>
    readGltf(filesOf(files), "a.gltf", Buffer.from(`\uFEFF${JSON.stringify(json)}`));
  const ONE = [
    [
      [0, 0, 0],
      [1, 0, 0],
      [0, 1, 0],
    ],
  ];

  it("OBJ: any triangles and colours come back (seed 17)", () => {
    const title = fc.constantFrom("__proto__", "Material #25", "é 草");
    const property = fc.asyncProperty(
      triangles,
      title,
      fc.nat(100),
      fc.constantFrom("\n", "\r\n", "\r"),
      async (list, title, red, end) => {
        const faces = list.flatMap((corners) => [...corners.map((at) => `v ${at.join("\t")}`), "f -3 -2 -1"]);
        const obj = ["mtllib .\\A B.MTL", `o ${title}`, `usemtl ${title}`, ...faces].join(end);
        const file = await readObj(
          filesOf({ "a.obj": obj, "a b.mtl": `newmtl ${title}${end}Kd ${red / 100} 0 1` }),
          "a.obj",
        );
        const [{ name, mesh }] = file.models;
        expect([cornersOf(file), name, mesh[0].material.color]).toEqual([list, title, [red / 100, 0, 1, 1]]);
      },
    );
    return fc.assert(property, { seed: 17 });
  });

  it("OBJ: cut or changed text is read or refused (seed 18)", () => {
    const contents = {
      "a.obj":
        "mtllib a.mtl\no a\nv 0 0 0 1 1 1\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 1\nvn 0 0 1\nusemtl m\nf 1/1/1 2/1 3//1 -1\n",
      "a.mtl": "newmtl m\nKd 1 0.5 0\nNs 200\nd 0.5\nmap_Kd -s 2 2 1 -clamp on a.png\n",
      "a.png": "",
    };
    return expectReadOrRefused(contents, (files) => readObj(filesOf(files), "a.obj").then(expectFinite), 18, 1000);
  });

  it("glTF: any triangles and names come back (seed 19)", () => {
    const property = fc.asyncProperty(triangles, name, async (list, title) => {
      const file = await readJson(gltfOf(list, title));
      expect([cornersOf(file), file.models[0].name]).toEqual([list, title]);
    });
    return fc.assert(property, { seed: 19, numRuns: 50 });
  });

  it("glTF: changed values are read or refused (seed 20)", () =>
    expectValuesReadOrRefused(gltfOf(ONE), (json) => readJson(json).then(expectFinite), 20));

  it("GLB: a cut file is refused, and a changed one is read or refused (seed 21)", () => {
    const whole = readFileSync("test/fixtures/uv-tiling/wall.glb");
    const read = (bytes) => readGltf(filesOf({}), "a.glb", bytes);
    const place = fc.noBias(fc.nat(whole.length - 1));
    const property = fc.asyncProperty(place, fc.constantFrom(0, 0x39, 0x7f, 0xff), async (at, byte) => {
      await expect(read(whole.subarray(0, at))).rejects.toThrow(ProblemError);
      await read(Uint8Array.from(whole).with(at, byte)).then(expectFinite, (error) =>
        expect(error).toBeInstanceOf(ProblemError),
      );
    });
    return fc.assert(property, { seed: 21, numRuns: 300 });
  });

  it("glTF: a texture's transform may choose another UV map, and its file may be in another case", async () => {
    const extensions = { KHR_texture_transform: { texCoord: 1 } };
    const json = {
      ...gltfOf(ONE),
      extensionsUsed: Object.keys(extensions),
      materials: [{ pbrMetallicRoughness: { baseColorTexture: { index: 0, extensions } } }],
      textures: [{ source: 0 }],
      images: [{ uri: "art\\A%20b.PNG" }],
    };
    const { models } = await readJson(json, { "art/a b.png": Uint8Array.of(0x89, 0x50, 0x4e, 0x47) });
    expect(models[0].mesh[0].material.textures.color.uvMap).toBe(1);
  });
});
