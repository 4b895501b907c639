import { MAX_NESTING, MAX_VOX_NODES } from "../../../base/limits.ts";
import { errorIn } from "../../../base/problem.ts";
import { mapVec3 } from "../../../base/space.ts";
import { damaged } from "./cursor.ts";
import type { VoxFile, VoxModel } from "./parse.ts";
import { composePoses, type Pose, UNMOVED } from "./pose.ts";

/** One copy of a model in the scene. */
export interface ModelInstance {
  model: VoxModel;
  /** The transform from the model's own voxel coordinates to our axes. */
  pose: Pose;
  layer: number;
  /** Whether the copy is hidden, either itself, through a group that it is in, or through the layer of either. */
  hidden: boolean;
}

/** MagicaVoxel's +Y is our north. It is a quarter turn about X, so nothing is mirrored. */
const Y_UP: Pose = {
  rows: [
    [1, 0, 0],
    [0, 0, 1],
    [0, -1, 0],
  ],
  offset: [0, 0, 0],
};

/** Each level of grouping takes two nodes: the group, and the transform that holds it. */
const NODES_A_GROUP = 2;

/** A model rotates about its middle, rounded down to a corner between voxels. */
function centred(pose: Pose, { size }: VoxModel): Pose {
  return composePoses(pose, { ...UNMOVED, offset: mapVec3((axis) => -Math.floor(size[axis] / 2)) });
}

export function instancesOf(path: string, { models, nodes, layers }: VoxFile): ModelInstance[] {
  if (nodes.size === 0) {
    return models.slice(0, 1).map((model) => {
      const standing: Pose = { ...Y_UP, offset: [0, Math.floor(model.size[2] / 2), 0] };
      return { model, pose: centred(standing, model), layer: 0, hidden: false };
    });
  }

  const instances: ModelInstance[] = [];
  const ancestors = new Set<number>();
  let visits = 0;
  const visit = (number: number, parent: Omit<ModelInstance, "model">): void => {
    const node = nodes.get(number);
    if (!node) throw damaged(path, `its scene has no node ${number}`);
    if (ancestors.has(number)) throw damaged(path, `node ${number} of its scene is inside itself`);
    if (++visits > MAX_VOX_NODES || ancestors.size > MAX_NESTING * NODES_A_GROUP) {
      const limits = `${MAX_VOX_NODES} nodes, or is more than ${MAX_NESTING} groups deep`;
      throw errorIn(path, "limit-exceeded", `its scene has more than ${limits}. Join some objects with Union.`);
    }
    const own = {
      pose: composePoses(parent.pose, node.pose),
      layer: node.layer < 0 ? parent.layer : node.layer,
      hidden: parent.hidden || node.hidden || layers.get(node.layer)?.hidden === true,
    };
    if (node.model !== undefined) {
      const model = models[node.model];
      if (!model) throw damaged(path, `node ${number} shows model ${node.model}, which is not there`);
      instances.push({ ...own, model, pose: centred(own.pose, model) });
    }
    ancestors.add(number);
    for (const child of node.children) visit(child, own);
    ancestors.delete(number);
  };
  visit(0, { pose: Y_UP, layer: 0, hidden: false });
  return instances;
}
