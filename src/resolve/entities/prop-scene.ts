import type { GameScene, SceneLook } from "../../assets/game-scene.ts";
import { transformMesh } from "../../assets/kits/tile-model.ts";
import { type Pack, propScale } from "../../assets/packs/pack.ts";
import type { PackModel } from "../../assets/packs/pack-model.ts";
import { getOrInsert, lazy } from "../../base/collections.ts";
import { mapVec3, type Vec3 } from "../../base/space.ts";

/** Each model's scene is kept for each scale, so that views keep what they have made of its mesh. */
const scenes = new WeakMap<PackModel, Map<number, GameScene>>();

/** A prop as the scene of an entity type: it has no fields, and its look is its model at the size of the project's cells. */
export function propScene(model: PackModel, pack: Pack, cellSize: Vec3): GameScene {
  const scale = propScale(pack, cellSize);
  return getOrInsert(
    getOrInsert(scenes, model, () => new Map<number, GameScene>()),
    scale,
    () => ({ kind: "3d", fields: [], otherProperties: [], classes: ["Node3D", "Node"], look: lookOf(model, scale) }),
  );
}

/** A pack has hundreds of models, so a look is made only when it is read. */
function lookOf(model: PackModel, scale: number): SceneLook {
  const [x, y, z] = [0, 1, 2].map((own) => mapVec3((axis) => (axis === own ? scale : 0)));
  const mesh = lazy(() => (scale === 1 ? model.whole() : transformMesh(model.whole(), [x, y, z, [0, 0, 0]])));
  return {
    sprites: [],
    get mesh() {
      return mesh();
    },
    get lights() {
      return model.lights().map(({ position, range, ...light }) => ({
        ...light,
        position: mapVec3((axis) => position[axis] * scale),
        range: range * scale,
      }));
    },
  };
}
