import { describe, expect, it } from "vitest";
import { loadedFamilies } from "../../../src/assets/kits/families.ts";
import { AssetStore } from "../../../src/assets/store.ts";
import { randomAt } from "../../../src/base/random.ts";
import { ChunkCompiler } from "../../../src/compile/chunk-compiler.ts";
import { WHITE } from "../../../src/geometry/color.ts";
import { PLAIN } from "../../../src/geometry/material.ts";
import { block } from "../../../src/geometry/primitives.ts";
import { Layer, LevelChunks } from "../../../src/index.ts";
import { voxelize } from "../../../src/mesh/occlusion/voxelize.ts";
import { chunksOf } from "../../../src/model/chunks.ts";
import { projectOf } from "../../support/levels.ts";
import { hitsOf, openEdges, totalArea, trianglesOf } from "../../support/triangles.ts";

const FAMILIES = [
  { name: "box", kit: "cube" },
  { name: "grass", kit: "meadow/grass" },
  { name: "water", kit: "meadow/water" },
  { name: "tree", kit: "meadow/tree" },
  { name: "scattered", kit: "meadow/tree", scatter: { turn: 180 } },
  { name: "strayed", kit: "meadow/tree", scatter: { offset: 0.4 } },
  { name: "hidden", kit: "cube", visible: false },
  { name: "shadowless", kit: "cube", shadows: "off" },
].map((family) => ({ joins: [], ...family }));

/** Each box is a family and its two corners, of which the second is not included. */
function layerOf(...boxes) {
  const layer = new Layer("Ground");
  for (const [family, [x0, y0, z0], [x1, y1, z1]] of boxes)
    for (let x = x0; x < x1; x++)
      for (let y = y0; y < y1; y++) for (let z = z0; z < z1; z++) layer.set([x, y, z], { family });
  return layer;
}

function hillsOf(family, size = 32, [across, down] = [5, 7]) {
  const layer = new Layer("Ground");
  for (let x = 0; x < size; x++) {
    for (let z = 0; z < size; z++) {
      const height = 1 + (randomAt(Math.floor(x / across), 0, Math.floor(z / down), 1) % 4);
      for (let y = 0; y < height; y++) layer.set([x - 16, y, z - 16], { family });
    }
  }
  return layer;
}

function compilerOf({ cellSize = [1, 1, 1], ...settings }) {
  const families = loadedFamilies(projectOf([], { families: FAMILIES }), new AssetStore());
  return new ChunkCompiler(families, { cellSize, ao: true, viewer: "instancing", ...settings });
}

function surfacesOf(layer, { chunkSize = 64, ...settings } = {}) {
  const compiler = compilerOf(settings);
  return chunksOf([layer], chunkSize).flatMap((chunk) =>
    compiler
      .compile(chunk, compiler.resolve([layer], chunk, 0), ["meshes"])
      .meshes.flatMap(({ family, surfaces }) => surfaces.map((surface) => ({ ...surface, family, chunk }))),
  );
}

/** Returns a function that gives the share of its green that the first face along a ray keeps. */
function lightOf(layer, settings = {}) {
  const [shaded, plain] = [true, false].map((ao) => trianglesOf(surfacesOf(layer, { ...settings, ao })));
  return (origin, direction = [0, -1, 0]) => {
    const [dimmed, full] = [shaded, plain].map((all) => hitsOf(all, origin, direction).find(({ front }) => front));
    return dimmed.attributes[4] / full.attributes[4];
  };
}

const PLAIN_GROUND = ["box", [0, 0, 0], [32, 1, 32]];
const over = (x, z) => [x + 0.013, 1.2, z + 0.007];

