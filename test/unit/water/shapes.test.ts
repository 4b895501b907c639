import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { boxOfCell } from "../../../src/base/space.ts";
import { ChunkCompiler } from "../../../src/compile/chunk-compiler.ts";
import { staleChunks } from "../../../src/compile/staleness.ts";
import { extentOf } from "../../../src/mesh/surface.ts";
import { surfacesOf } from "../../support/levels.ts";
import { bedOf, FAMILIES, landscape } from "../../support/projects/water.ts";

const partOf = (layers, name, options = { chunkSize: 64 }) =>
  surfacesOf(FAMILIES, layers, options).filter(({ material }) => material.name === name);

const rounded = (numbers) => numbers.map((value) => Math.round(value * 100) / 100 + 0);

/** The corners of the box around all that has a material. */
function extent(layers, name) {
  const { min, max } = extentOf(Float32Array.from(partOf(layers, name).flatMap(({ positions }) => [...positions])));
  return [rounded(min), rounded(max)];
}

const verticesOf = (surfaces) =>
  surfaces.flatMap(({ positions, normals }) =>
    Array.from({ length: positions.length / 3 }, (_, i) => ({
      at: [...positions.subarray(i * 3, i * 3 + 3)],
      normal: [...normals.subarray(i * 3, i * 3 + 3)],
    })),
  );

const heightsOf = (layers) => [...new Set(verticesOf(partOf(layers, "water")).map(({ at }) => at[1]))].sort();

/** A stream one cell wide that ends at a cliff, over a pool. `column` is what is painted in front of the cliff. */
const cliff = (height, column = ".") => [
  "### ### ### ### ###",
  "### ### #~# #~# ###",
  ...Array(height - 1).fill(`### ### .${column}.`),
  `### #~# .${column}.`,
];

describe("a waterfall", () => {
  it("reaches from its river's surface into the pool below, with no column painted", () => {
    const [min, max] = extent(landscape(cliff(4)), "waterfall");
    expect(max[1]).toBe(6.63);
    expect(min[1]).toBeGreaterThan(2);
    expect(min[1]).toBeLessThan(2.625);
    expect(extent(landscape(cliff(4)), "mist")[0][1]).toBeLessThan(2.625);
  });

  it("has no corner of the surface sticking out of the banks beside its lip", () => {
    const beyondStream = verticesOf(partOf(landscape(cliff(4)), "water")).filter(
      ({ at: [x, y] }) => y > 6 && (x < 1 || x > 2),
    );
    expect(Math.max(...beyondStream.map(({ at }) => at[2]))).toBe(1.625);
  });

  it("looks the same when its column is painted, whose areas stay", () => {
    const [bare, painted] = [cliff(4), cliff(4, "~")].map((floors) => landscape(floors));
    for (const name of ["waterfall", "water"]) expect(partOf(painted, name)).toEqual(partOf(bare, name));
    const compiler = new ChunkCompiler(FAMILIES, { cellSize: [1, 1, 1] });
    const [{ boxes }] = compiler.run("areas", compiler.resolve(painted, { x: 0, z: 0, size: 64 }, 0));
    const inColumn = boxes.filter(({ min, max }) => min[2] <= 2 && max[2] > 2).map(({ min, max }) => [min[1], max[1]]);
    expect(inColumn.sort()).toEqual([2, 3, 4, 5].map((y) => [y, y + 1]).concat([[6, 6.625]]));
  });

  it("falls at each step of a river over terraces", () => {
    const layers = landscape(["##### ##### #####", "##### ###~# #####", "### ##~ ###", "## #~ ##"]);
    expect(heightsOf(layers)).toEqual([2.625, 3.625, 4.625]);
    const lips = verticesOf(partOf(layers, "waterfall")).filter(
      ({ at, normal }) => normal[1] === 1 && at[1] % 1 === 0.625,
    );
    expect([...new Set(lips.map(({ at }) => `x ${at[0]} y ${at[1]}`))].sort()).toEqual(["x 2 y 4.625", "x 3 y 3.625"]);
  });

  it("goes round a corner, and a column painted round that corner adds no block of water", () => {
    const floors = (column) => [
      "#### #### #### ####",
      `##. ##${column} .${column}${column}`,
      `##. #~${column} .${column}${column}`,
    ];
    const [min, max] = extent(landscape(floors(".")), "waterfall");
    expect([max[0] > 2.3, max[2] > 2.3, min[1] < 2]).toEqual([true, true, true]);
    const high = (column) => landscape([floors(".")[0], "## ##", ...floors(column).slice(1)]);
    const onTop = verticesOf(partOf(high("~"), "water")).filter(({ at }) => at[1] === 4.625);
    expect(Math.max(...onTop.flatMap(({ at }) => [at[0], at[2]]))).toBe(2);
  });

  it("lands in the sea where there is nothing beneath, and thins out if that is too far", () => {
    expect(extent(landscape(["~"], 5), "waterfall")[0][1]).toBeCloseTo(0.4, 0);
    const high = landscape(["~"], 40);
    expect([extent(high, "waterfall")[0][1], partOf(high, "mist")]).toEqual([16, []]);
  });

  it("is as long as its painted column, however long that is", () => {
    const [min, max] = extent(landscape(cliff(40, "~")), "waterfall");
    expect([min[1] < 2.625, max[1]]).toEqual([true, 42.63]);
  });

  it("is not made where a river meets the sea, nor by water in a bank", () => {
    expect(partOf(landscape(["### #~~ ###"], 0), "waterfall")).toEqual([]);
    expect(partOf(landscape(["### ### ###", "%%% %~% %%%"]), "waterfall")).toEqual([]);
  });

  it("is made again when ground is put under it, far below its lip and in another chunk", () => {
    const layers = landscape([`${".".repeat(18)}~`], 12);
    const names = (chunks) => chunks.map(({ x, z }) => `${x} ${z}`);
    expect(names(staleChunks(boxOfCell([19, 1, 0]), layers, FAMILIES, 16))).toContain("0 0");
    expect(names(staleChunks(boxOfCell([25, 1, 0]), layers, FAMILIES, 16))).not.toContain("0 0");
  });
});

