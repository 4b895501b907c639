import { getOrInsert } from "../base/collections.ts";
import type { Box } from "../base/space.ts";
import type { Layer } from "../model/layer.ts";
import type { Level } from "../model/level.ts";
import type { Project } from "../model/project.ts";
import { boundsOfLayer, boundsOfLevel } from "./world.ts";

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
export const rememberedBoundsOf = (level: Level, project?: Pick<Project, "tileSize">): Box | undefined =>
  boundsOfLevel(level, project, (layer) => {
    const entry = rememberedOf(layer);
    if (entry.isStale) Object.assign(entry, { isStale: false, bounds: boundsOfLayer(layer) });
    return entry.bounds;
  });
