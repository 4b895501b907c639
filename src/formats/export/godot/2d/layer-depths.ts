/**
 * Under a root that sorts by y, the order of nodes means nothing. The sorted layers and the bodies then share the z-index
 * 0, in the place of the highest sorted layer, and every other layer gets one of its own.
 */

import type { CompiledLayer2D, CompiledLevel2D } from "../../../../compile/level-2d.ts";

const MAX_Z = 4096;

export const clampZ = (z: number, limit = MAX_Z): number => Math.max(-limit, Math.min(limit, z));

/** Whether the level's root sorts its children by y, so that bodies pass behind and in front of things. */
export const isSortedByY = ({ walkGrid, layers }: CompiledLevel2D): boolean =>
  walkGrid !== undefined || layers.some(({ layer }) => layer.style.ySort);

/** The z-indices that keep the layers in their order. Terrain that is walked on stays behind the bodies. */
function orderingDepths({ layers, walkGrid }: CompiledLevel2D): number[] {
  const styles = layers.map(({ layer }) => layer.style);
  const amongBodies = styles.findLastIndex(({ ySort, zIndex }) => ySort && !zIndex);
  const highest = amongBodies < 0 ? styles.findLastIndex(({ ySort }) => ySort) : amongBodies;
  return layers.map(({ layer, terrain }, index) => {
    if (layer.style.ySort) return 0;
    const isInFront = highest >= 0 && index > highest && !(walkGrid && terrain.length > 0);
    return isInFront ? index - highest : index - layers.length;
  });
}

/**
 * What the z-indices of layers and tiles are multiplied by. It is more than 1 where the layers' order must be kept among
 * things of one z-index other than 0: where tiles have such an index, or where layers share one.
 */
export function zStepOf(level: CompiledLevel2D): number {
  const styles = level.layers.map(({ layer }) => layer.style);
  const isShared = styles.some(
    (one) => one.zIndex && !one.ySort && styles.some((other) => other !== one && other.zIndex === one.zIndex),
  );
  const isInTiles = level.layers.some(({ tiles }) => tiles.used.some(({ tile }) => tile.settings.zIndex));
  if (!isSortedByY(level) || !(isShared || isInTiles)) return 1;
  const depths = orderingDepths(level);
  return Math.max(0, ...depths) - Math.min(0, ...depths) + 1;
}

/** The z-index of each layer's nodes. */
export function layerDepths(level: CompiledLevel2D): Map<CompiledLayer2D, number> {
  const { layers } = level;
  if (!isSortedByY(level)) return new Map(layers.map((each) => [each, each.layer.style.zIndex ?? 0]));
  const [depths, step] = [orderingDepths(level), zStepOf(level)];
  // Without a step, a layer's own z-index counts from the farthest of the others, so that it lies beyond them all.
  const others = depths.filter((_, index) => !layers[index].layer.style.zIndex);
  const [back, front] = [Math.min(0, ...others), Math.max(0, ...others)];
  const depthOf = (zIndex: number, depth: number): number => {
    if (step > 1) return clampZ(zIndex * step, MAX_Z - step) + depth;
    return zIndex ? clampZ(zIndex + (zIndex < 0 ? back : front)) : depth;
  };
  return new Map(layers.map((each, index) => [each, depthOf(each.layer.style.zIndex ?? 0, depths[index])]));
}