describe("ambient occlusion", () => {
  it.each(["box", "grass"])("darkens the foot of a cliff of %s, and its corner more, but not open ground", (family) => {
    const light = lightOf(
      layerOf([family, [0, 0, 0], [32, 1, 32]], [family, [0, 1, 0], [8, 4, 32]], [family, [0, 1, 0], [32, 4, 8]]),
    );
    const [corner, foot, near, open] = [over(8.1, 8.1), over(8.1, 20), over(9.5, 20), over(20, 20)].map((at) =>
      light(at),
    );
    expect(corner).toBeLessThan(foot - 0.03);
    expect(foot).toBeLessThan(0.55);
    expect(near).toBeGreaterThan(foot + 0.15);
    expect(open).toBeGreaterThan(0.97);
    expect(light([7.2, 5, 20.01])).toBeGreaterThan(0.97);
    expect(light([10, 1.1, 20.01], [-1, 0, 0])).toBeLessThan(light([10, 3.3, 20.01], [-1, 0, 0]) - 0.2);
  });

  it.each([
    ["a roof", ["box", [12, 3, 12], [15, 4, 15]]],
    ["a merged tree", ["tree", [13, 1, 13], [14, 2, 14]]],
    ["an instanced tree", ["scattered", [13, 1, 13], [14, 2, 14]]],
  ])("falls under %s in the middle of one large face", (_, box) => {
    const light = lightOf(layerOf(PLAIN_GROUND, box));
    expect(light([13.85, 1.01, 13.86])).toBeLessThan(0.85);
    expect(light(over(22, 22))).toBeGreaterThan(0.95);
  });

  it("follows a scattered tree to where it stands in its cell", () => {
    for (const at of [9, 18, 22]) {
      const layer = layerOf(PLAIN_GROUND, ["strayed", [at, 1, 13], [at + 1, 2, 14]]);
      const compiler = compilerOf({ optimize: false });
      const [chunk] = chunksOf([layer], 64);
      const { meshes, instances } = compiler.compile(chunk, compiler.resolve([layer], chunk, 0), [
        "meshes",
        "instances",
      ]);
      const [east, , south] = instances[0].transforms[0][3];
      const { positions, normals, colors } = meshes[0].surfaces[0];
      const full = Math.max(...colors.filter((_, i) => i % 4 === 1));
      const ground = [...Array(positions.length / 3).keys()].filter((i) => normals[i * 3 + 1] === 1);
      const sumOf = (weight) => ground.reduce((sum, i) => sum + weight(i) * (full - colors[i * 4 + 1]), 0);
      const middle = [0, 2].map((axis) => sumOf((i) => positions[i * 3 + axis]) / sumOf(() => 1));
      expect(Math.hypot(middle[0] - east, middle[1] - south)).toBeLessThan(0.15);
    }
  });

  it.each(["water", "hidden", "shadowless"])("is not cast by %s cells", (family) => {
    const surfaces = surfacesOf(layerOf(PLAIN_GROUND, [family, [12, 1, 12], [15, 3, 15]]));
    const { colors } = surfaces.find((surface) => surface.family === "box");
    expect(colors).toEqual(surfacesOf(layerOf(PLAIN_GROUND))[0].colors);
  });

  it("leaves water as it is", () => {
    const layer = layerOf(PLAIN_GROUND, ["box", [0, 1, 0], [8, 4, 8]], ["water", [8, 1, 0], [12, 2, 8]]);
    const [shaded, plain] = [true, false].map((ao) =>
      surfacesOf(layer, { ao }).filter(({ family }) => family === "water"),
    );
    expect(shaded).toEqual(plain);
  });

  describe.each([
    ["box", [1, 1, 1]],
    ["grass", [1, 1, 1]],
    ["box", [2, 1, 4]],
    ["grass", [0.7, 0.3, 1.1]],
  ])("on hills of %s with cells of %o", (family, cellSize) => {
    const layer = hillsOf(family);
    const [shaded, plain] = [true, false].map((ao) => surfacesOf(layer, { ao, cellSize, chunkSize: 16 }));

    it("adds vertices, but keeps the surface's area and opens no crack", () => {
      const [after, before] = [trianglesOf(shaded), trianglesOf(plain)];
      expect(after.length).toBeGreaterThan(before.length);
      expect(totalArea(after) / totalArea(before)).toBeCloseTo(1, 5);
      const lengthOf = (edges) =>
        edges.reduce((sum, edge) => {
          const [from, to] = edge.split(" ").map((point) => point.split(","));
          return sum + Math.hypot(...from.map((value, axis) => value - to[axis]));
        }, 0);
      expect(lengthOf(openEdges(after))).toBeCloseTo(lengthOf(openEdges(before)), 2);
    });

    it("gives a vertex the same colour in each chunk that has it", () => {
      const seen = new Map();
      let shared = 0;
      for (const { positions, normals, colors, chunk } of shaded) {
        for (let i = 0; i < positions.length / 3; i++) {
          const key = [positions, normals].map((values) => values.slice(i * 3, i * 3 + 3)).join();
          const [color, other] = [colors.slice(i * 4, i * 4 + 4), seen.get(key)];
          // One place may have several colours, where two meet. Its alpha tells them apart.
          if (other && other.chunk !== chunk && other.color[3] === color[3]) {
            expect(color).toEqual(other.color);
            shared++;
          }
          seen.set(key, { chunk, color });
        }
      }
      expect(shared).toBeGreaterThan(50);
    });
  });

  it.each([{ optimize: false }, { chunkSize: 16 }, { texelSize: 0.25 }])("looks the same with %o", (settings) => {
    const layer = hillsOf("grass", 20);
    const [usual, other] = [lightOf(layer), lightOf(layer, settings)];
    const errors = Array.from({ length: 200 }, (_, i) => {
      const at = [0, 1, 2].map((axis) => (axis === 1 ? 9 : (randomAt(i, axis, 0, 0) / 2 ** 30) * 19 - 15.5));
      return Math.abs(usual(at) - other(at));
    });
    expect(errors.reduce((a, b) => a + b) / errors.length).toBeLessThan(0.03);
    expect(Math.max(...errors)).toBeLessThan(0.15);
  });

  it("adds at most three tenths to the triangles of cubes", () => {
    const layer = hillsOf("box", 80, [3, 4]);
    const [after, before] = [true, false].map((ao) =>
      surfacesOf(layer, { ao }).filter(({ chunk }) => !chunk.x && !chunk.z),
    );
    expect(after[0].indices.length / before[0].indices.length).toBeLessThanOrEqual(1.3);
  });

  it("is the same after each edit as when it is baked afresh", () => {
    const layer = hillsOf("grass");
    const project = projectOf(layer, { families: FAMILIES, chunkSize: 16, bake: { ao: true } });
    const into = (world, chunks) => {
      for (const { x, z, meshes } of chunks.update())
        world[`${x} ${z}`] = meshes.flatMap(({ surfaces }) => surfaces.map(({ colors }) => colors?.join()));
      return world;
    };
    const followed = new LevelChunks(project, project.levels[0]);
    const kept = into({}, followed);
    for (const x of [0, 2, 3, 4, 5]) {
      for (let y = 1; y < 7; y++) layer.set([x, y, 8], { family: ["tree", "box", "strayed"][x % 3] });
      expect(into(kept, followed)).toEqual(into({}, new LevelChunks(project, project.levels[0])));
    }
    layer.set([8, 9, 8], { family: "box" });
    expect([...followed.update()]).toHaveLength(1);
  });
});

describe("voxelising", () => {
  const WITHIN = { min: [-2, -2, -2], max: [4, 4, 4] };
  const cornersOf = (mesh) => mesh.map(({ corners }) => corners.map(([x, y, z]) => [x * 2, y * 2, z * 2]));

  it("fills a closed solid, and half of a voxel that it half fills", () => {
    const { corner, size, densities } = voxelize(cornersOf(block(PLAIN, WHITE, [0, 0, 0], [1, 0.75, 0.5])), WITHIN);
    expect([...corner, ...size]).toEqual([0, 0, 0, 2, 2, 1]);
    expect([...densities]).toEqual([255, 128, 255, 128]);
  });

  it("fills a shape that has no underside", () => {
    const open = cornersOf(block(PLAIN, WHITE, [0, 0, 0], [1, 1, 1])).filter((corners) =>
      corners.some(([, y]) => y > 0),
    );
    expect(voxelize(open, WITHIN).isSolid).toBe(true);
  });
});
