/** Plans a straight slope between the two ends of a drag. */

import { counted } from "../../../base/problem.ts";
import type { Turn, Vec3 } from "../../../base/space.ts";
import type { SlopeRun } from "../../../model/cell.ts";
import { type ColumnPlan, type Earthworks, type GroundColumn, isDone } from "./earthworks.ts";

/** A drag may be this many cells long, and span this many floors. Its plan is made again on each move of the mouse. */
const MAX_LENGTH = 256;
const MAX_FLOORS = 64;

export interface SlopeSettings {
  /** While it is undefined, the tool chooses. */
  run: SlopeRun | undefined;
  /** The brush's size. */
  size: number;
  columnAt(at: Vec3): GroundColumn;
}

/** The gentlest run at which a slope fits in a length. If none does, it is the steepest. */
const fittingRun = (floors: number, length: number): SlopeRun =>
  ([4, 2] as const).find((run) => run * floors <= length) ?? 1;

/**
 * The ends are the top cells of the two terraces. The slope lies along the drag's longer axis, through the point where it
 * began, at the place that changes the fewest cells. The rest of the drag is made level with its nearer end.
 */
export function slopeBetween(from: Vec3, to: Vec3, { run: chosen, size, columnAt }: SlopeSettings): Earthworks {
  const floors = Math.abs(to[1] - from[1]);
  const axis = Math.abs(to[0] - from[0]) >= Math.abs(to[2] - from[2]) ? 0 : 2;
  const length = Math.abs(to[axis] - from[axis]);
  if (floors === 0 || length === 0) return { refusal: "Drag from one height to another, across a ledge." };
  if (length > MAX_LENGTH || floors > MAX_FLOORS)
    return { refusal: `A slope may be ${counted(MAX_LENGTH, "cell")} long and ${counted(MAX_FLOORS, "floor")} high.` };
  const [low, high] = from[1] < to[1] ? [from, to] : [to, from];
  const ledge = columnAt(high).top;
  if (!ledge) return { refusal: "The higher end must be on the ground." };

  const [run, way] = [chosen ?? fittingRun(floors, length), Math.sign(high[axis] - low[axis])];
  const turn: Turn = axis === 0 ? (way > 0 ? 1 : 3) : way > 0 ? 2 : 0;
  const spare = length - run * floors;
  // Rows are counted from the low end. A slope that is longer than the drag reaches past its ends.
  const firstRow = Math.min(spare, 0);
  const rows = Array.from({ length: length - 2 * firstRow + 1 }, (_, index) =>
    Array.from({ length: size }, (_, across) => {
      const [along, aside] = [low[axis] + (firstRow + index) * way, from[2 - axis] + across - ((size - 1) >> 1)];
      return columnAt(axis === 0 ? [along, high[1], aside] : [aside, high[1], along]);
    }),
  );

  const plansFrom = (foot: number): ColumnPlan[] => {
    const end = foot + run * floors;
    return rows.slice(Math.min(foot, 0) - firstRow, Math.max(end, length) - firstRow + 1).flatMap((columns, index) => {
      const row = Math.min(foot, 0) + index;
      return columns.map((column): ColumnPlan => {
        if (row >= foot && row < end) {
          const floor = low[1] + 1 + Math.floor((row - foot) / run);
          return { column, floor, layer: ledge.layer, cell: { family: ledge.cell.family, turn, slope: run } };
        }
        const { layer, cell } = column.top ?? ledge;
        return { column, floor: row < foot ? low[1] : high[1], layer, cell: { family: cell.family } };
      });
    });
  };
  let best = { plans: [] as ColumnPlan[], work: Infinity };
  for (let foot = firstRow; foot <= Math.max(spare, 0); foot++) {
    const plans = plansFrom(foot).filter((plan) => !isDone(plan));
    const work = plans.reduce((sum, plan) => sum + workOf(plan), 0);
    if (work < best.work) best = { plans, work };
  }
  return { plans: best.plans };
}

/** About how many cells of earth a plan moves. A sloping cell counts as half full. */
function workOf({ column: { at, top }, floor, cell }: ColumnPlan): number {
  return Math.abs(floor - (cell?.slope ? 0.5 : 0) - at[1] + (top?.cell.slope ? 0.5 : 0));
}
