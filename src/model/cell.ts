import type { Turn } from "../base/space.ts";
import type { Flip } from "./image-region.ts";
import type { Properties } from "./properties.ts";
import { type RoomCell, tidyRoom } from "./room-cell.ts";
import { type TileId, tileKey } from "./tiles/tileset.ts";

/** How many cells a slope takes to rise by one cell. */
export type SlopeRun = 1 | 2 | 4;

/** @internal */
export const SLOPE_RUNS: readonly SlopeRun[] = [1, 2, 4];

/** What a person painted at one place. Its shape follows from its neighbours unless `shape` pins one by name. */
export interface Cell {
  /** The name of a family in a 3D level. In a 2D level it is the name of a terrain or a tileset, or the kind of a part rule. */
  readonly family: string;
  readonly turn?: Turn;
  readonly shape?: string;
  /** Makes a cell of ground part of a slope, which rises toward the ledge on its floor, or else toward `turn`. */
  readonly slope?: SlopeRun;
  /** For a family that paints a pack's rooms: the cell's walls and stairs, and which floor it has. */
  readonly room?: RoomCell;
  /** In a 2D level, these override the rule's properties for the part that this cell belongs to. */
  readonly properties?: Properties;
  /** In a 2D level, the id that this cell's part keeps wherever it goes. Without one, a part is named by its place. */
  readonly id?: string;
  /** Lets a deck be entered here from any walkable ground beside it, whatever the ground's height. */
  readonly entrance?: boolean;
  /** For a cell that names a tileset: which of its tiles it holds. */
  readonly tile?: TileId;
  /** How the tile is mirrored: 1 from left to right, plus 2 from top to bottom, plus 4 if x and y are swapped first. */
  readonly flip?: Flip;
  /** @internal For a cell that is named after a map's tile: the alternative of that tile which it shows. */
  readonly alternative?: number;
}

/** @internal Returns the same cell with its keys in the order in which they are saved, and without empty ones. */
export function tidyCell(cell: Cell): Cell {
  const { family, id, turn, shape, slope, room: given, properties, entrance, tile, flip, alternative } = cell;
  const room = given && tidyRoom(given);
  const entries = Object.entries(properties ?? {}).sort(([a], [b]) => (a < b ? -1 : 1));
  return {
    family,
    ...(id !== undefined && { id }),
    ...(turn !== undefined && { turn }),
    ...(shape !== undefined && { shape }),
    ...(slope !== undefined && { slope }),
    ...(room && { room }),
    ...(entries.length > 0 && { properties: Object.fromEntries(entries) }),
    ...(entrance && { entrance }),
    ...(tile && { tile: tile[2] ? [tile[0], tile[1], tile[2]] : [tile[0], tile[1]] }),
    ...(flip && { flip }),
    ...(alternative && { alternative }),
  };
}

/** Makes a deep copy. Unlike `structuredClone`, it can also copy a proxy, such as the state of a UI library. */
function copyOf<T>(value: T): T {
  if (Array.isArray(value)) return value.map(copyOf) as T;
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, copyOf(each)])) as T;
}

/**
 * @internal Makes a tidy copy that shares nothing with the original, since the caller may go on to change the original.
 */
export const copyCell = (cell: Cell): Cell => tidyCell(cell.properties || cell.room ? copyOf(cell) : cell);

export function sameCell(a: Cell | undefined, b: Cell | undefined): boolean {
  if (!a || !b) return a === b;
  if (a.family !== b.family || a.turn !== b.turn || a.shape !== b.shape || (a.flip || 0) !== (b.flip || 0))
    return false;
  if (a.slope !== b.slope || !a.entrance !== !b.entrance || a.id !== b.id || a.alternative !== b.alternative)
    return false;
  if ((a.tile && tileKey(a.tile)) !== (b.tile && tileKey(b.tile))) return false;
  const isSameInside = a.properties === b.properties && a.room === b.room;
  return isSameInside || JSON.stringify(tidyCell(a)) === JSON.stringify(tidyCell(b));
}
