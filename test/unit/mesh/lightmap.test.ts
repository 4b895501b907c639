import { describe, expect, it } from "vitest";
import { STARTER_FAMILIES } from "../../../src/assets/kits/families.ts";
import { compilerFor } from "../../../src/compile/level-3d.ts";
import { WHITE } from "../../../src/geometry/color.ts";
import { PLAIN } from "../../../src/geometry/material.ts";
import { block, flatFace } from "../../../src/geometry/primitives.ts";
import { areaVector, magnitude } from "../../../src/geometry/vector.ts";
import { toModel } from "../../../src/library/project.ts";
import { overlapping } from "../../../src/mesh/lightmap/overlaps.ts";
import { unwrap } from "../../../src/mesh/lightmap/unwrap.ts";
import { surfacesOfMesh } from "../../../src/mesh/whole-mesh.ts";
import { layerFrom, projectOf } from "../../support/levels.ts";

/** Each triangle's corners in space, and in texels on the lightmap. */
const trianglesIn = ({ surfaces, lightmapSize = [0, 0] }) =>
  surfaces.flatMap(({ positions, indices, uvs }) =>
    Array.from({ length: indices.length / 3 }, (_, triangle) => {
      const corners = [...indices.subarray(triangle * 3, triangle * 3 + 3)];
      const points = corners.map((at) => [...positions.subarray(at * 3, at * 3 + 3)]);
      const texels = corners.map((at) => [...lightmapSize.map((side, axis) => uvs[1]?.[at * 2 + axis] * side), 0]);
      return { points, texels };
    }),
  );
const areaOf = (corners) => magnitude(areaVector(...corners)) / 2;
const sumOf = (numbers) => numbers.reduce((sum, value) => sum + value, 0);

/** Draws the triangles, four samples to a texel, and counts the samples that lie inside more than one. */
function samplesCoveredTwice(triangles, [width, height]) {
  const counts = new Uint8Array(width * height * 4);
  for (const { texels } of triangles) {
    const [xs, ys] = [0, 1].map((axis) => texels.map((corner) => corner[axis] * 2));
    const side = (a, b, x, y) => (xs[b] - xs[a]) * (y - ys[a]) - (ys[b] - ys[a]) * (x - xs[a]);
    const inward = Math.sign(side(0, 1, xs[2], ys[2]));
    for (let y = Math.floor(Math.min(...ys)); y < Math.max(...ys); y++)
      for (let x = Math.floor(Math.min(...xs)); x < Math.max(...xs); x++)
        if ([0, 1, 2].every((a) => inward * side(a, (a + 1) % 3, x + 0.47, y + 0.41) > 1e-3))
          counts[y * width * 2 + x]++;
  }
  return counts.filter((count) => count > 1).length;
}

/** Checks all that a lightmap needs of its UVs, and returns the texels in a metre. */
function expectFitForLightmap(mesh) {
  const triangles = trianglesIn(mesh).filter(({ points }) => areaOf(points) > 1e-6);
  const [width, height] = mesh.lightmapSize;
  const corners = triangles.flatMap(({ texels }) => texels);
  expect(corners.filter(([u, v]) => !(u > 0.99 && v > 0.99 && u < width - 0.99 && v < height - 0.99))).toEqual([]);
  expect(samplesCoveredTwice(triangles, mesh.lightmapSize)).toBe(0);
  const [flat, real] = ["texels", "points"].map((kind) => sumOf(triangles.map((each) => areaOf(each[kind]))));
  expect(flat / (width * height)).toBeGreaterThan(0.4);
  const stretches = triangles.map(({ points, texels }) => areaOf(texels) / areaOf(points) / (flat / real));
  expect(stretches.filter((stretch) => stretch < 0.69 || stretch > 1.44)).toEqual([]);
  return Math.sqrt(flat / real);
}

const unwrapped = (mesh, texelSize = 0.1) => unwrap(surfacesOfMesh(mesh), texelSize);
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index)).flat();

describe("lightmap UVs", () => {
  it.each(STARTER_FAMILIES.map(({ name }) => name))(
    "of %s are apart, even and cover two fifths of the map",
    (family) => {
      const layers = [layerFrom(["#####. #...#. ##.### .####.", "##.... #....."], { "#": family })];
      const source = toModel(projectOf(layers));
      const chunk = { x: 0, z: 0, size: 16 };
      const [plain, lit] = [false, true].map((lightmap) => {
        const compiler = compilerFor(source, { lightmap }, ["meshes"]);
        return compiler.compile(chunk, compiler.resolve(layers, chunk, 0), ["meshes"]).meshes[0];
      });
      expectFitForLightmap(lit);
      const shapeOf = (mesh) => trianglesIn(mesh).flatMap(({ points }) => (areaOf(points) > 0 ? String(points) : []));
      expect(shapeOf(lit)).toEqual(shapeOf(plain));
    },
  );

  it("have the texel size that is asked for", () => {
    const box = block(PLAIN, WHITE, [0, 0, 0], [4, 2, 3]);
    expect([0.1, 0.25].map((size) => expectFitForLightmap(unwrapped(box, size)))).toEqual([
      expect.closeTo(10, 3),
      expect.closeTo(4, 3),
    ]);
  });

  it("keep apart the turns of a spiral ramp, which face one way and are joined", () => {
    const at = (step, radius) => [Math.sin(step / 2) * radius, step / 10, Math.cos(step / 2) * radius];
    const ramp = times(40, (step) =>
      flatFace(PLAIN, WHITE, [at(step, 1), at(step, 3), at(step + 1, 3), at(step + 1, 1)]),
    );
    expectFitForLightmap(unwrapped(ramp));
  });

  it("get finer for splinters, and coarser for what one map cannot hold", () => {
    const blades = times(60, (x) =>
      flatFace(PLAIN, WHITE, [
        [x, 0, 0],
        [x + 0.05, 0, 0],
        [x, 0.3 + x / 200, 0.1],
      ]),
    );
    expect(expectFitForLightmap(unwrapped(blades))).toBeGreaterThan(20);
    const [width, height] = unwrapped(block(PLAIN, WHITE, [0, 0, 0], [900, 1, 900])).lightmapSize;
    expect(width * height).toBeLessThanOrEqual(4096 ** 2);
  });

  it("leave two texels between the faces of a box", () => {
    const faces = times(6, (face) => [
      trianglesIn(unwrapped(block(PLAIN, WHITE, [0, 0, 0], [1, 1, 1])))
        .slice(face * 2, face * 2 + 2)
        .flatMap(({ texels }) => texels),
    ]);
    const gapOf = (a, b) =>
      Math.max(...[0, 1].map((axis) => Math.min(...a.map((at) => at[axis])) - Math.max(...b.map((at) => at[axis]))));
    const gaps = faces.flatMap((a, index) => faces.slice(0, index).map((b) => Math.max(gapOf(a, b), gapOf(b, a))));
    expect(Math.min(...gaps)).toBeCloseTo(2, 3);
  });
});

it("triangles that share an edge do not overlap, but one inside another does", () => {
  const [lower, upper, inner] = [
    [0, 0, 4, 0, 0, 4],
    [4, 0, 4, 4, 0, 4],
    [1, 1, 2, 1, 1, 2],
  ];
  expect([...overlapping([...lower, ...upper])]).toEqual([]);
  expect([...overlapping([...lower, ...upper, ...inner])]).toEqual([2]);
});
