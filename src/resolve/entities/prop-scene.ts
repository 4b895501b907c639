import type { GameScene, SceneLook } from "../../assets/game-scene.ts";
import type { LoadedFamily } from "../../assets/kits/families.ts";
import { familyMaterial, familyMesh } from "../../assets/kits/family-material.ts";
import { transformMesh } from "../../assets/kits/tile-model.ts";
import { type Pack, propScale } from "../../assets/packs/pack.ts";
import type { PackModel } from "../../assets/packs/pack-model.ts";
import { getOrInsert, lazy } from "../../base/collections.ts";
import { mapVec3, type Vec3 } from "../../base/space.ts";
import type { Mesh } from "../../geometry/triangle.ts";

/** Each model's scene is kept for each scale, so that views keep what they have made of its mesh. */
const scenes = new WeakMap<PackModel, Map<number, GameScene>>();

/**
 * A prop as the scene of an entity type: it has no fields, and its look is its model at the size of the project's cells.
 * `family` is left out unless it changes the pack's materials.
 */
export function propScene(model: PackModel, pack: Pack, cellSize: Vec3, family?: LoadedFamily): GameScene {
  const scale = propScale(pack, cellSize);
  const make = (): GameScene => ({
    kind: "3d",
    fields: [],
    otherProperties: [],
    classes: ["Node3D", "Node"],
    look: lookOf(model, scale, family),
  });
  if (family) return make();
  return getOrInsert(
    getOrInsert(scenes, model, () => new Map<number, GameScene>()),
    scale,
    make,
  );
}

/** A pack has hundreds of models, so a look is made only when it is read. */
function lookOf(model: PackModel, scale: number, family: LoadedFamily | undefined): SceneLook {
  const [x, y, z] = [0, 1, 2].map((own) => mapVec3((axis) => (axis === own ? scale : 0)));
  const whole = (): Mesh =>
    family
      ? familyMesh(family, model.whole(), [1, 1, 1]).map(({ material, corners }) => ({
          material: familyMaterial(family, material),
          corners,
        }))
      : model.whole();
  const mesh = lazy(() => (scale === 1 ? whole() : transformMesh(whole(), [x, y, z, [0, 0, 0]])));
  return {
    sprites: [],
    get mesh() {
      return mesh();
    },
    get lights() {
      // Only an export has a model's sun.
      const lamps = model.lights().filter(({ isSun }) => !isSun);
      return lamps.map(({ position, range, ...light }) => ({
        ...light,
        position: mapVec3((axis) => position[axis] * scale),
        range: range * scale,
      }));
    },
  };
}
