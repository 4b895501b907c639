import { getOrInsert } from "../../../base/collections.ts";
import { addVec3, type Vec3 } from "../../../base/space.ts";
import { normalize, type Point } from "../../../geometry/vector.ts";
import type { Corner, Face } from "./parse.ts";
import { triangulate } from "./polygon.ts";

/** Gives each corner without a normal the mean normal of the faces of its smoothing group that meet there. */
export function smooth(faces: readonly Face[]): void {
  const groups = new Map<string, Map<Point, { sum: Vec3; corners: Corner[] }>>();
  for (const { corners, smoothing } of faces) {
    if (!smoothing || corners.every(({ normal }) => normal)) continue;
    const { normal } = triangulate(corners.map(({ point }) => point));
    const group = getOrInsert(groups, smoothing, () => new Map<Point, { sum: Vec3; corners: Corner[] }>());
    for (const corner of corners) {
      const meeting = getOrInsert(group, corner.point, () => ({ sum: [0, 0, 0] as Vec3, corners: [] }));
      meeting.sum = addVec3(meeting.sum, normal);
      meeting.corners.push(corner);
    }
  }
  for (const group of groups.values())
    for (const { sum, corners } of group.values()) for (const corner of corners) corner.normal ??= normalize(sum);
}
