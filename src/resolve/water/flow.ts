import { FULL_SPEED } from "../../assets/kits/water-form.ts";
import { getOrInsert } from "../../base/collections.ts";
import { TURNS, type Turn, type Vec2 } from "../../base/space.ts";
import type { WaterCells } from "./water-cells.ts";

/** How many cells of water the flow is followed, up from an outlet or down from the foot of a fall. */
export const FLOW_REACH = 16;
/** How much further it looks, to tell whether a cell at the end of that reach is an outlet or the foot of a fall. */
export const FLOW_MARGIN = 3;

/** Water is a pond where a square of this radius fits into it, and a lake where one of the larger radius does. */
const RADIUS = { pond: 2, lake: 4 };

/** The eight directions, in the order of `WaterCells.around`. */
const DIRECTIONS: readonly Vec2[] = [
  [0, -1],
  [1, 0],
  [0, 1],
  [-1, 0],
  [1, -1],
  [1, 1],
  [-1, 1],
  [-1, -1],
];
/** The lengths of a straight and of a diagonal step. Whole numbers keep ties exact. */
const STRAIGHT = 2;
const DIAGONAL = 3;

const CALM: Vec2 = [0, 0];

/** A cell that the flow leads to or from, and the way that the water goes there. */
interface Source {
  heading: Vec2;
  isFall: boolean;
}

/** The sources of one kind, and each cell's distance over the water to the nearest of them. */
interface Field {
  sources: Map<number, Source>;
  distances: Map<number, number>;
}

/**
 * The flow of the water on one floor. It runs toward the nearest fall or the sea, and otherwise away from the foot of a
 * fall. Ties are broken by direction alone, so the answer for a cell is the same whichever chunk asks.
 */
export class Flow {
  private readonly cells: WaterCells;
  private readonly outlets: Field = { sources: new Map(), distances: new Map() };
  private readonly inlets: Field = { sources: new Map(), distances: new Map() };
  private readonly clearances = new Map<number, number>();
  private readonly known = new Map<number, Vec2>();

  constructor(cells: WaterCells, y: number) {
    this.cells = cells;
    const { min, max } = cells.indexer.box;
    for (let z = min[2] + FLOW_MARGIN; z < max[2] - FLOW_MARGIN; z++) {
      for (let x = min[0] + FLOW_MARGIN; x < max[0] - FLOW_MARGIN; x++) {
        const cell = cells.indexer.index(x, y, z);
        if (this.isOpen(cell)) this.findSources(cell);
      }
    }
    this.spread(this.outlets);
    this.spread(this.inlets);
  }

  /** Whether nothing moves in a cell of open water, nor in its neighbours. */
  isCalmAround(cell: number): boolean {
    if (this.outlets.sources.size + this.inlets.sources.size === 0 && !this.cells.hasTurns) return true;
    return this.at(cell) === CALM && this.cells.around.every((step) => this.at(cell + step) === CALM);
  }

  /** Whether a cell has a surface that is not in a bank. */
  isOpen(cell: number): boolean {
    return !this.cells.isBank(cell) && this.cells.isSurface(cell);
  }

  /** The flow in an open cell, eastward and southward. */
  at(cell: number): Vec2 {
    const turn = this.cells.turnOf(cell);
    if (turn !== undefined) return withSpeed(DIRECTIONS[turn], FULL_SPEED);
    if (!this.outlets.distances.has(cell) && !this.inlets.distances.has(cell)) return CALM;
    return getOrInsert(this.known, cell, () => {
      const [out, away] = [this.toOutlet(cell), this.fromInlet(cell)];
      return out.speed >= away.speed ? withSpeed(out.heading, out.speed) : withSpeed(away.heading, away.speed);
    });
  }

  private findSources(cell: number): void {
    const { cells } = this;
    const isFall = !cells.isAtSeaLevel(cell);
    // Water that only spreads over the ground that it was painted on is a puddle, and has no outlet.
    const isOutlet = (side: Turn): boolean => {
      const spill = cells.isOpen(cell, side) ? cells.spillAt(cell, side) : undefined;
      return spill ? spill.drop > 0 || spill.end === "fall" : !isFall && cells.isOpen(cell, side);
    };
    const sides = TURNS.filter(isOutlet);
    if (sides.length > 0)
      this.outlets.sources.set(cell, { heading: sumOf(sides.map((side) => DIRECTIONS[side])), isFall });
    const arriving = cells.fallInto(cell);
    if (arriving !== undefined) this.inlets.sources.set(cell, { heading: DIRECTIONS[arriving], isFall: true });
  }

