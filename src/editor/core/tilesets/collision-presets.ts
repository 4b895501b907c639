import { tileBox } from "../../../assets/tilesets/placement.ts";
import type { Tile } from "../../../assets/tilesets/tiles.ts";
import type { Vec2 } from "../../../base/space.ts";
import type { GridSpace } from "../../../model/tiles/grid.ts";
import type { TileCollider } from "../../../model/tiles/tileset.ts";

export interface CollisionPreset {
  name: string;
  /** The corners, as x and y in turn, where the tile reaches from 0 to 1. */
  corners: readonly number[];
  oneWay?: boolean;
}

const tidy = (pixels: number): number => Math.round(pixels * 100) / 100;

export const SOLID: CollisionPreset = { name: "Solid", corners: [0, 0, 1, 0, 1, 1, 0, 1] };

const PRESETS: readonly CollisionPreset[] = [
  SOLID,
  { name: "One-way platform", corners: [0, 0, 1, 0, 1, 0.25, 0, 0.25], oneWay: true },
  { name: "Top half", corners: [0, 0, 1, 0, 1, 0.5, 0, 0.5] },
  { name: "Bottom half", corners: [0, 0.5, 1, 0.5, 1, 1, 0, 1] },
  { name: "Left half", corners: [0, 0, 0.5, 0, 0.5, 1, 0, 1] },
  { name: "Right half", corners: [0.5, 0, 1, 0, 1, 1, 0.5, 1] },
  { name: "Slope up", corners: [0, 1, 1, 0, 1, 1] },
  { name: "Slope down", corners: [0, 0, 1, 1, 0, 1] },
  { name: "Gentle slope up, foot", corners: [0, 1, 1, 0.5, 1, 1] },
  { name: "Gentle slope up, top", corners: [0, 0.5, 1, 0, 1, 1, 0, 1] },
  { name: "Gentle slope down, top", corners: [0, 0, 1, 0.5, 1, 1, 0, 1] },
  { name: "Gentle slope down, foot", corners: [0, 0.5, 1, 1, 0, 1] },
  { name: "Ceiling slope up", corners: [0, 0, 1, 0, 0, 1] },
  { name: "Ceiling slope down", corners: [0, 0, 1, 0, 1, 1] },
];

/** The presets for a tile on a grid. A picture that is not its cell, such as a tall isometric one, also gets that. */
export function presetsFor(tile: Tile, { size, outline }: GridSpace): readonly CollisionPreset[] {
  const [left, top, width, height] = tileBox(tile, 0, size);
  const corners = outline.flatMap(([x, y]) => [(x - left) / width, (y - top) / height]);
  return String(corners) === String(SOLID.corners)
    ? PRESETS
    : [...PRESETS, { name: "The cell that it stands on", corners }];
}

/** A preset's collider for a picture of some size. */
export function presetCollider({ corners, oneWay }: CollisionPreset, [width, height]: Vec2): TileCollider {
  const points = corners.flatMap((x, index): Vec2[] =>
    index % 2 === 0 ? [[tidy(x * width), tidy(corners[index + 1] * height)]] : [],
  );
  return { points, ...(oneWay && { oneWay }) };
}
