import { describe, expect, it } from "vitest";
import { loadedFamily, STARTER_FAMILIES } from "../../../src/assets/kits/families.ts";
import { ChunkCompiler } from "../../../src/compile/chunk-compiler.ts";
import { block } from "../../../src/geometry/primitives.ts";
import { mapVertices } from "../../../src/geometry/triangle.ts";
import { vertex } from "../../../src/geometry/vertex.ts";
import { Layer, load } from "../../../src/index.ts";
import { diskFiles } from "../../../src/node/index.ts";
import { ISLAND_64 } from "../../support/disk.ts";
import { familyOf, layerFrom, surfacesOf } from "../../support/levels.ts";
import { areaOf, facing, hitsOf, openEdges, totalArea, trianglesOf } from "../../support/triangles.ts";

const WHITE = [1, 1, 1, 1];
const material = (name, alpha = 1) => ({ name, color: [1, 1, 1, alpha], roughness: 1, metallic: 0 });
const STONE = material("stone");
const box = (max, stuff = STONE) => block(stuff, WHITE, [0, 0, 0], max);
const only = (name, mesh) => familyOf(name, [{ name, mesh: () => mesh }]);
const FAMILIES = [
  only("#", box([1, 1, 1])),
  only("_", box([1, 0.5, 1])),
  only("[", box([0.5, 1, 1])),
  only("o", box([1, 1, 1]).slice(2)),
  only("~", box([1, 1, 1], material("water", 0.5))),
  only("g", box([1, 1, 1], material("glass", 0.5))),
  only("2", [...box([1, 0.5, 1]), ...block(material("moss"), WHITE, [0.25, 0.4, 0.25], [0.75, 1, 0.75])]),
];
const drawn = (floors) => layerFrom(floors, Object.fromEntries(FAMILIES.map(({ name }) => [name, name])));
const meshed = (...layers) => trianglesOf(surfacesOf(FAMILIES, layers));
const [EAST, WEST] = [
  [1, 0, 0],
  [-1, 0, 0],
];
/** How much faces east and west in the plane at `x`. */
const between = (triangles, x = 1) =>
  [EAST, WEST].map((way) => totalArea(facing(triangles, way).filter(({ points }) => points[0][0] === x)));
const starters = (kit) => STARTER_FAMILIES.map((family) => loadedFamily(family, undefined, kit));

describe("culling", () => {
  it("a cliff keeps the face that the slab beside it leaves open, and the slab loses its own", () => {
    expect(between(meshed(drawn("#_")))).toEqual([1, 0]);
  });

  it("follows the neighbour's turn", () => {
    const layer = drawn("#");
    const left = [0, 1, 2, 3].map((turn) => {
      layer.set([1, 0, 0], { family: "[", turn });
      return between(meshed(layer));
    });
    expect(left).toEqual([
      [0, 0],
      [1, 0],
      [1, 0],
      [1, 0],
    ]);
  });

  it("works across chunk borders and layers", () => {
    expect(between(meshed(drawn(`${".".repeat(15)}#`), drawn(`${".".repeat(16)}#`)), 16)).toEqual([0, 0]);
  });

  it("a face is covered by either of two shapes that share the next cell", () => {
    expect(between(meshed(drawn("#_"), drawn("._"))).at(0)).toBe(1);
    expect(between(meshed(drawn("__"), drawn(".o"))).at(0)).toBe(0);
    expect(between(meshed(drawn("_o"), drawn("._"))).at(0)).toBe(0);
  });

  it("works through a tower that is several words of bits high", () => {
    const tower = new Layer("Tower");
    for (let y = -40; y < 60; y++) for (const x of [1, 2]) tower.set([x, y, 1], { family: "#" });
    const triangles = meshed(tower);
    expect([triangles.length, totalArea(triangles)]).toEqual([12, 604]);
  });

  it("an open shape covers nothing, since one can see into it", () => {
    expect(between(meshed(drawn("#o")))).toEqual([1, 0]);
  });

  it("a transparent family hides only its own kind", () => {
    expect(["~~", "#~", "g~"].map((row) => between(meshed(drawn(row))))).toEqual([
      [0, 0],
      [1, 0],
      [1, 1],
    ]);
  });

  it("leaves one mesh a family and one surface a material, and none that is empty", () => {
    const surfaces = surfacesOf(FAMILIES, [
      drawn(["### ### ###", "### #_# ###", "2## ### ##2"]),
      drawn([".", "... .~. ..."]),
    ]);
    expect(surfaces.map(({ family, material }) => `${family} ${material.name}`).sort()).toEqual([
      "# stone",
      "2 moss",
      "2 stone",
      "_ stone",
    ]);
  });
});