  /** Dijkstra's search, with a list of cells for each distance. */
  private spread({ sources, distances }: Field): void {
    const waiting: number[][] = Array.from({ length: FLOW_REACH * STRAIGHT + 1 }, () => []);
    waiting[0] = [...sources.keys()];
    for (const [distance, found] of waiting.entries()) {
      for (const cell of found) {
        if (distances.has(cell)) continue;
        distances.set(cell, distance);
        for (const [way, step] of this.cells.around.entries())
          if (!distances.has(cell + step) && this.canStep(cell, way))
            waiting[distance + lengthOf(way)]?.push(cell + step);
      }
    }
  }

  /** A diagonal step may not cut the corner of a bank. */
  private canStep(cell: number, way: number): boolean {
    const { around } = this.cells;
    if (!this.isOpen(cell + around[way])) return false;
    return way < 4 || (this.isOpen(cell + around[way - 4]) && this.isOpen(cell + around[(way - 3) % 4]));
  }

  /** The steps of a shortest way to a source. It goes straight for as long as it can, and so keeps along a channel. */
  private wayToSource({ sources, distances }: Field, from: number): { steps: Vec2[]; source: Source } {
    const { around } = this.cells;
    const steps: Vec2[] = [];
    let cell = from;
    for (let left = distances.get(cell) as number; left > 0; left = distances.get(cell) as number) {
      const way = around.findIndex(
        (step, i) => distances.get(cell + step) === left - lengthOf(i) && this.canStep(cell, i),
      );
      steps.push(DIRECTIONS[way]);
      cell += around[way];
    }
    return { steps, source: sources.get(cell) as Source };
  }

  private toOutlet(cell: number): { heading: Vec2; speed: number } {
    if (!this.outlets.distances.has(cell)) return { heading: CALM, speed: 0 };
    const { steps, source } = this.wayToSource(this.outlets, cell);
    const usual = this.isWithin(cell, RADIUS.lake) ? 0 : this.isWithin(cell, RADIUS.pond) ? FULL_SPEED / 2 : FULL_SPEED;
    const drawn = source.isFall ? FULL_SPEED - steps.length : 0;
    const heading = sumOf([...steps, source.heading].slice(0, 2));
    return { heading, speed: Math.min(Math.max(usual, drawn), fadeAt(this.outlets, cell)) };
  }

  private fromInlet(cell: number): { heading: Vec2; speed: number } {
    if (!this.inlets.distances.has(cell)) return { heading: CALM, speed: 0 };
    const { steps, source } = this.wayToSource(this.inlets, cell);
    const reversed = steps.map(([x, z]): Vec2 => [-x, -z]);
    // It is a little slower than the pull of an outlet, which therefore wins wherever both reach.
    const speed = (this.isWithin(cell, RADIUS.pond) ? FULL_SPEED - steps.length : FULL_SPEED) - 1;
    return {
      heading: sumOf([...reversed, source.heading].slice(0, 2)),
      speed: Math.min(speed, fadeAt(this.inlets, cell)),
    };
  }

  /** Whether a cell is in or beside a square of open water that has this radius. */
  private isWithin(cell: number, radius: number): boolean {
    const [, east, south] = this.cells.steps;
    for (let z = -radius - 1; z <= radius + 1; z++)
      for (let x = -radius - 1; x <= radius + 1; x++)
        if (this.clearance(cell + x * east + z * south) >= radius) return true;
    return false;
  }

  /** The radius of the largest square of open water around a cell, up to that of a lake. */
  private clearance(cell: number): number {
    if (!this.isOpen(cell)) return -1;
    const [, east, south] = this.cells.steps;
    return getOrInsert(this.clearances, cell, () => {
      for (let radius = 1; radius <= RADIUS.lake; radius++) {
        for (let along = -radius; along <= radius; along++) {
          const offsets = [along * east + radius * south, along * south + radius * east];
          if (offsets.some((offset) => !this.isOpen(cell + offset) || !this.isOpen(cell - offset))) return radius - 1;
        }
      }
      return RADIUS.lake;
    });
  }
}

const lengthOf = (way: number): number => (way < 4 ? STRAIGHT : DIAGONAL);

/** The flow dies away over the last cells of its reach. */
const fadeAt = ({ distances }: Field, cell: number): number =>
  FLOW_REACH + 1 - Math.ceil((distances.get(cell) as number) / STRAIGHT);

const sumOf = (vectors: readonly Vec2[]): Vec2 => vectors.reduce((sum, [x, z]) => [sum[0] + x, sum[1] + z], CALM);

function withSpeed([x, z]: Vec2, speed: number): Vec2 {
  const length = Math.sqrt(x * x + z * z);
  return length === 0 || speed <= 0 ? CALM : [(x / length) * speed, (z / length) * speed];
}
