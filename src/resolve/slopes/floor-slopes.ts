/** Works out the incline of each sloping cell of one floor, from the cells around it on that floor. */

import { type Incline, mapCorners, type PerCorner, straightIncline } from "../../assets/slopes/incline.ts";
import { TURNS, type Turn } from "../../base/space.ts";

/** What a cell is to the slopes on its floor. A sloping cell has its run in place of one of these. */
export const OPEN = 0;
export const LEDGE = -1;
export const DECK = -2;

/** The longest run. No slope follows a ledge, or an open edge, that is farther away. */
const LONGEST = 4;
/** How many cells away a cell of the floor can be and still change an incline. */
export const FLOOR_REACH = 2 * LONGEST + 2;

/** A rectangle of one floor, row by row. Its outermost cells must not slope. */
export interface Floor {
  width: number;
  kinds: Int8Array;
  /** The indices of the cells that slope. */
  sloping: readonly number[];
  /** The turn of each sloping cell that has one. */
  turns: ReadonlyMap<number, Turn>;
  /** The sloping cells whose kit has slope shapes of its own, which fit only corners that are not rounded. */
  modelled: ReadonlySet<number>;
}

/**
 * A slope falls away from the nearest ledge. Heights are worked out for the points of the grid, each of which has the
 * index of the cell to its south-east, so neighbouring cells always meet. Only a straight slope keeps heights of its own.
 */
export class FloorSlopes {
  private readonly floor: Floor;
  /** How far the index moves for one step toward each turn. */
  private readonly steps: PerCorner<number>;
  /** How far the index of each corner's point is from that of its cell. */
  private readonly corners: PerCorner<number>;
  /** The corners of the sloping cells. */
  private readonly points = new Set<number>();
  private readonly heights: Float32Array;

  constructor(floor: Floor) {
    const { width } = floor;
    this.floor = floor;
    this.steps = [-width, 1, width, -1];
    this.corners = [0, 1, width + 1, width];
    for (const cell of floor.sloping) for (const corner of this.corners) this.points.add(cell + corner);
    this.heights = this.rounded(this.pointHeights());
  }

  inclineOf(cell: number): Incline {
    if (this.isAbutment(cell)) return [1, 1, 1, 1];
    const turn = this.floor.turns.get(cell) ?? this.wayUp(cell);
    if (turn !== undefined) return this.straight(cell, turn);
    return mapCorners((corner) => this.heights[cell + this.corners[corner]]);
  }

  /** Whether a cell with no turn is in a short line from a bridge's end to a ledge. It stays level, to carry the way on. */
  private isAbutment(cell: number): boolean {
    const { kinds, turns } = this.floor;
    if (turns.has(cell)) return false;
    return this.steps.some((step) => {
      const deck = cell - step * (this.lineFrom(cell, -step, kinds[cell] - 1) + 1);
      if (kinds[deck] !== DECK || kinds[deck - step] !== DECK) return false;
      return kinds[deck + step * (this.lineFrom(deck + step, step, kinds[cell] - 1) + 2)] === LEDGE;
    });
  }

  private pointHeights(): Float32Array {
    const { kinds, sloping } = this.floor;
    const belowLedge = this.riseFrom(this.touching((cell) => kinds[cell] === LEDGE));
    const aboveFoot = this.riseFrom((point) => this.isFoot(point, belowLedge));
    // Where there is no room for the whole run, the slope is steeper. Its heights are still whole quarters.
    const heights = belowLedge.map((drop, point) => {
      const room = drop + aboveFoot[point];
      return room < 1 ? Math.round((LONGEST * aboveFoot[point]) / room) / LONGEST : 1 - drop;
    });
    // Cells that no ledge reaches would be flat. Around them the ground rises from its open edge instead, which makes a
    // ridge or a mound, or the level top of a band that is wider than its run.
    const far = new Set(sloping.filter((cell) => this.corners.every((corner) => belowLedge[cell + corner] === 1)));
    if (far.size === 0) return heights;
    const fromFar = this.riseFrom(this.touching((cell) => far.has(cell)));
    const aboveEdge = this.riseFrom(this.touching((cell) => kinds[cell] === OPEN || kinds[cell] === DECK));
    return heights.map((height, point) => (fromFar[point] < 1 ? Math.max(height, aboveEdge[point]) : height));
  }

