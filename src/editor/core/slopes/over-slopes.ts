/** A stroke of paths, fences or plants keeps to its floor, but for where a slope, a ramp or stairs lead to another. */

import type { LoadedFamily } from "../../../assets/kits/families.ts";
import { addVec3, type Vec3 } from "../../../base/space.ts";
import { followsGround } from "../../../resolve/slopes/scenery.ts";
import { above, below, type GroundReader } from "../3d/ground.ts";
import { columnKey, SIDES } from "../3d/ground-block.ts";
import type { Pointer } from "../level-editing.ts";
import { joinedLine } from "../tools/tool-areas.ts";

/** Walls and roofs are built floor by floor. */
export const goesOverSlopes = (family: LoadedFamily | undefined): boolean =>
  family !== undefined && followsGround(family) && (family.collision !== "solid" || family.kit.topOnly === true);

/** The cell that one comes to from another, in the next column. */
function stepped(ground: GroundReader, from: Vec3, [x, , z]: Vec3): Vec3 {
  const level: Vec3 = [x, from[1], z];
  if (ground.isSloping(level)) return above(level);
  const under = below(level);
  return ground.isSloping(below(from)) && !ground.bearsWeight(under) && ground.bearsWeight(below(under))
    ? under
    : level;
}

/** Moves the cells of one floor to those that are reached from one of them by walking over the others. */
export function overSlopes(ground: GroundReader, from: Vec3, cells: readonly Vec3[]): Vec3[] {
  const left = new Set(cells.map(columnKey));
  left.delete(columnKey(from));
  const reached = new Map([[columnKey(from), from]]);
  // The side of a slope is a step too. Columns on the ground are walked from first, so that a wide stroke does not hover.
  const [grounded, others]: Vec3[][] = [[from], []];
  for (let [first, second] = [0, 0]; first < grounded.length || second < others.length; ) {
    const at = first < grounded.length ? grounded[first++] : others[second++];
    for (const side of SIDES) {
      const next = stepped(ground, at, addVec3(at, side));
      const key = columnKey(next);
      const stands = ground.bearsWeight(below(next)) && !ground.bearsWeight(next);
      if (!left.has(key) || (!stands && reached.has(key))) continue;
      if (stands) left.delete(key);
      reached.set(key, next);
      (stands ? grounded : others).push(next);
    }
  }
  return cells.map((at) => reached.get(columnKey(at)) ?? at);
}

/**
 * Returns the cell that the mouse points at, if a slope has had a part in the way there from `last`. The stroke began at
 * `from`. Without a slope the mouse is followed on the floor of that, whatever lies in front.
 */
export function pointedOverSlopes(ground: GroundReader, from: Vec3, last: Vec3, pointer: Pointer): Vec3 | undefined {
  const { hit } = pointer;
  const isOnGround = hit && ground.bearsWeight(hit.cell);
  const wanted = isOnGround ? above(hit.cell) : hit?.cell;
  let [at, metSlope] = [last, last[1] !== from[1] || ground.isSloping(below(from)) || ground.isSloping(below(last))];
  const hasLeftFloor = metSlope;
  for (const next of wanted ? joinedLine(last, wanted).slice(1) : []) {
    at = stepped(ground, at, next);
    metSlope ||= ground.isSloping(below(at));
  }
  if (metSlope && String(at) === String(wanted)) return at;
  const point = hasLeftFloor ? pointer.atHeight(last[1]) : undefined;
  return point && [Math.floor(point[0]), last[1], Math.floor(point[2])];
}
