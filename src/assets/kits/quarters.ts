import { lazy } from "../../base/collections.ts";
import { TURNS } from "../../base/space.ts";
import { isCovered, polygonsOf } from "../../geometry/coverage.ts";
import { simplify } from "../../geometry/simplify.ts";
import { liesIn, type Mesh, normalOf, type Triangle, turnMesh } from "../../geometry/triangle.ts";
import { type Mask, N, NW, turnMask, UNTURNED_MASKS, W } from "../../model/mask.ts";
import type { Shape } from "./kit.ts";
import type { Tier } from "./shape-rules.ts";

/** What the north-west quarter of a cell can be. `north` and `west` name the side that is open. */
export type Quarter = "outer" | "north" | "west" | "inner" | "fill";

/** Gives each of the five north-west quarters. */
export type Quarters = (quarter: Quarter) => Mesh;

export function northWestQuarter(mask: Mask): Quarter {
  if (!(mask & N)) return mask & W ? "north" : "outer";
  if (!(mask & W)) return "west";
  return mask & NW ? "fill" : "inner";
}

/** Puts together the four quarters that a mask needs. */
export function assemble(quarters: Quarters, mask: Mask): Mesh {
  const whole = TURNS.flatMap((turn) =>
    turnMesh(quarters(northWestQuarter(turnMask(mask, TURNS[(4 - turn) % 4]))), turn),
  );
  return joinQuarters(whole);
}

/** Leaves out the faces by which a cell's four quarters touch, and the vertices that only their seams needed. */
export const joinQuarters = (whole: Mesh): Mesh => simplify(withoutSeam(withoutSeam(whole, 0), 2));

/** Leaves out the faces that cover one another in a plane, which is by default the one halfway along an axis. */
export function withoutSeam(
  mesh: Mesh,
  axis: number,
  isInPlane = (triangle: Triangle): boolean => liesIn(triangle, axis, 0.5),
): Mesh {
  const seam = mesh.filter(isInPlane);
  if (seam.length === 0) return mesh;
  let [forward, backward]: Mesh[] = [1, -1].map((way) => seam.filter((triangle) => normalOf(triangle)[axis] * way > 0));
  const coveredBy = (faces: Mesh, opposite: Mesh): Mesh => {
    const cover = polygonsOf(opposite, axis);
    return faces.filter((triangle) => isCovered(polygonsOf([triangle], axis), cover));
  };
  // Faces are removed only if they cover each other exactly, since a closed quarter would otherwise be left open.
  for (let count = Infinity; forward.length + backward.length < count; ) {
    count = forward.length + backward.length;
    [forward, backward] = [coveredBy(forward, backward), coveredBy(backward, forward)];
  }
  const hidden = new Set([...forward, ...backward]);
  return mesh.filter((triangle) => !hidden.has(triangle));
}

/** The 15 shapes whose turns give all 47 masks, named like `top-22`. */
export function shapesFromQuarters(tier: Tier, quarters: Quarters, collider?: (mask: Mask) => Mesh): Shape[] {
  const made: Partial<Record<Quarter, Mesh>> = {};
  const madeOnce: Quarters = (quarter) => {
    made[quarter] ??= quarters(quarter);
    return made[quarter];
  };
  return UNTURNED_MASKS.map((mask) => ({
    name: `${tier}-${mask}`,
    mask,
    tier,
    mesh: lazy(() => assemble(madeOnce, mask)),
    collider: collider && lazy(() => collider(mask)),
  }));
}