describe("merging", () => {
  it("makes twelve triangles of a box", () => {
    expect(meshed(drawn(new Array(20).fill(`${"#".repeat(16)} `.repeat(9))))).toHaveLength(12);
  });

  it("makes a straight, smooth-shaded cliff cost no more for being longer", () => {
    const count = (length) => trianglesOf(surfacesOf(starters("meadow"), [layerFrom("#".repeat(length))])).length;
    expect(count(15)).toBe(count(3));
  });

  it.each(["cube", "meadow"])("leaves the %s island without an empty triangle", async (kit) => {
    const { layers } = (await load(diskFiles, ISLAND_64)).project.levels[0];
    expect(trianglesOf(surfacesOf(starters(kit), layers)).filter((triangle) => areaOf(triangle) < 1e-7)).toEqual([]);
  });

  it("leaves the cube island watertight, edge for edge, across sixteen chunks", async () => {
    const { layers } = (await load(diskFiles, ISLAND_64)).project.levels[0];
    expect(openEdges(trianglesOf(surfacesOf(starters("cube"), layers)))).toEqual([]);
  });
});

it("normals, tangents, UVs and colours survive turning and a stretched cell", () => {
  const slanted = (v) => vertex(v, [0, 0.6, -0.8], [0.25, 0.5, 1, 1], [1, 0, 0, -1], [v[0], v[2], 3, 4, 5, 6, 7, 8]);
  const layer = new Layer("Ground");
  layer.set([0, 0, 0], { family: "f", turn: 1 });
  const surfaces = surfacesOf([only("f", mapVertices(box([1, 1, 1]), slanted))], [layer], { cellSize: [2, 1.5, 2] });
  // The model's north-west corner is now in the north-east, and its normal leans east.
  const [{ attributes }] = hitsOf(trianglesOf(surfaces), [1.8, 9, 0.4], [0, -1, 0]);
  const expected = [Math.SQRT1_2, Math.SQRT1_2, 0, 0.25, 0.5, 1, 1, 0.2, 0.1, 3, 4, 5, 6, 7, 8, 0, 0, 1, -1];
  expect(attributes).toEqual(expected.map((value) => expect.closeTo(value, 4)));
});

describe("collision", () => {
  const collide = (floors) => {
    const compiler = new ChunkCompiler(starters("meadow"), { cellSize: [1, 1, 1], optimize: true });
    const chunk = compiler.resolve([layerFrom(floors)], { x: 0, z: 0, size: 64 }, 0);
    return { triangles: trianglesOf(compiler.run("colliders", chunk)), areas: compiler.run("areas", chunk) };
  };

  it("is one merged shape for all solid families, from their simpler colliders", () => {
    expect(collide(["##ss ##ss", "pp.."]).triangles).toHaveLength(12);
  });

  it("is a slope on stairs", () => {
    const { triangles } = collide("# /");
    for (const z of [1.1, 1.45, 1.8]) expect(hitsOf(triangles, [0.3, 2, z], [0, -1, 0])[0].distance).toBeCloseTo(z, 1);
  });

  it("is an area, not a wall, in water", () => {
    const { triangles, areas } = collide("#~~~ .~~~");
    expect(triangles).toHaveLength(12);
    expect(areas).toEqual([
      { family: "water", blocksNavigation: true, boxes: [{ min: [1, 0, 0], max: [4, 0.625, 2] }] },
    ]);
  });
});
