/** How much of the world map a level covers. */

import { getOrInsert } from "../../base/collections.ts";
import type { Box, Vec3 } from "../../base/space.ts";
import { boundsOfLevel } from "../../compile/world.ts";
import type { Layer } from "../../model/layer.ts";
import type { Level } from "../../model/level.ts";
import type { Project } from "../../model/project.ts";
import { type CellRect, rectOfBox } from "../core/2d/rect.ts";
import { Memo } from "../core/memo.ts";

const revisions = new WeakMap<Layer, { cells: number; entities: number }>();

/** Numbers that go up whenever one of a layer's cells, or one of its entities, changes. */
export function revisionOf(layer: Layer): Readonly<{ cells: number; entities: number }> {
  return getOrInsert(revisions, layer, () => {
    const revision = { cells: 0, entities: 0 };
    layer.onChange(() => revision.cells++);
    layer.entities.onChange(() => revision.entities++);
    return revision;
  });
}

/** This list has other contents whenever a level shows other cells. */
export const cellInputsOf = ({ layers }: Level): unknown[] =>
  layers.flatMap((layer) => (layer.visible ? [layer, revisionOf(layer).cells] : []));

const known = new WeakMap<Level, Memo<{ bounds: Box | undefined }>>();

/** A level's bounds in the project's cells, which are worked out again only after its cells or grids have changed. */
export function boundsOf(project: Project, level: Level): Box | undefined {
  const memo = getOrInsert(known, level, () => new Memo());
  const grids = [project.tileSize, level.grid, ...level.layers.map(({ style }) => style)];
  return memo.get([...cellInputsOf(level), ...grids], () => ({ bounds: boundsOfLevel(level, project) })).bounds;
}

/** An empty level is shown as the cells that its view opens on. */
const EMPTY: Record<Level["kind"], CellRect> = { "2d": [0, 0, 28, 16], "3d": [16, 16, 48, 48] };

/** The rectangle that a level covers when its cell (0, 0, 0) lies at a place. */
export function mapRectOf(project: Project, level: Level, [x, , z]: Vec3 = [0, 0, 0]): CellRect {
  const bounds = boundsOf(project, level);
  const [left, top, right, bottom] = bounds ? rectOfBox(bounds) : EMPTY[level.kind];
  return [left + x, top + z, right + x, bottom + z];
}
