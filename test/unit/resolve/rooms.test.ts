import { describe, expect, it } from "vitest";
import { randomAt } from "../../../src/base/random.ts";
import { compilerFor } from "../../../src/compile/level-3d.ts";
import { buildGlb, Layer, LevelChunks, serializeProject } from "../../../src/index.ts";
import { toModel } from "../../../src/library/project.ts";
import { BASIC, box, changeRoom, JOINTED, MODELS, packProject, roomsFrom } from "../../support/projects/rooms.ts";
import { hitsOf, trianglesOf } from "../../support/triangles.ts";

function piecesOf(layer, models = JOINTED, chunkSize = 64) {
  const { models: placer } = compilerFor(toModel(packProject(layer, models)), {}, []);
  const layers = [layer].flat();
  return placer.chunksOf(layers, chunkSize).flatMap((chunk) => placer.placeIn(layers, chunk, 0).placed);
}

function countsOf(...given) {
  const counts = {};
  for (const { model } of piecesOf(...given)) counts[model.name] = (counts[model.name] ?? 0) + 1;
  return counts;
}

function builtOf(layer, models = JOINTED, more = {}) {
  const project = packProject(layer, models, more);
  const chunks = [...new LevelChunks(project, project.levels[0]).update()];
  return {
    drawn: trianglesOf(chunks.flatMap(({ meshes }) => meshes.flatMap(({ surfaces }) => surfaces))),
    solid: trianglesOf(chunks.flatMap(({ collider }) => collider ?? [])),
  };
}

const distanceTo = (triangles, origin, direction) => hitsOf(triangles, origin, direction)[0]?.distance ?? Infinity;
const groundAt = (solid, x, z, from = 20) => from - distanceTo(solid, [x, from, z], [0, -1, 0]);

/** Rooms of three kinds and gaps, on both sides of a chunk's corner, with openings and picked walls here and there. */
function randomRooms(seed, { openings = false } = {}) {
  const rows = Array.from({ length: 7 }, (_, z) =>
    Array.from({ length: 7 }, (_, x) => "aab.c"[randomAt(x >> (seed & 1), 0, z, seed) % 5]).join(""),
  );
  const layer = new Layer("Rooms");
  roomsFrom(rows.join(" ")).forEach(([x, y, z], { family, room }) => {
    const kinds = ["wall", "wall", { model: "shelves" }, ...(openings ? ["doorway", { model: "gate" }] : [])];
    const walls = Object.keys(room ?? {}).map((side, at) => [side, kinds[randomAt(x, at, z, seed) % kinds.length]]);
    const stairs = openings && randomAt(x, 9, z, seed) % 9 === 0 ? { to: "east" } : undefined;
    layer.set([x - 3, y, z - 3], { family, room: { ...Object.fromEntries(walls), stairs } });
    if (openings) layer.set([x - 3, 1, z - 3], { family, room });
  });
  return layer;
}

describe("walls", () => {
  it("have the pack's corners, with half walls between those and the whole ones", () => {
    expect(countsOf(roomsFrom("aaa aaa"))).toEqual({ floor: 6, corner: 4, half: 8, wall: 2 });
  });

  it("are shared by rooms that touch, and meet in junctions and crossings", () => {
    expect(countsOf(roomsFrom("ab cd"))).toEqual({ floor: 4, corner: 4, junction: 4, crossing: 1 });
  });

  it("have a low post where only low ones meet, if the pack has one", () => {
    const rail = ["rail", { mesh: box([-2, 0, -0.1], [2, 1, 0.1]) }, { role: "wall", weight: 0 }];
    const newel = ["newel", { mesh: box([-0.2, 0, -0.2], [0.2, 1.2, 0.2]) }, { role: "post" }];
    const balcony = changeRoom(roomsFrom("a"), [0, 0, 0], { south: { model: "rail" }, east: { model: "rail" } });
    expect(countsOf(balcony, [...BASIC, "post", rail, newel])).toMatchObject({ post: 3, newel: 1 });
    expect(countsOf(balcony, [...BASIC, "post", rail])).toMatchObject({ post: 4 });
  });

  it("butt together in a pack with no corners, under its posts", () => {
    expect(countsOf(roomsFrom("ab"), [...BASIC, "post"])).toEqual({ floor: 2, wall: 7, post: 6 });
    const { drawn } = builtOf(roomsFrom("a"), BASIC);
    // The outer corner is filled, and by one wall only.
    expect(hitsOf(drawn, [-0.1, 9, -0.13], [0, -1, 0]).map(({ distance }) => distance)).toEqual([5, 9]);
    expect(hitsOf(drawn, [0.1, 9, 0.13], [0, -1, 0]).filter(({ distance }) => distance === 5)).toHaveLength(1);
  });

  const PACKS = { "with joints": JOINTED, "with no joints": BASIC, "with long pieces": [...JOINTED, "long", "plaza"] };
  for (const [name, models] of Object.entries(PACKS)) {
    it.each([1, 2, 3, 4])(`leave no gap in a pack ${name}, with seed %i`, (seed) => {
      const layer = randomRooms(seed);
      const { drawn, solid } = builtOf(layer, [...models, "shelves"], { chunkSize: 16, cellSize: [2, 3, 2.5] });
      const escaped = [];
      layer.forEach(([x, , z]) => {
        const origin = [(x + 0.5) * 2, 2, (z + 0.5) * 2.5];
        const ways = Array.from({ length: 90 }, (_, step) => [Math.cos(step * 0.07), 0, Math.sin(step * 0.07)]);
        for (const way of [...ways, [0.01, -1, 0.02]])
          if ([drawn, solid].some((all) => distanceTo(all, origin, way) === Infinity)) escaped.push([origin, way]);
      });
      expect(escaped).toEqual([]);
    });
  }

  it("that were picked face the cell that has them, and come before a plain one on another layer", () => {
    const over = changeRoom(new Layer("More"), [1, 0, 0], { floor: false, west: { model: "shelves" } });
    const { drawn } = builtOf([roomsFrom("ab"), over], [...BASIC, "shelves"]);
    expect(distanceTo(drawn, [6, 1.1, 2.1], [-1, 0, 0])).toBeCloseTo(1.2);
    expect(distanceTo(drawn, [2, 1.1, 2.1], [1, 0, 0])).toBeCloseTo(1.8);
    expect(groundAt(drawn, 6, 2.1)).toBeCloseTo(0.02);
  });

  it("are mixed by weight", () => {
    const cracked = ["cracked", MODELS.wall[0]];
    const counts = countsOf(roomsFrom("a".repeat(500)), [...BASIC, [...cracked, { role: "wall", weight: 3 }]]);
    expect(counts.cracked / counts.wall).toBeGreaterThan(2.5);
    expect(counts.cracked / counts.wall).toBeLessThan(3.5);
  });
});

