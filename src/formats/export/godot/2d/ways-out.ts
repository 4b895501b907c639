/** Opens the ledge around a level that is seen from above, wherever the land goes on in a neighbouring level. */

import { contains, type Vec2 } from "../../../../base/space.ts";
import type { CompiledLevel2D } from "../../../../compile/level-2d.ts";
import { walkGridOf } from "../../../../compile/terrain-tiles.ts";
import type { Level2D } from "../../../../model/level.ts";
import type { Segment } from "../../../../resolve/walking/walls.ts";
import type { SceneContext } from "../scene-context.ts";

/** Whether a body can walk from one cell of this level to the cell beside it, which is in another level. */
export type IsWayOut = (from: Vec2, to: Vec2) => boolean;

/** Returns nothing for a level without neighbours. */
export function waysOut({ level, walkGrid }: CompiledLevel2D, context: SceneContext): IsWayOut | undefined {
  const neighbours = context.neighboursOf(level).map(({ level: other, offset, bounds }) => {
    const shown = other.layers.filter(({ visible }) => visible);
    return { offset, bounds, grid: walkGridOf(context.project, other as Level2D, shown) };
  });
  if (neighbours.length === 0) return undefined;
  return (from, [x, y]) => {
    const here = walkGrid?.floorAt(...from);
    if (!here || walkGrid?.groundAt(x, y)) return false;
    return neighbours.some(({ offset, bounds, grid }) => {
      if (!grid) return contains(bounds, [x, 0, y]);
      const there = grid.floorAt(Math.floor(x + 0.5 - offset[0]), Math.floor(y + 0.5 - offset[2]));
      return there && (here.height === there.height || [here, there].some(({ terrain }) => terrain.role === "ramp"));
    });
  };
}

/** Cuts the ways out of a ledge, which runs right or down, and returns the pieces that are left. */
export function withoutWaysOut([from, to]: Segment, isWayOut: IsWayOut): Segment[] {
  const [right, down] = [Math.sign(to[0] - from[0]), Math.sign(to[1] - from[1])];
  const pieces: Segment[] = [];
  let start = from;
  for (let at = from; at[0] < to[0] || at[1] < to[1]; ) {
    const next: Vec2 = [at[0] + right, at[1] + down];
    const across: Vec2 = [at[0] - down, at[1] - right];
    if (isWayOut(at, across) || isWayOut(across, at)) {
      if (start !== at) pieces.push([start, at]);
      start = next;
    }
    at = next;
  }
  return start[0] === to[0] && start[1] === to[1] ? pieces : [...pieces, [start, to]];
}
