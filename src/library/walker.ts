import type { Vec2 } from "../base/space.ts";
import { findPath } from "../resolve/walking/paths.ts";
import { type Side, sideAlong } from "../resolve/walking/sides.ts";
import { canStand, deckAfter, deckToStandOn } from "../resolve/walking/steps.ts";
import { WalkGrid } from "../resolve/walking/walk-grid.ts";
import type { PublicLevel, PublicProject } from "./project.ts";

export interface WalkerOptions {
  /** Half the side of the walker's square body, in cells. It is 0.3 by default, and must be under 0.5. */
  radius?: number;
  /** The deck to start on, where 0 is the ground under any deck. By default the walker starts on the highest. */
  level?: number;
}

/** A cell on a path. Its `level` is 0 on the ground, and n on the nth lowest height that has decks. */
export interface PathStep {
  x: number;
  y: number;
  level: number;
}

/** How far short of a wall a walker stops, in cells, so that rounding never puts it inside the wall. */
const WALL_MARGIN = 1e-6;

/**
 * A body in a level seen from above, which walks over and under bridges as one does in Godot. Lengths are in cells, and
 * the middle of the cell (3, 4) is (3.5, 4.5). After adding a height of deck or a layer, make a new one.
 *
 * ```ts
 * const walker = new Walker(project, project.levels[0], [3.5, 4.5]);
 * walker.move([0.1, 0]);
 * sprite.zIndex = walker.level;
 * ```
 */
export class Walker {
  private readonly walkGrid: WalkGrid;
  private readonly radius: number;
  private at: Vec2;
  private deckNumber: number;

  constructor(
    project: PublicProject,
    level: PublicLevel,
    position: Vec2,
    { radius = 0.3, level: start }: WalkerOptions = {},
  ) {
    if (!(radius > 0 && radius < 0.5)) throw new RangeError("A walker's radius is above 0 and under 0.5 cells.");
    this.walkGrid = new WalkGrid(
      project,
      level.layers.filter(({ visible }) => visible),
    );
    this.radius = radius;
    this.at = finite(position);
    this.deckNumber = deckToStandOn(this.walkGrid, Math.floor(position[0]), Math.floor(position[1]), start);
  }

  /** The position of the walker's centre. */
  get position(): Vec2 {
    return this.at;
  }

  /** The deck that the walker is on. It is 0 on ground of any height, and n on the nth lowest height that has decks. */
  get level(): number {
    return this.deckNumber;
  }

  /** Moves the walker as far as it can go, sliding along whatever is in the way. */
  move(by: Vec2): void {
    const strides = Math.ceil(Math.hypot(...finite(by)) / Math.min(this.radius, 0.25));
    for (let done = 0; done < strides; done++) for (const axis of [0, 1]) this.moveAlong(axis, by[axis] / strides);
  }

  /** Follows a body that your own physics moves. More than four cells at once is a teleport. */
  moveTo(position: Vec2): void {
    this.deckNumber = deckAfter(this.walkGrid, this.deckNumber, this.at, finite(position));
    this.at = position;
  }

  /**
   * Returns the cells of a shortest path from here, if there is one. Without a `level`, it ends on the highest deck
   * there.
   */
  pathTo([x, y]: Vec2, level?: number): PathStep[] | undefined {
    const [fromX, fromY, toX, toY] = [...this.at, x, y].map(Math.floor);
    const path = findPath(
      this.walkGrid,
      { x: fromX, y: fromY, deckNumber: this.deckNumber },
      { x: toX, y: toY, deckNumber: level ?? this.walkGrid.topDeck(toX, toY) },
    );
    return path?.map(({ x, y, deckNumber }) => ({ x, y, level: deckNumber }));
  }

  private moveAlong(axis: number, by: number): void {
    const { at, radius } = this;
    const way = Math.sign(by);
    const front = Math.floor(at[axis] + way * radius);
    let reached = at[axis] + by;
    if (Math.floor(reached + way * radius) !== front && !this.canCross(axis, way, front)) {
      reached = front + Number(way > 0) - way * (radius + WALL_MARGIN);
    }
    this.moveTo(axis === 0 ? [reached, at[1]] : [at[0], reached]);
  }

  /**
   * The walker's front edge lies in one or two cells. If it is two, a wall between the two cells ahead also blocks it.
   */
  private canCross(axis: number, way: number, front: number): boolean {
    const [low, high] = [-this.radius, this.radius].map((offset) => Math.floor(this.at[1 - axis] + offset));
    const isWall = (along: number, aside: number, side: Side): boolean =>
      axis === 0 ? this.isWall(along, aside, side) : this.isWall(aside, along, side);
    const ahead = sideAlong(axis, way);
    return (
      !isWall(front, low, ahead) &&
      !isWall(front, high, ahead) &&
      (low === high || !isWall(front + way, low, sideAlong(1 - axis, 1)))
    );
  }

  private isWall(x: number, y: number, side: Side): boolean {
    const { walkGrid, deckNumber } = this;
    const [nextX, nextY] = [x + side.x, y + side.y];
    if (deckNumber > 0) {
      return (
        (((walkGrid.deckAt(x, y, deckNumber)?.rails ?? 0) & side.bit) |
          ((walkGrid.deckAt(nextX, nextY, deckNumber)?.rails ?? 0) & side.opposite)) !==
        0
      );
    }
    const height = walkGrid.floorAt(Math.floor(this.at[0]), Math.floor(this.at[1]))?.height;
    const isGate = (groundX: number, groundY: number, deckX: number, deckY: number, door: number): boolean =>
      walkGrid.doorAt(deckX, deckY, door) > 0 && walkGrid.floorAt(groundX, groundY)?.height === height;
    if (isGate(x, y, nextX, nextY, side.opposite) || isGate(nextX, nextY, x, y, side.bit)) return false;
    const [here, there] = [
      canStand(walkGrid, { x, y, deckNumber }),
      canStand(walkGrid, { x: nextX, y: nextY, deckNumber }),
    ];
    return here && there ? !walkGrid.isEven(x, y, side) : here || there;
  }
}

function finite(vector: Vec2): Vec2 {
  if (!vector.every(Number.isFinite)) throw new RangeError(`(${vector.join(", ")}) is not a pair of finite numbers.`);
  return vector;
}
