import { getOrInsert } from "../base/collections.ts";
import { type Box, joinBoxes } from "../base/space.ts";
import type { Layer } from "../model/layer.ts";
import type { LevelBase } from "../model/level.ts";
import { boundsOfLevel } from "./world.ts";

interface Remembered {
  isStale: boolean;
  bounds?: Box;
}

const remembered = new WeakMap<Layer, Remembered>();

const isWellInside = (box: Box, outer: Box): boolean =>
  [0, 2].every((axis) => box.min[axis] > outer.min[axis] && box.max[axis] < outer.max[axis]);

function rememberedOf(layer: Layer): Remembered {
  return getOrInsert(remembered, layer, () => {
    const entry: Remembered = { isStale: true };
    layer.onChange((box) => {
      entry.isStale ||= !entry.bounds || !isWellInside(box, entry.bounds);
    });
    return entry;
  });
}

/**
 * The bounds of a level that is being edited, as seen from above. A layer is measured again only after a change at its
 * edge, so the box's heights may be old.
 */
export function footprintOf(level: LevelBase): Box | undefined {
  let all: Box | undefined;
  for (const layer of level.layers.filter(({ visible }) => visible)) {
    const entry = rememberedOf(layer);
    if (entry.isStale) Object.assign(entry, { isStale: false, bounds: boundsOfLevel({ ...level, layers: [layer] }) });
    if (entry.bounds) all = joinBoxes(all, entry.bounds);
  }
  return all;
}
