import { describe, expect, it } from "vitest";
import { loadedFamily, STARTER_FAMILIES } from "../../../src/assets/kits/families.ts";
import { heightAt } from "../../../src/assets/slopes/incline.ts";
import { randomAt } from "../../../src/base/random.ts";
import { boxOfCell } from "../../../src/base/space.ts";
import { ChunkCompiler } from "../../../src/compile/chunk-compiler.ts";
import { staleChunks } from "../../../src/compile/staleness.ts";
import { inspect, Layer } from "../../../src/index.ts";
import { chunkName, chunksIn } from "../../../src/model/chunks.ts";
import { forEachCell } from "../../../src/resolve/3d/resolved-chunk.ts";
import { groundAt } from "../../../src/resolve/slopes/ground-at.ts";
import { SlopeField } from "../../../src/resolve/slopes/slope-field.ts";
import { cellAt, cellsOf, collidersOf, projectOf, surfacesOf } from "../../support/levels.ts";
import { slopesFrom, slopingHills } from "../../support/projects/slopes.ts";
import { facing, hitsOf, trianglesOf } from "../../support/triangles.ts";

const FAMILIES = STARTER_FAMILIES.map((family) => loadedFamily(family));

/** Draws each sloping cell of floor 0 as the heights of its corners in quarters, clockwise from the north-west. */
function inclines(floors) {
  const field = new SlopeField([slopesFrom(floors)], FAMILIES, { min: [0, 0, 0], max: [12, 1, 12] });
  const rows = [floors].flat()[0].trim().split(/\s+/);
  const textOf = (x, z) => field.slopeIn(x, 0, z)?.incline.map((height) => height * 4);
  return rows.map((row, z) => [...row].flatMap((_, x) => textOf(x, z)?.join("") ?? []).join(" ")).filter(Boolean);
}

/** The height of a family's highest face over each point, which is given as x and z. */
function heightsOf(layer, family, points) {
  const triangles = trianglesOf(surfacesOf(FAMILIES, [layer]).filter((surface) => surface.family === family));
  return points.map(([x, z]) => 9 - hitsOf(triangles, [x + 1e-5, 9, z + 2e-5], [0, -1, 0])[0]?.distance);
}

