/** How an upright capsule touches polygons. All lengths are in the level's pixels, with y going down. */

import type { Vec2 } from "../../../base/space.ts";
import type { TileCollider } from "../../../model/tiles/tileset.ts";

/** Whatever stands on an obstacle moves with its velocity. */
export type Obstacle = Pick<TileCollider, "points" | "oneWay" | "velocity">;

export interface Capsule {
  feet: Vec2;
  radius: number;
  height: number;
}

export interface Contact {
  obstacle: Obstacle;
  /** The way out of the obstacle, which is one pixel long, and how far the capsule has to go that way. */
  normal: Vec2;
  depth: number;
}

/** The step to a point from the nearest point of a line. */
function stepFromLine([x, y]: Vec2, [fromX, fromY]: Vec2, [toX, toY]: Vec2): Vec2 {
  const [right, down] = [toX - fromX, toY - fromY];
  const along = Math.min(Math.max(((x - fromX) * right + (y - fromY) * down) / (right ** 2 + down ** 2 || 1), 0), 1);
  return [x - fromX - along * right, y - fromY - along * down];
}

const edgesOf = ({ points }: Obstacle): [Vec2, Vec2][] =>
  points.map((point, index) => [point, points[(index + 1) % points.length]]);

/** Every edge that the capsule overlaps. Its axis must not cross one, which small steps see to. */
export function contactsOf({ feet: [x, y], radius, height }: Capsule, obstacles: readonly Obstacle[]): Contact[] {
  const [top, bottom]: Vec2[] = [
    [x, y - height + radius],
    [x, y - radius],
  ];
  return obstacles.flatMap((obstacle) =>
    edgesOf(obstacle).flatMap(([from, to]): Contact[] => {
      const toEnds = [top, bottom].map((end) => stepFromLine(end, from, to));
      const fromCorners = [from, to].map((corner) => stepFromLine(corner, top, bottom)).map(([a, b]): Vec2 => [-a, -b]);
      const [right, down] = [...toEnds, ...fromCorners].sort((a, b) => Math.hypot(...a) - Math.hypot(...b))[0];
      const distance = Math.hypot(right, down);
      if (distance >= radius || distance === 0) return [];
      return [{ obstacle, normal: [right / distance, down / distance], depth: radius - distance }];
    }),
  );
}

export const deepestOf = (contacts: readonly Contact[]): Contact | undefined =>
  [...contacts].sort((a, b) => b.depth - a.depth)[0];

/** Whether a point lies inside an obstacle, which it does if a ray from it crosses the outline an odd number of times. */
export function isInside([x, y]: Vec2, obstacle: Obstacle): boolean {
  const crossed = edgesOf(obstacle).filter(
    ([[fromX, fromY], [toX, toY]]) =>
      fromY > y !== toY > y && x < fromX + ((y - fromY) * (toX - fromX)) / (toY - fromY),
  );
  return crossed.length % 2 === 1;
}
