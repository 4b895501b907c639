import type { RoomPiece, RoomPieces } from "../../assets/packs/room-pieces.ts";
import { addVec3, type Vec3 } from "../../base/space.ts";
import { beyond, type SideName, type Stairs, turnedSide, turnToward } from "../../model/room-cell.ts";
import type { PaintedRoomCell, RoomGrid } from "./room-grid.ts";
import type { WallEdges } from "./wall-edges.ts";

/** Stairs from one storey to the next. */
export interface Flight {
  cell: PaintedRoomCell;
  piece: RoomPiece;
  to: SideName;
  /** All the cells that it stands in, and those of them at its head. */
  footprint: Vec3[];
  head: Vec3[];
}

/** Stairs that were not picked are the pack's heaviest, since their size must not be left to chance. */
export function stairsPiece(pieces: RoomPieces, model: string | undefined): RoomPiece | undefined {
  return (
    pieces.named(model, ["stairs"]) ?? pieces.mixOf("stairs").toSorted((a, b) => b.model.weight - a.model.weight)[0]
  );
}

/** The cells that stairs stand in, row by row from their foot. */
export function rowsOf(at: Vec3, { to }: Stairs, { span: [width, length] }: RoomPiece): Vec3[][] {
  return Array.from({ length }, (_, ahead) =>
    Array.from({ length: width }, (_, right) => beyond(beyond(at, to, ahead), turnedSide(to, 1), right)),
  );
}

export function flightsIn(grid: RoomGrid): Flight[] {
  return [...grid.cells].flatMap((cell) => {
    const { stairs } = cell.room;
    const piece = stairs && stairsPiece(cell.pieces, stairs.model);
    if (!stairs || !piece) return [];
    const rows = rowsOf(cell.at, stairs, piece);
    return { cell, piece, to: stairs.to, footprint: rows.flat(), head: rows[rows.length - 1] };
  });
}

/** A wall that is at least this share of a storey high bears the head of stairs. */
const FULL_HEIGHT = 0.9;

/** How many cells thick the half of a wall is that stands in the way at the head of stairs. */
function wallAtHead({ head, to }: Flight, edges: WallEdges): number {
  const halves = head.flatMap((at) => {
    const edge = edges.on(at, to);
    const bounds = edge && (edge.piece ?? edge.cell.pieces.mixOf("wall")[0])?.model.bounds();
    if (!edge || !bounds) return [];
    const [width, height] = edge.cell.pieces.pack.cellSize;
    return bounds.max[1] < FULL_HEIGHT * height ? [] : Math.max(bounds.max[2], -bounds.min[2]) / width;
  });
  return Math.max(0, ...halves);
}

/** Stairs that rise against a wall are moved back to its face, so that the top of the wall is their last step. */
export function placeFlight(grid: RoomGrid, flight: Flight, edges: WallEdges): void {
  const { cell, piece, to } = flight;
  const [width, depth] = piece.span;
  const middle = beyond(addVec3(cell.at, [0.5, 0, 0.5]), turnedSide(to, 1), (width - 1) / 2);
  const at = beyond(middle, to, (depth - 1) / 2 - wallAtHead(flight, edges));
  grid.place(cell, piece, { name: ["stairs", ...cell.at].join("_"), at, turn: turnToward(to), width, depth });
}
