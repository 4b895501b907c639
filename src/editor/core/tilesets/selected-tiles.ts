/** What the selection has to know of tiles and of grids. */

import { addVec3, boxOfCell, joinBoxes, mapVec3, to2D, to3D, type Vec3 } from "../../../base/space.ts";
import type { Layer } from "../../../model/layer.ts";
import { gridSpaceOf } from "../../../model/project.ts";
import type { GridSpace } from "../../../model/tiles/grid.ts";
import type { EditContext } from "../context.ts";
import type { CopiedCells, PlacedCell } from "../copied-cells.ts";
import { mirroredEntities } from "../entities-among-cells.ts";
import { type FlipOrTurn, mirroredCell, reshapedInBox, reshapedPoint, reshapedTile } from "./patterns.ts";

/** The grid on which the selection lies, which is the active layer's. */
export const selectionGrid = ({ document, layer }: EditContext): GridSpace =>
  gridSpaceOf(document.project, document.level, layer);

/** Those of some layers whose cells are as large as the selection's. A rectangle of cells means nothing on the others. */
export function onSelectionGrid(context: EditContext, layers: readonly Layer[]): Layer[] {
  const [{ project, level }, { size }] = [context.document, selectionGrid(context)];
  return layers.filter((layer) => String(gridSpaceOf(project, level, layer).size) === String(size));
}

/** The tiles of a copy that was made on a square grid, mirrored or turned with their pictures. */
export function reshapedTiles(context: EditContext, { size, cells }: CopiedCells, how: FlipOrTurn): PlacedCell[] {
  const cellSize = selectionGrid(context).size;
  return cells.flatMap(({ layer, at, cell }) => {
    if (!cell.tile) return [];
    const after = reshapedInBox({ at: to2D(at), cell }, to2D(size), how, context.tileBrush.tileOf(cell), cellSize);
    return { layer, at: to3D(after.at), cell: after.cell };
  });
}

/** Mirrors a copy on an isometric, staggered or hexagonal grid as it is seen, and not along the grid's own axes. */
export function mirroredAsSeen(context: EditContext, copied: CopiedCells, axis: 0 | 2): CopiedCells {
  const [space, how] = [selectionGrid(context), axis === 0 ? ("left-right" as const) : ("up-down" as const)];
  const about = to2D(copied.origin);
  const opposite = (at: Vec3): Vec3 => to3D(mirroredCell(space, to2D(addVec3(copied.origin, at)), about, how));
  const places = copied.cells.map(({ at }) => opposite(at));
  const corners = [opposite([0, 0, 0]), opposite(addVec3(copied.size, [-1, -1, -1]))];
  const { min, max } = [...places, ...corners].map(boxOfCell).reduce(joinBoxes);
  const back = mapVec3((each) => -min[each]);
  const [x, y] = space.centreOf(...about);
  const movePoint = (point: Vec3): Vec3 => {
    const pixel = space.pixelOf(to2D(addVec3(copied.origin, point)));
    return addVec3(to3D(space.placeAt(reshapedPoint(pixel, [2 * x, 2 * y], how))), back);
  };
  return {
    ...copied,
    origin: min,
    size: addVec3(max, back),
    cells: copied.cells.map(({ layer, cell }, index) => ({
      layer,
      at: addVec3(places[index], back),
      cell: cell.tile ? reshapedTile(cell, how) : context.editing.mirrorCell(cell, axis),
    })),
    entities: mirroredEntities(context, copied.entities, axis, movePoint),
  };
}
