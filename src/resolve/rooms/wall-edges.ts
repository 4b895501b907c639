import type { RoomPiece } from "../../assets/packs/room-pieces.ts";
import type { Vec3 } from "../../base/space.ts";
import { beyond, SIDE_NAMES, type SideName, turnToward, WALL_ROLES, type Wall } from "../../model/room-cell.ts";
import type { PaintedRoomCell, RoomGrid } from "./room-grid.ts";

/** The side of a cell on which something stands. */
export interface Edge {
  /** It runs from the grid's vertex `start` to the next one toward `along`. */
  start: Vec3;
  along: "east" | "south";
  /** The cell that it belongs to and faces, and the side of that cell. */
  cell: PaintedRoomCell;
  side: SideName;
  /** A doorway, a window or a wall that was picked. A plain wall has none, since that depends on the length to fill. */
  piece?: RoomPiece;
}

function edgeOn(at: Vec3, side: SideName): Pick<Edge, "start" | "along"> {
  const start = side === "east" || side === "south" ? beyond(at, side) : at;
  return { start, along: side === "north" || side === "south" ? "east" : "south" };
}

const keyOf = ({ start, along }: Pick<Edge, "start" | "along">): string => `${start} ${along}`;

/** Where two cells say different things of the wall between them, the higher rank counts. */
export const rankOf = (wall: Wall | undefined): number =>
  wall === undefined ? -1 : typeof wall === "string" ? WALL_ROLES.indexOf(wall) : WALL_ROLES.length;

/** The edges of the grid that have walls. */
export class WallEdges {
  private readonly grid: RoomGrid;
  private readonly edges = new Map<string, Edge>();

  /** A plain wall on one of the sides in `exits`, which are at the heads of stairs, becomes a doorway. */
  constructor(grid: RoomGrid, exits: readonly [at: Vec3, side: SideName][]) {
    this.grid = grid;
    const opened = new Set(exits.map(([at, side]) => keyOf(edgeOn(at, side))));
    const chosen = new Map<string, { cell: PaintedRoomCell; side: SideName; rank: number }>();
    for (const cell of grid.cells) {
      for (const side of SIDE_NAMES.filter((side) => cell.room[side])) {
        const key = keyOf(edgeOn(cell.at, side));
        // Among equals, the wall belongs to the cell that lies south or east of it.
        const rank = 2 * rankOf(cell.room[side]) + Number(side === "north" || side === "west");
        if (rank > (chosen.get(key)?.rank ?? -1)) chosen.set(key, { cell, side, rank });
      }
    }
    for (const [key, { cell, side }] of chosen) this.add(cell, side, opened.has(key));
  }

  get all(): Iterable<Edge> {
    return this.edges.values();
  }

  on(at: Vec3, side: SideName): Edge | undefined {
    return this.edges.get(keyOf(edgeOn(at, side)));
  }

  /** The edge that leaves a vertex toward a side. */
  from(vertex: Vec3, toward: SideName): Edge | undefined {
    const start = toward === "north" || toward === "west" ? beyond(vertex, toward) : vertex;
    return this.edges.get(keyOf({ start, along: toward === "east" || toward === "west" ? "east" : "south" }));
  }

  /** In a pack that has no doorway, one is a gap. In a pack that has no window, one is a plain wall. */
  private add(cell: PaintedRoomCell, side: SideName, isExit: boolean): void {
    const wall = cell.room[side] as Wall;
    const picked = typeof wall === "string" ? undefined : cell.pieces.named(wall.model, WALL_ROLES);
    const own = picked?.model.role ?? (typeof wall === "string" ? wall : "wall");
    const role = isExit && own === "wall" ? "doorway" : own;
    const mixed = role === "wall" ? undefined : this.grid.pick(cell.pieces.mixOf(role), cell.at, turnToward(side));
    const piece = role === own ? (picked ?? mixed) : mixed;
    const edge = { ...edgeOn(cell.at, side), cell, side, piece };
    if (piece || role !== "doorway") this.edges.set(keyOf(edge), edge);
  }
}
