import fc from "fast-check";
import { block, extrude, fan } from "../../../src/geometry/primitives.ts";
import { mapVertices } from "../../../src/geometry/triangle.ts";
import { vertex } from "../../../src/geometry/vertex.ts";
import { Layer } from "../../../src/index.ts";
import { familyOf } from "../levels.ts";

const MATERIALS = ["a", "b"].map((name) => ({ name, color: [1, 1, 1, 1], roughness: 1, metallic: 0 }));
const COLORS = [
  [1, 1, 1, 1],
  [0.5, 0.25, 1, 1],
];

/** Most reach the cell's sides, where the mesher has something to decide. Some reach beyond. */
const range = fc.constantFrom([0, 1], [0, 1], [0, 1], [0, 0.5], [0.5, 1], [0.25, 1], [0.25, 0.75], [0, 1.25]);

const halfway = (a, b) => a.map((value, slot) => (value + b[slot]) / 2);

const FINISHES = {
  plain: (mesh) => mesh,
  subdivided: (mesh) =>
    mesh.flatMap(({ material, corners: [a, b, c] }) => {
      const [ab, bc, ca] = [halfway(a, b), halfway(b, c), halfway(c, a)];
      return [
        [a, ab, ca],
        [ab, b, bc],
        [ca, bc, c],
        [ab, bc, ca],
      ].flatMap((corners) => fan(material, corners));
    }),
  graded: (mesh) => mapVertices(mesh, (v) => vertex(v, v.slice(3, 6), [v[1] / 2, 0.5, v[2] / 2, 1])),
};

const solid = fc
  .record({
    kind: fc.constantFrom("block", "block", "wedge"),
    material: fc.constantFrom(...MATERIALS),
    color: fc.constantFrom(...COLORS),
    ranges: fc.tuple(range, range, range),
    finish: fc.constantFrom("plain", ...Object.keys(FINISHES)),
  })
  .map(({ kind, material, color, ranges, finish }) => {
    const [min, max] = [0, 1].map((end) => ranges.map((ends) => ends[end]));
    const side = [
      [min[2], min[1]],
      [max[2], min[1]],
      [min[2], max[1]],
    ];
    return FINISHES[finish](
      kind === "block" ? block(material, color, min, max) : extrude(material, color, side, min[0], max[0]),
    );
  });

const textured = (mesh) =>
  mapVertices(mesh, (v) =>
    vertex(v, v.slice(3, 6), v.slice(6, 10), [v[4], v[5], v[3], -1], [v[0] * 0.5, v[2], v[1], 0.25]),
  );

function kit(name, closed) {
  const missing = closed ? fc.constant(0) : fc.constantFrom(0, 1, 2);
  const shape = fc
    .tuple(fc.array(solid, { minLength: 1, maxLength: 2 }), missing)
    .map(([solids, drop]) => solids.flat().slice(drop));
  return fc
    .tuple(fc.array(shape, { minLength: 1, maxLength: 3 }), fc.constantFrom(false, false, true))
    .map(([meshes, uvs]) =>
      familyOf(
        name,
        meshes
          .map((mesh) => (uvs ? textured(mesh) : mesh))
          .map((mesh, i) => ({ name: `shape-${i}`, spin: i > 0, mesh: () => mesh })),
      ),
    );
}

/** Random shapes of one or two solids. Unless `closed`, some lack a triangle or a face. */
export const randomFamilies = (closed) => fc.tuple(kit("one", closed), kit("two", closed));

/** Around the origin, where four chunks and two bricks' heights meet. */
export const place = fc.tuple(
  fc.integer({ min: -3, max: 2 }),
  fc.integer({ min: -1, max: 1 }),
  fc.integer({ min: -3, max: 2 }),
);

/** `runs` are the slopes that a cell may have. */
export function randomCell(names, runs = []) {
  return fc.record({
    ...(runs.length > 0 && { slope: fc.constantFrom(undefined, ...runs) }),
    family: fc.constantFrom(names[0], ...names),
    turn: fc.constantFrom(undefined, undefined, undefined, 0, 1, 2, 3),
  });
}

/** Cells at distinct places, each for one of two layers. */
export function randomCells(names, runs = []) {
  const entry = fc.record({ at: place, cell: randomCell(names, runs), layer: fc.constantFrom(0, 0, 0, 1) });
  return fc.uniqueArray(entry, { selector: ({ at }) => at.join(), minLength: 20, maxLength: 95, size: "max" });
}

export function layersOf(entries) {
  const layers = [new Layer("First"), new Layer("Second")];
  for (const { at, cell, layer } of entries) layers[layer].set(at, cell);
  return layers;
}

/** Rays from well outside the cells into their midst, along an evenly spread sequence that meets no edge exactly. */
export function raysFrom(start, count) {
  return Array.from({ length: count }, (_, i) => {
    const [a, b, x, y, z] = [2, 3, 5, 7, 11].map((prime) => ((start + i + 1) * Math.sqrt(prime)) % 1);
    const [up, around] = [a * 2 - 1, b * 2 * Math.PI];
    const direction = [Math.sqrt(1 - up * up) * Math.cos(around), up, Math.sqrt(1 - up * up) * Math.sin(around)];
    return [[x * 6 - 3, y * 3 - 1, z * 6 - 3].map((value, axis) => value - direction[axis] * 20), direction];
  });
}
