import { describe, expect, it } from "vitest";
import { missingMasks } from "../../../src/assets/kits/missing-masks.ts";
import { transformMesh } from "../../../src/assets/kits/tile-model.ts";
import { PLAIN } from "../../../src/geometry/material.ts";
import { block } from "../../../src/geometry/primitives.ts";
import { boundsOf } from "../../../src/geometry/triangle.ts";
import { found, masksOf, open, renamed, sample, starter, surfaceOf, WHITE } from "../../support/kits.ts";

describe("which tile is which", () => {
  it("is read from names with any prefix and suffix, copies being variants with tiers and weights", () => {
    const models = renamed((mask) => `Rock2_${mask}_v3`);
    const full = models.at(-1);
    const extras = ["Rock2_255_v3.001", "Rock2_255_v3_covered", "Rock2_255_v3_weight0.25.002"].map((name) => ({
      ...full,
      name,
    }));
    const { kit, prefix, suffix, problems } = found([...models, ...extras]);
    expect([prefix, suffix, problems]).toEqual(["Rock2_", "_v3", []]);
    expect(kit.shapes.slice(-3)).toMatchObject([
      { mask: 255, weight: 1 },
      { mask: 255, tier: "covered" },
      { mask: 255, weight: 0.25 },
    ]);
  });

  it("is not guessed between two sets, and a prefix chooses", () => {
    const models = [...renamed((mask) => `Grass_${mask}`), ...renamed((mask) => `Sand_${mask}`)];
    expect(() => found(models)).toThrow(/"Grass_<mask>", "Sand_<mask>".*prefix or suffix/);
    expect(found(models, { prefix: "Sand_" }).kit.shapes.map(({ name }) => name.slice(0, 5))).toEqual(
      new Array(15).fill("Sand_"),
    );
  });

  it("is read from geometry when tiles are merely counted", () => {
    const result = found(renamed((_, index) => `tile_${index}`));
    expect([result.by, Object.values(masksOf(result))]).toEqual([
      "geometry",
      starter("15").map(({ name }) => Number(name)),
    ]);
  });

  it("is read from the geometry of quarters, too", () => {
    const unnamed = found(starter("quarters").map((model, index) => ({ ...model, name: "abcde"[index] })));
    expect([unnamed.by, surfaceOf(unnamed)]).toEqual(["quarters", surfaceOf(found(starter("47")))]);
  });

  it("is reported as doubt where a side is neither joined nor open, until the project says", () => {
    const sagging = [
      ...block(PLAIN, WHITE, [-0.5, 0, -0.4], [0.5, 1, 0.5]),
      ...block(PLAIN, WHITE, [-0.5, 0, -0.5], [0.5, 0.96, -0.4]),
    ];
    const models = [...renamed((_, index) => `Cube.${100 + index}`), { name: "odd", mesh: sagging }];
    const doubted = found(models);
    expect(doubted.problems).toMatchObject([{ message: expect.stringMatching(/"odd" is in doubt: its north side/) }]);
    expect(doubted.kit.shapes.at(-1)).toMatchObject({ mask: undefined, weight: 0 });
    const told = found(models, { shapes: [{ name: "odd", mask: 248, weight: 3, collider: "box" }] });
    expect([told.problems, told.kit.shapes.at(-1).collider().length]).toEqual([[], 12]);
    expect(told.kit.shapes.at(-1)).toMatchObject({ mask: 248, weight: 3 });
  });

  it("stays quarters beside a stray cube, a copy and one of another tier; a missing one is named", () => {
    const [quarters, fill] = [starter("quarters"), starter("quarters").at(-1)];
    const cube = { name: "Cube", mesh: block(PLAIN, WHITE, [-1, -1, -1], [1, 1, 1]) };
    const result = found([...quarters, cube, { ...fill, name: "fill.001" }, { ...fill, name: "fill_covered" }]);
    expect([result.kit.cellSize, surfaceOf(result)]).toEqual([[1, 1, 1], surfaceOf(found(quarters))]);
    expect(result.kit.shapes.flatMap(({ name, mask }) => (mask === 255 ? name : []))).toEqual([
      "top-255",
      "top-255.001",
      "covered-255",
    ]);
    expect(result.problems).toMatchObject([{ message: expect.stringMatching(/left out.*"Cube"/) }]);
    expect(() => found(quarters.filter(({ name }) => name !== "edge_west"))).toThrow(/none named "west"/);
  });

  it("six tiles by their sides cover everything", () => {
    const { kit } = found(starter("15").filter(({ name }) => [0, 2, 10, 24, 26, 90].includes(Number(name))));
    expect([kit.sidesOnly, missingMasks(kit)]).toEqual([true, []]);
  });
});

