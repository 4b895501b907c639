import { FLOOR_LIFT } from "../../assets/packs/piece-sizes.ts";
import type { RoomPiece } from "../../assets/packs/room-pieces.ts";
import { addVec3, type Vec2, type Vec3 } from "../../base/space.ts";
import { keyOf, type PaintedRoomCell, type RoomGrid } from "./room-grid.ts";

/** In cells. A body still walks up a step of this height. */
const MOST_LIFT = 0.025;

const cellsOf = ({ span }: RoomPiece): Vec2 => [Math.max(span[0], 1), Math.max(span[1], 1)];
const isLarge = ({ span }: RoomPiece): boolean => span[0] > 1 || span[1] > 1;

/** The offsets of all places in a rectangle of `width` x `depth`. */
const offsetsIn = ([width, depth]: Vec2): Vec3[] =>
  Array.from({ length: width * depth }, (_, index) => [index % width, 0, Math.floor(index / width)]);

/** Lays a floor in each cell that has one. `holes` has the keys of the cells that stairs come up through. */
export function layFloors(grid: RoomGrid, holes: ReadonlySet<string>): void {
  const hasFloor = ({ at, room }: PaintedRoomCell): boolean => room.floor !== false && !holes.has(keyOf(at));
  for (const cell of grid.cells) {
    if (!hasFloor(cell)) continue;
    const { at, family, pieces, room } = cell;
    const picked = pieces.named(room.floor || undefined, ["floor"]);
    const mix = picked ? [picked] : pieces.mixOf("floor");

    // Large floors lie on a coarser grid of their own, and only where all of their cells have the same kind of floor.
    const largest = mix.filter(isLarge).sort((a, b) => b.span[0] * b.span[1] - a.span[0] * a.span[1])[0];
    const block = largest && cellsOf(largest);
    const corner: Vec3 = block
      ? [Math.floor(at[0] / block[0]) * block[0], at[1], Math.floor(at[2] / block[1]) * block[1]]
      : at;
    const isAlike = (other: PaintedRoomCell | undefined): boolean =>
      other !== undefined && hasFloor(other) && other.family === family && other.room.floor === room.floor;
    const large = block && grid.pick(mix, corner, 0);
    if (
      large &&
      String(cellsOf(large)) === String(block) &&
      offsetsIn(block).every((offset) => isAlike(grid.get(addVec3(corner, offset))))
    ) {
      if (keyOf(corner) === keyOf(at)) lay(grid, cell, large, at, block);
      continue;
    }

    const fitting = mix.filter((piece) => !isLarge(piece));
    const piece = grid.pick(fitting.length > 0 ? fitting : mix, at, 1);
    if (piece) tile(grid, cell, piece, mix);
  }
}

/** Fills one cell. Each small floor is chosen by itself, among those of its size, and a large one is squeezed. */
function tile(grid: RoomGrid, cell: PaintedRoomCell, first: RoomPiece, mix: readonly RoomPiece[]): void {
  const size: Vec2 = [Math.min(first.span[0], 1), Math.min(first.span[1], 1)];
  const offsets = offsetsIn([Math.round(1 / size[0]), Math.round(1 / size[1])]);
  const alike = mix.filter(({ span }) => String(span) === String(first.span));
  for (const [index, [east, , south]] of offsets.entries()) {
    const piece = index === 0 ? first : (grid.pick(alike, cell.at, 1 + index) as RoomPiece);
    lay(grid, cell, piece, addVec3(cell.at, [east * size[0], 0, south * size[1]]), size, index);
  }
}

function lay(
  grid: RoomGrid,
  cell: PaintedRoomCell,
  piece: RoomPiece,
  corner: Vec3,
  [width, depth]: Vec2,
  index = 0,
): void {
  // Ground would show through the floor's grooves, so there it is laid on top and not let in.
  const sunk = grid.isOnGround(cell.at)
    ? Math.min(Math.max(-piece.model.bounds().min[1] / piece.height, 0), MOST_LIFT)
    : 0;
  const name = ["floor", ...cell.at, ...(index > 0 ? [index] : [])].join("_");
  grid.place(cell, piece, {
    name,
    at: addVec3(corner, [width / 2, FLOOR_LIFT + sunk, depth / 2]),
    turn: 0,
    width,
    depth,
  });
}