describe("the surface", () => {
  it("reaches under banks that have no water, and keeps within those that have", () => {
    expect(extent(landscape(["### ### ###", "### #~# ###"]), "water")).toEqual([
      [0.69, 2.63, 0.69],
      [2.31, 2.63, 2.31],
    ]);
    expect(extent(landscape(["### ### ###", "%%% %~% %%%"]), "water")).toEqual([
      [0.31, 2.63, 0.31],
      [2.69, 2.63, 2.69],
    ]);
  });

  it("is all that deep water shows, unless the floors above are cut away", () => {
    const layers = landscape(["### ### ###", "### #~# ###", "### #~# ###"]);
    expect(heightsOf(layers)).toEqual([3.625]);
    const compiler = new ChunkCompiler(FAMILIES, { cellSize: [1, 1, 1] });
    const cut = compiler.run("meshes", compiler.resolve(layers, { x: 0, z: 0, size: 64 }, 0, 3));
    expect(extentOf(cut.find(({ family }) => family === "water").surfaces[0].positions).max[1]).toBe(2.625);
  });

  it("of a lake takes no more triangles for being larger", () => {
    const trianglesOf = (width) => {
      const lake = `${"#".repeat(width + 2)} ${`#${"~".repeat(width)}# `.repeat(width)}${"#".repeat(width + 2)}`;
      return partOf(landscape([bedOf(lake), lake, lake]), "water")[0].indices.length / 3;
    };
    expect(trianglesOf(60)).toBe(trianglesOf(10));
    expect(trianglesOf(60)).toBeLessThan(100);
  });

  it("leans downstream, and its neighbouring cells and chunks agree at every point (seed 17)", () => {
    const stream = verticesOf(partOf(landscape(["#### #### ####", "#### #~~~ ####"]), "water"));
    expect([...new Set(stream.map(({ normal }) => String(rounded(normal))))]).toEqual(["0.02,1,0"]);

    const signs = fc.array(fc.constantFrom(..."~~~~~~~~~~~~~~~~~~~~~~###%%%E"), {
      minLength: 36 * 6,
      maxLength: 36 * 6,
    });
    const property = fc.property(signs, fc.nat(33), (cells, outlet) => {
      const rows = Array.from({ length: 6 }, (_, z) => `#${cells.slice(z * 36, z * 36 + 36).join("")}#`);
      const drawing = ["#".repeat(38), ...rows, `${"#".repeat(outlet + 1)}~${"#".repeat(36 - outlet)}`].join(" ");
      const layers = landscape([bedOf(drawing), drawing]);
      const [whole, cut] = [64, 16].map((chunkSize) => {
        const vertices = verticesOf(partOf(layers, "water", { chunkSize, optimize: false }));
        return [
          ...new Set(
            vertices.filter(({ at }) => at[0] % 1 === 0 && at[2] % 1 === 0).map((each) => JSON.stringify(each)),
          ),
        ].sort();
      });
      expect(cut).toEqual(whole);
      expect(new Set(whole.map((text) => String(JSON.parse(text).at))).size).toBe(whole.length);
    });
    fc.assert(property, { seed: 17, numRuns: 5 });
  });
});
