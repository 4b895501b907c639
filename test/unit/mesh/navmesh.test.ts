import { beforeAll, describe, expect, it } from "vitest";
import { boxCollider, slopeCollider } from "../../../src/assets/kits/colliders.ts";
import { randomAt } from "../../../src/base/random.ts";
import { mapVertices } from "../../../src/geometry/triangle.ts";
import { areaVector } from "../../../src/geometry/vector.ts";
import { vertex } from "../../../src/geometry/vertex.ts";
import { agentOf } from "../../../src/mesh/navigation/agent.ts";
import { centreOf, cornersOf, isInsideSolid, islandNear, islandsOf } from "../../../src/mesh/navigation/islands.ts";
import { NavmeshBaker } from "../../../src/mesh/navigation/navmesh.ts";
import { prepareNavmesh } from "../../../src/mesh/navigation/recast.ts";
import { surfacesOfMesh } from "../../../src/mesh/whole-mesh.ts";

beforeAll(prepareNavmesh);

const moved = (mesh, move) => mapVertices(mesh, (at) => vertex(move(at), [0, 1, 0]));
const shifted = (mesh, by) => moved(mesh, (at) => by.map((step, axis) => at[axis] + step));

/** Bakes meshes that are measured in cells, and answers questions in cells. */
function bake(
  meshes,
  { cell = 1, baker = new NavmeshBaker(), closed = [], playerHeight = undefined, ...settings } = {},
) {
  const inMetres = (at) => at.slice(0, 3).map((value) => value * cell);
  const cellSize = inMetres([1, 1, 1]);
  const colliders = surfacesOfMesh(moved(meshes.flat(), inMetres));
  const agent = agentOf(settings, { environment: { playerHeight } }, cellSize);
  const mesh = baker.bake([{ colliders, closed }], agent, cellSize);
  const islands = islandsOf(mesh);
  const islandAt = (at) => islandNear(mesh, islands, inMetres(at), 0.1 * cell);
  const joins = (from, to) => islandAt(from) !== undefined && islandAt(from) === islandAt(to);
  return { mesh, islands, islandAt, joins, colliders };
}

const floor = (x, z, width, depth, y = 0) => boxCollider([x, y - 0.05, z], [x + width, y, z + depth]);

/** Two rooms of 3 x 3, with a wall a quarter of a cell thick between them, and a doorway in its middle. */
const twoRooms = (width, height = 0.85) => [
  floor(0, 0, 6, 3),
  boxCollider([2.875, 0, 0], [3.125, 1, 1.5 - width / 2]),
  boxCollider([2.875, 0, 1.5 + width / 2], [3.125, 1, 3]),
  boxCollider([2.875, height, 0], [3.125, 1, 3]),
];
const [WEST, EAST] = [
  [1, 0, 1.5],
  [5, 0, 1.5],
];

describe("the agent", () => {
  it.each([1, 1.5, 2, 2.5, 3, 4])("passes a doorway about half a cell wide, in cells of %d m", (cell) => {
    const passes = (width) => bake(twoRooms(width), { cell }).joins(WEST, EAST);
    expect([0.45, 0.5, 0.2].map(passes)).toEqual([true, true, false]);
  });

  it("is as tall as the level's player, unless its height is set", () => {
    const passes = (settings) => bake(twoRooms(0.5, 0.5), { cell: 2, ...settings }).joins(WEST, EAST);
    expect([{}, { playerHeight: 1 }, { playerHeight: 1, agentHeight: 1.2 }].map(passes)).toEqual([false, true, false]);
  });

  it("keeps its radius from walls", () => {
    const passes = (agentRadius) => bake(twoRooms(0.5), { cell: 4, agentRadius }).joins(WEST, EAST);
    expect([0.7, 1.1].map(passes)).toEqual([true, false]);
  });

  it("takes a step no higher than its climb", () => {
    const steps = [floor(0, 0, 6, 3), boxCollider([3, 0, 0], [6, 0.25, 3])];
    const climbs = (agentClimb) => bake(steps, { agentClimb }).joins(WEST, [5, 0.25, 1.5]);
    expect([undefined, 0.25].map(climbs)).toEqual([false, true]);
  });
});

