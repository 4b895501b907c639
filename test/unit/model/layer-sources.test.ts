import { describe, expect, it } from "vitest";
import { loadedFamilies, STARTER_FAMILIES } from "../../../src/assets/kits/families.ts";
import { AssetStore } from "../../../src/assets/store.ts";
import { generateCells } from "../../../src/generate/steps.ts";
import { Layer, load, ProblemError } from "../../../src/index.ts";
import { toModel } from "../../../src/library/project.ts";
import { CellGrid } from "../../../src/model/storage/cell-grid.ts";
import { Palette } from "../../../src/model/storage/palette.ts";
import { tileDefinitions } from "../../../src/model/tile-definitions.ts";
import { diskFiles } from "../../../src/node/index.ts";

const ICONS = "test/fixtures/tiled/icons.tmx";

describe("a layer's stack of sources", () => {
  it("runs from the bottom up, under the hand edits, and goes on past one that cannot be read", async () => {
    const layer = new Layer("Ground");
    const imported = new CellGrid();
    imported.set(1, 0, 0, layer.codeOf({ family: "sand" }));
    const heightmap = (image) => ({
      kind: "heightmap",
      image,
      family: "grass",
      heights: 1,
      offset: [0, 0, 0],
      channels: false,
    });
    layer.sources = [heightmap("row.png"), heightmap("gone.png"), { kind: "imported", cells: imported }];
    layer.set([2, 0, 0], { family: "tree" });
    const gone = { severity: "error", message: "gone" };
    const row = { width: 3, height: 1, channels: 1, data: Uint8Array.of(255, 255, 255) };
    const readImage = async (path) => (path === "row.png" ? row : Promise.reject(new ProblemError([gone])));
    const families = loadedFamilies({ families: STARTER_FAMILIES }, new AssetStore());
    expect(
      await generateCells(layer, families, { files: { readImage, list: async () => undefined }, folder: "." }),
    ).toEqual([gone]);
    expect([0, 1, 2].map((x) => layer.get([x, 0, 0]).family)).toEqual(["grass", "sand", "tree"]);
  });

  it("holds a 2D map's own cells, so that only what is painted over them is a hand edit", async () => {
    const { project } = await load(diskFiles, ICONS, { parts: "platformer", cellsOnly: true });
    const [layer] = project.levels[0].layers;
    const [count, cells] = [layer.count, []];
    layer.forEach2D((x, y, cell) => cells.push({ x, y, cell }));
    const [{ x, y, cell }] = cells;
    layer.set([x, 0, y], undefined);
    expect([layer.get2D(x, y), layer.count, layer.edits.count]).toEqual([undefined, count - 1, 1]);
    layer.set([x, 0, y], cell);
    expect([layer.count, layer.edits.count]).toEqual([count, 0]);
  });
});

it("a name's definition says its kind, and depends on the kind of level", async () => {
  const project = {
    families: [{ name: "grass" }],
    terrain: [{ name: "grass" }],
    parts: { rules: [{ kind: "door" }] },
  };
  const kinds = (of, levelKind) => [...tileDefinitions(of, levelKind)].map(([name, { kind }]) => `${name}: ${kind}`);
  expect([kinds(project, "3d"), kinds(project, "2d")]).toEqual([["grass: family"], ["door: part", "grass: terrain"]]);
  const map = toModel((await load(diskFiles, ICONS, { cellsOnly: true })).project).project;
  expect(new Set(kinds(map, "2d").map((text) => text.split(": ")[1]))).toEqual(new Set(["tileset", "scenery"]));
});

describe("a palette", () => {
  it("finds a cell without looking at those that have other properties", () => {
    const palette = new Palette(Array.from({ length: 1000 }, (_, gold) => ({ family: "chest", properties: { gold } })));
    let looks = 0;
    for (const cell of palette.cells.slice(1)) Object.defineProperty(cell, "family", { get: () => ++looks && "chest" });
    expect(palette.codeOf({ family: "chest", properties: { gold: 999 } })).toBe(1000);
    expect(looks).toBeLessThan(5);
  });

  it("takes the order of properties, and empty ones, for no difference", () => {
    const palette = new Palette();
    const cells = [{ a: 1, b: 2 }, { b: 2, a: 1 }, {}, undefined].map((properties) => ({
      family: "chest",
      properties,
    }));
    expect(cells.map((cell) => palette.codeOf(cell))).toEqual([1, 1, 2, 2]);
  });

  it("finds a redefined code by its new cell only", () => {
    const palette = new Palette([{ family: "grass" }]);
    expect(palette.redefine(1, { family: "lawn" })).toEqual({ family: "grass" });
    expect([palette.find({ family: "lawn" }), palette.find({ family: "grass" })]).toEqual([1, undefined]);
  });
});
