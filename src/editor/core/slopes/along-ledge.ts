/** Plans a slope that lies against a ledge and goes round its corners, and the removal of slopes. */

import { counted } from "../../../base/problem.ts";
import { addVec3, type Vec3 } from "../../../base/space.ts";
import { type SlopeRun, sameCell } from "../../../model/cell.ts";
import { SIDES } from "../3d/ground-block.ts";
import type { PlacedCell } from "../copied-cells.ts";
import type { SlopeSettings } from "./between-heights.ts";
import { type ColumnPlan, type Earthworks, type GroundColumn, isDone } from "./earthworks.ts";

const USUAL_RUN: SlopeRun = 2;
/** The mouse may be this many cells from the ledge that it means. */
const LEDGE_REACH = 4;
/** A slope may reach this many cells out from its ledge. */
const MAX_BAND = 16;

/** The floor of a column's highest whole cell. */
const levelOf = ({ at, top }: GroundColumn): number => at[1] - (top?.cell.slope ? 1 : 0);

const stepsBetween = (a: Vec3, b: Vec3): number => Math.max(Math.abs(a[0] - b[0]), Math.abs(a[2] - b[2]));
const squaredDistance = (a: Vec3, b: Vec3): number => (a[0] - b[0]) ** 2 + (a[2] - b[2]) ** 2;

/** The places within some steps of one, the nearest first. */
function placesAround(middle: Vec3, steps: number): Vec3[] {
  const side = 2 * steps + 1;
  return Array.from({ length: side * side }, (_, index) =>
    addVec3(middle, [(index % side) - steps, 0, Math.floor(index / side) - steps]),
  ).sort((a, b) => squaredDistance(a, middle) - squaredDistance(b, middle));
}

/** One stroke along the ledge that is nearest to where it began. It keeps to that ledge's two heights. */
export class LedgeStroke {
  private readonly settings: SlopeSettings;
  private readonly run: SlopeRun;
  private readonly heights: { low: number; high: number } | undefined;
  /** The ledge's columns that the stroke has passed, and the plans that they have led to, by their places. */
  private readonly passed = new Set<string>();
  private readonly plans = new Map<string, ColumnPlan>();

  constructor(start: Vec3, settings: SlopeSettings) {
    this.settings = settings;
    this.run = settings.run ?? USUAL_RUN;
    const own = levelOf(settings.columnAt(start));
    // Between a ledge that rises and one that drops, the stroke lies on the ground of the first.
    const [other] = placesAround(start, LEDGE_REACH)
      .map((at) => ({ level: levelOf(settings.columnAt(at)), steps: stepsBetween(at, start) }))
      .filter(({ level }) => level !== own)
      .sort((a, b) => a.steps - b.steps || Number(b.level > own) - Number(a.level > own))
      .map(({ level }) => level);
    this.heights = other === undefined ? undefined : { low: Math.min(own, other), high: Math.max(own, other) };
  }

  /** Takes in the ledge beside some more places, and returns the whole stroke's plan. */
  passing(places: readonly Vec3[]): Earthworks {
    if (!this.heights) return { refusal: "There is no ledge there. Drag along the top or the foot of one." };
    const { low, high } = this.heights;
    const band = this.run * (high - low);
    if (band > MAX_BAND) {
      const fault = `A slope up ${counted(high - low, "floor")} would be more than ${counted(MAX_BAND, "cell")} wide.`;
      return { refusal: `${fault} Choose a shorter run, or drag between the heights.` };
    }
    for (const [x, , z] of places) {
      const near = placesAround([x, high, z], Math.max(LEDGE_REACH, band)).find((at) => this.isEdge(at, high));
      for (const at of near ? placesAround(near, Math.max(this.settings.size >> 1, 1)) : [])
        if (this.isEdge(at, high) && !this.passed.has(String(at))) this.layAgainst(at, low, band);
    }
    return { plans: [...this.plans.values()] };
  }

  private isLedge(at: Vec3, high: number): boolean {
    const column = this.settings.columnAt(at);
    return column.top !== undefined && levelOf(column) >= high;
  }

  private isEdge(at: Vec3, high: number): boolean {
    return this.isLedge(at, high) && placesAround(at, 1).some((beside) => !this.isLedge(beside, high));
  }

  /** Plans the columns to which no other part of the ledge is nearer. Those below the ledge's foot are left alone. */
  private layAgainst(edge: Vec3, low: number, band: number): void {
    const { columnAt } = this.settings;
    const { run } = this;
    const high = edge[1];
    const { layer, cell } = columnAt(edge).top as PlacedCell;
    this.passed.add(String(edge));
    const others = placesAround(edge, 2 * band).filter((at) => this.isLedge(at, high));
    for (const at of placesAround(edge, band)) {
      const column = columnAt(at);
      if (this.isLedge(at, high) || levelOf(column) < low) continue;
      const [steps, distance] = [stepsBetween(at, edge), squaredDistance(at, edge)];
      const isNearer = (other: Vec3): boolean =>
        (stepsBetween(at, other) - steps || squaredDistance(at, other) - distance) < 0;
      const floor = high - Math.floor((steps - 1) / run);
      if (others.some(isNearer) || floor <= levelOf(column)) continue;
      const plan = { column, floor, layer, cell: { family: cell.family, slope: run } };
      if (!isDone(plan)) this.plans.set(String(at), plan);
    }
  }
}

/** The sloping columns at some places, with all the rest of each straight slope. A part of one would be left as a step. */
function slopesAt(places: readonly Vec3[], columnAt: SlopeSettings["columnAt"]): GroundColumn[] {
  const sloping = places.map(columnAt).filter(({ top }) => top?.cell.slope);
  const found = new Map(sloping.map((column) => [String(column.at), column]));
  for (const { at, top } of found.values()) {
    for (const side of top?.cell.turn === undefined ? [] : SIDES) {
      const beside = columnAt(addVec3(at, side));
      const isJoined = Math.abs(beside.at[1] - at[1]) <= 1 && sameCell(beside.top?.cell, top?.cell);
      if (isJoined) found.set(String(beside.at), beside);
    }
  }
  return [...found.values()];
}

/** A slope that was cut between two walls is filled in again, and any other is taken away. */
export function withoutSlopes(places: readonly Vec3[], columnAt: SlopeSettings["columnAt"]): Earthworks {
  const plans = slopesAt(places, columnAt).map((column): ColumnPlan => {
    const { at, layer, cell } = column.top as PlacedCell;
    const meetsWall = (side: number): boolean => {
      const step: Vec3 = (cell.turn ?? 0) % 2 === 0 ? [side, 0, 0] : [0, 0, side];
      let beside = columnAt(addVec3(at, step));
      while (beside.top?.cell.slope && beside.at[1] === at[1]) beside = columnAt(addVec3(beside.at, step));
      return levelOf(beside) >= at[1];
    };
    const isCut = cell.turn !== undefined && meetsWall(1) && meetsWall(-1);
    return { column, floor: at[1] - (isCut ? 0 : 1), layer, cell: isCut ? { family: cell.family } : undefined };
  });
  return { plans };
}
