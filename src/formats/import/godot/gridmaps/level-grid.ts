/**
 * Puts the cells of several GridMaps into the one grid of a level. That grid is the first GridMap's, and the others may
 * be moved, turned and scaled against it in any way.
 */

import type { Affine } from "../../../../assets/kits/tile-model.ts";
import { getOrInsert } from "../../../../base/collections.ts";
import { addVec3, cellKey, mapVec3, type Vec3 } from "../../../../base/space.ts";
import { cross, dot, magnitude, normalize, subtract } from "../../../../geometry/vector.ts";
import { applyBasis, within } from "../../affine.ts";
import { IDENTITY } from "../fields.ts";
import type { GridCell } from "./gridmap-node.ts";

/** A GridMap's cell within the level's grid. */
export interface CellInLevel extends GridCell {
  /** Where the lowest corner of the GridMap's own cell lies, in the level's cells from the lowest corner of `at`. */
  offset: Vec3;
}

/** Godot saves about six digits, so a number that is this near to a sixteenth is taken to be one. */
const SLACK = { axis: 1e-5, origin: 1e-3 };

function tidy(vector: Vec3, slack: number): Vec3 {
  return mapVec3((axis) => {
    const round = Math.round(vector[axis] * 16) / 16;
    return Math.abs(round - vector[axis]) < slack ? round + 0 : vector[axis];
  });
}

export const scaling = ([x, y, z]: Vec3): Affine => [[x, 0, 0], [0, y, 0], [0, 0, z], IDENTITY[3]];

export const isFlattened = ([x, y, z]: Affine): boolean => Math.abs(dot(x, cross(y, z))) < 1e-12;

/** The size in metres of a cell that has been scaled by a transform. */
export const scaledSize = (size: Vec3, transform: Affine): Vec3 =>
  mapVec3((axis) => size[axis] * Number(magnitude(transform[axis]).toPrecision(5)));

/** Returns what is left of a transform without its scale, its shear and any mirroring: a rotation and a place. */
export function frameOf([x, y, , origin]: Affine): Affine {
  const up = normalize(y);
  const back = normalize(cross(x, up));
  return [tidy(cross(up, back), SLACK.axis), tidy(up, SLACK.axis), tidy(back, SLACK.axis), origin];
}

/** Returns the transform from a GridMap's cells to those of a level that lies in `frame`. Sizes are in metres. */
export function cellsToLevel(transform: Affine, ownSize: Vec3, frame: Affine, levelSize: Vec3): Affine {
  const inLevel = (along: Vec3): Vec3 => mapVec3((axis) => dot(along, frame[axis]) / levelSize[axis]);
  const [x, y, z, origin] = within(transform, scaling(ownSize));
  const [across, up, back] = [x, y, z].map((axis) => tidy(inLevel(axis), 10 * SLACK.axis));
  return [across, up, back, tidy(inLevel(subtract(origin, frame[3])), SLACK.origin)];
}

/** Whether a GridMap's cells are just as large as the level's, and turned only by quarter turns. */
export const hasLevelAxes = ([x, y, z]: Affine): boolean =>
  [x, y, z].every((axis) => axis.every(Number.isInteger) && magnitude(axis) === 1);

/**
 * Gives each cell the level's cell in which its middle lies. A layer has room for one item in each, so where that is
 * taken, the cell is stored at the bottom of the column, and its offset leads back up.
 */
export function placeCells(cells: readonly GridCell[], toLevel: Affine): CellInLevel[] {
  const toMiddle = applyBasis(toLevel, [0.5, 0.5, 0.5]);
  const columns = new Map<number, { taken: Set<number>; lowest: number }>();
  const crowded: (() => void)[] = [];
  const placed: CellInLevel[] = [];
  for (const cell of cells) {
    const corner = addVec3(applyBasis(toLevel, cell.at), toLevel[3]);
    const [x, y, z] = mapVec3((axis) => Math.floor(corner[axis] + toMiddle[axis]));
    const column = getOrInsert(columns, cellKey(x, z), () => ({ taken: new Set<number>(), lowest: y }));
    const put = (at: Vec3): number => placed.push({ ...cell, at, offset: subtract(corner, at) });
    if (column.taken.has(y)) crowded.push(() => put([x, --column.lowest, z]));
    else put([x, y, z]);
    column.taken.add(y);
    column.lowest = Math.min(column.lowest, y);
  }
  for (const put of crowded) put();
  return placed;
}