describe("stairs", () => {
  /** A ramp that rises north from z = 4, through a hole in the storey above. */
  const storeys = (run, x = 2) => [
    floor(x - 2, 0, 5, 6),
    moved(slopeCollider(), ([east, y, z]) => [x + east, y, 4 - (1 - z) * run]),
    ...[floor(x - 2, 0, 5, 4 - run, 1), floor(x - 2, 0, 2, 6, 1), floor(x + 1, 0, 2, 6, 1), floor(x - 2, 4, 5, 2, 1)],
  ];

  it.each([1, 2, 3, 4])("of up to 50 degrees join storeys, in cells of %d m", (cell) => {
    const climbs = (run) => bake(storeys(run), { cell }).joins([1, 0, 5], [1, 1, 5]);
    // These are 50, 45 and 63 degrees steep.
    expect([0.84, 1, 0.5].map(climbs)).toEqual([true, true, false]);
  });

  it("join storeys across the seam between two tiles", () => {
    expect(bake(storeys(1, 15.5)).joins([14, 0, 5], [14, 1, 5])).toBe(true);
  });

  it("are not stepped onto from the side, but two side by side are one flight", () => {
    const flight = [0, 1].map((x) => shifted(slopeCollider(), [x + 2, 0, 3]));
    const { islandAt } = bake([floor(0, 0, 6, 6), ...flight]);
    expect([2, 3, 4].map((x) => islandAt([x, 0, 3.99]) !== undefined)).toEqual([false, true, false]);
  });

  it("have the mesh lying on them, and not on a slope from one far end to the other", () => {
    const { mesh } = bake([floor(0, 0, 1, 3, 1), shifted(slopeCollider(), [0, 0, 3]), floor(0, 4, 1, 3)]);
    const centres = Array.from({ length: mesh.indices.length / 3 }, (_, triangle) => centreOf(mesh, triangle));
    const errors = centres.map(([, y, z]) => Math.abs(y - Math.min(Math.max(4 - z, 0), 1)));
    expect(Math.max(...errors)).toBeLessThan(0.1);
  });
});

describe("a hall full of furniture", () => {
  function hall(seed = 1) {
    let drawn = 0;
    const random = () => randomAt(drawn++, 0, 0, seed) / 2 ** 30;
    const furniture = Array.from({ length: 260 }, (_, index) => {
      const [turn, size, height] = [random() * 6.3, 0.2 + random(), random() ** 2];
      const [east, south] = [random() * 22 - 11, random() * 22 - 11];
      const [cos, sin] = [Math.cos(turn) * size, Math.sin(turn) * size];
      const shape = index % 3 ? boxCollider([0, 0, 0], [1, 1, 1]) : slopeCollider();
      return moved(shape, ([x, y, z]) => [east + x * cos - z * sin, y * height, south + x * sin + z * cos]);
    });
    return [floor(-12, -12, 24, 24), ...furniture];
  }

  it.each([1, 23])("faces up, has no edge in more than two triangles, and no crack (seed %d)", (seed) => {
    const { mesh } = bake(hall(seed));
    const triangles = Array.from({ length: mesh.indices.length / 3 }, (_, triangle) => cornersOf(mesh, triangle));
    expect(triangles.filter((corners) => areaVector(...corners)[1] <= 0)).toEqual([]);
    const edges = triangles.flatMap((corners) => corners.map((corner, side) => [corner, corners[(side + 1) % 3]]));
    const known = new Set(edges.map(String));
    expect(known.size).toBe(edges.length);
    // A crack is where the middle of an open edge lies on another open edge.
    const open = edges.filter(([a, b]) => !known.has(String([b, a])));
    const distance = (a, b) => Math.hypot(a[0] - b[0], a[2] - b[2]);
    const cracks = open.filter(([a, b]) => {
      const middle = a.map((value, axis) => (value + b[axis]) / 2);
      const holds = ([c, d]) =>
        distance(c, middle) + distance(middle, d) - distance(c, d) < 1e-7 && Math.abs(c[1] - middle[1]) < 0.2;
      return open.filter(holds).some(([c]) => c !== a);
    });
    expect(cracks).toEqual([]);
  });

  it("is baked again after an edit just as it would be anew", () => {
    const [baker, edited] = [new NavmeshBaker(), [...hall(), boxCollider([3, 0, 3], [6, 1, 6])]];
    const before = bake(hall(), { baker }).mesh;
    const after = bake(edited, { baker }).mesh;
    expect(after).toEqual(bake(edited).mesh);
    expect(after).not.toEqual(before);
  });
});

it("bakes far from the origin, and ground that is far above other ground", () => {
  const far = bake(twoRooms(0.5).map((mesh) => shifted(mesh, [-20000, 300, 20000])));
  expect(far.joins([-19999, 300, 20001.5], [-19995, 300, 20001.5])).toBe(true);
  const { islandAt } = bake([floor(0, 0, 3, 3), floor(0, 0, 3, 3, 400)]);
  expect([0, 400].map((y) => islandAt([1, y, 1]) !== undefined)).toEqual([true, true]);
  expect(() => bake([floor(0, 0, 3, 3), floor(0, 0, 3, 3, 5000)])).toThrow("ground 5000 m above other ground");
});

it("tells the floor inside a crate from the floor under a table", () => {
  const { colliders } = bake([floor(0, 0, 6, 3), boxCollider([0, 0, 0], [2, 2, 2]), floor(3, 0, 2, 2, 1)]);
  expect([1, 2.5, 4].map((x) => isInsideSolid(colliders, [x, 0.4, 0.7]))).toEqual([true, false, false]);
});
