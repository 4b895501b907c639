import type { Vec2 } from "../../base/space.ts";
import { ALL_AROUND, BLOB_MASKS, type Mask, NE, NW, SE, SIDES, SW } from "../../model/mask.ts";
import type { LayoutName, Matching } from "../../model/settings/terrain.ts";

/** The bits of a mask that each way of matching looks at. The tile that joins on all sides has all of them set. */
export const MATCHED: Record<Matching, Mask> = { blob: ALL_AROUND, sides: SIDES, corners: NW | NE | SW | SE, none: 0 };

export interface Layout {
  matching: Matching;
  /** The layout's size, in columns and rows of tiles. */
  size: Vec2;
  tiles: { mask: Mask; at: Vec2 }[];
}

/**
 * Reads a layout from a drawing, which has each tile's mask at its place in the sheet, and a dot for an unused place.
 */
function layout(matching: Matching, drawing: string): Layout {
  const rows = drawing
    .trim()
    .split("\n")
    .map((row) => row.trim().split(/ +/));
  const tiles = rows.flatMap((row, y) =>
    row.flatMap((mask, x) => (mask === "." ? [] : { mask: Number(mask), at: [x, y] as const })),
  );
  return { matching, size: [rows[0].length, rows.length], tiles };
}

export const LAYOUTS: Record<LayoutName, Layout> = {
  "blob-12x4": layout(
    "blob",
    `64  80  88  72  91 216 120  94 208 250 248 104
     66  82  90  74 210 254 251 106 214 126   . 123
      2  18  26  10  86 223 127  75 222 255 219 107
      0  16  24   8 122  30  27 218  22  31  95  11`,
  ),
  "boxes-12x4": layout(
    "blob",
    `208 248 104  64  80 120 216  72 122  90  88 218
     214 255 107  66  86 127 223  75 126  91  94 219
      22  31  11   2 210 251 254 106  82 222 123  74
      16  24   8   0  18  27  30  10  26 250  95   .`,
  ),
  "boxes-11x5": layout(
    "blob",
    `208 248 104  64  80 120 216  72  88 219   .
     214 255 107  66  86 127 223  75  95 126   .
      22  31  11   2 210 251 254 106 250 218 122
      16  24   8   0  18  27  30  10  26  94  91
       .   .   .   .  82 123 222  74  90   .   .`,
  ),
  "sides-4x4": layout(
    "sides",
    `64 80 88 72
     66 82 90 74
      2 18 26 10
      0 16 24  8`,
  ),
  "boxes-4x4": layout(
    "sides",
    `80 88 72 64
     82 90 74 66
     18 26 10  2
     16 24  8  0`,
  ),
  "corners-4x4": layout(
    "corners",
    ` 32 132 161 160
     129 164 165  37
       4   5 133  33
       0 128  36   1`,
  ),
  // The five tiles are a lone cell, a vertical piece, a horizontal piece, four inner corners and the middle. Between
  // them they have every quarter of every mask.
  "strip-5x1": layout("blob", "0 66 24 90 255"),
  single: layout("none", "0"),
  "box-3x3": layout(
    "blob",
    `208 248 104
     214 255 107
      22  31  11`,
  ),
  // The top left tile is only what RPG Maker shows in its palette.
  "rpg-maker-2x3": layout(
    "blob",
    `  .  90
     208 104
      22  11`,
  ),
};

/** The four tiles around a hole, which a `box-3x3` may have anywhere on its sheet. */
export const INNER_CORNERS = layout(
  "blob",
  `127 223
   251 254`,
);

/** All the masks that a way of matching needs a tile for. A dual grid draws nothing where no corner is filled. */
export const MASKS_OF: Record<Matching, readonly Mask[]> = {
  blob: BLOB_MASKS,
  sides: BLOB_MASKS.filter((mask) => (mask & SIDES) === mask),
  corners: LAYOUTS["corners-4x4"].tiles.flatMap(({ mask }) => mask || []).sort((a, b) => a - b),
  none: [0],
};

/** The tiles of a layout that starts at `origin`, with their columns and rows in the sheet. */
export function placedLayout(name: LayoutName, origin: Vec2 = [0, 0], innerCorners?: Vec2): Layout["tiles"] {
  const placed = ({ tiles }: Layout, [left, top]: Vec2): Layout["tiles"] =>
    tiles.map(({ mask, at }) => ({ mask, at: [left + at[0], top + at[1]] }));
  return [...placed(LAYOUTS[name], origin), ...(innerCorners ? placed(INNER_CORNERS, innerCorners) : [])];
}
