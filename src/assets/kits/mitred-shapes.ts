/**
 * Makes the shapes that a road or a wall lacks out of its straight piece. The cell's diagonals cut that piece into four
 * wedges, two with a joined side and two with an open one. Any four wedges meet as the sides of a picture frame do.
 */

import { lazy } from "../../base/collections.ts";
import { TURNS, type Turn } from "../../base/space.ts";
import { clipMesh } from "../../geometry/clip.ts";
import { simplify } from "../../geometry/simplify.ts";
import { type Mesh, turnMesh } from "../../geometry/triangle.ts";
import { E, type Mask, N, S, SIDES, turnMask, UNTURNED_MASKS, W } from "../../model/mask.ts";
import { heightAt } from "./from-models/read-mask.ts";
import type { Shape } from "./kit.ts";

const northWedge = (mesh: Mesh): Mesh => clipMesh(clipMesh(mesh, [-1, 0, 1], 0), [1, 0, 1], 1);

/** `straight` runs from north to south. */
function mitred(straight: Mesh, mask: Mask): Mesh {
  return simplify(
    TURNS.flatMap((side) => {
      const runsNorth = ((mask & turnMask(N, side)) !== 0) === (side % 2 === 0);
      const source = turnMesh(straight, runsNorth ? 0 : 1);
      return turnMesh(northWedge(turnMesh(source, TURNS[(4 - side) % 4])), side);
    }),
  );
}

/** Wedges may differ in height by this many cells where they meet, at all but a tenth of the places that are tried. */
const STEP = 0.004;
const PLACES = Array.from({ length: 20 }, (_, i) => 0.0113 + i * 0.0247);

/** Wedges meet if the piece is the same at like places on its four half diagonals. */
function canBeMitred(mesh: Mesh): boolean {
  const misfits = PLACES.filter((near) => {
    const heights = [near, 1 - near].flatMap((x) => [near, 1 - near].map((z) => heightAt(mesh, x, z)));
    return heights.some((height) => Math.abs(height - heights[0]) > STEP);
  });
  return misfits.length <= PLACES.length / 10;
}

/** Returns a shape, named like `made-2`, for each way of joining by sides that none of `shapes` has. */
export function mitredShapes(shapes: readonly Shape[]): Shape[] {
  const usable = shapes.filter(({ weight = 1, tier = "top" }) => weight > 0 && tier === "top");
  const lacking = UNTURNED_MASKS.filter(
    (mask) =>
      (mask & SIDES) === mask && !usable.some((shape) => TURNS.some((turn) => turnMask(mask, turn) === shape.mask)),
  );
  if (lacking.length === 0) return [];
  // The plainest straight piece is used, so that no lamp post or doorway is cut up.
  const [straight] = usable
    .filter(({ mask, mesh }) => (mask === (N | S) || mask === (W | E)) && canBeMitred(mesh()))
    .sort((a, b) => a.mesh().length - b.mesh().length);
  if (!straight) return [];
  const turn: Turn = straight.mask === (N | S) ? 0 : 1;
  const { mesh, collider } = straight;
  return lacking.map((mask) => ({
    name: `made-${mask}`,
    mask,
    mesh: lazy(() => mitred(turnMesh(mesh(), turn), mask)),
    collider: collider && lazy(() => mitred(turnMesh(collider(), turn), mask)),
  }));
}
