import type { Level3D } from "../../../../model/level.ts";
import { environmentOf } from "../../../../model/settings/environment.ts";
import { color, real, type SceneText } from "../text.ts";

export const LIGHTMAP = "Lightmap";

/** The `gi_mode` of what has no lightmap of its own. Godot lights only such nodes by the probes. */
export const GI_DYNAMIC = "2";

const CUSTOM_COLOR = "3";

/**
 * Adds the node that bakes the lightmap of everything beside it. A mesh with a lightmap gets no other ambient light, so
 * the level's own is baked in, whichever scene the bake is made in.
 */
export function addLightmap(scene: SceneText, { environment }: Level3D): void {
  const { ambientColor, ambientEnergy } = environmentOf("3d", environment);
  scene.node(LIGHTMAP, "LightmapGI", ".", {
    environment_mode: CUSTOM_COLOR,
    environment_custom_color: color(ambientColor),
    environment_custom_energy: real(ambientEnergy),
  });
}
