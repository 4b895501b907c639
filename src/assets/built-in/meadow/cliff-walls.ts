/** Finds the flat walls of rock in a shape of ground, wherever a diagonal edge has put them. */

import { getOrInsert } from "../../../base/collections.ts";
import type { Vec2 } from "../../../base/space.ts";
import { areaOf, liesIn, type Mesh, normalOf, type Triangle } from "../../../geometry/triangle.ts";
import { COLOR } from "../../../geometry/vertex.ts";
import { BARE_ROCK, FRINGE_TOP } from "./shaders/ground.ts";

/** How far in from the side of its cell the face of a cliff is. */
export const CLIFF_INSET = 0.11;
/** A wall that is shorter than this has no room for a crag. */
const SHORTEST = 0.4;
const SLACK = 0.001;

/** Gives the x and z that lie a share of the way along a wall, from the left of one who faces it, at an inset. */
export type CliffWall = (along: number, inset: number) => Vec2;

/** Faces in the sides of the cell lie against its neighbours. */
const isOpenRock = (triangle: Triangle): boolean =>
  Math.abs(normalOf(triangle)[1]) < SLACK &&
  triangle.corners.every((corner) => corner[COLOR + 3] > BARE_ROCK - SLACK && corner[COLOR + 3] < FRINGE_TOP + SLACK) &&
  ![0, 2].some((axis) => liesIn(triangle, axis, 0) || liesIn(triangle, axis, 1));

/** Lists the walls that are whole rectangles and stand on the cell's floor, each with its height. */
export function cliffWallsOf(mesh: Mesh): { wall: CliffWall; height: number }[] {
  const planes = new Map<string, Triangle[]>();
  for (const triangle of mesh.filter(isOpenRock)) {
    const [[east, , south], [x, , z]] = [normalOf(triangle), triangle.corners[0]];
    const key = [east, south, x * east + z * south].map((part) => Math.round(part * 100)).join();
    getOrInsert(planes, key, () => []).push(triangle);
  }
  return [...planes.values()].flatMap((faces) => {
    const [east, , south] = normalOf(faces[0]);
    const corners = faces.flatMap(({ corners }) => corners);
    const alongs = corners.map(([x, , z]) => x * south - z * east);
    const [left, height] = [Math.min(...alongs), Math.max(...corners.map(([, y]) => y))];
    const length = Math.max(...alongs) - left;
    const area = faces.reduce((sum, face) => sum + areaOf(face), 0);
    if (length < SHORTEST || Math.abs(area - length * height) > SLACK) return [];
    const plane = corners[0][0] * east + corners[0][2] * south;
    // An inset is measured along the grid, so a diagonal wall lies nearer to its outline.
    const slant = Math.abs(east) + Math.abs(south);
    const wall: CliffWall = (share, inset) => {
      const [along, out] = [left + length * share, plane + (CLIFF_INSET - inset) / slant];
      return [along * south + out * east, out * south - along * east];
    };
    return [{ wall, height }];
  });
}
