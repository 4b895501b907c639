import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { loadedFamily, STARTER_FAMILIES } from "../../../src/assets/kits/families.ts";
import { boxOfCell } from "../../../src/base/space.ts";
import { ChunkCompiler } from "../../../src/compile/chunk-compiler.ts";
import { staleChunks } from "../../../src/compile/staleness.ts";
import { buildGlb } from "../../../src/index.ts";
import { chunkName, chunksIn } from "../../../src/model/chunks.ts";
import { projectOf, surfacesOf } from "../../support/levels.ts";
import { diagonalFamilies, randomTerraces } from "../../support/projects/diagonals.ts";
import {
  layersOf,
  place,
  randomCell,
  randomCells,
  randomFamilies,
  raysFrom,
} from "../../support/projects/random-worlds.ts";
import { slopingHills } from "../../support/projects/slopes.ts";
import { hitsOf, openEdges, tJunctions, trianglesOf } from "../../support/triangles.ts";

const SEED = Number(process.env.TILEWRIGHT_SEED ?? 20260101);
const RUNS = Number(process.env.TILEWRIGHT_RUNS ?? 25);
const check = (property, numRuns = RUNS) => fc.assert(property, { seed: SEED, numRuns, endOnFailure: true });

const OPAQUE = ["grass", "sand", "stairs", "ramp", "bridge", "house", "roof", "fence", "path"];
const meadow = fc.constant(
  Object.assign(
    STARTER_FAMILIES.map((family) => loadedFamily(family)),
    { [fc.toStringMethod]: () => "meadow" },
  ),
);
const diagonalMeadow = fc.constant(Object.assign(diagonalFamilies(), { [fc.toStringMethod]: () => "diagonal meadow" }));
const RUNS_OF_SLOPES = [1, 2, 2, 4];
const world = (families, names, runs) => fc.record({ families, cells: randomCells(names, runs), ray: fc.nat(1e5) });
const WORLDS = {
  "random closed shapes": world(randomFamilies(true), ["one", "two"]),
  "the meadow's grass": world(meadow, ["grass"]),
  "the whole meadow": world(meadow, OPAQUE),

  "random closed shapes on slopes": world(randomFamilies(true), ["one", "two"], RUNS_OF_SLOPES),
  "the meadow's slopes": world(meadow, ["grass", "grass", "sand", "path", "fence", "ramp", "stairs"], RUNS_OF_SLOPES),

  "the meadow's diagonals": world(diagonalMeadow, ["grass", "grass", "grass", "sand", "path", "fence", "stairs"]),
  "diagonal terraces": fc.record({ families: diagonalMeadow, cells: randomTerraces(["path"]), ray: fc.nat(1e5) }),
  "diagonal terraces with slopes": fc.record({
    families: diagonalMeadow,
    cells: randomTerraces(["path"], [1, 2, 4]),
    ray: fc.nat(1e5),
  }),
  "diagonals among slopes": world(diagonalMeadow, ["grass", "grass", "path"], [undefined, undefined, 1, 2]),
};
const OPEN_WORLDS = world(randomFamilies(false), ["one", "two"]);

/** What a ray may show: the nearest front face, and any others in the same place. */
function seen(triangles, ray) {
  const fronts = hitsOf(triangles, ...ray).filter(({ front }) => front);
  return fronts.filter(({ distance }) => distance < fronts[0].distance + 1e-4);
}

const looksAlike = (a, b) =>
  Math.abs(a.distance - b.distance) < 1e-4 &&
  a.surface.family === b.surface.family &&
  a.surface.material.name === b.surface.material.name &&
  a.attributes.every((value, i) => Math.abs(value - b.attributes[i]) < 1e-3);

