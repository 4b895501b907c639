import type { Node } from "@gltf-transform/core";
import type { Light } from "@gltf-transform/extensions";
import type { SceneLight } from "../../../assets/game-scene.ts";
import type { Affine, TileModel } from "../../../assets/kits/tile-model.ts";
import { type Problem, problemIn } from "../../../base/problem.ts";
import { contains, growBox, type Vec3 } from "../../../base/space.ts";
import { boundsOf } from "../../../geometry/triangle.ts";
import { magnitude, normalize, subtract } from "../../../geometry/vector.ts";
import { applyBasis } from "../affine.ts";
import { nodesIn, placeOf } from "./nodes.ts";

/** A model, with the nodes that it is made of and the point of the scene that is its origin. */
export interface ModelInScene {
  model: TileModel;
  nodes: readonly Node[];
  origin: Vec3;
}

/** The range that Godot's importer gives a light that has none, and the most that it allows. */
const MAX_RANGE = 4096;

/** Blender writes a lamp of 10 W as 543 candela by default, while Godot's own slider for energy ends at 16. */
const GLARING_ENERGY = 50;
/** Blender writes a sun of strength 1 as this many lux. */
const LUX_PER_WATT = 683;

/**
 * Gives each light to the model that is its parent, or else to the nearest model that it is close to. A sun goes to the
 * file's only model. Any other light is there to light the modeller's scene, and is left out.
 */
export function addLights(models: readonly ModelInScene[], roots: readonly Node[], path: string): Problem[] {
  // Nearly every .blend file has a lamp to model by, while a glTF file has only the lights that someone chose to export.
  const isBlend = /\.blend$/i.test(path);
  const [leftOut, glaring]: string[][] = [[], []];
  for (const node of roots.flatMap(nodesIn)) {
    const light = node.getExtension<Light>("KHR_lights_punctual");
    if (!light) continue;
    const name = node.getName() || light.getName();
    const parent = models.find(({ nodes }) => nodes.includes(node));
    const isSun = light.getType() === "directional";
    const likeliest = isSun
      ? models.length === 1
        ? models[0]
        : undefined
      : modelNear(models, node.getWorldTranslation());
    const owner = parent ?? (isBlend ? undefined : likeliest);
    if (owner) {
      const converted = sceneLightOf(light, placeOf(node, owner.origin));
      owner.model.lights = [...(owner.model.lights ?? []), converted];
      if (converted.energy > GLARING_ENERGY) {
        const advice = 'Make it weaker, or in Blender export it with the Lighting Mode "Unitless".';
        glaring.push(`the light "${name}" has an energy of ${Math.round(converted.energy)}, which glares. ${advice}`);
      }
    } else if (isSun)
      leftOut.push(`the sun "${name}" lights a whole scene, so no model takes it along. A level has its own sun.`);
    else leftOut.push(`the light "${name}" is near no model, so it is left out. Make it a child of its model.`);
  }
  const warnings = isBlend ? glaring : [...leftOut, ...glaring];
  return warnings.map((message) => problemIn(path, "warning", "not-imported", message));
}

/** Finds the nearest model that a point is close to, which is within half a metre, or half of the model's longest side. */
function modelNear(models: readonly ModelInScene[], point: Vec3): ModelInScene | undefined {
  const distanceTo = ({ origin }: ModelInScene): number => magnitude(subtract(point, origin));
  const close = models.filter(({ model, origin }) => {
    const box = boundsOf(model.mesh);
    return contains(growBox(box, Math.max(...subtract(box.max, box.min), 1) / 2), subtract(point, origin));
  });
  return close.sort((a, b) => distanceTo(a) - distanceTo(b)).at(0);
}

/** Converts a light as Godot's importer does, which takes the intensity as the energy. A glaring sun is taken to be in lux. */
function sceneLightOf(light: Light, place: Affine): SceneLight {
  // Our own GLB files have the exact energy beside the intensity.
  const { energy } = light.getExtras();
  const [intensity, isSun] = [light.getIntensity(), light.getType() === "directional"];
  const spot = {
    direction: normalize(applyBasis(place, [0, 0, -1])),
    angle: (light.getOuterConeAngle() * 180) / Math.PI,
  };
  const converted: SceneLight = {
    position: place[3],
    color: [...light.getColor(), 1],
    energy: typeof energy === "number" ? energy : intensity / (isSun && intensity > GLARING_ENERGY ? LUX_PER_WATT : 1),
    range: Math.min(light.getRange() ?? MAX_RANGE, MAX_RANGE),
    ...(light.getType() !== "point" && { spot }),
    ...(isSun && { isSun }),
  };
  if (![...converted.color, converted.energy, converted.range, spot.angle].every(Number.isFinite)) {
    throw new Error(`a setting of the light "${light.getName()}" is no number`);
  }
  return converted;
}
