import type { SceneLight } from "../../assets/game-scene.ts";
import { mapVec3, type Turn, type Vec3 } from "../../base/space.ts";
import { forEachCell } from "../../resolve/3d/resolved-chunk.ts";
import type { Pass } from "./pass.ts";

/** A cell whose shape has lights. */
export interface LitCell {
  cell: Vec3;
  /** The index of its layer. */
  layer: number;
  family: string;
  turn: Turn;
  /** They are in metres from the middle of the cell's floor, before the turn. */
  lights: SceneLight[];
}

export const lightsPass: Pass<LitCell[]> = {
  reach: 0,
  start({ placements, cellSize }) {
    if (!placements.some((placement) => placement?.shape.lights)) return () => [];
    return (chunk) => {
      const found: LitCell[] = [];
      forEachCell(chunk, (tiling, layer, index) => {
        const placement = placements[tiling.placements[layer][index]];
        if (!placement?.shape.lights) return;
        const { family, shape, turn } = placement;
        const size = turn % 2 === 0 ? cellSize : cellSize.toReversed();
        const lights = (shape.lights ?? []).map(({ position, range, ...light }) => ({
          ...light,
          position: mapVec3((axis) => (position[axis] - (axis === 1 ? 0 : 0.5)) * size[axis]),
          range: range * Math.min(size[0], size[2]),
        }));
        found.push({ cell: tiling.indexer.position(index), layer, family: family.name, turn, lights });
      });
      return found;
    };
  },
};
