import { describe, expect, it, vi } from "vitest";
import { loadedFamilies, STARTER_FAMILIES } from "../../../src/assets/kits/families.ts";
import { AssetStore } from "../../../src/assets/store.ts";
import { boxOfCell } from "../../../src/base/space.ts";
import { ChunkCompiler } from "../../../src/compile/chunk-compiler.ts";
import { staleChunks, staleChunks2D } from "../../../src/compile/staleness.ts";
import { godotExporter } from "../../../src/formats/export/godot/exporter.ts";
import { Layer } from "../../../src/index.ts";
import { toModel } from "../../../src/library/project.ts";
import { PreparedTiles } from "../../../src/mesh/tiles/prepared-tiles.ts";
import { layerFrom, projectOf } from "../../support/levels.ts";

const FAMILIES = loadedFamilies({ families: STARTER_FAMILIES }, new AssetStore());
const CHUNK = { x: 0, z: 0, size: 16 };

it("the Godot exporter hands on a chunk's files before the next chunk is compiled", () => {
  const events = [];
  const source = toModel(projectOf(layerFrom("#".repeat(20)), { chunkSize: 16 }));
  for (const { file } of godotExporter.export(source, { onProgress: (done) => events.push(done) }, ""))
    events.push(file.path);
  expect(events).toEqual([
    "test/chunks/0_0_grass.res",
    "test/chunks/0_0_Collision.res",
    1,
    "test/chunks/1_0_grass.res",
    "test/chunks/1_0_Collision.res",
    2,
    "test/materials/meadow.tres",
    "test.tscn",
  ]);
});

it("a chunk has the products of the passes that were asked for, and no others", () => {
  const compiler = new ChunkCompiler(FAMILIES, { cellSize: [1, 1, 1] });
  const compiled = compiler.compile(CHUNK, compiler.resolve([layerFrom("#~")], CHUNK, 0), ["areas"]);
  expect(Object.keys(compiled)).toEqual(["chunk", "missing", "areas"]);
});

describe("an edit makes stale", () => {
  const staleAt = (x, layer) =>
    staleChunks(boxOfCell([x, 0, 8]), [layer], FAMILIES, 16)
      .filter(({ z }) => z === 0)
      .map((chunk) => chunk.x);

  it("the chunks within two cells", () => {
    expect([13, 14].map((x) => staleAt(x, new Layer("Ground")))).toEqual([[0], [0, 1]]);
  });

  it("those within eleven cells beside a bridge, but not far from one", () => {
    const layer = new Layer("Ground");
    layer.set([6, 0, 8], { family: "bridge" });
    expect([4, 5, 12].map((x) => staleAt(x, layer))).toEqual([[-1, 0], [-1, 0, 1], [0]]);
  });

  it("the 2D chunks within two cells", () => {
    expect(staleChunks2D([13, 2], 16)).toEqual([{ x: 0, y: 0, size: 16 }]);
    expect(staleChunks2D([13, 1], 16).map(({ y }) => y)).toEqual([-1, 0]);
  });
});

describe("families that differ only in tint", () => {
  const tinted = (kit, count) =>
    loadedFamilies(
      {
        families: Array.from({ length: count }, (_, index) => ({
          name: `f${index}`,
          kit,
          joins: [],
          tint: `#8080${10 + index}`,
        })),
      },
      new AssetStore(),
    );
  function meshRow(families) {
    const layer = new Layer("Ground");
    for (let x = 0; x < 12; x++) layer.set([x, 0, 0], { family: families[x % families.length].name });
    const compiler = new ChunkCompiler(families, { cellSize: [1, 1, 1] });
    return compiler.run("meshes", compiler.resolve([layer], CHUNK, 0));
  }

  it("prepare a shape once, and keep a mesh and a material each", () => {
    const prepare = vi.spyOn(PreparedTiles.prototype, "prepare");
    const meshes = meshRow(tinted("cube/block", 12));
    expect(prepare).toHaveBeenCalledTimes(1);
    prepare.mockRestore();
    expect(meshes.map(({ surfaces }) => surfaces[0].material.name)).toEqual(
      meshes.map(({ family }) => `block ${family}`),
    );
    expect(meshes.map(({ surfaces }) => surfaces[0].indices.length / 3)).toEqual([10, ...Array(10).fill(8), 10]);
  });

  it("do not hide each other's transparent sides, as the cells of one family do", () => {
    const triangles = (count) =>
      meshRow(tinted("cube/water", count)).map(({ surfaces }) => surfaces[0].indices.length / 3);
    expect([triangles(1), triangles(2)]).toEqual([[12], [72, 72]]);
  });
});
