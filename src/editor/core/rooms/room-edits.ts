/** What each action of the Room tool does to a draft. */

import type { LoadedFamily } from "../../../assets/kits/families.ts";
import { MAX_SPAN } from "../../../assets/packs/piece-sizes.ts";
import { type Box, contains, mapVec3, type Vec3 } from "../../../base/space.ts";
import { beyond, SIDE_NAMES, type SideName } from "../../../model/room-cell.ts";
import { rowsOf, stairsPiece } from "../../../resolve/rooms/stairs.ts";
import type { SurfacePoint } from "../entities/aim.ts";
import { cellsOfBox, footprint } from "../tools/tool-areas.ts";
import type { RoomDraft } from "./room-draft.ts";

/** The family to build with, and the models that are picked for its floors and its walls. */
export interface RoomStyle {
  family: LoadedFamily;
  floor?: string;
  wall?: string;
}

const hasFloor = (draft: RoomDraft, at: Vec3): boolean => (draft.get(at) ?? { floor: false }).floor !== false;

export function layFloor(draft: RoomDraft, area: Box, { family, floor }: RoomStyle): void {
  for (const at of cellsOfBox(area)) draft.update(at, { floor }, family);
}

/**
 * Lays a floor with walls around it. Where the area overlaps a room, the two become one. An area that lies wholly within
 * rooms is walled off as a room of its own.
 */
export function buildRoom(draft: RoomDraft, area: Box, style: RoomStyle): void {
  if (style.family.kit.rooms?.mixOf("wall").length === 0) {
    layFloor(draft, area, style);
    return;
  }
  const cells = cellsOfBox(area);
  const old = new Set(cells.filter((at) => hasFloor(draft, at)).map(String));
  const isInner = old.size === cells.length;
  const isNew = (at: Vec3): boolean => isInner || !old.has(String(at));
  for (const at of cells.filter(isNew)) draft.update(at, { floor: style.floor }, style.family);
  for (const at of cells.filter((each) => hasFloor(draft, each))) {
    for (const side of SIDE_NAMES) {
      const [next, role] = [beyond(at, side), draft.roleOn(at, side)];
      if (contains(area, next)) {
        if (isNew(at) && !isNew(next)) draft.setWall(at, side, undefined);
      } else if (role !== undefined) draft.update(at, { [side]: draft.get(at)?.[side] ?? role });
      else if (isNew(at) || !hasFloor(draft, next)) draft.setWall(at, side, "wall", style.wall);
    }
  }
}

/** The side of a cell that a point in it is nearest to, and how many cells away that is. */
export function sidesByDistance(at: Vec3, point: Vec3): [side: SideName, distance: number][] {
  const [east, south] = [point[0] - at[0], point[2] - at[2]];
  const distances = [south, 1 - east, 1 - south, east];
  return SIDE_NAMES.map((side, index): [SideName, number] => [side, distances[index]]).sort((a, b) => a[1] - b[1]);
}

/** The cell at the foot of the stairs that stand in a cell, if any do. */
export function footOfStairs(draft: RoomDraft, at: Vec3): Vec3 | undefined {
  return footprint(at, 2 * MAX_SPAN - 1).find((foot) => {
    const [stairs, pieces] = [draft.get(foot)?.stairs, draft.familyAt(foot)?.kit.rooms];
    const piece = stairs && pieces && stairsPiece(pieces, stairs.model);
    return (
      stairs &&
      piece &&
      rowsOf(foot, stairs, piece)
        .flat()
        .some((cell) => String(cell) === String(at))
    );
  });
}

/** In cells: a point this near to a side may be on its wall, and one this high is not on the floor. */
const [WALL_REACH, OFF_FLOOR] = [0.2, 0.04];

/** Takes away what lies at a point of a cell: stairs, a wall or the floor. A doorway or a window becomes a wall. */
export function removeAt(draft: RoomDraft, at: Vec3, point: Vec3): void {
  const [side, distance] = sidesByDistance(at, point).find(([each]) => draft.wallOn(at, each)) ?? [undefined, 1];
  const foot = footOfStairs(draft, at);
  const isOnWall = point[1] - at[1] > OFF_FLOOR && (distance < WALL_REACH || !foot);
  if (side && isOnWall) draft.setWall(at, side, draft.roleOn(at, side) === "wall" ? undefined : "wall");
  else if (foot) draft.update(foot, { stairs: undefined });
  else draft.update(at, { floor: false });
}

/** A wall faces straight out of its side of the cell, whichever way the brick that was pointed at does. Its ledges are level. */
export function squaredToWall(draft: RoomDraft, surface: SurfacePoint): SurfacePoint {
  const { point, normal, model } = surface;
  if (model !== "room" || Math.abs(normal[1]) > 0.95) return surface;
  const at = mapVec3((axis) => Math.floor(point[axis]));
  const [side] =
    sidesByDistance(at, point).find(([each, distance]) => distance < 2 * WALL_REACH && draft.wallOn(at, each)) ?? [];
  const isOnWall = side && point[1] - at[1] > OFF_FLOOR && point[1] - at[1] < 1 - OFF_FLOOR;
  return { ...surface, normal: isOnWall ? beyond([0, 0, 0], side, -1) : normal };
}
