/** Sets of tiles in many styles, made from their masks, for the tests that read the masks back. */

import { encode } from "fast-png";
import { transformMesh } from "../../../src/assets/kits/tile-model.ts";
import { PLAIN } from "../../../src/geometry/material.ts";
import { block, fan, flatFace } from "../../../src/geometry/primitives.ts";
import { boundsOf } from "../../../src/geometry/triangle.ts";
import { vertex } from "../../../src/geometry/vertex.ts";
import { E, N, NE, NW, S, SE, SW, turnMask, UNTURNED_MASKS, W } from "../../../src/model/mask.ts";

const WHITE = [1, 1, 1, 1];
const [GRASS, TAR, STONE] = [
  [0.1, 0.4, 0.08, 1],
  [0.04, 0.04, 0.05, 1],
  [0.4, 0.4, 0.4, 1],
];
const UP = [0, 1, 0];

export const FIFTEEN = UNTURNED_MASKS;
export const SIX = [0, 2, 10, 24, 26, 90];

export function randomFrom(seed) {
  let state = seed * 7919 + 13;
  return () => {
    state = (Math.imul(state, 1103515245) + 12345) >>> 0;
    return (state >>> 8) / 2 ** 24;
  };
}

/** How far a point of a unit cell is from the nearest open side or inner corner. */
function depthIn(mask, x, z, norm = Math.max) {
  const ways = [
    [N, z],
    [S, 1 - z],
    [W, x],
    [E, 1 - x],
    [NW, norm(x, z)],
    [NE, norm(1 - x, z)],
    [SW, norm(x, 1 - z)],
    [SE, norm(1 - x, 1 - z)],
  ];
  return Math.min(1, ...ways.filter(([bit]) => !(mask & bit)).map(([, depth]) => depth));
}

const evenly = (count) => Array.from({ length: count + 1 }, (_, i) => i / count);
const around = (...borders) => [0, ...borders, ...borders.toReversed().map((border) => 1 - border), 1];
const squaresOf = (lines) =>
  lines.slice(1).flatMap((x1, i) => lines.slice(1).map((z1, j) => [lines[i], lines[j], x1, z1]));
const cornersOf = ([x0, z0, x1, z1]) => [
  [x0, z0],
  [x0, z1],
  [x1, z1],
  [x1, z0],
];

/** A box on each square of a grid, from `bottom` to the height that `columnAt` gives, if any. */
export const columns = (lines, columnAt, bottom = 0) =>
  squaresOf(lines).flatMap(([x0, z0, x1, z1]) => {
    const [top, color = WHITE, material = PLAIN] = columnAt((x0 + x1) / 2, (z0 + z1) / 2) ?? [];
    return top === undefined ? [] : block(material, color, [x0, bottom, z0], [x1, top, z1]);
  });

/** A surface through the heights at a grid's points. */
export const surface = (lines, heightAt, colorAt = () => WHITE) =>
  squaresOf(lines).flatMap((square) =>
    fan(
      PLAIN,
      cornersOf(square).map(([x, z]) => vertex([x, heightAt(x, z), z], UP, colorAt(x, z))),
    ),
  );

/** A single quad with a PNG of its own. `colorAt` gives sRGB bytes and an alpha. */
export function picture(colorAt, more = {}) {
  const size = 48;
  const data = Uint8Array.from(
    Array.from({ length: size * size }, (_, i) =>
      colorAt(((i % size) + 0.5) / size, (Math.floor(i / size) + 0.5) / size),
    ).flat(),
  );
  const bytes = encode({ width: size, height: size, data, channels: 4 });
  const color = { name: "tile", mimeType: "image/png", bytes, uvMap: 0, nearest: false, wrap: "clamp" };
  return fan(
    { ...PLAIN, color: WHITE, textures: { color }, ...more },
    cornersOf([0, 0, 1, 1]).map(([x, z]) => vertex([x, 0, z], UP, WHITE, undefined, [x, z])),
  );
}

const SIDE_LINES = [
  [N, [0, 0], [1, 0]],
  [E, [1, 0], [1, 1]],
  [S, [1, 1], [0, 1]],
  [W, [0, 1], [0, 0]],
];
const onOpenSides = (mask, make) => SIDE_LINES.flatMap(([bit, from, to]) => (mask & bit ? [] : make(from, to)));
const slab = (top, bottom = 0) => block(PLAIN, WHITE, [0, bottom, 0], [1, top, 1]);
const RED = { ...PLAIN, name: "red", color: [0.6, 0.1, 0.1, 1] };