  /**
   * Whether a slope should come down to the floor at a point, though it is less than its run from the ledge. It should
   * on an open edge that follows the ledge, and in a notch. An open edge that leads downhill is a side, and keeps its cliff.
   */
  private isFoot(point: number, belowLedge: Float32Array): boolean {
    const { kinds } = this.floor;
    const drop = belowLedge[point];
    if (drop === 0 || drop === 1) return false;
    const around = mapCorners((corner) => kinds[point - this.corners[(corner + 2) & 3]]);
    if (around.includes(OPEN) && around.filter((kind) => kind > 0).length === 3) return true;
    return TURNS.some((turn) => {
      const [left, right] = [around[turn], around[(turn + 1) & 3]];
      return Math.min(left, right) === OPEN && left !== right && belowLedge[point + this.steps[turn]] === drop;
    });
  }

  /** Makes a test for the points that are a corner of a cell that passes a test. */
  private touching(suits: (cell: number) => boolean): (point: number) => boolean {
    const [, east, southEast, south] = this.corners;
    return (point) => suits(point) || suits(point - east) || suits(point - south) || suits(point - southEast);
  }

  /** For each point, how much the slopes rise on the shortest way to it from a point that passes a test, up to 1. */
  private riseFrom(isSource: (point: number) => boolean): Float32Array {
    const { kinds, sloping } = this.floor;
    const [, east, southEast, south] = this.corners;
    const rises = new Float32Array(kinds.length).fill(1);
    for (const point of this.points) if (isSource(point)) rises[point] = 0;
    for (let round = 1; round < LONGEST; round++) {
      for (const cell of sloping) {
        const across =
          Math.min(rises[cell], rises[cell + east], rises[cell + southEast], rises[cell + south]) + 1 / kinds[cell];
        if (across >= 1) continue;
        for (const corner of this.corners) rises[cell + corner] = Math.min(rises[cell + corner], across);
      }
    }
    return rises;
  }

  /** Eases each point of a hip or a valley toward its neighbours. A slope along a slanting ledge then has no furrows. */
  private rounded(heights: Float32Array): Float32Array {
    const { kinds, sloping, turns, modelled, width } = this.floor;
    const eased = heights.slice();
    for (const point of sloping) {
      const height = heights[point];
      const alongX = heights[point - 1] + heights[point + 1] - 2 * height;
      const alongZ = heights[point - width] + heights[point + width] - 2 * height;
      if (height === 0 || height === 1 || alongX * alongZ <= 0) continue;
      const isAlike = (cell: number): boolean =>
        kinds[cell] === kinds[point] && !turns.has(cell) && !modelled.has(cell);
      if (this.corners.every((corner) => isAlike(point - corner))) eased[point] = height + (alongX + alongZ) / 8;
    }
    return eased;
  }

  /**
   * The way that a cell with no turn rises, if it belongs to a straight slope. That is a line of cells as long as their
   * run, from open ground up to a bridge, or up to a ledge along a wall. Falling away from the wall as well would leave
   * a step at its foot.
   */
  private wayUp(cell: number): Turn | undefined {
    const { kinds } = this.floor;
    const run = kinds[cell];
    const ways = TURNS.filter((turn) => {
      const step = this.steps[turn];
      const top = cell + step * this.lineFrom(cell, step, run);
      const foot = top - step * (run - 1);
      if (kinds[foot - step] !== OPEN || this.lineFrom(top, -step, run) !== run - 1) return false;
      if (kinds[top + step] !== LEDGE) return kinds[top + step] === DECK;
      return [1, 3].some((side) => this.isAlongWall(foot, step, this.steps[(turn + side) & 3]));
    });
    return ways.length === 1 ? ways[0] : undefined;
  }

  private isAlongWall(foot: number, step: number, aside: number): boolean {
    const { kinds } = this.floor;
    const run = kinds[foot];
    const wall = foot + aside * (this.lineFrom(foot, aside, run - 1) + 1);
    for (let along = 0; along < run; along++) if (kinds[wall + along * step] !== LEDGE) return false;
    return true;
  }

  /** How many cells in a row after this one, up to `most`, have the same run and turn as it has. */
  private lineFrom(cell: number, step: number, most: number): number {
    const { kinds, turns } = this.floor;
    let count = 0;
    for (let next = cell + step; count < most; next += step, count++)
      if (kinds[next] !== kinds[cell] || turns.get(next) !== turns.get(cell)) break;
    return count;
  }

  /** A straight slope ends level with its ledge. If it is longer than its run, it starts level with its foot too. */
  private straight(cell: number, turn: Turn): Incline {
    const { kinds, turns } = this.floor;
    const riseToward = (step: number): number => {
      let rise = 0;
      for (let next = cell + step; rise < 1 && kinds[next] > 0 && turns.get(next) === turns.get(cell); next += step)
        rise += 1 / kinds[next];
      return rise;
    };
    const own = 1 / kinds[cell];
    const high = Math.max(1 - riseToward(this.steps[turn]), riseToward(-this.steps[turn]) + own);
    return straightIncline(Math.min(high - own, 1), Math.min(high, 1), turn);
  }
}
