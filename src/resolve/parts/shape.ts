import type { Vec2 } from "../../base/space.ts";
import { FLIP_H, FLIP_V, type Flip, type ImageRegion } from "../../model/image-region.ts";
import type { Growth, PartRule } from "../../model/settings/part-rules.ts";
import { cellsOfPart, type Part } from "./part.ts";

type Extent = Pick<Part, "length" | "height">;

export interface PartPicture {
  picture: ImageRegion;
  /** The picture's centre, in the art's pixels from the anchor's top left corner. */
  centre: Vec2;
  flip: Flip;
}

/** Returns what a sprite rule draws in each of a part's cells. `size` is the size of a cell in the art's pixels. */
export function spritesOf(
  { length, height }: Extent,
  { sprite, grow }: PartRule,
  size: Vec2,
  flip: Flip = 0,
): PartPicture[] {
  if (!sprite) return [];
  return cellsOfPart({ x: 0, y: 0, length, height }, grow).map(([x, y], index) => {
    const along = length > 1 ? index % length : undefined;
    const region = (along === 0 ? sprite.start : along === length - 1 ? sprite.end : undefined) ?? sprite.region;
    return {
      picture: { image: sprite.sheet, region },
      centre: [(x + 0.5) * size[0], (y + 1) * size[1] - region[3] / 2],
      flip: flip ^ (sprite.flipH ? FLIP_H : 0) ^ (sprite.flipV ? FLIP_V : 0),
    };
  });
}

/**
 * Returns a part's collider as a clockwise polygon, measured from the anchor's top left corner. It is the part's box
 * or, for a diagonal, a slope that can be walked up. A `footprint` takes the place of the box of a single cell.
 */
export function colliderPolygon(
  { length: n, height = 1 }: Extent,
  grow: Growth,
  size: Vec2,
  footprint: Vec2 = [1, 1],
): Vec2[] {
  const box = (top: number, right: number, bottom: number): number[] => [0, top, right, top, right, bottom, 0, bottom];
  const [aside, back] = [footprint[0] >> 1, 1 - footprint[1]];
  const polygons: Record<Growth, number[]> = {
    single: [0 - aside, back, 1 + aside, back, 1 + aside, 1, 0 - aside, 1],
    row: box(0, n, 1),
    column: box(1 - n, 1, 1),
    rectangle: box(0, n, height),
    "up-right": [0, 1, n, 1 - n, ...(n > 1 ? [n, 2 - n] : []), 1, 1],
    "up-left": [1, 1, 0, 1, ...(n > 1 ? [1 - n, 2 - n] : []), 1 - n, 1 - n],
  };
  return polygons[grow].flatMap((x, index, all): Vec2[] =>
    index % 2 === 0 ? [[x * size[0], all[index + 1] * size[1]]] : [],
  );
}
