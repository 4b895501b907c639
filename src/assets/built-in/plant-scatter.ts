import type { Scatter } from "../../model/settings/family-settings.ts";

/** What a family starts with when scattering is turned on, if its kit has nothing below. */
export const USUAL_SCATTER: Scatter = { turn: 180, scale: 0.2, offset: 0.2 };

/** How a new family of each built-in plant is scattered. What covers its cell is moved little, so that it leaves no gaps. */
export const PLANT_SCATTER: ReadonlyMap<string, Scatter> = new Map([
  ["meadow/tree", USUAL_SCATTER],
  ["meadow/bush", { turn: 180, scale: 0.25, offset: 0.2 }],
  ["meadow/rock", { turn: 180, scale: 0.3, offset: 0.2 }],
  ["meadow/flowers", { turn: 180, scale: 0.2, offset: 0.2 }],
  ["meadow/tall-grass", { turn: 20, scale: 0.15, offset: 0.08 }],
]);