/** Each style makes a mask's mesh in a unit cell. Those in `BY_SIDES` show no inner corners. */
export const STYLES = {
  "floors with walls": (mask) => columns(around(0.12), (x, z) => [depthIn(mask, x, z) < 0.12 ? 0.9 : 0.05]),
  "floors with walls set in from the edge": (mask) =>
    columns(around(0.06, 0.16), (x, z) => [Math.abs(depthIn(mask, x, z) - 0.11) < 0.05 ? 0.7 : 0.05]),
  "corridors with a ceiling": (mask) => [
    ...columns(around(0.1), (x, z) => [depthIn(mask, x, z) < 0.1 ? 0.9 : 0.05]),
    ...slab(1, 0.9),
  ],
  "slabs with a small bevel": (mask) => [
    ...slab(0.08),
    ...surface(around(0.025), (x, z) => 0.08 + Math.min(0.02, depthIn(mask, x, z))),
  ],
  "slabs with a joint all round, and a bevel": (mask) =>
    surface(around(0.01, 0.08), (x, z) => 0.2 + Math.min(0.08, depthIn(mask, x, z)) + Math.min(0.01, depthIn(0, x, z))),
  "rough hills": (mask, random) =>
    surface(evenly(10), (x, z) => 2 * Math.min(0.3, depthIn(mask, x, z, Math.hypot)) + 0.012 * random()),
  "cliffs with tufts": (mask, random) => {
    const [x, z] = [0.3 + 0.4 * random(), 0.3 + 0.4 * random()];
    return [
      ...columns(around(0.15), (...at) => (depthIn(mask, ...at) < 0.15 ? undefined : [1])),
      ...block(PLAIN, GRASS, [x - 0.04, 1, z - 0.04], [x + 0.04, 1.15, z + 0.04]),
    ];
  },
  "sunken canals": (mask) => surface(evenly(10), (x, z) => 0.4 - Math.min(0.3, 1.5 * depthIn(mask, x, z))),
  "roads with a low kerb": (mask) => columns(around(0.15), (x, z) => [depthIn(mask, x, z) < 0.15 ? 0.03 : 0.02]),
  "roads in vertex colours": (mask) =>
    surface(
      evenly(8),
      () => 0,
      (x, z) => (depthIn(mask, x, z) < 0.2 ? GRASS : TAR),
    ),
  "carpets in two materials": (mask) =>
    columns(around(0.08), (x, z) => [0.02, WHITE, depthIn(mask, x, z) < 0.08 ? RED : PLAIN]),
  "paths in a noisy texture": (mask, random) =>
    picture((x, z) => {
      const isPath = depthIn(mask, x, z, Math.hypot) > 0.2 + 0.04 * random();
      return [...(isPath ? [150, 115, 70] : [70, 140, 60]).map((byte) => byte + 50 * (random() - 0.5)), 255];
    }),
  "paths cut out of a texture": (mask) =>
    picture((x, z) => [150, 115, 70, depthIn(mask, x, z) > 0.2 ? 255 : 0], { cutout: 0.5 }),
  "tarmac with a white line near its edge": (mask) =>
    picture((x, z) => (Math.abs(depthIn(mask, x, z) - 0.11) < 0.03 ? [240, 240, 240, 255] : [50, 50, 55, 255])),
  "roads with a dashed line": (mask) =>
    picture((x, z) => {
      const isDash = (Math.abs(x - 0.5) < 0.025 && z % 0.25 < 0.125) || (Math.abs(z - 0.5) < 0.025 && x % 0.25 < 0.125);
      return depthIn(mask, x, z) < 0.2 ? [70, 140, 60, 255] : isDash ? [240, 240, 200, 255] : [50, 50, 55, 255];
    }),
  "rails on ballast": (mask) =>
    columns(around(0.32, 0.37), (x, z) => [Math.abs(depthIn(mask, x, z) - 0.345) < 0.025 ? 0.06 : 0.03]),
  "thin fences on grass": (mask) =>
    columns(around(0.48), (x, z) => (depthIn(mask, x, z) > 0.48 ? [0.5, STONE] : [0.05, GRASS])),
  "walls of no thickness": (mask) => [
    ...surface([0, 1], () => 0),
    ...onOpenSides(mask, ([x0, z0], [x1, z1]) =>
      flatFace(PLAIN, WHITE, [
        [x0, 0, z0],
        [x1, 0, z1],
        [x1, 1, z1],
        [x0, 1, z0],
      ]),
    ),
  ],
  "blocks with a plinth that overhangs": (mask) => [
    ...slab(1),
    ...onOpenSides(mask, (from, to) => {
      const reach = (axis, end) => end(from[axis], to[axis]) + (from[axis] === to[axis] ? end(-0.06, 0.06) : 0);
      return block(
        PLAIN,
        WHITE,
        [reach(0, Math.min), 0, reach(1, Math.min)],
        [reach(0, Math.max), 0.25, reach(1, Math.max)],
      );
    }),
  ],
};
export const BY_SIDES = Object.keys(STYLES).slice(-4);

const PIVOTS = {
  centre: () => [0.5, 0, 0.5],
  corner: () => [0, 0, 0],
  "far corner": () => [0, 0.5, 1],
  odd: () => [0.3, 0.1, 0.85],
  sheet: (_, index) => [-1.5 * (index % 4), 0, -1.5 * Math.floor(index / 4)],
  "middle of its own box": (mesh) =>
    boundsOf(mesh).min.map((low, axis) => (axis === 1 ? 0 : (low + boundsOf(mesh).max[axis]) / 2)),
};
export const ORIGINS = Object.keys(PIVOTS);

/** Names that say nothing, and hold no number. */
const nameOf = (index) => `piece ${String.fromCharCode(97 + Math.floor(index / 26), 97 + (index % 26))}`;

/** Gives unit meshes a size in metres, an origin and a name. */
export const modelsOf = (meshes, { size = 1, origin = "centre" } = {}) =>
  meshes.map((mesh, index) => ({
    name: nameOf(index),
    mesh: transformMesh(mesh, [
      [size, 0, 0],
      [0, size, 0],
      [0, 0, size],
      PIVOTS[origin](mesh, index).map((at) => -at * size),
    ]),
  }));

/** A set with each tile at a random turn and in a random order, and the masks that it should be read as. */
export function tileSet(style, wanted, { seed = 1, ...placing } = {}) {
  const random = randomFrom(seed);
  const masks = wanted
    .map((mask) => [random(), turnMask(mask, Math.floor(4 * random()))])
    .sort((a, b) => a[0] - b[0])
    .map(([, mask]) => mask);
  return {
    masks,
    models: modelsOf(
      masks.map((mask) => STYLES[style](mask, random)),
      placing,
    ),
  };
}
