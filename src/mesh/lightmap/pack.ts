import { getOrInsert } from "../../base/collections.ts";
import type { Vec2 } from "../../base/space.ts";

export interface RectanglePacking {
  size: Vec2;
  /** The top left corner of each rectangle. */
  places: Vec2[];
}

/** The widths that are tried, as shares of the side of a square that has the rectangles' area. */
const WIDTHS = [1.02, 1.2, 1.45, 0.85];
/** A packing that fills this share of its map is good enough. */
const TIGHT = 0.9;

/** Places rectangles, whose sides are whole numbers, side by side on a map that is as small as it can quickly find. */
export function packRectangles(sizes: readonly Vec2[]): RectanglePacking {
  const area = sizes.reduce((sum, [width, height]) => sum + width * height, 0);
  const widest = sizes.reduce((most, [width]) => Math.max(most, width), 0);
  const areaOf = ({ size }: RectanglePacking): number => size[0] * size[1];
  let best: RectanglePacking | undefined;
  for (const width of new Set(WIDTHS.map((share) => Math.max(Math.ceil(Math.sqrt(area) * share), widest)))) {
    const packing = packWithin(sizes, width);
    if (!best || areaOf(packing) < areaOf(best)) best = packing;
    if (area >= TIGHT * areaOf(best)) break;
  }
  return best as RectanglePacking;
}

/** Puts the tallest rectangle that fits in the corner of each free space, and then fills what is beside it and below it. */
function packWithin(sizes: readonly Vec2[], mapWidth: number): RectanglePacking {
  const bySize = new Map<number, { size: Vec2; waiting: number[] }>();
  for (const [index, size] of sizes.entries())
    getOrInsert(bySize, size[1] * (mapWidth + 1) + size[0], () => ({ size, waiting: [] })).waiting.push(index);
  const groups = [...bySize].sort(([a], [b]) => b - a).map(([, group]) => group);
  const places = new Array<Vec2>(sizes.length);
  const spaces = [[0, 0, mapWidth, Infinity]];
  let [right, bottom] = [0, 0];
  for (let space = spaces.pop(); space; space = spaces.pop()) {
    const [x, y, freeWidth, freeHeight] = space;
    const found = groups.findIndex(({ size }) => size[1] <= freeHeight && size[0] <= freeWidth);
    if (found < 0) continue;
    const { size, waiting } = groups[found];
    const [width, height] = size;
    places[waiting.pop() as number] = [x, y];
    if (waiting.length === 0) groups.splice(found, 1);
    [right, bottom] = [Math.max(right, x + width), Math.max(bottom, y + height)];
    if (height < freeHeight) spaces.push([x, y + height, freeWidth, freeHeight - height]);
    if (width < freeWidth) spaces.push([x + width, y, freeWidth - width, height]);
  }
  return { size: [right, bottom], places };
}