describe("a slope", () => {
  it.each([
    ["of 4 rises against a cliff, with open sides", "### .4. .4. .4. .4.", ["4433", "3322", "2211", "1100"]],
    ["turns an outer corner", "#1 11", ["4004", "4400 4000"]],
    ["turns an inner corner", "### #11 #1.", ["4404 4400", "4004"]],
    ["rises straight where it is cut into a plateau", "#### #22# #22#", ["4422 4422", "2200 2200"]],
    ["rises straight along a wall", "## #2 #2 #.", ["4422", "2200"]],
    ["meets another in a valley", "# 2 2 2 2 #", ["4422", "2200", "0022", "2244"]],
    ["makes a ridge where no ledge is near", "11 11 11", ["0040 0004", "0440 4004", "0400 4000"]],
    ["starts at its foot where it is wider than its run", "### 111 111", ["4440 4444 4404", "0400 4400 4000"]],
    ["is steeper where it has no room for its run", "## 44 44", ["4422 4422", "2200 2200"]],
    ["comes down to the ground all around a narrow band", "#2 22", ["4004", "4400 4000"]],
    ["changes its run on the way", "# 2 4 4", ["4422", "2211", "1100"]],
    ["follows its turn, and not the ledge", "## >> ##", ["0220 2442"]],
    ["makes a ridge with one of the opposite turn", ">><<", ["0220 2442 4224 2002"]],
    ["rises to a bridge", "= 2 2", ["4422", "2200"]],
    ["stays level from a ledge to a bridge's end", "### 222 222 .=. .=.", ["4422 4444 4422", "2200 4444 2200"]],
  ])("%s", (_, drawing, wanted) => {
    expect(inclines(drawing)).toEqual(wanted);
  });

  it.each([1, 2, 4])("of run %i leaves no cliff on uneven terraces, if they are a cell wide", (slope) => {
    const layer = new Layer("Ground");
    const reach = (x, z) => Math.max(Math.abs(x - 6), Math.abs(z - 6));
    for (let z = 0; z < 13; z++) {
      for (let x = 0; x < 13; x++) {
        const isPainted = reach(x, z) <= 3 || (reach(x, z) === 4 && randomAt(x, 0, z, slope) % 2 === 0);
        if (isPainted) layer.set([x, 0, z], { family: "grass", slope: reach(x, z) > 2 ? slope : undefined });
      }
    }
    const open = Array.from({ length: 169 }, (_, i) => [i % 13, Math.floor(i / 13)]).filter(
      ([x, z]) => !layer.get([x, 0, z]),
    );
    const field = new SlopeField([layer], FAMILIES, { min: [0, 0, 0], max: [13, 1, 13] });
    const around = [-1, 0, 1].flatMap((east) => [-1, 0, 1].map((south) => [east, south]));
    const heights = open.flatMap(([x, z]) =>
      around.flatMap(([east, south]) => {
        const incline = field.slopeIn(x + east, 0, z + south)?.incline;
        return incline ? heightAt(incline, (1 - east) / 2, (1 - south) / 2) : [];
      }),
    );
    expect([heights.length > 50, Math.max(...heights)]).toEqual([true, 0]);
  });

  it("is a block under other ground, and so a ledge for the slope beside it", () => {
    expect(inclines(["# 1 1", "# #"])).toEqual(["4400"]);
  });

  it("is a block under a house, whose walls are not bent", () => {
    expect(inclines(["# 1 1", ". H"])).toEqual(["4400"]);
    const [sloped, level] = ["# 1", "# #"].map((ground) => surfacesOf(FAMILIES, [slopesFrom([ground, ". H", ". H"])]));
    expect(sloped).toEqual(level);
  });

  it("gives the height and the normal at a point, as its mesh has them", () => {
    const hills = slopingHills({ size: 24, run: 2, floors: 2 });
    const points = Array.from({ length: 200 }, (_, i) => [2, 3].map((prime) => 1 + ((i * Math.sqrt(prime)) % 1) * 22));
    const cubes = STARTER_FAMILIES.map((family) => loadedFamily(family, undefined, "cube"));
    const triangles = trianglesOf(surfacesOf(cubes, [hills]));
    const found = points.flatMap(([x, z]) => {
      const [{ distance, attributes }] = hitsOf(triangles, [x, 9, z], [0, -1, 0]);
      const ground = groundAt([hills], cubes, x, Math.ceil(9 - distance - 1e-6) - 1, z);
      if (ground)
        expect([ground.height, ...ground.normal]).toEqual(
          [9 - distance, ...attributes.slice(0, 3)].map((value) => expect.closeTo(value, 4)),
        );
      return ground ?? [];
    });
    expect(found.length).toBeGreaterThan(50);
  });

  it("is named by inspect", () => {
    const project = projectOf(slopesFrom("#22 222 222"));
    expect([cellAt(project, 1, 0, 0).shape, cellAt(project, 2, 0, 2).shape]).toEqual(["slope_2of2", "slope"]);
  });

  it.each([
    [".2.", ['a slope of "grass" has no ledge to rise to, at (1, 0, 0).']],
    [".>.", []],
    ["22. 222", []],
  ])("drawn as %s is warned of only if nothing of it shows", (drawing, wanted) => {
    const { problems } = inspect(projectOf(slopesFrom(drawing)));
    expect(problems.map(({ message }) => message)).toEqual(wanted.map((text) => expect.stringContaining(text)));
  });

  it("merges along its length", () => {
    const cubes = STARTER_FAMILIES.map((family) => loadedFamily(family, undefined, "cube"));
    const long = slopesFrom(`${"#".repeat(14)} ${"1".repeat(14)}`, [1, 0, 1]);
    expect(facing(trianglesOf(surfacesOf(cubes, [long])), [0, Math.SQRT1_2, Math.SQRT1_2])).toHaveLength(2);
  });

  it("is shaded as one surface with its neighbours, from floor to floor", () => {
    const normals = new Map();
    const hills = slopingHills({ size: 30, run: 2, floors: 3 });
    for (const { points, attributes } of trianglesOf(surfacesOf(FAMILIES, [hills]))) {
      for (const [corner, point] of points.entries()) {
        if (point[1] < 1 || !Number.isInteger(point[0]) || !Number.isInteger(point[2])) continue;
        const normal = attributes[corner].slice(0, 3).join();
        expect(normals.get(point.join()) ?? normal).toBe(normal);
        normals.set(point.join(), normal);
      }
    }
    expect(new Set(normals.values()).size).toBeGreaterThan(8);
  });
});

