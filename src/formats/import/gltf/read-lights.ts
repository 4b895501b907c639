import type { Node } from "@gltf-transform/core";
import type { Light } from "@gltf-transform/extensions";
import type { SceneLight } from "../../../assets/game-scene.ts";
import type { Affine } from "../../../assets/kits/tile-model.ts";
import { normalize } from "../../../geometry/vector.ts";
import { applyBasis } from "../affine.ts";

/** The range that Godot's importer gives a light that has none, and the most that it allows. */
const MAX_RANGE = 4096;

export const lightOn = (node: Node): Light | null => node.getExtension<Light>("KHR_lights_punctual");

/** Whether a light has a direction but no place, so that it lights a whole scene and cannot belong to one model. */
export const isSun = (light: Light): boolean => light.getType() === "directional";

/** Converts a point or spot light as Godot's importer does, which takes the intensity as the energy. */
export function sceneLightOf(light: Light, place: Affine): SceneLight {
  // Our own GLB files have the exact energy beside the intensity.
  const { energy } = light.getExtras();
  const spot = {
    direction: normalize(applyBasis(place, [0, 0, -1])),
    angle: (light.getOuterConeAngle() * 180) / Math.PI,
  };
  const converted: SceneLight = {
    position: place[3],
    color: [...light.getColor(), 1],
    energy: typeof energy === "number" ? energy : light.getIntensity(),
    range: Math.min(light.getRange() ?? MAX_RANGE, MAX_RANGE),
    ...(light.getType() === "spot" && { spot }),
  };
  if (![...converted.color, converted.energy, converted.range, spot.angle].every(Number.isFinite)) {
    throw new Error(`a setting of the light "${light.getName()}" is no number`);
  }
  return converted;
}