describe("the cell", () => {
  const moved = (by) =>
    starter("15").map((model, index) => ({
      ...model,
      mesh: transformMesh(model.mesh, [[3, 0, 0], [0, 2, 0], [0, 0, 3], by(index)]),
    }));

  it.each([
    ["a corner pivot", () => [1.5, 0, 1.5], [0, 0, 0]],
    ["tiles whose places on the sheet were applied", (index) => [index * 7, 0, (index % 3) * 5], undefined],
  ])("is worked out with %s", (_, by, pivot) => {
    const result = found(moved(by));
    expect([result.kit.cellSize, result.pivot, surfaceOf(result)]).toEqual([
      [3, 2, 3],
      pivot,
      surfaceOf(found(starter("15"))),
    ]);
  });

  it("is a cube for flat tiles, which are lifted clear of the ground that they lie on", () => {
    const top = block(PLAIN, WHITE, [-1, -1, -1], [1, 0, 1]).slice(0, 2);
    const { kit } = found([{ name: "road", mesh: top }]);
    expect([kit.cellSize, boundsOf(kit.shapes[0].mesh()).max[1]]).toEqual([[2, 2, 2], expect.closeTo(0.005, 4)]);
  });

  it.each([
    [
      "each origin in the middle of its tile",
      ({ mesh }) => boundsOf(mesh).min.map((low, axis) => -(low + boundsOf(mesh).max[axis]) / 2),
    ],
    ["one origin out of step", ({ name }) => (name === "10" ? [0.17, -0.5, 0.17] : [0, 0, 0])],
    ["one tile high above the sheet", ({ name }) => [0, name === "255" ? 3 : 0, 0]],
  ])("holds every tile in place with %s", (_, by) => {
    const models = starter("15").map((model) => ({
      ...model,
      mesh: transformMesh(model.mesh, [[1, 0, 0], [0, 1, 0], [0, 0, 1], by(model)]),
    }));
    expect(surfaceOf(found(models))).toEqual(surfaceOf(found(starter("15"))));
  });

  it("is no higher for a tuft on every tile", () => {
    const tuft = block(PLAIN, WHITE, [-0.05, 1, -0.05], [0.05, 1.2, 0.05]);
    expect(found(starter("15").map((model) => ({ ...model, mesh: [...model.mesh, ...tuft] }))).kit.cellSize).toEqual([
      1, 1, 1,
    ]);
  });

  it("takes no pivot for tiles that have no origin in common, and says so", async () => {
    const result = await open(sample("blob47.obj"), { pivot: [0.5, 0.5, 0.5] });
    expect([result.problems[0].message, surfaceOf(result)]).toEqual([
      expect.stringContaining("pivot is not used"),
      surfaceOf(await open(sample("blob47.glb"))),
    ]);
  });

  it("can be overridden", () => {
    const { kit } = found(starter("15"), { cellSize: [2, 4, 2], pivot: [0.25, 0.5, 0.25] });
    expect(boundsOf(kit.shapes.at(-1).mesh())).toEqual({ min: [0, 0.5, 0], max: [0.5, 0.75, 0.5] });
  });
});
