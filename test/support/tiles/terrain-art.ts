/** Sheets of terrain whose every pixel follows from a mask, so that a test can tell what any tile should look like. */

import { LAYOUTS, placedLayout } from "../../../src/assets/terrain/layouts.ts";
import { E, N, NE, NW, S, SE, SW, W } from "../../../src/model/mask.ts";
import { drawing } from "../disk.ts";

export const [RIM, FILL, CLEAR] = [
  [200, 40, 40, 255],
  [40, 160, 60, 255],
  [0, 0, 0, 0],
];

/** The colour at a place in a tile, from 0 to 1. A rim of some thickness runs along all that is open. */
export function colourIn(mask, [x, y], rim = 1 / 4, fill = FILL) {
  const [west, east, north, south] = [x < rim, x > 1 - rim, y < rim, y > 1 - rim];
  const near = [
    [N, north],
    [S, south],
    [W, west],
    [E, east],
    [NW, north && west],
    [NE, north && east],
    [SW, south && west],
    [SE, south && east],
  ];
  return near.some(([bit, isNear]) => isNear && !(mask & bit)) ? RIM : fill;
}

/** The rows of pixels of a sheet with some marked tiles. An isometric tile is a diamond that is half as high as wide. */
export function sheetOfMarks(marks, { side = 16, rim = undefined, isometric = false, size = undefined } = {}) {
  const [width, height] = [side, isometric ? side / 2 : side];
  const [columns, rows] = size ?? [0, 1].map((axis) => Math.max(...marks.map(({ at }) => at[axis])) + 1);
  return drawing(columns * width, rows * height, (x, y) => {
    const mark = marks.find(({ at }) => at[0] === Math.floor(x / width) && at[1] === Math.floor(y / height));
    const [across, down] = [((x % width) + 0.5) / width, ((y % height) + 0.5) / height];
    const place = isometric ? [down + across - 0.5, down - across + 0.5] : [across, down];
    return mark && place.every((along) => along >= 0 && along < 1) ? colourIn(mark.mask, place, rim, mark.fill) : CLEAR;
  });
}

export const sheetOfLayout = (layout, options = {}) =>
  sheetOfMarks(placedLayout(layout), { size: LAYOUTS[layout].size, ...options });

export const imageOf = (rows) => ({
  width: rows[0].length,
  height: rows.length,
  channels: 4,
  data: Uint8Array.from(rows.flat(2)),
});

/** A 3 x 3 box once for each colour, side by side. */
export const framesOfBox = (fills) =>
  fills.flatMap((fill, frame) => placedLayout("box-3x3", [3 * frame, 0]).map((mark) => ({ ...mark, fill })));

const CORNERS = [NE, SE, SW, NW];
export const WANG_COLOURS = ["grass", "dirt", "water"];

/** The colours at the north-east, south-east, south-west and north-west corner of each tile of `wangMap`. */
export const WANG_TILES = [2, 3].flatMap((colour) =>
  Array.from({ length: 16 }, (_, bits) => CORNERS.map((_, index) => (bits & (1 << index) ? colour : 1))),
);

/** A Tiled map of grass, whose sheet has 16 x 2 tiles: dirt on grass, and water on grass. */
export const wangMap = (side, orientation = "orthogonal") => `<map orientation="${orientation}" staggeraxis="y"
  staggerindex="odd" width="${side}" height="${side}" tilewidth="16" tileheight="16">
  <tileset firstgid="1" name="land" tilewidth="16" tileheight="16" tilecount="32" columns="16">
    <image source="land.png" width="256" height="32"/>
    <wangsets><wangset name="Land" type="corner">
      ${WANG_COLOURS.map((name) => `<wangcolor name="${name}" color="#ffffff" tile="-1" probability="1"/>`).join("")}
      ${WANG_TILES.map((corners, id) => `<wangtile tileid="${id}" wangid="0,${corners.join(",0,")}"/>`).join("")}
    </wangset></wangsets>
  </tileset>
  <layer name="Ground" width="${side}" height="${side}"><data encoding="csv">${Array(side * side).fill(1)}</data></layer>
  <layer name="Above" width="${side}" height="${side}"><data encoding="csv">${Array(side * side).fill(0)}</data></layer>
</map>`;
