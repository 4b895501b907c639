import type { LoadedFamily } from "../../assets/kits/families.ts";
import { addVec3, type Box, contains, type Vec3 } from "../../base/space.ts";
import type { LayerCells } from "../../model/layer.ts";
import { SIDE_NAMES, type SideName, WALL_ROLES } from "../../model/room-cell.ts";
import type { ModelRole } from "../../model/settings/pack-settings.ts";
import type { MissingShape } from "../3d/missing-shapes.ts";
import type { PlacedModel } from "../models/placed-model.ts";
import { layFloors } from "./floors.ts";
import { keyOf, type PaintedRoomCell, RoomGrid } from "./room-grid.ts";
import { flightsIn, placeFlight } from "./stairs.ts";
import { WallEdges } from "./wall-edges.ts";
import { WallBuilder } from "./walls.ts";

export interface ResolvedRooms {
  pieces: PlacedModel[];
  /** The models that were picked, and that the pack does not have. */
  missing: MissingShape[];
}

/** How many cells away a cell of some layers can be and still change a piece of a room. It is 0 if they have no rooms. */
export function roomReach(layers: readonly LayerCells[], families: readonly LoadedFamily[]): number {
  const isPainted = ({ name }: LoadedFamily): boolean =>
    layers.some(({ palette }) => palette.some((cell) => cell?.family === name));
  return Math.max(
    0,
    ...families.map((family) => (family.kit.rooms && isPainted(family) ? family.kit.rooms.reach() : 0)),
  );
}

/** How many cells a piece of a room can reach from the cell that it belongs to. */
export const pieceReach = (layers: readonly LayerCells[], families: readonly LoadedFamily[]): number =>
  Math.ceil(roomReach(layers, families) / 2);

const above = (at: Vec3): Vec3 => addVec3(at, [0, 1, 0]);

/** Chooses the pieces that belong to the cells in a box. They depend only on the seed and on the cells within reach. */
export function resolveRooms(
  layers: readonly LayerCells[],
  families: readonly LoadedFamily[],
  box: Box,
  cellSize: Vec3,
  seed: number,
): ResolvedRooms {
  const reach = roomReach(layers, families);
  if (reach === 0) return { pieces: [], missing: [] };
  // Stairs are all that reaches from one storey to another.
  const around = { min: addVec3(box.min, [-reach, -1, -reach]), max: addVec3(box.max, [reach, 0, reach]) };
  const grid = new RoomGrid(layers, families, around, cellSize, seed);
  const flights = flightsIn(grid);
  const exits = flights.flatMap(({ head, to }) => head.map((at): [Vec3, SideName] => [above(at), to]));
  const edges = new WallEdges(grid, exits);
  layFloors(grid, new Set(flights.flatMap(({ footprint }) => footprint.map((at) => keyOf(above(at))))));
  new WallBuilder(grid, edges).build();
  for (const flight of flights) placeFlight(grid, flight, edges);
  return {
    pieces: grid.placed.filter(({ cell }) => contains(box, cell as Vec3)).sort((a, b) => (a.name < b.name ? -1 : 1)),
    missing: [...grid.cells].flatMap((cell) => (contains(box, cell.at) ? missingIn(cell) : [])),
  };
}

function missingIn({ at, family, pieces, room }: PaintedRoomCell): MissingShape[] {
  const picked: [string | undefined, readonly ModelRole[]][] = [
    [room.floor || undefined, ["floor"]],
    [room.stairs?.model, ["stairs"]],
    ...SIDE_NAMES.map((side): [string | undefined, readonly ModelRole[]] => {
      const wall = room[side];
      return [typeof wall === "object" ? wall.model : undefined, WALL_ROLES];
    }),
  ];
  return picked.flatMap(([shape, roles]) =>
    shape === undefined || pieces.named(shape, roles)
      ? []
      : { lacks: "picked piece", cell: { family: family.name, shape }, at, mask: 0 },
  );
}