describe("scenery", () => {
  const over = (slope, scenery) => slopesFrom(["### ### ### ### ###", `### ${slope} ... ...`, scenery]);

  it.each([
    ["a slope", ".1.", [0.3, 0.8]],
    ["a ramp", ".r.", [0.3, 0.8]],
    ["stairs", "./.", [0.5, 1]],
  ])("that is flat lies on %s", (_, slope, [low, high]) => {
    const heights = heightsOf(over(slope, ".p. .p."), "path", [
      [1.5, 1.7],
      [1.5, 1.2],
    ]);
    expect(heights).toEqual([low, high].map((height) => expect.closeTo(1.025 + height, 1.5)));
  });

  it.each(["p", "f"])("%s joins the one at the foot of a slope, and not the one below its side", (sign) => {
    const layer = over(".1.", `.${sign}. .${sign}.`);
    slopesFrom(`${sign}.. .${sign}.`, [0, 1, 1], layer);
    const masks = cellsOf(projectOf(layer)).filter(({ family }) => family !== "grass");
    expect(masks.map(({ x, y, z, mask }) => [x, y, z, mask]).sort()).toEqual([
      [0, 1, 1, 0],
      [1, 1, 2, 2],
      [1, 2, 0, 64],
      [1, 2, 1, 66],
    ]);
  });

  it("that is tall stands upright, with its foot in the ground", () => {
    const [sloped, level] = [".1.", ".#."].map((slope) => {
      const tree = surfacesOf(FAMILIES, [over(slope, "... .T.")]).filter(({ family }) => family === "tree");
      return trianglesOf(tree).flatMap(({ points }) => points);
    });
    const lowest = (points) => Math.min(...points.map(([, y]) => y));
    const highest = (points) => Math.max(...points.map(([, y]) => y));
    expect([lowest(level) - lowest(sloped), highest(level) - highest(sloped)]).toEqual([
      expect.closeTo(0.7),
      expect.closeTo(0.7),
    ]);
  });

  it.each([
    ["a slope", ".1.", false, 0.7],
    ["a ramp", ".r.", true, 0.7],
    ["a ramp", ".r.", undefined, 0],
  ])("that collides on %s (%s), with followsRamps %s, is lower by %d", (_, slope, followsRamps, drop) => {
    const families = STARTER_FAMILIES.map((family) => loadedFamily({ ...family, followsRamps }));
    const [sloped, level] = [slope, ".#."].map((ground) =>
      Math.max(...collidersOf(families, [over(ground, "... .T.")])[0].positions.filter((_, at) => at % 3 === 1)),
    );
    expect(level - sloped).toBeCloseTo(drop);
  });

  it("that is water stays level", () => {
    const [sloped, level] = [".1.", ".#."].map((slope) => heightsOf(over(slope, "... .~."), "water", [[1.5, 1.5]]));
    expect(sloped).toEqual(level);
  });
});

it.each([
  ["the top of a slope", ["... .=. .2. .2."], true],
  ["the foot of a slope", ["... .=. .#. .#. .#.", "... ... .2. .2. .#."], true],
  ["the low edge of a slope with a turn", ["... .=. .v. .v. .#."], false],
])("a bridge that ends at %s has a railing unless they are level", (_, floors, isOpen) => {
  const shapeOf = (layer) => cellAt(projectOf(layer), 1, 0, 1).shape;
  expect(shapeOf(slopesFrom(floors))).toBe(shapeOf(slopesFrom(isOpen ? "... .=. .#." : "... .=.")));
});

it.each([".2. .2. .#.", ".4. .#.", ".1. .#."])("a bridge is open to the sloping bank %s on its own floor", (bank) => {
  const shapeOf = (end) => cellAt(projectOf(slopesFrom(`.=. .=. ${end}`)), 1, 0, 1).shape;
  expect(shapeOf(bank)).toBe(shapeOf(".#."));
});

it("an edit makes stale every chunk whose slopes it changes", () => {
  const compiler = new ChunkCompiler(FAMILIES, { cellSize: [1, 1, 1] });
  const chunks = chunksIn({ min: [0, 0, 0], max: [32, 1, 32] }, 16);
  let farthest = 0;
  for (let seed = 0; seed < 12; seed++) {
    const layer = new Layer("Ground");
    for (let z = 2; z < 30; z++)
      for (let x = 2; x < 30; x++)
        if (randomAt(x, 0, z, seed) % 40 > 0) layer.set([x, 0, z], { family: "grass", slope: 4 });
    const shapes = () => {
      const found = new Map();
      for (const chunk of chunks)
        forEachCell(compiler.resolve([layer], chunk, 0), ({ indexer, placements }, _, cell) =>
          found.set(indexer.position(cell).join(), { chunk, at: indexer.position(cell), id: placements[0][cell] }),
        );
      return found;
    };
    const [before, edit] = [shapes(), [8 + seed, 0, 22 - seed]];
    layer.set(edit, { family: "grass" });
    const stale = staleChunks(boxOfCell(edit), [layer], FAMILIES, 16).map(chunkName);
    for (const [place, { chunk, at, id }] of shapes()) {
      if (before.get(place)?.id === id) continue;
      expect(stale).toContain(chunkName(chunk));
      farthest = Math.max(farthest, Math.abs(at[0] - edit[0]), Math.abs(at[2] - edit[2]));
    }
  }
  expect(farthest).toBeGreaterThan(3);
});
