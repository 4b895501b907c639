import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { NodeIO } from "@gltf-transform/core";
import { beforeAll, expect, it } from "vitest";
import { runExport } from "../../../src/node/blender.ts";
import { drawing, pixelsOf, scratch, tilewright, writePixels } from "../../support/disk.ts";
import { describeWith } from "../../support/needs.ts";

/** BLENDER_EEVEE passes too, but takes minutes without a graphics card. */
const ENGINE = process.env.TILEWRIGHT_BLENDER_ENGINE ?? "CYCLES";
const ATLAS = "test/fixtures/uv-tiling/atlas.png";
const { quads } = JSON.parse(readFileSync("test/fixtures/uv-tiling/wall.expected.json", "utf8"));
const QUAD_PIXELS = 64;
const WHITE = [255, 255, 255];
const PREVIEW = "Tilewright atlas.png";

/** UV maps before and after. A number after a name is the place from which that map's data came. */
const ORDERS = {
  "": "uv1 uv2 scale tile",
  UVMap: "UVMap:0 uv2 scale tile",
  "a b c": "a:0 b:1 scale:2 tile",
  "a b c d e": "a:0 b:1 scale:2 tile:3 e:4",
  "a b tile scale": "a:0 b:1 scale:3 tile:2",
  "a b c scale": "a:0 b:1 scale:3 tile c:2",
  "a scale tile": "a:0 uv2 scale:1 tile:2",
  "tile a b": "a:1 b:2 scale tile:0",
  "a b c d e f tile scale": "a:0 b:1 scale:7 tile:6 c:2 d:3 e:4 f:5",
};
const CROWDED = "tile a b c d e f g";

const range = (length) => Array.from({ length }, (_, i) => i);
const toLinear = (byte) => (byte <= 10 ? byte / 255 / 12.92 : ((byte / 255 + 0.055) / 1.055) ** 2.4);
const toByte = (value) => 255 * (value <= 0.0031308 ? value * 12.92 : 1.055 * value ** (1 / 2.4) - 0.055);
const sliceAt = ([u, v], columns, rows) => Math.floor(u * columns) + columns * Math.floor((1 - v) * rows);
const wideAtlas = (x, y) => [40 + 80 * Math.floor(x / 4) + 10 * (x % 4), 40 + 25 * y, 90];

async function primitivesOf(bytes) {
  const nodes = (await new NodeIO().readBinary(bytes)).getRoot().listNodes();
  return Object.fromEntries(nodes.map((node) => [node.getName(), node.getMesh()?.listPrimitives()[0]]));
}

function tintOf(primitive) {
  const colour = primitive.getAttribute("COLOR_0").getElement(0, []);
  return colour.slice(0, 3).map((value) => Math.round(value * 100) / 100);
}

