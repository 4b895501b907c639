import type { Vec3 } from "../../../../base/space.ts";
import type { Level2D } from "../../../../model/level.ts";
import { environmentOf } from "../../../../model/settings/environment.ts";
import { litColour } from "../lighting.ts";

const BACKDROP = { icons: "#262c3b", sky: "#5f9fd0", indoors: "#0d0f14" };

/**
 * The colour behind a level. Final art that is seen from the side stands before the sky, or indoors before the dark.
 * `ambient` is left out while the lighting is off.
 */
export function backdropOf({ environment }: Level2D, showsSky: boolean, ambient: Vec3 | undefined): string {
  if (environment?.background) return environment.background;
  if (!showsSky) return BACKDROP.icons;
  if (!environmentOf("2d", environment).sky) return BACKDROP.indoors;
  return ambient ? litColour(BACKDROP.sky, ambient) : BACKDROP.sky;
}