describe("a doorway", () => {
  const rooms = (wall) => changeRoom(roomsFrom("ab ab"), [0, 0, 0], { east: wall });

  it("can be walked through, in the middle of its edge, even beside a junction", () => {
    const { solid } = builtOf(rooms("doorway"));
    const reach = (y, z) => distanceTo(solid, [2, y, z], [1, 0, 0]);
    for (const z of [1.1, 2.9]) expect(reach(2.9, z)).toBeCloseTo(5.8);
    for (const [y, z] of [
      [1, 0.9],
      [1, 3.1],
      [3.2, 2.1],
    ])
      expect(reach(y, z)).toBeCloseTo(1.8);
  });

  it("that the player does not fit through is warned of", () => {
    const problemsWith = (cell) =>
      buildGlb(packProject(rooms("doorway"), JOINTED, { cellSize: [cell, cell, cell] })).problems;
    expect(problemsWith(4)).toEqual([]);
    expect(problemsWith(1)).toMatchObject([
      { code: "doorway-too-small", message: expect.stringContaining("Make it 0.68 m") },
    ]);
  });

  it("is a gap in a pack that has none, where a window is a wall", () => {
    const reach = (wall) => distanceTo(builtOf(rooms(wall), ["floor", "wall"]).solid, [2, 3.5, 2.1], [1, 0, 0]);
    expect(reach("doorway")).toBeCloseTo(5.8);
    expect(reach("window")).toBeCloseTo(1.8);
  });

  it("that is two cells long takes the next wall too", () => {
    const gate = piecesOf(rooms({ model: "gate" }), [...BASIC, "gate"]).filter(
      ({ at }) => at[0] === 4 && at[2] % 8 > 0,
    );
    expect(gate.map(({ model, at, scale }) => [model.name, at, scale])).toEqual([["gate", [4, 0, 4], [1, 1, 1]]]);
  });
});

describe("floors", () => {
  it("that have no underside are given one, but for a grate", () => {
    const topOf = (mesh) => mesh.filter(({ corners }) => corners.every(([, y]) => y === 0));
    const seenFromBelow = (mesh) =>
      hitsOf(builtOf(roomsFrom("a"), [["top", { mesh }, { role: "floor" }]]).drawn, [2.1, -1, 2], [0, 1, 0]).filter(
        ({ front }) => front,
      ).length;
    const bars = [-2, 0, 1.6].flatMap((x) => box([x, -0.2, -2], [x + 0.4, 0, 2]));
    expect([topOf(MODELS.floor[0].mesh), MODELS.floor[0].mesh, topOf(bars)].map(seenFromBelow)).toEqual([1, 1, 0]);
  });

  it("lie on top of ground, which would show in their grooves", () => {
    const layer = roomsFrom([".a", "bb"]);
    layer.set([0, 0, 0], { family: "grass" });
    const upper = piecesOf(layer, ["floor"]).filter(({ cell }) => cell[1] === 1);
    expect(upper.map(({ at }) => at[1])).toEqual([expect.closeTo(4.12), expect.closeTo(4.02)]);
  });

  it("that are smaller than a cell fill it", () => {
    expect(countsOf(roomsFrom("aa"), ["tile"])).toEqual({ tile: 8 });
  });

  it("that are larger lie only where they fit whole", () => {
    const layer = roomsFrom("aaa aaa");
    layer.forEach((at) => {
      changeRoom(layer, at, { floor: "plaza" });
    });
    const sizes = piecesOf(layer, ["floor", "plaza"]).map(({ at, scale }) => [at[0], at[2], scale[0]]);
    expect(sizes).toEqual([
      [4, 4, 1],
      [10, 2, 0.5],
      [10, 6, 0.5],
    ]);
  });
});

