/**
 * The editor draws a 2D level on a plane whose unit is the box around one of the level's cells. On a plain square grid, a
 * cell's coordinates are therefore its place on the plane. A `LayerGrid` covers all other cases.
 */

import type { Vec2 } from "../../../../base/space.ts";
import { inverted, multiplied, placing, type Transform2D, transformed } from "../../../../geometry/transform-2d.ts";
import type { Layer } from "../../../../model/layer.ts";
import type { Level } from "../../../../model/level.ts";
import { gridSpaceOf, type Project, tileSizeOf } from "../../../../model/project.ts";
import type { GridSpace } from "../../../../model/tiles/grid.ts";
import { type CellRect, cornersOf, growRect, rectAround, transformedRect, wholeRect } from "../rect.ts";

/** Where the cells of one layer lie on the plane. */
export class LayerGrid {
  readonly space: GridSpace;
  /** Takes the layer's pixels to the plane. */
  readonly matrix: Transform2D;

  constructor(space: GridSpace, matrix: Transform2D) {
    this.space = space;
    this.matrix = matrix;
  }

  /** How wide and how high the box around a cell is on the plane, before it is turned. */
  get size(): Vec2 {
    const [[a, b, c, d], [width, height]] = [this.matrix, this.space.size];
    return [Math.hypot(a, b) * width, Math.hypot(c, d) * height];
  }

  movedBy([right, down]: Vec2): LayerGrid {
    return new LayerGrid(this.space, multiplied([1, 0, 0, 1, right, down], this.matrix));
  }

  /** Where a place that is given in cells, as an entity's is, lies on the plane. */
  pointOf(place: Vec2): Vec2 {
    return transformed(this.matrix, this.space.pixelOf(place));
  }

  placeAt(point: Vec2): Vec2 {
    return this.space.placeAt(transformed(inverted(this.matrix), point));
  }

  cellAt(point: Vec2): Vec2 {
    return this.space.cellAt(transformed(inverted(this.matrix), point));
  }

  centreOf([x, y]: Vec2): Vec2 {
    return transformed(this.matrix, this.space.centreOf(x, y));
  }

  /** Takes the box around a cell, measured from 0 to 1 on each axis, to the plane. */
  boxOf([x, y]: Vec2): Transform2D {
    const { matrix, space } = this;
    const [width, height] = space.size;
    const [left, top] = transformed(matrix, space.cornerOf(x, y));
    return [matrix[0] * width, matrix[1] * width, matrix[2] * height, matrix[3] * height, left, top];
  }

  outlineOf([x, y]: Vec2): Vec2[] {
    const [left, top] = this.space.cornerOf(x, y);
    return this.space.outline.map(([right, down]) => transformed(this.matrix, [left + right, top + down]));
  }

  /**
   * The rectangle of the plane around some cells. `extent` is what is drawn for each, in shares of the box around it, if
   * that is more than the cell.
   */
  rectOf([left, top, right, bottom]: CellRect, extent?: CellRect): CellRect {
    // Where every other row is shifted, the cell that sticks out farthest may be next to a corner.
    const columns = [left, Math.min(left + 1, right - 1), right - 1];
    const rows = [top, Math.min(top + 1, bottom - 1), bottom - 1];
    const pointsOf = (at: Vec2): Vec2[] =>
      extent ? cornersOf(transformedRect(this.boxOf(at), extent)) : this.outlineOf(at);
    return rectAround(rows.flatMap((y) => columns.flatMap((x) => pointsOf([x, y]))));
  }

  /** A rectangle of cells that holds all those whose `extent`, in shares of the box around a cell, meets an area. */
  cellsIn(area: CellRect, extent: CellRect = [0, 0, 1, 1]): CellRect {
    const { space } = this;
    const [left, top, right, bottom] = transformedRect(inverted(this.matrix), area);
    const [before, above, after, below] = extent.map((share, side) => (share - 0.5) * space.size[side % 2]);
    // These are the places that such a cell's middle can have.
    const middles = cornersOf([left - after, top - below, right - before, bottom - above]);
    const places = rectAround(middles.map((pixel) => space.placeAt(pixel)));
    return wholeRect(growRect(places, space.isSquare ? -0.5 : 0.5));
  }
}

/** Gives the grids of one level. */
export interface LevelGrids {
  /** The size of the plane's unit, in pixels. */
  unit: Vec2;
  /** The grid of a layer's cells, or without a layer that of the level itself. */
  ofCells(layer?: Pick<Layer, "style">): LayerGrid;
  /** Entities are placed in the level's cells, and move with their layer. */
  ofEntities(layer?: Pick<Layer, "style">): LayerGrid;
}

export function levelGrids(project: Pick<Project, "tileSize">, level: Pick<Level, "grid">): LevelGrids {
  const unit = tileSizeOf(project, level);
  const matrixOf = ({ offset = [0, 0], rotation, scale }: Layer["style"] = {}): Transform2D =>
    multiplied([1 / unit[0], 0, 0, 1 / unit[1], 0, 0], placing(offset, rotation, scale));
  return {
    unit,
    ofCells: (layer) => new LayerGrid(gridSpaceOf(project, level, layer), matrixOf(layer?.style)),
    ofEntities: (layer) => new LayerGrid(gridSpaceOf(project, level), matrixOf({ offset: layer?.style.offset })),
  };
}
