/** Turns and mirrors copied cells, with the entities among them. */

import { mapVec3, type Vec3 } from "../../base/space.ts";
import type { EditContext } from "./context.ts";
import type { CopiedCells, PlacedCell } from "./copied-cells.ts";
import { mirroredEntities, turnedEntities } from "./entities-among-cells.ts";
import type { LevelEditing } from "./level-editing.ts";
import { isSlanted } from "./tilesets/patterns.ts";
import { mirroredAsSeen, reshapedTiles, selectionGrid } from "./tilesets/selected-tiles.ts";

const withoutTiles = ({ cells }: CopiedCells): PlacedCell[] => cells.filter(({ cell }) => !cell.tile);

function turnCells(
  editing: LevelEditing,
  { size: [, , depth], cells }: Pick<CopiedCells, "size" | "cells">,
): PlacedCell[] {
  return cells.map(({ layer, at: [x, y, z], cell }) => ({
    layer,
    at: [depth - 1 - z, y, x],
    cell: editing.turnCell(cell),
  }));
}

/** Turns the copy a quarter turn clockwise. */
export function turnCopy(context: EditContext, copied: CopiedCells): CopiedCells {
  const [width, height, depth] = copied.size;
  const entities = turnedEntities(context, copied.entities, depth);
  const others = turnCells(context.editing, { ...copied, cells: withoutTiles(copied) });
  return {
    ...copied,
    size: [depth, height, width],
    cells: [...others, ...reshapedTiles(context, copied, "turn")],
    entities,
  };
}

/** Swaps east and west, or north and south if `axis` is 2. */
export function mirrorCopy(context: EditContext, copied: CopiedCells, axis: 0 | 2): CopiedCells {
  if (isSlanted(selectionGrid(context))) return mirroredAsSeen(context, copied, axis);
  const { editing } = context;
  const [width, height, depth] = copied.size;
  let cells = withoutTiles(copied).map(
    ({ layer, at: [x, y, z], cell }): PlacedCell => ({
      layer,
      at: [width - 1 - x, y, z],
      cell: editing.mirrorCell(cell, axis),
    }),
  );
  if (axis === 2)
    cells = turnCells(editing, { size: [depth, height, width], cells: turnCells(editing, { ...copied, cells }) });
  const tiles = reshapedTiles(context, copied, axis === 0 ? "left-right" : "up-down");
  const opposite = (point: Vec3): Vec3 =>
    mapVec3((each) => (each === axis ? copied.size[axis] - point[each] : point[each]));
  return {
    ...copied,
    cells: [...cells, ...tiles],
    entities: mirroredEntities(context, copied.entities, axis, opposite),
  };
}
