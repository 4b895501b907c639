/**
 * `solid` and `one-way` are stood on. A `lift` has a car that rides from its bottom to its top, a `door` opens as the
 * player comes near, a `hazard` sends the player back to the start, and a `pickup` is taken on touch.
 */
export const STAND_IN_ROLES = ["solid", "one-way", "lift", "door", "hazard", "pickup", "nothing"] as const;
export type StandInRole = (typeof STAND_IN_ROLES)[number];

/** What a scene does when a side view is played in the editor, which cannot run its script. No export depends on it. */
export interface StandIn {
  /** Without a role, the scene's own static bodies are collided with. */
  role?: StandInRole;
  /** The field that says where it moves to and back from: a vector, or a list of points. */
  travel?: string;
  /** Whether that vector, and the field `speed`, are in pixels. They are in cells by default. */
  inPixels?: boolean;
}
