import type { ShownCharacter } from "../2d/view.ts";
import type { Stage } from "../core/play-2d/stage.ts";

/** What differs between playing a level from above and from the side. */
export interface Play2D {
  character: ShownCharacter;
  /** Reads the keys, and moves the player and the camera. */
  advance(seconds: number): void;
  /** Goes on from the same place, in the level as it now is. */
  moveTo(stage: Stage): void;
}

/** The player stops a little short of a level's edge, so a neighbour is looked for this many cells ahead of it. */
export const EDGE_REACH = 0.7;
