import { describe, expect, it } from "vitest";
import { compileLevels3D } from "../../../src/compile/level-3d.ts";
import { select } from "../../../src/compile/select.ts";
import { PLAIN } from "../../../src/geometry/material.ts";
import { block } from "../../../src/geometry/primitives.ts";
import { mapVertices } from "../../../src/geometry/triangle.ts";
import { vertex } from "../../../src/geometry/vertex.ts";
import { buildGlb, load, serializeProject } from "../../../src/index.ts";
import { toModel } from "../../../src/library/project.ts";
import { diskFiles } from "../../../src/node/index.ts";
import { layerFrom, projectOf, withAssets } from "../../support/levels.ts";
import { raysFrom } from "../../support/projects/random-worlds.ts";
import { facing, hitsOf, trianglesOf } from "../../support/triangles.ts";

const ATLAS = {
  name: "atlas",
  grid: [4, 2],
  slices: Array.from({ length: 8 }, () => ({})),
  maps: { color: { width: 1, height: 1, data: new Uint8Array(32) } },
  nearest: false,
};
const LEGEND = { a: "a", b: "b" };

function textured(floors, textures, { family, kits } = {}) {
  const families = Object.entries(textures).map(([name, texture]) => ({
    name,
    kit: "cube",
    joins: [],
    texture: { atlas: "atlas", ...texture },
    ...family,
  }));
  return withAssets(projectOf(layerFrom(floors, LEGEND), { families }), { kits, atlases: { atlas: ATLAS } });
}

function surfacesOf(project, options = {}) {
  const source = toModel(project);
  const [{ chunks }] = compileLevels3D(source, select(source.project, {}), ["meshes"], options, []);
  return [...chunks].flatMap(({ meshes }) => meshes.flatMap(({ surfaces }) => surfaces));
}

/** Of a corner's attributes. */
const sliceOf = (row) => Math.floor(row[13] * 4) + 4 * Math.floor(row[14] * 2);
const repeatOf = (row) => [row[11] * 4, row[12] * 2];

/** Rays see the same attributes with and without optimising. Returns how many hit. */
function expectSameLook(project) {
  const [fast, whole] = [true, false].map((optimize) => trianglesOf(surfacesOf(project, { optimize })));
  expect(fast.length).toBeLessThan(whole.length);
  const seen = raysFrom(0, 600).map((ray) =>
    [fast, whole].map((triangles) => hitsOf(triangles, ...ray)[0]?.attributes),
  );
  for (const [got, wanted] of seen) expect(got).toEqual(wanted?.map((value) => expect.closeTo(value, 4)));
  expect(seen.filter(([got]) => got).length).toBeGreaterThan(50);
}

describe("named slices", () => {
  const slab = textured("aaaa aaaa aaaa", { a: { top: 1, sides: 6, bottom: 3, size: 2 } });

  it("go to the top, sides and bottom, and a large face is still one rectangle", () => {
    const triangles = trianglesOf(surfacesOf(slab));
    expect(triangles.length).toBe(12);
    const slicesFacing = (way) => [
      ...new Set(facing(triangles, way).flatMap(({ attributes }) => attributes.map(sliceOf))),
    ];
    expect(
      [
        [0, 1, 0],
        [1, 0, 0],
        [0, 0, -1],
        [0, -1, 0],
      ].map(slicesFacing),
    ).toEqual([[1], [6], [6], [3]]);
  });

  it("repeat every so many metres, whatever the cell's size", () => {
    const top = facing(trianglesOf(surfacesOf({ ...slab, cellSize: [3, 1, 0.5] })), [0, 1, 0]);
    const corners = top.flatMap(({ points, attributes }) => points.map((point, i) => [point, repeatOf(attributes[i])]));
    expect(corners.length).toBe(6);
    for (const [[x, , z], repeat] of corners) expect(repeat).toEqual([expect.closeTo(x / 2), expect.closeTo(z / 2)]);
  });

  it.each(["cube", "meadow/grass"])("look the same on %s with and without optimising", (kit) => {
    const textures = { a: { top: 1, sides: 2, kitColors: true }, b: { top: 5, size: 3 } };
    expectSameLook(textured(["aab aab bbb", "a.. aa. ..b"], textures, { family: { kit } }));
  });

  it("of one atlas are one surface, and in glTF one a slice", () => {
    const project = textured("ab", { a: { top: 1, sides: 2 }, b: { top: 2 } });
    expect([surfacesOf(project).length, buildGlb(project).drawCalls]).toEqual([1, 2]);
  });

  it("must be in the atlas", () => {
    expect(() => surfacesOf(textured("a", { a: { top: 8 } }))).toThrow(/slice 8 for its top.*Use 0 to 7/);
  });
});

it("a kit's four UV maps come through turning, culling and merging", () => {
  const mesh = mapVertices(block(PLAIN, [1, 1, 1, 1], [0, 0, 0], [1, 1, 1]), (v) => {
    const slice = v[5] < -0.5 ? 6 : 1;
    const tile = [((slice % 4) + 0.2 + v[0] / 2) / 4, ((slice >> 2) + 0.2 + v[1] / 2) / 2];
    return vertex(v, v.slice(3, 6), [1, 0.5, 1, 1], undefined, [v[0], v[1], v[2], v[0], v[0] / 4, v[1] / 2, ...tile]);
  });
  const kit = { role: "prop", collision: "solid", shapes: [{ name: "box", mesh: () => mesh }] };
  const project = textured("aaa aaa", { a: {} }, { family: { kit: "box" }, kits: { box: kit } });
  project.levels[0].layers[0].set([0, 1, 0], { family: "a", turn: 1 });
  expectSameLook(project);
  // The north side of the turned cell now faces east.
  const [{ attributes }] = hitsOf(trianglesOf(surfacesOf(project)), [9, 1.25, 0.6], [-1, 0, 0]);
  expect(attributes.slice(7, 13)).toEqual([0.6, 0.25, 0, 0.6, 0.15, 0.125].map((value) => expect.closeTo(value)));
  expect(sliceOf(attributes)).toBe(6);
});

it("a project's atlases and textures are saved as they were read", async () => {
  const { project } = await load(diskFiles, "examples/island-textured");
  const { content } = serializeProject(project).find(({ path }) => path === "tilewright.json");
  expect(JSON.parse(content)).toEqual(
    JSON.parse(String(await diskFiles.read("examples/island-textured/tilewright.json"))),
  );
});
