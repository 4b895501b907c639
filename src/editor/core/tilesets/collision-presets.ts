import type { Vec2 } from "../../../base/space.ts";
import type { TileCollider } from "../../../model/tiles/tileset.ts";

export interface CollisionPreset {
  name: string;
  /** The corners, as x and y in turn, where the tile reaches from 0 to 1. */
  corners: readonly number[];
  oneWay?: boolean;
}

export const COLLISION_PRESETS: readonly CollisionPreset[] = [
  { name: "Solid", corners: [0, 0, 1, 0, 1, 1, 0, 1] },
  { name: "One-way platform", corners: [0, 0, 1, 0, 1, 0.25, 0, 0.25], oneWay: true },
  { name: "Top half", corners: [0, 0, 1, 0, 1, 0.5, 0, 0.5] },
  { name: "Bottom half", corners: [0, 0.5, 1, 0.5, 1, 1, 0, 1] },
  { name: "Left half", corners: [0, 0, 0.5, 0, 0.5, 1, 0, 1] },
  { name: "Right half", corners: [0.5, 0, 1, 0, 1, 1, 0.5, 1] },
  { name: "Diamond", corners: [0.5, 0, 1, 0.5, 0.5, 1, 0, 0.5] },
  { name: "Slope up", corners: [0, 1, 1, 0, 1, 1] },
  { name: "Slope down", corners: [0, 0, 1, 1, 0, 1] },
  { name: "Gentle slope up, foot", corners: [0, 1, 1, 0.5, 1, 1] },
  { name: "Gentle slope up, top", corners: [0, 0.5, 1, 0, 1, 1, 0, 1] },
  { name: "Gentle slope down, top", corners: [0, 0, 1, 0.5, 1, 1, 0, 1] },
  { name: "Gentle slope down, foot", corners: [0, 0.5, 1, 1, 0, 1] },
  { name: "Ceiling slope up", corners: [0, 0, 1, 0, 0, 1] },
  { name: "Ceiling slope down", corners: [0, 0, 1, 0, 1, 1] },
];

/** A preset's collider for a picture of some size. */
export function presetCollider({ corners, oneWay }: CollisionPreset, [width, height]: Vec2): TileCollider {
  const points = corners.flatMap((x, index): Vec2[] =>
    index % 2 === 0 ? [[x * width, corners[index + 1] * height]] : [],
  );
  return { points, ...(oneWay && { oneWay }) };
}
