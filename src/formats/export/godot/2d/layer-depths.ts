import type { CompiledLayer2D, CompiledLevel2D } from "../../../../compile/level-2d.ts";

/** Whether the level's root sorts its children by y, so that bodies pass behind and in front of things. */
export const isSortedByY = ({ walkGrid, layers }: CompiledLevel2D): boolean =>
  walkGrid !== undefined || layers.some(({ layer }) => layer.style.ySort);

/**
 * The z-index of each layer. Under a root that sorts by y, the order of nodes means nothing. The sorted layers and the
 * bodies then share the index 0, in the place of the highest sorted layer, and every other layer gets one of its own.
 * Terrain that is walked on stays behind the bodies.
 */
export function layerDepths(level: CompiledLevel2D): Map<CompiledLayer2D, number> {
  const { layers, walkGrid } = level;
  if (!isSortedByY(level)) return new Map(layers.map((each) => [each, each.layer.style.zIndex ?? 0]));
  const highest = layers.findLastIndex(({ layer }) => layer.style.ySort && !layer.style.zIndex);
  const automatic = layers.map(({ layer, terrain }, index) => {
    if (layer.style.ySort) return 0;
    const isInFront = highest >= 0 && index > highest && !(walkGrid && terrain.length > 0);
    return isInFront ? index - highest : index - layers.length;
  });
  // A layer's own z-index counts from the farthest of those, so that it lies behind or in front of them all.
  const others = automatic.filter((_, index) => !layers[index].layer.style.zIndex);
  const [back, front] = [Math.min(0, ...others), Math.max(0, ...others)];
  return new Map(
    layers.map((each, index) => {
      const { zIndex } = each.layer.style;
      return [
        each,
        zIndex ? Math.max(-MAX_Z, Math.min(MAX_Z, zIndex + (zIndex < 0 ? back : front))) : automatic[index],
      ];
    }),
  );
}

const MAX_Z = 4096;
