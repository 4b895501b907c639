/** Cuts and fills columns of ground to new heights, and carries what stands on them. */

import type { Vec3 } from "../../../base/space.ts";
import { type Cell, sameCell } from "../../../model/cell.ts";
import type { Layer } from "../../../model/layer.ts";
import { above, type GroundReader } from "../3d/ground.ts";
import type { PlacedCell } from "../copied-cells.ts";
import type { LayerChange } from "../level-editing.ts";

/** A column's natural ground, on whichever layer. */
export interface GroundColumn {
  /** Its top cell. An empty column counts as ending below the grid. */
  at: Vec3;
  top?: PlacedCell;
}

/** What a column is to become. */
export interface ColumnPlan {
  column: GroundColumn;
  /** The floor of its new top cell. */
  floor: number;
  /** The new top cell. What is filled in under it has the same family. Without one, the ground is only cut. */
  cell: Cell | undefined;
  layer: Layer;
}

/** What a tool would do to the ground, or a sentence that says why it cannot. */
export type Earthworks = { plans: ColumnPlan[] } | { refusal: string };

/** Finds the natural ground that a cell is in, or else the first below it. */
export function columnAt(ground: GroundReader, [x, y, z]: Vec3, emptyTop: number): GroundColumn {
  // The ground of one layer may lie on that of another.
  let from = y;
  while (ground.isGround([x, from, z]) && ground.isGround([x, from + 1, z])) from++;
  const tops = ground.layers.flatMap((layer): PlacedCell[] => {
    const top = ground.topNear(layer, [x, from, z]);
    return top === undefined ? [] : [{ layer, at: [x, top, z], cell: layer.get([x, top, z]) as Cell }];
  });
  const found = tops.sort((a, b) => a.at[1] - b.at[1]).at(-1);
  return { at: found?.at ?? [x, emptyTop, z], top: found };
}

/** Whether a plan leaves its column as it is. */
export const isDone = ({ column: { at, top }, floor, cell }: ColumnPlan): boolean =>
  floor === at[1] && (!top || (top.cell.slope ?? cell?.slope) === undefined || sameCell(top.cell, cell));

/** The cells that stand on a column, one on another. Water and bridges stay where they are, and so are not among them. */
function loadOf(ground: GroundReader, top: Vec3): PlacedCell[] {
  const load: PlacedCell[] = [];
  for (let at = above(top); ; at = above(at)) {
    const found = ground.layers.flatMap((layer) => {
      const cell = layer.get(at);
      const stays = ground.isWater(layer, at) || ground.isDeck(layer, at) || ground.isNatural(layer, at);
      return cell && !stays ? { layer, at, cell } : [];
    });
    if (found.length === 0) return load;
    load.push(...found);
  }
}

/** Returns the changes that carry out one plan, or the name of the family that is in the way. */
export function changesOf(ground: GroundReader, { column, floor, cell, layer }: ColumnPlan): LayerChange[] | string {
  const [x, top, z] = column.at;
  const load = loadOf(ground, column.at);
  const isStairs = (each: PlacedCell): boolean => ground.familyAt(each.layer, each.at)?.kit.role === "slope";
  const building = load.find((each) => ground.isBuilding(each.layer, each.at) && !load.some(isStairs));
  if (building) return building.cell.family;
  // The slope takes the place of stairs and ramps, and what stood on those comes down.
  const carried = load.filter((each) => !isStairs(each));
  const by = floor + 1 - (carried[0]?.at[1] ?? 0);
  const landed = carried.map((each): LayerChange => ({ ...each, at: [x, each.at[1] + by, z] }));
  for (let y = top + 1; y <= (landed.at(-1)?.at[1] ?? floor); y++) {
    const at: Vec3 = [x, y, z];
    const other = ground.layers.find((each) => ground.isDeck(each, at) || ground.isNatural(each, at));
    if (other) return (other.get(at) as Cell).family;
  }
  const changes = load.map((each): LayerChange => ({ ...each, cell: undefined }));
  for (let y = Math.min(floor, top); y <= Math.max(floor, top); y++) {
    const at: Vec3 = [x, y, z];
    const holders = ground.layers.filter((each) => ground.isNatural(each, at));
    if (y > floor || (y === floor && cell))
      changes.push(...holders.map((each) => ({ layer: each, at, cell: undefined })));
    if (!cell) continue;
    if (y === floor) changes.push({ layer, at, cell });
    else if (y > top) changes.push({ layer, at, cell: { family: cell.family } });
    else if (y < floor && column.top?.cell.slope)
      changes.push({ ...column.top, cell: { family: column.top.cell.family } });
  }
  return [...changes, ...landed];
}