describe(`optimising (seed ${SEED})`, () => {
  it.each(
    Object.entries({
      ...WORLDS,
      "random open shapes": OPEN_WORLDS,
    }),
  )("never changes what a ray sees of %s", (_, worlds) => {
    let hits = 0;
    check(
      fc.property(worlds, ({ families, cells, ray }) => {
        const [fast, plain] = [true, false].map((optimize) =>
          trianglesOf(surfacesOf(families, layersOf(cells), { optimize })),
        );
        for (const each of raysFrom(ray, 120)) {
          const [got, wanted] = [seen(fast, each), seen(plain, each)];
          expect(got.length > 0).toBe(wanted.length > 0);
          expect(got.every((hit) => wanted.some((other) => looksAlike(hit, other)))).toBe(true);
          hits += got.length;
        }
      }),
    );
    expect(hits).toBeGreaterThan(RUNS * 50);
  });

  it.each(Object.entries(WORLDS))("never shows a back face of %s", (_, worlds) => {
    check(
      fc.property(worlds, ({ families, cells, ray }) => {
        const triangles = trianglesOf(surfacesOf(families, layersOf(cells)));
        for (const each of raysFrom(ray, 120)) {
          const hits = hitsOf(triangles, ...each);
          if (hits.length > 0)
            expect(hits.some(({ front, distance }) => front && distance < hits[0].distance + 1e-6)).toBe(true);
        }
      }),
    );
  });

  it("leaves blocks of several families watertight, with no T-junction", () => {
    const cubes = STARTER_FAMILIES.map((family) => loadedFamily(family, undefined, "cube"));
    check(
      fc.property(randomCells(["grass", "sand"]), (cells) => {
        expect(openEdges(trianglesOf(surfacesOf(cubes, layersOf(cells))))).toEqual([]);
      }),
    );
  });

  it.each([1, 2, 4])("leaves hills that slope by a run of %i with no crack, across chunks", (run) => {
    const families = STARTER_FAMILIES.map((family) => loadedFamily(family, undefined, "cube"));
    for (const seed of [1, 2, 3]) {
      const hills = slopingHills({ size: 36, run, floors: run === 4 ? 2 : 3, seed, origin: [-18, 0, -18] });
      expect(openEdges(trianglesOf(surfacesOf(families, [hills])))).toEqual([]);
    }
  });

  it("leaves diagonal terraces with no crack", () => {
    const cubes = diagonalFamilies("cube");
    check(
      fc.property(randomTerraces(), (cells) => {
        const floor = cells.filter(({ at }) => at[1] === 1).map((entry) => ({ ...entry, at: entry.at.with(1, 0) }));
        for (const families of [cubes, diagonalFamilies()]) {
          const oneFamily = floor.map((entry) => ({ ...entry, cell: { family: "grass" } }));
          expect(openEdges(trianglesOf(surfacesOf(families, layersOf(oneFamily))))).toEqual([]);
        }
      }),
    );
  });

  it("leaves one floor of rounded ground with no T-junction", () => {
    check(
      fc.property(meadow, randomCells(["grass"]), (families, cells) => {
        const floor = cells.map(({ at, cell }) => ({ at: at.with(1, 0), cell, layer: 0 }));
        expect(tJunctions(trianglesOf(surfacesOf(families, layersOf(floor))))).toEqual(new Set());
      }),
    );
  });
});

it(`paint order does not change a byte (seed ${SEED})`, () => {
  const orders = randomCells([...OPAQUE, "water"]).chain((cells) =>
    fc.tuple(fc.constant(cells), fc.shuffledSubarray(cells, { minLength: cells.length })),
  );
  check(
    fc.property(orders, ([cells, shuffled]) => {
      const second = layersOf([{ at: [40, 40, 40], cell: { family: "tree" }, layer: 0 }, ...shuffled]);
      second[0].set([40, 40, 40], undefined);
      const [a, b] = [layersOf(cells), second].map((layers) => buildGlb(projectOf(layers), { colliders: true }).glb);
      expect(Buffer.compare(a, b)).toBe(0);
    }),
    8,
  );
});

it.each([
  ["random shapes", randomFamilies(false), ["one", "two"]],
  ["the meadow", meadow, [...OPAQUE, "water"]],
  ["slopes", meadow, ["grass", "grass", "grass", "path", "tree", "ramp", "bridge"], RUNS_OF_SLOPES],
  ["diagonal paths on slopes", diagonalMeadow, ["grass", "grass", "path", "path"], RUNS_OF_SLOPES],
  ["diagonals", diagonalMeadow, ["grass", "grass", "grass", "sand", "path", "fence", "house"]],
])(`remeshing near an edit equals meshing afresh, with %s (seed ${SEED})`, (_, kits, names, runs) => {
  const edits = fc.array(fc.tuple(place, fc.option(randomCell(names, runs), { nil: undefined, freq: 2 })), {
    minLength: 1,
    maxLength: 3,
  });
  const everywhere = chunksIn({ min: [-16, 0, -16], max: [16, 1, 16] }, 16);
  check(
    fc.property(kits, randomCells(names, runs), edits, (families, cells, changes) => {
      const layers = layersOf(cells);
      const meshInto = (world, compiler, chunks) => {
        for (const chunk of chunks.filter(({ x, z }) => everywhere.some((each) => each.x === x && each.z === z))) {
          const resolved = compiler.resolve(layers, chunk, 0);
          const products = [
            compiler.run("meshes", resolved),
            compiler.run("colliders", resolved)[0],
            compiler.run("areas", resolved),
          ];
          world[chunkName(chunk)] = JSON.stringify(products, (_, value) =>
            ArrayBuffer.isView(value) ? value.join() : value,
          );
        }
        return world;
      };
      const newCompiler = () => new ChunkCompiler(families, { cellSize: [1, 1, 1], optimize: true });
      const compiler = newCompiler();
      const kept = meshInto({}, compiler, everywhere);
      for (const [at, cell] of changes) {
        layers[0].set(at, cell);
        meshInto(kept, compiler, staleChunks(boxOfCell(at), layers, families, 16));
      }
      expect(kept).toEqual(meshInto({}, newCompiler(), everywhere.toReversed()));
    }),
  );
});
