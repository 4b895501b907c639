/**
 * A GLB runs no shader, so the meadow's ground gets its variety from its vertex colours. A texture would be finer, but
 * three.js cannot load a file with an image outside a browser, as on a game's server.
 */

import { createNoise3D } from "simplex-noise";
import { BRINK, FRINGE_TOP, GROUND_SHADER, HEIGHT_TONE } from "../../../assets/built-in/meadow/shaders/ground.ts";
import { SOIL_SHADER } from "../../../assets/built-in/meadow/shaders/soil.ts";
import { ROOTED } from "../../../assets/built-in/meadow/shaders/wind.ts";
import { lazy } from "../../../base/collections.ts";
import { randomAt } from "../../../base/random.ts";
import type { Vec3 } from "../../../base/space.ts";
import type { FamilyMesh, Surface } from "../../../mesh/surface.ts";

/** The value of a full channel in a surface's colours. */
const FULL = 0xffff;
/** The width of a patch of colour, in cells. Narrower ones would show the long triangles of merged ground. */
const PATCH = 14;
/** How far a patch of turf goes toward the palette's light or dark grass. */
const PATCH_TONE = 0.3;
/** How much brighter or darker a patch of sand or path may be, and a stratum of rock. */
const [SOIL_RANGE, ROCK_RANGE] = [0.06, 0.2];
/** How many cells long and high a stratum of rock is. */
const [STRATUM_LENGTH, STRATUM_HEIGHT] = [6, 0.6];

const patches = lazy(() => {
  let draws = 0;
  return createNoise3D(() => randomAt(draws++, 0, 0, 0) / 2 ** 30);
});

function scale(colors: Uint16Array, at: number, factor: number): void {
  colors[at] = Math.min(FULL, (colors[at] * factor + 0.5) | 0);
}

function likenessOf(surface: Surface, cellSize: Vec3): Surface {
  const { material, positions, colors: plain } = surface;
  const { shader, parameters = {} } = material.shading ?? {};
  if (!plain || (shader !== GROUND_SHADER && shader !== SOIL_SHADER)) return surface;
  const [dark, light] = [parameters.grass_dark, parameters.grass_light] as (readonly number[])[];
  const [colors, noise] = [plain.slice(), patches()];
  for (let i = 0; i < positions.length / 3; i++) {
    const x = positions[i * 3] / cellSize[0];
    const y = positions[i * 3 + 1] / cellSize[1];
    const z = positions[i * 3 + 2] / cellSize[2];
    const alpha = shader === GROUND_SHADER ? plain[i * 4 + 3] / FULL : 0;
    if (alpha > (FRINGE_TOP + BRINK) / 2) {
      const tone = -Math.cos((y * Math.PI) / 2) * HEIGHT_TONE + noise(x / PATCH, 0, z / PATCH) * PATCH_TONE;
      const toward = tone < 0 ? dark : light;
      for (let channel = 0; channel < 3; channel++)
        scale(colors, i * 4 + channel, 1 + (toward[channel] - 1) * Math.abs(tone));
    } else {
      const isRock = alpha > ROOTED + 0.01;
      const change = isRock
        ? noise(x / STRATUM_LENGTH, y / STRATUM_HEIGHT, z / STRATUM_LENGTH) * ROCK_RANGE
        : noise(x / PATCH, 0, z / PATCH) * SOIL_RANGE;
      for (let channel = 0; channel < 3; channel++) scale(colors, i * 4 + channel, 1 + change);
    }
  }
  return { ...surface, colors };
}

/** Gives the meadow's ground, sand and paths their likeness. The meshes' positions must be in the level's space. */
export const withGroundLikeness = (meshes: readonly FamilyMesh[], cellSize: Vec3): FamilyMesh[] =>
  meshes.map((mesh) => ({ ...mesh, surfaces: mesh.surfaces.map((surface) => likenessOf(surface, cellSize)) }));
