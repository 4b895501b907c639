/** What the kits that are built, rather than grown, are put together from. */

import { TURNS, type Turn, type Vec3 } from "../../../base/space.ts";
import { hexColor } from "../../../geometry/color.ts";
import { block } from "../../../geometry/primitives.ts";
import { type Mesh, turnMesh } from "../../../geometry/triangle.ts";
import type { Mask } from "../../../model/mask.ts";
import { MATTE } from "./materials.ts";

export const piece = (hex: string, min: Vec3, max: Vec3): Mesh => block(MATTE, hexColor(hex), min, max);

/** Turns what is made for the north side, or the north-east corner, to each of the `bits` that `mask` has. */
export const atEach = (mask: Mask, bits: readonly Mask[], make: (turn: Turn) => Mesh): Mesh =>
  TURNS.flatMap((turn) => (mask & bits[turn] ? turnMesh(make(turn), turn) : []));
