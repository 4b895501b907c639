import { cpSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { beforeAll, describe, expect, it } from "vitest";
import { Walker } from "../../../../src/index.ts";
import { runCommand } from "../../../support/command.ts";
import { scratch } from "../../../support/disk.ts";
import { askGodot, runGodot } from "../../../support/godot.ts";
import { describeWith } from "../../../support/needs.ts";
import { savedWithSheets, threeBridges, topDown } from "../../../support/projects/projects-2d.ts";

const [EAST, WEST, NORTH, SOUTH] = [
  [0.1, 0],
  [-0.1, 0],
  [0, -0.1],
  [0, 0.1],
];

/** The same plan as bridges.tscn: hills at x = 3 and 9, a canyon between them, and a bridge along y = 5. */
const CANYON = topDown("1111~000~1111\n".repeat(11), { 1: `${".\n".repeat(5)}....=====` });

const CANYONS = {
  "a built level": { scene: "res://canyon/map.tscn" },
  "a built level that is moved, turned and scaled": { scene: "res://canyon/map.tscn", placed: [0.7, 2, 300, -90] },
  "a hand-painted map": { scene: "res://bridges.tscn" },
  "a hand-painted map that is moved, turned and scaled": { scene: "res://bridges.tscn", placed: [-2, 0.5, -40, 75] },
  "a hand-painted TileMap": { scene: "res://bridges.tscn", older: true },
};

const crowd = Array.from({ length: 200 }, (_, index) => `b${index}`);

const STEPS = {
  crossing: [
    ["add", "over", [1.5, 5.5], { layer: 3, mask: 7, z: 2 }],
    ["add", "under", [6.5, 0.5], { layer: 3, mask: 135, group: true }],
    ["walk", { over: EAST, under: SOUTH }, 50],
    ["see", "over"],
    ["see", "under"],
    ["walk", { over: EAST, under: SOUTH }, 48],
    ["see", "over"],
    ["see", "under"],
    ["leave_group", "under"],
    ["see", "under"],
  ],
  rails: [
    ["add", "a", [11.5, 5.5]],
    ["walk", { a: WEST }, 50],
    ["walk", { a: NORTH }, 30],
    ["see", "a"],
    ["walk", { a: [0.05, 0.4] }, 20],
    ["see", "a"],
    ["set", "a", "collision_mask", 128 + 16],
    ["untrack", "a"],
    ["see", "a"],
  ],
  fast: [
    ["add", "a", [0.5, 5.5]],
    ["walk", { a: [2.5, 0] }, 5],
    ["see", "a"],
  ],
  jumps: [
    ["add", "a", [6.5, 5.5]],
    ["see", "a"],
    ["add", "b", [6.5, 5.5], { level: 0 }],
    ["reparent", "a"],
    ["see", "a"],
    ["see", "b"],
    ["free", "a"],
    ["wait"],
    ["see", "b"],
    ["add", "c", [0.5, 0.5]],
    ["put", "c", [5.5, 5.5]],
    ["see", "c"],
    ["put", "c", [11.5, 9.5]],
    ["see", "c"],
  ],
  twoAdjusters: [
    ["another", false],
    ["add", "a", [1.5, 5.5], { group: true }],
    ["walk", { a: EAST }, 50],
    ["swap", false],
    ["see", "a"],
    ["walk", { a: EAST }, 48],
    ["see", "a"],
  ],
  handOver: [
    ["add", "a", [6.5, 5.5], { group: true }],
    ["add", "b", [7.5, 5.5]],
    ["wait"],
    ["another", false],
    ["wait"],
    ["swap", true],
    ["track", "b"],
    ["see", "a"],
    ["walk", { a: EAST, b: EAST }, 48],
    ["see", "a"],
    ["see", "b"],
  ],
  twoViewports: [
    ["another", true],
    ["add", "a", [1.5, 5.5], { group: true, mask: 129 }],
    ["walk", { a: EAST }, 50],
    ["see", "a"],
    ["untrack", "a"],
    ["wait"],
    ["see", "a"],
  ],
  lateMap: [
    ["add", "a", [6.5, 5.5]],
    ["reparent", "a"],
    ["untrack", "a"],
    ["take_map"],
    ["track", "a"],
    ["wait"],
    ["bring_map"],
    ["see", "a"],
  ],
  crowd: [
    ...crowd.map((name, index) => ["add", name, index % 2 ? [1.5, 5.5] : [6.5, 1.5], { layer: 2, group: true }]),
    ["walk", Object.fromEntries(crowd.map((name, index) => [name, index % 2 ? [0.25, 0] : [0, 0.2]])), 20],
    ...crowd.map((name) => ["see", name]),
    ["walk", Object.fromEntries(crowd.map((name, index) => [name, index % 2 ? [0.25, 0] : [0, 0.2]])), 20],
  ],
  paths: [
    ["add", "a", [1.5, 3.5]],
    ["add", "b", [6.5, 1.5]],
    ["path", "a", [11.5, 5.5], -1],
    ["path", "b", [6.5, 9.5], -1],
    ["path", "b", [6.5, 5.5], 0],
    ["path", "b", [6.5, 5.5], -1],
  ],
};

/** Paces that keep their direction for a while, as a player's do. */
function randomPaces(seed, frames) {
  const legs = fc.sample(fc.tuple(fc.noBias(fc.nat(7)), fc.noBias(fc.integer({ min: 1, max: 20 }))), {
    seed,
    numRuns: frames,
  });
  const paces = legs.flatMap(([way, length]) =>
    Array(length).fill([Math.cos((way * Math.PI) / 4) * 0.19, Math.sin((way * Math.PI) / 4) * 0.19]),
  );
  return paces.slice(0, frames);
}

const STARTS = [
  [3.5, 7.5],
  [6.5, 7.5],
  [2.5, 2.5],
  [6.5, 1.5],
  [9.5, 3.5],
  [5.5, 3.5],
  [12.5, 4.5],
  [7.5, 9.5],
];

describeWith("godot", "bridges in Godot", (godot) => {
  let game = "";
  const run = (cases, options) => askGodot(godot, game, "addon/bridges.gd", cases, options);

  beforeAll(async () => {
    game = scratch({ "project.godot": "config_version=5\n" });
    for (const file of ["bridges.tscn", "icons.png"]) cpSync(`test/fixtures/godot/${file}`, join(game, file));
    expect((await runCommand(["addon", game])).status).toBe(0);
    for (const [name, project] of Object.entries({ canyon: CANYON, three: threeBridges() })) {
      expect(
        (await runCommand(["build", await savedWithSheets(project), "-o", join(game, name), "--strict"])).stderr,
      ).toBe("");
    }
    runGodot(godot, game, ["--import"]);
  });

  describe.each(Object.entries(CANYONS))("on %s", (_, map) => {
    let answers = {};
    beforeAll(() => {
      answers = run(Object.fromEntries(Object.entries(STEPS).map(([name, steps]) => [name, { ...map, steps }])));
    });
    const near = (x, y) => [expect.closeTo(x, 1), expect.closeTo(y, 1)];

    it("one body crosses as another passes under it, and both get their own bits back", () => {
      const [over, under, overAfter, underAfter, untracked] = answers.crossing.seen;
      expect(over).toMatchObject({ at: near(6.5, 5.5), level: 1, layer: 128 + 2, mask: 128 + 6 });
      expect(under).toMatchObject({ at: near(6.5, 5.5), level: 0, layer: 3, mask: 7, z: 0 });
      expect(overAfter).toMatchObject({ at: near(11.3, 5.5), level: 0, layer: 3, mask: 7, z: 2 });
      expect(underAfter).toMatchObject({ at: near(6.5, 10.3), level: 0, passes: 0 });
      expect(untracked.mask).toBe(135);
      expect(answers.crossing.events).toEqual(["+over", "-over"]);
    });

    it("a second adjuster tells of the same crossing, and leaves the body's bits alone", () => {
      const [on, after] = answers.twoAdjusters.seen;
      expect(on).toMatchObject({ level: 1, layer: 128, mask: 128 });
      expect(after).toMatchObject({ level: 0, layer: 1, mask: 1, z: 0 });
      expect(answers.twoAdjusters.events).toEqual(["+a", "+a'", "-a", "-a'"]);
      expect(answers.twoViewports.seen).toMatchObject([{ level: 1 }, { layer: 1, mask: 129 }]);
      expect(answers.twoViewports.events).toEqual(["+a", "-a"]);
    });

    it("when one adjuster goes, the next takes its bodies as they were", () => {
      const back = { level: 0, layer: 1, mask: 1, z: 0 };
      expect(answers.handOver.seen).toMatchObject([{ level: 1, layer: 128, mask: 128 }, back, back]);
    });

    it("a body that is there before its map starts on the deck", () => {
      expect(answers.lateMap.seen).toMatchObject([{ level: 1, mask: 128 }]);
    });

    it("the rails hold a body, and bits that the game sets meanwhile are kept", () => {
      const [north, south, untracked] = answers.rails.seen;
      expect(north).toMatchObject({ at: near(6.5, 5.43), level: 1 });
      expect(south).toMatchObject({ at: [expect.any(Number), expect.closeTo(5.57, 1)], level: 1 });
      expect(untracked).toMatchObject({ layer: 1, mask: 17, z: 0, passes: 0 });
    });

    it("a body that goes two and a half cells a frame is lifted and put down once", () => {
      expect(answers.fast.events).toEqual(["+a", "-a"]);
      expect(answers.fast.seen[0].at[0]).toBeGreaterThan(9);
    });

    it("copes with starting on a deck, a new parent, freed bodies and teleports", () => {
      expect(answers.jumps.seen.map(({ level }) => level)).toEqual([1, 1, 0, 0, 1, 0]);
      expect(answers.jumps.seen[3].passes).toBe(0);
      expect(answers.jumps.seen[5]).toMatchObject({ layer: 1, mask: 1, z: 0 });
      expect(answers.jumps.events).toEqual(["+a", "+c", "-c"]);
    });

    it("tracks 200 bodies", () => {
      expect(answers.crowd.seen.map(({ level }) => level)).toEqual(crowd.map((_, index) => index % 2));
      const over = crowd.filter((_, index) => index % 2);
      expect(answers.crowd.events.toSorted()).toEqual(over.flatMap((name) => [`+${name}`, `-${name}`]).sort());
    });

    it("finds paths that know over from under", () => {
      const [over, under, beneath, upFromBelow] = answers.paths.seen;
      expect(over.slice(-8)).toEqual([4, 5, 6, 7, 8, 9, 10, 11].map((x) => [x, 5]));
      expect(under).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9].map((y) => [6, y]));
      expect(beneath.at(-1)).toEqual([6, 5]);
      expect(upFromBelow).toEqual([]);
    });
  });

  it("draws a body above the deck that it is on, and below any other", () => {
    const canyon = [
      ["add", "under", [6.5, 5.5], { level: 0, z: 40 }],
      ["add", "open", [6.5, 2.5]],
      ["pixel", [6.5, 2.5]],
      ["pixel", [6.5, 5.5]],
      ["add", "over", [6.5, 5.5], { color: "blue" }],
      ["pixel", [6.5, 5.5]],
    ];
    const stacked = [
      ["add", "low", [6.5, 2.5], { level: 2 }],
      ["add", "beside", [4.5, 2.5], { level: 2 }],
      ["pixel", [6.5, 2.5]],
      ["pixel", [4.5, 2.5]],
      ["add", "high", [6.5, 2.5], { color: "blue" }],
      ["pixel", [6.5, 2.5]],
      // One at a door overlaps the deck, and one in the valley beside it is overlapped.
      ["add", "arriving", [2.95, 2.5]],
      ["add", "passing", [3.5, 1.95]],
      ["pixel", [3.07, 2.5]],
      ["pixel", [3.5, 2.07]],
    ];
    const plain = Object.entries(CANYONS).filter(([, { placed }]) => !placed);
    const cases = Object.fromEntries(plain.map(([name, map]) => [name, { ...map, steps: canyon }]));
    const answers = run({ ...cases, stacked: { scene: "res://three/map.tscn", steps: stacked } }, { display: true });
    for (const [name] of plain)
      expect(answers[name].seen, name).toEqual(["ff0000", expect.not.stringMatching("ff0000"), "0000ff"]);
    expect(answers.stacked.seen).toEqual(["965a00", "ff0000", "0000ff", "ff0000", "965a00"]);
  });

  it("a body walks under a deck's very first cell, and can neither climb the hill nor get onto the deck there", () => {
    const steps = [
      ["add", "a", [3.5, 0.5]],
      ["walk", { a: SOUTH }, 20],
      ["walk", { a: WEST }, 20],
      ["see", "a"],
      ["walk", { a: SOUTH }, 20],
      ["see", "a"],
    ];
    const { seen, events } = run({ it: { scene: "res://three/map.tscn", steps } }).it;
    expect(seen.map(({ at }) => at.map(Math.floor))).toEqual([
      [3, 2],
      [3, 4],
    ]);
    expect(events).toEqual([]);
  });

  describe("agrees with the TypeScript walk", () => {
    const project = threeBridges();
    const walkerAt = (start, level) => new Walker(project, project.levels[0], start, { level });
    const add = (name, start, level = -1) => ["add", name, start, { layer: 2, level }];

    it("on walks that TypeScript takes, seeds 0 to 39", () => {
      const walks = Array.from({ length: 40 }, (_, seed) => {
        const start = STARTS[seed % STARTS.length];
        const walker = walkerAt(start);
        const follower = walkerAt(start);
        const trail = randomPaces(seed, 500).map((pace, frame) => {
          // Some bodies are fast, and some are teleported.
          walker.move(pace.map((way) => way * (seed % 4 === 3 ? 9 : 1)));
          if (seed % 5 === 4 && frame % 97 === 0) walker.moveTo(STARTS[frame % STARTS.length]);
          follower.moveTo(walker.position.map(Math.fround));
          return { at: follower.position, level: follower.level };
        });
        return { name: `seed${seed}`, start, trail };
      });
      const by = (pick) => Object.fromEntries(walks.map(({ name, trail }) => [name, trail.map(pick)]));
      const steps = [...walks.map(({ name, start }) => add(name, start)), ["follow", by(({ at }) => at)]];
      const wanted = by(({ level }) => level);
      expect(run({ it: { scene: "res://three/map.tscn", steps } }).it.seen[0]).toEqual(wanted);
      expect(new Set(Object.values(wanted).flat())).toEqual(new Set([0, 1, 2, 3]));
    });

    it("on walks that Godot's physics takes, seeds 100 to 115, in which no body gets where it should not", () => {
      const starts = [...STARTS, ...STARTS];
      // The second time, on the lowest bridge where there is one.
      const levelOf = (index) => (index < STARTS.length ? undefined : 1);
      const steps = starts.flatMap((start, index) => [
        add(`b${index}`, start, levelOf(index)),
        ["wander", `b${index}`, randomPaces(100 + index, 600)],
      ]);
      const trails = run({ it: { scene: "res://three/map.tscn", steps } }).it.seen;
      for (const [index, trail] of trails.entries()) {
        const walker = walkerAt(starts[index], levelOf(index));
        const levels = trail.map(([x, y, level]) => {
          // One step to the side, or two around a corner.
          expect(walker.pathTo([x, y], level)?.length, `(${x}, ${y}) on level ${level}`).toBeLessThanOrEqual(3);
          walker.moveTo([x, y]);
          return walker.level;
        });
        expect(trail.map(([, , level]) => level)).toEqual(levels);
      }
      expect(new Set(trails.flat().map(([, , level]) => level))).toEqual(new Set([0, 1, 2, 3]));
    });

    it("on the length of the shortest path between any two of eight places", () => {
      const pairs = STARTS.flatMap((from, index) => STARTS.map((to) => ({ name: `b${index}`, from, to })));
      const steps = [
        ...STARTS.map((start, index) => add(`b${index}`, start)),
        ...pairs.map(({ name, to }) => ["path", name, to, -1]),
      ];
      const lengthOf = (cells) =>
        cells.slice(1).reduce((sum, [x, y], i) => sum + Math.hypot(x - cells[i][0], y - cells[i][1]), 0);
      const wanted = pairs.map(({ from, to }) =>
        lengthOf(
          walkerAt(from)
            .pathTo(to)
            .map(({ x, y }) => [x, y]),
        ),
      );
      expect(run({ it: { scene: "res://three/map.tscn", steps } }).it.seen.map(lengthOf)).toEqual(
        wanted.map((length) => expect.closeTo(length, 6)),
      );
    });
  });
});
