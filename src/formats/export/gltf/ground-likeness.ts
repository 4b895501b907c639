/** A GLB runs no shader, so the meadow's ground gets its variety from a tiling texture and from its vertex colours. */

import { encode } from "fast-png";
import { BRINK, FRINGE_TOP, GROUND_SHADER, HEIGHT_TONE } from "../../../assets/built-in/meadow/shaders/ground.ts";
import { SOIL_SHADER } from "../../../assets/built-in/meadow/shaders/soil.ts";
import { ROOTED } from "../../../assets/built-in/meadow/shaders/wind.ts";
import { getOrInsert, lazy } from "../../../base/collections.ts";
import { randomAt } from "../../../base/random.ts";
import type { Vec3 } from "../../../base/space.ts";
import { toSrgb, unit } from "../../../geometry/color.ts";
import type { Material, Texture } from "../../../geometry/material.ts";
import type { FamilyMesh, Surface } from "../../../mesh/surface.ts";

const TEXELS = 256;
/** How many cells of level ground the texture covers before it repeats. */
const SPAN = 13;
/** The texture can only darken. This is its usual brightness, which the vertex colours make up for. */
const MEAN = 0.75;
/** The value of a full channel in a surface's colours. */
const FULL = 0xffff;

/** Returns smooth noise from -0.5 to 0.5 that repeats with the texture, and has `count` hills along each side. */
function tilingNoise(count: number): (x: number, y: number) => number {
  const lattice = Float32Array.from({ length: count * count }, (_, i) => randomAt(i, 0, 0, count) / 2 ** 30 - 0.5);
  const at = (column: number, row: number): number => lattice[(row % count) * count + (column % count)];
  const between = (from: number, to: number, share: number): number =>
    from + (to - from) * share * share * (3 - 2 * share);
  return (x, y) => {
    const [u, v] = [(x * count) / TEXELS, (y * count) / TEXELS];
    const [column, row] = [Math.floor(u), Math.floor(v)];
    const north = between(at(column, row), at(column + 1, row), u - column);
    return between(north, between(at(column, row + 1), at(column + 1, row + 1), u - column), v - row);
  };
}

/** Patches with ragged edges, and a fine grain. */
const mottling = lazy((): Texture => {
  const [broad, clumps, tufts] = [5, 19, 97].map(tilingNoise);
  const data = Uint8Array.from({ length: TEXELS * TEXELS }, (_, i) => {
    const [x, y] = [i % TEXELS, Math.floor(i / TEXELS)];
    const [clump, tuft] = [clumps(x, y), tufts(x, y)];
    const field = broad(x, y) + clump * 0.45 + tuft * 0.2;
    const patch = unit((field - 0.14) * 12) - unit((-0.14 - field) * 12);
    return Math.round(255 * toSrgb(MEAN + patch * 0.12 + clump * 0.14 + tuft * 0.12));
  });
  const bytes = encode({ width: TEXELS, height: TEXELS, data, channels: 1 });
  return { name: "meadow mottling", mimeType: "image/png", bytes, uvMap: 0, nearest: false, wrap: "repeat" };
});

const textured = new WeakMap<Material, Material>();

function likenessOf(surface: Surface, cellSize: Vec3): Surface {
  const { material, positions, colors: plain } = surface;
  const { shader, parameters = {} } = material.shading ?? {};
  if (!plain || (shader !== GROUND_SHADER && shader !== SOIL_SHADER)) return surface;
  const [dark, light] = [parameters.grass_dark, parameters.grass_light] as (readonly number[])[];
  const [colors, uvs] = [plain.slice(), new Float32Array((positions.length / 3) * 2)];
  for (let i = 0; i < positions.length / 3; i++) {
    const x = positions[i * 3] / cellSize[0];
    const y = positions[i * 3 + 1] / cellSize[1];
    const z = positions[i * 3 + 2] / cellSize[2];
    const alpha = shader === GROUND_SHADER ? plain[i * 4 + 3] / FULL : 0;
    const isTurf = alpha > (FRINGE_TOP + BRINK) / 2;
    const isRock = !isTurf && alpha > ROOTED + 0.01;
    // On a cliff the texture is squeezed into strata. Elsewhere it shifts with height, so that no two terraces match.
    uvs[i * 2] = (isRock ? x + z * 0.55 : x + y * 0.4) / SPAN;
    uvs[i * 2 + 1] = (isRock ? y * 4.3 + z * 0.2 : z - y * 0.3) / SPAN;
    const tone = isTurf ? Math.cos((y * Math.PI) / 2) * HEIGHT_TONE : 0;
    for (let channel = 0; channel < 3; channel++) {
      const factor = isTurf ? 1 + ((tone < 0 ? dark : light)[channel] - 1) * Math.abs(tone) : 1;
      colors[i * 4 + channel] = Math.min(FULL, Math.round((plain[i * 4 + channel] * factor) / MEAN));
    }
  }
  return {
    ...surface,
    colors,
    uvs: [uvs, ...surface.uvs.slice(1)],
    material: getOrInsert(textured, material, () => ({ ...material, textures: { color: mottling() } })),
  };
}

/** Gives the meadow's ground, sand and paths their likeness. The meshes' positions must be in the level's space. */
export const withGroundLikeness = (meshes: readonly FamilyMesh[], cellSize: Vec3): FamilyMesh[] =>
  meshes.map((mesh) => ({ ...mesh, surfaces: mesh.surfaces.map((surface) => likenessOf(surface, cellSize)) }));
