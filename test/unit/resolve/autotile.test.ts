import { describe, expect, it } from "vitest";
import { inspect, Layer } from "../../../src/index.ts";
import { BLOB_MASKS, describeMask, reduceMask, turnMask, UNTURNED_MASKS } from "../../../src/model/mask.ts";
import { Autotiler } from "../../../src/resolve/3d/autotiler.ts";
import { cellAt, cellsOf, familyOf, layerFrom, projectOf } from "../../support/levels.ts";

const OFFSETS = [
  [-1, -1],
  [0, -1],
  [1, -1],
  [-1, 0],
  [1, 0],
  [-1, 1],
  [0, 1],
  [1, 1],
];

/** What a cell at the origin becomes with the given neighbours. */
function resolveAmong(shapes, neighbours) {
  const layer = new Layer("Ground");
  for (const [x, z] of [[0, 0], ...OFFSETS.filter((_, bit) => neighbours & (1 << bit))])
    layer.set([x, 0, z], { family: "f" });
  const autotiler = new Autotiler([familyOf("f", shapes)]);
  const { indexer, placements, masks, missing } = autotiler.resolve([layer], { min: [0, 0, 0], max: [1, 1, 1] }, 0);
  const index = indexer.index(0, 0, 0);
  return { ...autotiler.placements[placements[0][index]], mask: masks[0][index], missing };
}

const shapesFor = (masks) => masks.map((mask) => ({ name: `${mask}`, mask }));

describe("masks", () => {
  it("number 47, or 15 with turns", () => {
    expect([BLOB_MASKS.length, UNTURNED_MASKS.length]).toEqual([47, 15]);
    expect([reduceMask(0b10100101), reduceMask(23), turnMask(22, 1), describeMask(22)]).toEqual([
      0,
      22,
      208,
      "22 (N, NE, E)",
    ]);
  });

  it("are each floor's own", () => {
    const project = projectOf(layerFrom(["### ### ###", ".## .## ..."]));
    expect(cellsOf(project).map(({ mask }) => mask)).toEqual([
      208, 248, 104, 214, 255, 107, 22, 31, 11, 208, 104, 22, 11,
    ]);
  });

  it("count the families that a family joins, which need not join it back", () => {
    const project = projectOf(layerFrom("#=#T"));
    expect(cellsOf(project).map(({ mask }) => mask)).toEqual([0, 24, 0, 0]);
  });
});

describe("shapes", () => {
  it("15 and their turns fit all 256 neighbourhoods", () => {
    for (let neighbours = 0; neighbours < 256; neighbours++) {
      const { shape, turn, mask, missing } = resolveAmong(shapesFor(UNTURNED_MASKS), neighbours);
      expect([mask, turnMask(shape.mask, turn), missing]).toEqual([reduceMask(neighbours), mask, []]);
    }
  });

  it("one modelled for a mask is used before another turned to it", () => {
    for (const mask of BLOB_MASKS)
      expect(resolveAmong(shapesFor(BLOB_MASKS), mask)).toMatchObject({ shape: { mask }, turn: 0 });
  });

  it("the nearest stands in for one that is missing", () => {
    expect(resolveAmong(shapesFor([0, 22, 255]), 18)).toMatchObject({
      shape: { mask: 22 },
      missing: [{ lacks: "mask", mask: 18 }],
    });
  });

  it("a straight piece stands in for a missing end", () => {
    expect(resolveAmong(shapesFor([0, 10, 66, 26]), 16).shape.mask).toBe(66);
  });

  it("follow the tier: top, covered, floating or hanging", () => {
    const project = projectOf(layerFrom(["#....", "#....", "..#.#", "....#"]));
    expect(cellsOf(project).map(({ shape }) => shape)).toEqual([
      "covered-0",
      "top-0",
      "floating-0",
      "hanging-0",
      "top-0",
    ]);
  });

  it("stay on top under a tree", () => {
    expect(cellAt(projectOf(layerFrom(["#", "T"])), 0, 0, 0).shape).toBe("top-0");
  });

  it("can be pinned and turned, and a pin that the kit lacks is a warning", () => {
    const layer = layerFrom("###");
    layer.set([1, 0, 0], { family: "grass", shape: "top-11", turn: 3 });
    layer.set([2, 0, 0], { family: "grass", shape: "gone" });
    expect(cellsOf(projectOf(layer)).slice(1)).toMatchObject([
      { shape: "top-11", turn: 3, mask: 24 },
      { shape: "top-2", turn: 3 },
    ]);
    expect(inspect(projectOf(layer)).problems).toMatchObject([
      { severity: "warning", cell: [2, 0, 0], message: expect.stringMatching(/"gone"/) },
    ]);
  });
});

describe("variants", () => {
  const forest = () => layerFrom(`${"T".repeat(60)} `.repeat(60));
  const shapes = (layer, seed) => cellsOf(projectOf(layer, { seed })).map(({ shape }) => shape);

  it("come in the shares of their weights", () => {
    const picked = shapes(forest(), 0);
    for (const [name, weight] of [
      ["oak", 5],
      ["pine", 3],
      ["cherry", 1],
    ]) {
      expect(Math.abs(picked.filter((shape) => shape === name).length / 3600 - weight / 9)).toBeLessThan(0.025);
    }
  });

  it("depend on the position and the seed, and on nothing else", () => {
    const thinned = forest();
    thinned.set([0, 0, 0], undefined);
    expect(shapes(thinned, 7)).toEqual(shapes(forest(), 7).slice(1));
    expect(shapes(forest(), 8)).not.toEqual(shapes(forest(), 7));
  });

  it("grow no flowers through a path", () => {
    const [ground, paths] = [
      layerFrom(`${"#".repeat(30)} `.repeat(30)),
      layerFrom([".", `${"p".repeat(30)} `.repeat(30)]),
    ];
    expect([shapes(ground, 0).includes("tufts"), shapes([ground, paths], 0).includes("tufts")]).toEqual([true, false]);
  });
});

describe("stairs", () => {
  const FLOOR = "#### #### #### ####";
  const turns = (layers) => cellsOf(projectOf(layers)).flatMap(({ shape, turn }) => (shape === "stairs" ? turn : []));

  it.each([
    ["north", ".#.. ./..", [0]],
    ["east", ".... ./#.", [1]],
    ["south", ".... ./.. .#..", [2]],
    ["west", ".... #/..", [3]],
    ["the back of a notch", "###. ./#. ###.", [1]],
    ["the same way when they are wide", ".... #//# ####", [2, 2]],
  ])("face %s", (_, floor, expected) => {
    expect(turns(layerFrom([FLOOR, floor]))).toEqual(expected);
  });

  it("face a ledge rather than a wall, and follow a flight, borne or not", () => {
    expect(turns(layerFrom([FLOOR, ".#.. ./#.", ".#.."]))).toEqual([1]);
    expect(turns(layerFrom([FLOOR, ".... ##/.", ".... #/.."]))).toEqual([3, 3]);
    expect(turns(layerFrom([FLOOR, ".... /...", ".... ./..", ".... ../#"]))).toEqual([1, 1, 1]);
  });

  it("face a ledge on another layer, but not a tree", () => {
    expect(turns([layerFrom([FLOOR, ".T.. ..#."]), layerFrom([".", ".... ./.."])])).toEqual([1]);
  });

  it("keep a turn given by hand", () => {
    const layer = layerFrom([FLOOR, ".#.."]);
    layer.set([1, 1, 1], { family: "stairs", turn: 2 });
    expect(turns(layer)).toEqual([2]);
  });
});
