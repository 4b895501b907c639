/** Turns and mirrors copied cells, with the entities among them. */

import type { EditContext } from "./context.ts";
import type { CopiedCells, PlacedCell } from "./copied-cells.ts";
import { mirroredEntities, turnedEntities } from "./entities-among-cells.ts";
import type { LevelEditing } from "./level-editing.ts";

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
  return { ...copied, size: [depth, height, width], cells: turnCells(context.editing, copied), entities };
}

/** Swaps east and west, or north and south if `axis` is 2. */
export function mirrorCopy(context: EditContext, copied: CopiedCells, axis: 0 | 2): CopiedCells {
  const { editing } = context;
  const [width, height, depth] = copied.size;
  let cells = copied.cells.map(
    ({ layer, at: [x, y, z], cell }): PlacedCell => ({
      layer,
      at: [width - 1 - x, y, z],
      cell: editing.mirrorCell(cell, axis),
    }),
  );
  if (axis === 2)
    cells = turnCells(editing, { size: [depth, height, width], cells: turnCells(editing, { ...copied, cells }) });
  return { ...copied, cells, entities: mirroredEntities(context, copied.entities, axis, copied.size[axis]) };
}