describe("stairs", () => {
  const storeys = (upper) => changeRoom(roomsFrom(["aaa", upper]), [1, 0, 0], { stairs: { to: "east" } });

  it("come up through a hole in the floor above, and end level with it", () => {
    const { solid } = builtOf(changeRoom(roomsFrom(["aaaa", "bbbb"]), [1, 0, 0], { stairs: { to: "east" } }));
    const heights = [2, 4.1, 8, 11.9, 14].map((x) => groundAt(solid, x, 2.1));
    expect(heights).toEqual([4, 0.05, 2, 3.95, 4].map((height) => expect.closeTo(height, 1)));
  });

  it("stand back from a wall at their head, and open the wall above it", () => {
    const { solid } = builtOf(storeys("...b"));
    expect([11.75, 11.9, 12.3].map((x) => groundAt(solid, x, 2.1, 6))).toEqual(Array(3).fill(expect.closeTo(4, 1)));
    expect(distanceTo(solid, [10, 5, 2.1], [1, 0, 0])).toBeCloseTo(5.8);
  });
});

describe("a level with rooms", () => {
  const ALL = [...JOINTED, "shelves", "gate", "long", "plaza", "post"];
  const listed = (pieces) => pieces.map(({ name, model, at, scale }) => `${name} ${model.name} ${at} ${scale}`).sort();

  it.each([1, 2, 3, 4, 5, 6])("has the same pieces with any size of chunk, each named once, with seed %i", (seed) => {
    const layer = randomRooms(seed, { openings: true });
    const moved = new Layer("Rooms");
    layer.forEach(([x, y, z], cell) => {
      moved.set([x + 16, y + 15, z + 16], cell);
    });
    const pieces = piecesOf(moved, ALL, 16);
    expect(listed(pieces)).toEqual(listed(piecesOf(moved, ALL, 64)));
    expect(new Set(pieces.map(({ name }) => name)).size).toBe(pieces.length);
  });

  it("is compiled again as far as an edit reaches, into the next chunk", () => {
    const layer = roomsFrom(["a".repeat(20), "b".repeat(20)]);
    const project = packProject(layer, JOINTED, { chunkSize: 16 });
    const chunks = new LevelChunks(project, project.levels[0]);
    const colliders = new Map([...chunks.update()].map(({ x, collider }) => [x, collider]));
    changeRoom(layer, [15, 0, 0], { stairs: { to: "east" } });
    for (const { x, collider } of chunks.update()) colliders.set(x, collider);
    expect(groundAt(trianglesOf([...colliders.values()]), 66, 2.1)).toBeCloseTo(3, 1);
  });

  it("warns of a picked model that the pack has lost, and builds a plain one", () => {
    const layer = changeRoom(roomsFrom("a"), [0, 0, 0], { north: { model: "gone" } });
    expect(buildGlb(packProject(layer)).problems).toMatchObject([{ code: "missing-pinned-shape", cell: [0, 0, 0] }]);
    expect(countsOf(layer)).toEqual({ floor: 1, corner: 4 });
  });

  it("is saved in format 2, with its keys in one order", () => {
    const layer = new Layer("Rooms");
    layer.set([0, 0, 0], {
      family: "crypt",
      room: { stairs: { model: "s", to: "west" }, west: "window", floor: false },
    });
    layer.set([1, 0, 0], { family: "crypt", room: { north: undefined } });
    const { format, layers } = JSON.parse(serializeProject(packProject(layer))[0].content);
    expect(format).toBe(2);
    expect(JSON.stringify(layers[0].cells.map((run) => run[4]))).toBe(
      '[{"family":"crypt","room":{"floor":false,"west":"window","stairs":{"to":"west","model":"s"}}},"crypt"]',
    );
  });

  it("starts the player on its lowest floor, and not in what stands there", () => {
    const project = packProject(roomsFrom(["aaa aaa aaa", "bbb bbb bbb"]));
    expect(new LevelChunks(project, project.levels[0]).spawn()).toEqual([6, 0, 6]);
    project.levels[0].layers[0].entities.set({ id: "table", type: "marker", at: [1.5, 0, 1.5] });
    expect(new LevelChunks(project, project.levels[0]).spawn()).not.toEqual([6, 0, 6]);
  });
});
