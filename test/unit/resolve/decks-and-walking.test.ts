import { describe, expect, it } from "vitest";
import { inspect, load, serializeProject, Walker } from "../../../src/index.ts";
import { diskFiles } from "../../../src/node/index.ts";
import { CachedWalkGrid } from "../../../src/resolve/walking/cached-walk-grid.ts";
import { WalkGrid } from "../../../src/resolve/walking/walk-grid.ts";
import { drawing } from "../../support/disk.ts";
import { savedWithSheets, threeBridges, topDown } from "../../support/projects/projects-2d.ts";

const loaded = async (project) => (await load(diskFiles, await savedWithSheets(project))).project;
const messagesOf = async (project) => inspect(await loaded(project)).problems.map(({ message }) => message);

describe("decks", () => {
  /** Each deck cell as its entrance, if it is one, and its rails. */
  async function decksOf(project) {
    const cells = inspect(await loaded(project), { cells: true }).levels[0].layers.flatMap((layer) => layer.cells);
    const sides = (mask) =>
      Object.entries({ N: 2, E: 16, S: 64, W: 8 })
        .flatMap(([name, bit]) => (mask & bit ? name : []))
        .join("");
    return cells.filter(({ level }) => level).map(({ entrance, rails }) => `${entrance ? "*" : ""}${sides(rails)}`);
  }

  it("bend and branch, with an entrance wherever they meet land of their height", async () => {
    const project = topDown("00010\n10000\n00000\n00100", { 1: ".\n.===.\n..=.." });
    expect(await decksOf(project)).toEqual(["*NS", "N", "*ES", "*EW"]);
  });

  it("have rails toward water, higher land and the void, and none inside a wide one", async () => {
    const project = topDown(".22.\n1001\n1001\n.~..", { 1: ".\n.==\n.==" });
    expect(await decksOf(project)).toEqual(["*N", "*N", "*S", "*S"]);
  });

  it("are drawn open toward their land, with no post in a wide entrance", async () => {
    const { layers } = inspect(await loaded(topDown("1001\n1001", { 1: ".==\n.==" })), { cells: true }).levels[0];
    expect(layers.at(-1).cells.map(({ mask }) => mask)).toEqual([248, 248, 31, 31]);
  });

  it("with no way on are a warning, which a marked entrance mends", async () => {
    expect(await messagesOf(topDown("000~~", { 2: "..===" }))).toEqual([
      expect.stringContaining("the deck at (2, 0) and 2 more cells has no way on"),
    ]);
    expect(await messagesOf(topDown("000~~", { 2: "..E==" }))).toEqual([]);
  });

  it("are saved with their heights and marks, and read back the same", async () => {
    const project = topDown("000~~", { 2: "..E==" }, { railLayer: 5, tileSize: [16, 16] });
    expect(serializeProject(await loaded(project))).toEqual(serializeProject(project));
    expect(serializeProject(project)[0].content).toMatch(
      /"height": 2.*\[2, 0, 1, \{ "family": "planks", "entrance": true \}\]/s,
    );
  });

  it("inspect points out land that cannot be reached, and a spawn in the water", async () => {
    expect(await messagesOf(threeBridges())).toEqual([]);
    expect(await messagesOf(topDown("00~00", { 0: ".===." }))).toEqual([]);
    expect(await messagesOf(topDown("00~0\n10~0", {}, { spawn: [0, 0] }))).toEqual([
      expect.stringContaining("the land at (3, 0) and 1 more cell cannot be reached"),
      expect.stringContaining("the land at (0, 1) cannot be reached"),
    ]);
    expect((await messagesOf(topDown("00~", {}, { spawn: [2, 0] })))[0]).toContain(
      "the spawn at (2, 0) is not on walkable land",
    );
  });
});

it("a build's land, which remembers its answers, gives those of live land", () => {
  const project = threeBridges();
  const [live, fixed] = [WalkGrid, CachedWalkGrid].map((Kind) => new Kind(project, project.levels[0].layers));
  const answersOf = (land) =>
    drawing(22, 16, (column, row) => {
      const [x, y] = [column - 2, row - 2];
      const { layer, ...ground } = land.groundAt(x, y) ?? {};
      return [layer?.name, ground, land.isBlocked(x, y), [1, 2, 3].map((level) => land.deckAt(x, y, level))];
    });
  expect([answersOf(fixed), answersOf(fixed)]).toEqual([answersOf(live), answersOf(live)]);
});

describe("the walk", () => {
  const project = threeBridges();
  const walkerAt = (at, level) => new Walker(project, project.levels[0], at, { level });
  function after(at, moves, level) {
    const walker = walkerAt(at, level);
    for (const move of moves) walker.move(move);
    return [...walker.position.map((value) => Number(value.toFixed(3))), walker.level];
  }

  it("is stopped by water, trees, ledges and the edge of the land, however fast it goes", () => {
    expect(after([3.5, 6.5], [[50, 0]])).toEqual([5.7, 6.5, 0]);
    expect(after([3.5, 8.5], [[-50, 0]])).toEqual([2.3, 8.5, 0]);
    expect(after([3.5, 3.5], [[-50, 0]])).toEqual([3.3, 3.5, 0]);
    expect(after([3.5, 7.5], [[0, 50]])).toEqual([3.5, 10.7, 0]);
  });

  it("climbs stairs, crosses a bridge that bends under another, and is held by its rails", () => {
    const onto = [
      [0, -4],
      [5, 0],
    ];
    expect(after([1.5, 6.5], onto)).toEqual([6.5, 2.5, 2]);
    expect(after([1.5, 6.5], [...onto, [0, 9]])).toEqual([6.5, 2.7, 2]);
    expect(after([1.5, 6.5], [...onto, [9, 0], [0, 9], [4, 0]])).toEqual([13.7, 4.7, 0]);
  });

  it("passes under a deck's first cell without being lifted, and cannot climb the hill from there", () => {
    expect(
      after(
        [3.5, 0.5],
        [
          [0, 2],
          [-3, 0],
        ],
      ),
    ).toEqual([3.3, 2.5, 0]);
  });

  it("finds the way over a bridge and the way under it", () => {
    const levelsTo = (level) =>
      walkerAt([4.5, 7.5])
        .pathTo([6.5, 3.5], level)
        ?.map((place) => place.level)
        .join("");
    expect([levelsTo(0), levelsTo(), levelsTo(1)]).toEqual(["00000", expect.stringMatching(/^0+33$/), undefined]);
  });

  it("refuses a move that is not a number", () => {
    expect(() => walkerAt([3.5, 7.5]).move([Number.NaN, 0])).toThrow(RangeError);
  });
});
