import { errorIn } from "../../../base/problem.ts";
import type { Vec2 } from "../../../base/space.ts";
import type { Grid } from "../../../model/tiles/grid.ts";
import type { TiledMap } from "./schema.ts";

export type GridSettings = Pick<TiledMap, "orientation" | "tilewidth" | "tileheight" | "height"> &
  Partial<Pick<TiledMap, "staggeraxis" | "staggerindex" | "hexsidelength" | "skewx" | "skewy">>;

/** The grid that puts each cell on the pixel where Tiled draws it. */
export function gridOf(file: string, map: GridSettings): Grid & { tileSize: Vec2 } {
  const { orientation: shape, tilewidth: width, tileheight: height, skewx = 0, skewy = 0 } = map;
  const tileSize: Vec2 = [width, height];
  if (shape === "orthogonal") return { shape: "square", tileSize };
  // Tiled draws diamonds of odd height half a pixel lower.
  if (shape === "isometric") return { shape, tileSize, origin: [(map.height - 1) * (width / 2), (height % 2) / 2] };
  if (shape === "oblique") return { shape, tileSize, skew: [skewx, skewy], origin: [skewx, 0] };
  if (shape !== "staggered" && shape !== "hexagonal")
    throw errorIn(file, "unsupported-feature", `the orientation "${shape}" is not known. Choose another in Tiled.`);
  const inColumns = map.staggeraxis === "x";
  const side = shape === "hexagonal" ? (map.hexsidelength ?? 0) : 0;
  // Tiled gives the slanted sides whole pixels, which can make a cell one pixel smaller than the map says.
  const drawn = (length: number, straight: number): number =>
    Math.max(1, 2 * Math.trunc((length - straight) / 2) + straight);
  return {
    shape,
    tileSize: [drawn(width, inColumns ? side : 0), drawn(height, inColumns ? 0 : side)],
    stagger: inColumns ? "columns" : "rows",
    layout: map.staggerindex === "even" ? "even" : "odd",
    ...(shape === "hexagonal" && { side }),
  };
}

/** How far right the top corner of an isometric map lies. */
const tipOf = ({ height, tilewidth }: GridSettings): number => Math.floor((height * tilewidth) / 2);

/** Whether objects are measured along the grid's slanted axes, and not in the pixels that are drawn. */
export const isSlanted = ({ orientation }: GridSettings): boolean =>
  orientation === "isometric" || orientation === "oblique";

/** Takes a step between two of an object's points to pixels. On an isometric map, both sides of a cell are its height long. */
export function stepInPixels(map: GridSettings, [x, y]: Vec2): Vec2 {
  const { orientation, tilewidth: width, tileheight: height, skewx = 0, skewy = 0 } = map;
  if (orientation === "isometric") return [((x - y) * width) / height / 2, (x + y) / 2];
  return orientation === "oblique" ? [x + (y * skewx) / height, y + (x * skewy) / width] : [x, y];
}

export function placeInPixels(map: GridSettings, place: Vec2): Vec2 {
  const [x, y] = stepInPixels(map, place);
  return [map.orientation === "isometric" ? x + tipOf(map) : x, y];
}
