import { withoutUndefined } from "../base/collections.ts";
import type { Turn, Vec3 } from "../base/space.ts";

/** The sides of a cell, each at the index of the turn that faces it. */
export const SIDE_NAMES = ["north", "east", "south", "west"] as const;
export type SideName = (typeof SIDE_NAMES)[number];

export const WALL_ROLES = ["wall", "window", "doorway"] as const;
export type WallRole = (typeof WALL_ROLES)[number];

/** What stands on a cell's side: any of the pack's models of a role, chosen by weight, or one that was picked. */
export type Wall = WallRole | { readonly model: string };

export interface Stairs {
  /** The side toward which they rise. */
  readonly to: SideName;
  readonly model?: string;
}

/** What a cell of a room has, beside a floor that is chosen by weight. Two cells share the wall between them. */
export type RoomCell = Readonly<Partial<Record<SideName, Wall>>> & {
  /** The name of a floor that was picked, or false for a cell with no floor. */
  readonly floor?: string | false;
  /** Stairs that start in this cell. Larger ones also take the cells ahead of it and to its right. */
  readonly stairs?: Stairs;
};

const STEPS: readonly Vec3[] = [
  [0, 0, -1],
  [1, 0, 0],
  [0, 0, 1],
  [-1, 0, 0],
];

export const turnToward = (side: SideName): Turn => SIDE_NAMES.indexOf(side) as Turn;
export const turnedSide = (side: SideName, by: number): SideName => SIDE_NAMES[(turnToward(side) + by) & 3];

/** The cell that lies a number of cells away, toward a side. */
export function beyond([x, y, z]: Vec3, side: SideName, cells = 1): Vec3 {
  const [east, , south] = STEPS[turnToward(side)];
  return [x + east * cells, y, z + south * cells];
}

/** Returns a copy with its keys in the order in which they are saved, or nothing if it says nothing. */
export function tidyRoom({ floor, north, east, south, west, stairs }: RoomCell = {}): RoomCell | undefined {
  const room = withoutUndefined({
    floor,
    north,
    east,
    south,
    west,
    stairs: stairs && { to: stairs.to, ...(stairs.model !== undefined && { model: stairs.model }) },
  });
  return Object.keys(room).length > 0 ? room : undefined;
}

/** Moves each wall, and the way that the stairs rise, to another side. */
export function withSidesMoved({ floor, stairs, ...walls }: RoomCell, move: (side: SideName) => SideName): RoomCell {
  return {
    floor,
    ...Object.fromEntries(SIDE_NAMES.map((side) => [move(side), walls[side]])),
    stairs: stairs && { ...stairs, to: move(stairs.to) },
  };
}
