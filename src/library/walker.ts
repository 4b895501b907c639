import type { Vec2 } from "../base/space.ts";
import type { Level, Project } from "../model/project.ts";
import { findPath } from "../resolve/walking/paths.ts";
import { type Side, sideAlong } from "../resolve/walking/sides.ts";
import { canStand, deckAfter, deckToStandOn, type Place } from "../resolve/walking/steps.ts";
import { WalkGrid } from "../resolve/walking/walk-grid.ts";

export interface WalkerOptions {
  /** Half the side of its square, in cells: 0.3 by default, and under 0.5. */
  radius?: number;
  /** 0 starts it under a deck. By default it starts on the highest. */
  level?: number;
}

/** In cells: how short of a wall a walker stops, so that rounding never puts it inside. */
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
  private readonly land: WalkGrid;
  private readonly radius: number;
  private at: Vec2;
  private onLevel: number;

  constructor(project: Project, level: Level, position: Vec2, { radius = 0.3, level: start }: WalkerOptions = {}) {
    if (!(radius > 0 && radius < 0.5)) throw new RangeError("A walker's radius is above 0 and under 0.5 cells.");
    this.land = new WalkGrid(
      project,
      level.layers.filter(({ visible }) => visible),
    );
    this.radius = radius;
    this.at = finite(position);
    this.onLevel = deckToStandOn(this.land, Math.floor(position[0]), Math.floor(position[1]), start);
  }

  /** Of its centre. */
  get position(): Vec2 {
    return this.at;
  }

  /** 0 on any land, and n on the nth lowest height of deck. */
  get level(): number {
    return this.onLevel;
  }

  /** Moves as far as it can, sliding along what is in the way. */
  move(by: Vec2): void {
    const strides = Math.ceil(Math.hypot(...finite(by)) / Math.min(this.radius, 0.25));
    for (let done = 0; done < strides; done++) for (const axis of [0, 1]) this.stride(axis, by[axis] / strides);
  }

  /** Follows a body that your own physics moves. More than four cells at once is a teleport. */
  moveTo(position: Vec2): void {
    this.onLevel = deckAfter(this.land, this.onLevel, this.at, finite(position));
    this.at = position;
  }

  /** The cells of a shortest way from here, if there is one. Without a `level` it ends on the highest deck there. */
  pathTo([x, y]: Vec2, level?: number): Place[] | undefined {
    const [fromX, fromY, toX, toY] = [...this.at, x, y].map(Math.floor);
    return findPath(
      this.land,
      { x: fromX, y: fromY, level: this.onLevel },
      { x: toX, y: toY, level: level ?? this.land.topDeck(toX, toY) },
    );
  }

  private stride(axis: number, by: number): void {
    const { at, radius } = this;
    const way = Math.sign(by);
    const front = Math.floor(at[axis] + way * radius);
    let reached = at[axis] + by;
    if (Math.floor(reached + way * radius) !== front && !this.canCross(axis, way, front)) {
      reached = front + Number(way > 0) - way * (radius + WALL_MARGIN);
    }
    this.moveTo(axis === 0 ? [reached, at[1]] : [at[0], reached]);
  }

  /** Its front lies in one or two cells. Where it is two, the edge between those ahead is in the way too. */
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
    const { land, onLevel: level } = this;
    const [nextX, nextY] = [x + side.x, y + side.y];
    if (level > 0) {
      return (
        (((land.deckAt(x, y, level)?.rails ?? 0) & side.bit) |
          ((land.deckAt(nextX, nextY, level)?.rails ?? 0) & side.opposite)) !==
        0
      );
    }
    const height = land.floorAt(Math.floor(this.at[0]), Math.floor(this.at[1]))?.height;
    const isGate = (landX: number, landY: number, deckX: number, deckY: number, door: number): boolean =>
      land.doorAt(deckX, deckY, door) > 0 && land.floorAt(landX, landY)?.height === height;
    if (isGate(x, y, nextX, nextY, side.opposite) || isGate(nextX, nextY, x, y, side.bit)) return false;
    const [here, there] = [canStand(land, { x, y, level }), canStand(land, { x: nextX, y: nextY, level })];
    return here && there ? !land.isEven(x, y, side) : here || there;
  }
}

function finite(vector: Vec2): Vec2 {
  if (!vector.every(Number.isFinite)) throw new RangeError(`(${vector.join(", ")}) is not a pair of finite numbers.`);
  return vector;
}