describeWith("blender", "the Blender starter", (blender) => {
  let cwd = "";
  let report = null;
  let atlas = null;

  beforeAll(async () => {
    const orders = [...Object.keys(ORDERS), CROWDED].map((names) => names.split(" ").filter(Boolean));
    cwd = scratch({ "orders.json": orders });
    const drawn = {
      wide: drawing(12, 8, wideAtlas),
      holes: drawing(16, 16, (x) => [200, 100, 50, [0, 127, 128, 255][x % 4]]),
      normal: drawing(4, 4, (_, y) => (y === 1 ? [204, 128, 230] : [128, 204, 230])),
      roughness: drawing(4, 4, (x, y) => [255, 15 * (x + 4 * y), 0]),
    };
    for (const [name, rows] of Object.entries(drawn)) await writePixels(join(cwd, `${name}.png`), rows);
    const script = resolve("test/engine/blender/starter.py");
    const args = ["-b", "--factory-startup", "--python-exit-code", "1", "-P", script, "--", ENGINE];
    const { status, stderr } = spawnSync(blender, args, { cwd, encoding: "utf8" });
    expect(status, stderr).toBe(0);
    report = JSON.parse(readFileSync(join(cwd, "report.json"), "utf8"));
    atlas = await pixelsOf(ATLAS);
  }, 900_000);

  /** Compares every pixel of a render of the wall with what is expected at that place in its quad. */
  async function expectPicture(name, expected) {
    const pixel = await pixelsOf(join(cwd, `${name}.png`));
    const wrong = drawing(4 * QUAD_PIXELS, QUAD_PIXELS, (x, y) => ({
      at: [x, y],
      seen: pixel(x, y),
      wanted: expected(Math.floor(x / QUAD_PIXELS), x % QUAD_PIXELS, y),
    }))
      .flat()
      .filter(({ seen, wanted }) => wanted.some((value, channel) => Math.abs(value - seen[channel]) > 2));
    expect(wrong.slice(0, 3), `${wrong.length} wrong pixels`).toEqual([]);
  }

  /** At 2 x 2 repeats a quad, the sample atlas has one texel to a pixel. */
  const texel = (slice, x, y) => atlas((slice % 4) * 32 + (x % 32), Math.floor(slice / 4) * 32 + (y % 32));

  it("shows each quad's slice 2 x 2 times, with the white mark top left, untinted", async () => {
    await expectPicture("wall", (quad, x, y) => (x % 32 < 8 && y % 32 < 8 ? WHITE : quads[quad].rgb));
  });

  it("multiplies by the vertex colour", async () => {
    await expectPicture("painted", (quad, x, y) => {
      const [red, green] = texel(quads[quad].slice, x, y);
      return [toByte(toLinear(red) / 2), green, 0];
    });
  });

  it("gives one slice to a face that fills it, is a point on a border, or lies outside the atlas", async () => {
    await expectPicture("borders", (quad, x, y) => texel([5, 14, 15, 0][quad], x, y));
  });

  it("filters across the repeat, and never from a neighbouring slice", async () => {
    await expectPicture("magnified", (quad, x, y) => {
      const [u, v] = [x, y].map((pixel) => (pixel + 0.5) / 8 - 4.5);
      const [left, top] = [Math.floor(u), Math.floor(v)];
      const blend = (a, b, weight) => a.map((value, channel) => value + (b[channel] - value) * weight);
      const read = (dx, dy) => texel(quads[quad].slice, 32 + left + dx, 32 + top + dy).map(toLinear);
      const row = (dy) => blend(read(0, dy), read(1, dy), u - left);
      return blend(row(0), row(1), v - top).map(toByte);
    });
  });

  it("repeats 1.5 x 1 times on a grid of 3 x 2", async () => {
    await expectPicture("wide-grid", (quad, x, y) => {
      const slice = [0, 2, 3, 4][quad];
      const across = Math.floor(((x + 0.5) / QUAD_PIXELS) * 6) % 4;
      return wideAtlas((slice % 3) * 4 + across, Math.floor(slice / 3) * 4 + Math.floor(y / 16));
    });
  });

  it("cuts out alpha under a half, and otherwise ignores alpha", async () => {
    await expectPicture("cut-out", (_, x) => (x % 32 < 16 ? [0, 0, 0, 0] : [200, 100, 50, 255]));
    await expectPicture("opaque", () => [200, 100, 50, 255]);
  });

  it("reads normals and roughness from the same slice, as data", async () => {
    await expectPicture("shown-Roughness", (quad) => Array(3).fill(15 * quads[quad].slice));
    // The wall faces -Y. Slices of the second row lean right (+X), and the others up (+Z).
    await expectPicture("shown-Normal", (quad) => (quad < 2 ? [153, 0, 1] : [1, 0, 153]));
  });

  it.each(Object.entries(ORDERS))("turns the maps [%s] into [%s]", (before, maps) => {
    expect(report.orders[before]).toEqual({ maps, error: null });
  });

  it("starts a cube at one repeat a metre, in slice 0", () => {
    const { scale, tile } = report.first.uvs;
    const repeats = range(6).map((face) =>
      [4, 2].map((slices, axis) => {
        const values = scale.slice(4 * face, 4 * face + 4).map((uv) => uv[axis] * slices);
        return Math.max(...values) - Math.min(...values);
      }),
    );
    expect(repeats.join(" ")).toBe("2,4 2,4 2,4 2,4 2,2 2,2");
    expect(tile.map((uv) => sliceAt(uv, 4, 2))).toEqual(Array(24).fill(0));
  });

  it("changes nothing more when run twice", () => {
    expect(report.second).toEqual(report.first);
    expect(report["menu entries"]).toEqual([1, 1]);
  });

  it("puts only the selected faces in a slice", () => {
    expect(report.edited.map((uv) => sliceAt(uv, 4, 2)).join("")).toBe("000066660000000000000000");
    expect(report["slice too early"]).toContain("Choose Object > Set Up Texture Array");
    expect(report["slice too high"]).toContain("has slices 0 to 7");
  });

  it("keeps a shared mesh's own materials, and passes over a light", () => {
    const kept = ["Brick", "Brick", "Moss", "Brick", "Brick", "Brick"];
    expect(report.materials).toEqual({ error: null, shown: Array(4).fill(PREVIEW), kept });
  });

  it("says why it cannot, and leaves the mesh alone", () => {
    const reasons = ["cannot be read", "is not an image", "do not divide into 3 x 4", '"scale" is not a UV map'];
    expect(report.refusals).toEqual(reasons.map((reason) => expect.stringContaining(reason)));
    expect(report["after refusals"]).toEqual([]);
    expect(report.orders[CROWDED]).toEqual({
      maps: "tile:0 a:1 b:2 c:3 d:4 e:5 f:6 g:7",
      error: expect.stringContaining("no room"),
    });
  });

  it("survives Blender's default glTF export, with the maps in order and the colours", async () => {
    const { Wall } = await primitivesOf(readFileSync(join(cwd, "painted.glb")));
    const { Cube } = await primitivesOf(readFileSync(join(cwd, "plain.glb")));
    const original = await primitivesOf(readFileSync("test/fixtures/uv-tiling/wall.glb"));
    const maps = (primitive) => range(4).map((n) => primitive.getAttribute(`TEXCOORD_${n}`).getArray());
    expect(maps(Wall)).toEqual(maps(original.Wall));
    expect([tintOf(Wall), tintOf(Cube)].join(" ")).toBe("0.5,1,0 1,1,1");
  });

  it("a .blend file with four UV maps keeps colours that its material does not use", async () => {
    const { Cube, Bare } = await primitivesOf(await runExport(join(cwd, "four-maps.blend")));
    expect([tintOf(Cube), tintOf(Bare)].join(" ")).toBe("0.5,1,0 0.5,1,0");
  });

  it("tilewright texture takes a .blend file", () => {
    const args = ["texture", "four-maps.blend", "--atlas", resolve(ATLAS), "--slices", "4", "-o", "game", "--json"];
    expect(tilewright(args, cwd).json.files).toContain("four-maps/materials/atlas@color.png");
  }, 60_000);

  it("any other .blend file is tinted only as Blender shows it", async () => {
    const { Cube } = await primitivesOf(await runExport(join(cwd, "one-map.blend")));
    expect(tintOf(Cube)).toEqual([1, 1, 1]);
  });
});
