import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { ChunkCompiler } from "../../../src/compile/chunk-compiler.ts";
import { solidsOf } from "../../../src/geometry/solids.ts";
import { chunksOf } from "../../../src/model/chunks.ts";
import { collidersOf, surfacesOf } from "../../support/levels.ts";
import { diagonalFamilies, randomTerraces } from "../../support/projects/diagonals.ts";
import { layersOf, randomCells, raysFrom } from "../../support/projects/random-worlds.ts";
import { hitsOf, totalArea, trianglesOf } from "../../support/triangles.ts";

const SEED = Number(process.env.TILEWRIGHT_SEED ?? 20260101);
const RUNS = Number(process.env.TILEWRIGHT_RUNS ?? 12);
const check = (property) => fc.assert(property, { seed: SEED, numRuns: RUNS, endOnFailure: true });

const MEADOW = diagonalFamilies();
const CUBES = diagonalFamilies("cube");

/** Points all over the terraces, which lie on no edge. */
const POINTS = Array.from({ length: 400 }, (_, i) =>
  [2, 3].map((prime) => (((i + 1) * Math.sqrt(prime)) % 1) * 7 - 3.5),
);

describe(`diagonal edges (seed ${SEED})`, () => {
  it("are closed solids with their seams, so that they hide their neighbours' faces", () => {
    const compiler = new ChunkCompiler(MEADOW, { cellSize: [1, 1, 1] });
    check(
      fc.property(fc.oneof(randomTerraces(), randomCells(["grass"])), (cells) => {
        const layers = layersOf(cells);
        for (const chunk of chunksOf(layers, 16)) compiler.resolve(layers, chunk, 0);
      }),
    );
    const shapes = new Set(
      compiler.autotiler.placements.flatMap((placed) => (placed?.shape.seams ? placed.shape : [])),
    );
    expect(shapes.size).toBeGreaterThan(50);
    for (const { mesh, seams, collider, colliderSeams } of shapes) {
      for (const whole of [
        [...mesh(), ...seams()],
        [...collider(), ...colliderSeams()],
      ])
        expect(solidsOf(whole)).toHaveLength(whole.length);
    }
  });

  it("collide exactly where blocks are seen", () => {
    check(
      fc.property(fc.oneof(randomTerraces(), randomCells(["grass", "sand"])), fc.nat(1e5), (cells, start) => {
        const [seen, felt] = [surfacesOf, collidersOf].map((of) => trianglesOf(of(CUBES, layersOf(cells))));
        for (const ray of raysFrom(start, 150)) {
          const [[one], [other]] = [hitsOf(seen, ...ray), hitsOf(felt, ...ray)];
          expect(one?.distance ?? -1).toBeCloseTo(other?.distance ?? -1, 4);
        }
      }),
    );
  });

  it("leave nothing hanging over a cut, and the middle of every cell as high as it was painted", () => {
    check(
      fc.property(randomTerraces(["path", "path", "tree"]), (cells) => {
        const triangles = trianglesOf(surfacesOf(CUBES, layersOf(cells), { optimize: false }));
        const solid = triangles.filter(({ surface }) => surface.family !== "tree");
        const facesOver = ([x, z]) => hitsOf(solid, [x, 10, z], [0, -1, 0]);
        for (const point of POINTS) {
          const hits = facesOver(point);
          const undersides = hits.filter(({ front, distance }) => !front && distance < 9.999);
          for (const { distance } of undersides)
            expect(hits.some((hit) => hit.front && Math.abs(hit.distance - distance) < 1e-6)).toBe(true);
        }
        const ground = trianglesOf(collidersOf(MEADOW, layersOf(cells.filter(({ layer }) => layer === 0))));
        for (const {
          at: [x, y, z],
          layer,
        } of cells)
          if (layer === 1)
            expect(hitsOf(ground, [x + 0.501, 10, z + 0.4987], [0, -1, 0])[0].distance).toBeCloseTo(10 - y);
      }),
    );
  });

  it("do not depend on where chunks end", () => {
    check(
      fc.property(randomTerraces(["path", "fence", "house"]), (cells) => {
        const moved = cells.map((entry) => ({ ...entry, at: [entry.at[0] + 8, entry.at[1], entry.at[2] + 8] }));
        const [split, whole] = [cells, moved].map((each) =>
          totalArea(trianglesOf(collidersOf(MEADOW, layersOf(each)))),
        );
        expect(split).toBeCloseTo(whole, 3);
      }),
    );
  });
});
