import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { transformMesh } from "../../../src/assets/kits/tile-model.ts";
import { writeKitSheet } from "../../../src/formats/export/gltf/write.ts";
import { PLAIN } from "../../../src/geometry/material.ts";
import { block, extrude } from "../../../src/geometry/primitives.ts";
import { boundsOf } from "../../../src/geometry/triangle.ts";

const [STONE, WOOD] = [
  [0.5, 0.5, 0.5, 1],
  [0.4, 0.15, 0.02, 1],
];
export const box = (min, max, color = STONE) => block(PLAIN, color, min, max);

/** A pack whose pieces all lie as their roles ask, each with the role and the weight that it should be given. */
export function madeUpPack({ cell = 3, storey = 2.5, thickness = 0.2 } = {}) {
  const [c, h, t] = [cell / 2, storey, thickness / 2];
  const strip = (from, to, low = 0, high = h, color = STONE) => box([from, low, -t], [to, high, t], color);
  const [south, north] = [box([-t, 0, t], [t, h, c]), box([-t, 0, -c], [t, h, -t])];
  const frame = [...strip(-c, -0.4 * c), ...strip(0.4 * c, c), ...strip(-0.4 * c, 0.4 * c, 0.8 * h)];
  const leaf = strip(-0.4 * c, 0.4 * c, 0, 0.8 * h, WOOD);
  const slab = (half, color) => box([-half, -0.05 * c, -half], [half, 0, half], color);
  const legs = [-0.45, 0.4].flatMap((x) =>
    [-0.22, 0.17].flatMap((z) => box([x * c, 0, z * c], [(x + 0.05) * c, 0.3 * h, (z + 0.05) * c], WOOD)),
  );
  const steps = [0, 1, 2, 3, 4, 5].flatMap((i) =>
    box([-c, 0, c - ((i + 1) * cell) / 6], [c, ((i + 1) * h) / 6, c - (i * cell) / 6]),
  );
  const pieces = [
    ["Floor", "floor", 1, slab(c)],
    ["Floor_Wood", "floor", 0, slab(c, WOOD)],
    ["Floor_Small", "floor", 0, slab(c / 2)],
    ["Wall", "wall", 1, strip(-c, c)],
    ["Wall_Half", "wall", 1, strip(-c / 2, c / 2)],
    ["Wall_Wood", "wall", 0, [...strip(-c, 0, 0, h, WOOD), ...strip(0, c, 0, h, WOOD)]],
    ["Wall_Low", "wall", 0, strip(-c, c, 0, 0.4 * h)],
    ["Wall_Door", "doorway", 1, [...frame, ...leaf]],
    ["Wall_Window", "window", 1, [...frame, ...strip(-0.4 * c, 0.4 * c, 0, 0.4 * h)]],
    ["Wall_Corner", "corner", 1, [...strip(-t, c), ...south]],
    ["Wall_T", "junction", 1, [...strip(-c, c), ...south]],
    ["Wall_Cross", "crossing", 1, [...strip(-c, c), ...south, ...north]],
    ["Pillar", "post", 1, box([-0.15 * c, 0, -0.15 * c], [0.15 * c, h, 0.15 * c])],
    ["Stairs", "stairs", 1, steps],
    [
      "Ramp",
      "stairs",
      0,
      extrude(
        PLAIN,
        WOOD,
        [
          [-c, 0],
          [c, 0],
          [-c, h / 2],
        ],
        -c,
        c,
      ),
    ],
    ["Crate", "prop", 1, box([-c / 4, 0, -c / 4], [c / 4, c / 2, c / 4], WOOD)],
    ["Table", "prop", 1, [...legs, ...box([-c / 2, 0.3 * h, -c / 4], [c / 2, 0.33 * h, c / 4], WOOD)]],
    ["Wardrobe", "prop", 1, box([-0.35 * c, 0, -0.2 * c], [0.35 * c, 0.8 * h, 0.2 * c], WOOD)],
  ];
  const door = { name: "Door", origin: [-0.4 * c, 0, 0], from: frame.length, to: frame.length + leaf.length };
  return pieces.map(([name, role, weight, mesh]) => ({
    name,
    role,
    weight,
    mesh,
    parts: role === "doorway" ? [door] : undefined,
  }));
}

/** Moves a mesh's `pivot` to the origin, and then turns it clockwise. */
export function laid(mesh, { turn = 0, pivot = [0, 0, 0] }) {
  const [cos, sin] = [[1, 0, -1, 0][turn], [0, 1, 0, -1][turn]];
  const moved = transformMesh(mesh, [[1, 0, 0], [0, 1, 0], [0, 0, 1], pivot.map((value) => -value)]);
  return transformMesh(moved, [
    [cos, 0, sin],
    [0, 1, 0],
    [-sin, 0, cos],
    [0, 0, 0],
  ]);
}

/** Writes each model as a GLB file of its own. */
export function writePack(folder, models) {
  mkdirSync(folder, { recursive: true });
  for (const { name, mesh } of models)
    writeFileSync(join(folder, `${name}.glb`), Buffer.concat(writeKitSheet([{ name, mesh, place: [0, 0, 0] }])));
}

export const withOriginAtCorner = (mesh) => laid(mesh, { pivot: boundsOf(mesh).min });
export const nameless = (models) =>
  models.map((model, index) => ({
    ...model,
    name: `Cube.${index}`,
    parts: model.parts?.map((part, at) => ({ ...part, name: `Cube.${index}.${at}` })),
  }));
