import type { Turn, Vec3 } from "../../../base/space.ts";
import { TURNS } from "../../../base/space.ts";
import { hexColor } from "../../../geometry/color.ts";
import { block } from "../../../geometry/primitives.ts";
import type { Mesh } from "../../../geometry/triangle.ts";
import { turnMesh } from "../../../geometry/triangle.ts";
import type { Mask } from "../../../model/mask.ts";
import { BUILDING } from "./materials.ts";
import { FINISH, type Finish } from "./shaders/building.ts";

/** A box of one colour, from which fences, houses and bridges are put together. */
export const piece = (hex: string, min: Vec3, max: Vec3, finish: Finish = "rough"): Mesh =>
  block(BUILDING, hexColor(hex, FINISH[finish]), min, max);

/**
 * Makes a mesh for each of the four `bits` that `mask` has. `make` models it on the north side or the north-east
 * corner, and it is rotated into place.
 */
export const atEach = (mask: Mask, bits: readonly Mask[], make: (turn: Turn) => Mesh): Mesh =>
  TURNS.flatMap((turn) => (mask & bits[turn] ? turnMesh(make(turn), turn) : []));
