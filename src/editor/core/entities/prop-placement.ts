/** How a new prop is varied, and how it hangs on a wall. */

import { randomAt } from "../../../base/random.ts";
import { type Box, mapVec3, type Vec3 } from "../../../base/space.ts";
import { type Entity, NO_ROTATION } from "../../../model/entities/entity.ts";
import type { EntityChoices } from "./entity-choices.ts";
import { round } from "./snapping.ts";

type Placement = Pick<Entity, "at" | "rotation" | "scale">;

/** A random size lies within this factor of the model's own. */
const SIZE_RANGE = 1.25;

/** A prop that would hang less than this many cells above the floor stands on it. */
const NEAR_FLOOR = 0.08;
/** A prop is flat if it is thinner than this share of its width. */
const FLAT = 0.3;

/** A prop's front is its +Z, unless it is flat along X. It is then turned, and its back is the side nearer its origin. */
export function turnToFront({ min, max }: Box): Vec3 {
  const isSideways = max[0] - min[0] < FLAT * (max[2] - min[2]);
  return isSideways ? [0, min[0] + max[0] >= 0 ? -90 : 90, 0] : NO_ROTATION;
}

/** Gives a prop the random turn and size that are asked for. One on a wall keeps facing out of it. */
export function varied(placement: Placement, isOnWall: boolean, choices: EntityChoices): Placement {
  const { randomTurn, randomSize, dice } = choices;
  const share = (salt: number): number => randomAt(salt, 0, 0, dice.value) / 2 ** 30;
  const size = Math.round(100 * SIZE_RANGE ** (2 * share(1) - 1)) / 100;
  const [pitch, , roll] = placement.rotation ?? NO_ROTATION;
  return {
    ...placement,
    ...(randomTurn.value && !isOnWall && { rotation: [pitch, Math.floor(360 * share(0)), roll] }),
    ...(randomSize.value && { scale: mapVec3(() => size) }),
  };
}

/**
 * The height of the origin of a prop whose middle is put at a height on a wall. It is kept within its storey, so a low
 * click stands it on the floor. `bottom` and `top` are measured from its origin, and all are in cells.
 */
export function heightOnWall(clicked: number, bottom: number, top: number): number {
  const storey = Math.floor(clicked);
  const height = Math.min(clicked - (bottom + top) / 2, storey + 1 - top);
  return round(height + bottom < storey + NEAR_FLOOR ? storey - bottom : height);
}
