/** How a new prop is varied, and how it hangs on a wall. */

import { randomAt } from "../../../base/random.ts";
import { mapVec3 } from "../../../base/space.ts";
import { type Entity, NO_ROTATION } from "../../../model/entities/entity.ts";
import type { EntityChoices } from "./entity-choices.ts";
import { round } from "./snapping.ts";

type Placement = Pick<Entity, "at" | "rotation" | "scale">;

/** A random size lies within this factor of the model's own. */
const SIZE_RANGE = 1.25;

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
  return round(Math.max(Math.min(clicked - (bottom + top) / 2, storey + 1 - top), storey - bottom));
}
