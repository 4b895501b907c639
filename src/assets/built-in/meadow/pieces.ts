import type { Turn, Vec3 } from "../../../base/space.ts";
import { TURNS } from "../../../base/space.ts";
import { hexColor, WHITE } from "../../../geometry/color.ts";
import type { Material } from "../../../geometry/material.ts";
import { block } from "../../../geometry/primitives.ts";
import type { Mesh } from "../../../geometry/triangle.ts";
import { turnMesh } from "../../../geometry/triangle.ts";
import type { Mask } from "../../../model/mask.ts";
import { GROUND_SHADER } from "./ground-shader.ts";

/** All colour is in the vertices, so a family takes one draw call per chunk however many colours it has. */
export const MATTE: Material = {
  name: "meadow",
  color: WHITE,
  roughness: 0.9,
  metallic: 0,
  shading: { shader: GROUND_SHADER, parameters: { variation: 0.3 } },
};

/** A box of one colour, from which fences, houses and bridges are put together. */

export const piece = (hex: string, min: Vec3, max: Vec3): Mesh => block(MATTE, hexColor(hex), min, max);

/**
 * Makes a mesh for each of the four `bits` that `mask` has. `make` models it on the north side or the north-east
 * corner, and it is rotated into place.
 */
export const atEach = (mask: Mask, bits: readonly Mask[], make: (turn: Turn) => Mesh): Mesh =>
  TURNS.flatMap((turn) => (mask & bits[turn] ? turnMesh(make(turn), turn) : []));
