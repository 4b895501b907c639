/** Works out a terrain's settings from what is marked on its sheet: a region, or the sides and corners of tiles. */

import { INNER_CORNERS, LAYOUTS, MATCHED, placedLayout } from "../../../assets/terrain/layouts.ts";
import type { TileRect } from "../../../assets/tilesets/sheet-grid.ts";
import { isBlank } from "../../../assets/tilesets/transparency.ts";
import type { Vec2 } from "../../../base/space.ts";
import { type CutSheet, layoutOfRegion, seamRatio } from "../../../formats/import/terrain-sheet/guess-layout.ts";
import { QUARTERS } from "../../../formats/import/terrain-sheet/quarters.ts";
import { marksOfLayout } from "../../../formats/import/terrain-sheet/read.ts";
import { E, type Mask, N, NE, NW, reduceMask, S, SE, SW, W } from "../../../model/mask.ts";
import type { LayoutName, MarkedTile, Matching, Terrain } from "../../../model/settings/terrain.ts";
import { type TileId, tileKey } from "../../../model/tiles/tileset.ts";

/** The settings that say which tiles a terrain has. */
export type Marking = Pick<Terrain, "layout" | "origin" | "innerCorners" | "variants" | "tiles" | "matching">;

/** A change that starts with this removes all such settings that it does not give. */
export const UNMARKED: Marking = {
  layout: undefined,
  origin: undefined,
  innerCorners: undefined,
  variants: undefined,
  tiles: undefined,
  matching: undefined,
};

export const matchingOf = ({ layout, matching = "blob" }: Marking): Matching =>
  layout ? LAYOUTS[layout].matching : matching;

/** All of a terrain's tiles with their masks, whether a layout gives them or they are listed. */
export const marksOf = (terrain: Terrain): readonly MarkedTile[] =>
  terrain.layout ? marksOfLayout(terrain, terrain.layout) : (terrain.tiles ?? []);

export const listing = (tiles: readonly MarkedTile[], matching: Matching): Marking => ({
  ...UNMARKED,
  tiles,
  matching: matching === "blob" ? undefined : matching,
});

/** A terrain keeps its variants while its layout is moved or changed for one with the same masks. */
export function withLayout(terrain: Terrain, layout: LayoutName, origin = terrain.origin): Marking {
  const { variants, innerCorners } = terrain;
  return {
    ...UNMARKED,
    layout,
    origin: origin?.some(Boolean) ? origin : undefined,
    innerCorners: layout === terrain.layout ? innerCorners : undefined,
    variants: LAYOUTS[layout].matching === matchingOf(terrain) ? variants : undefined,
  };
}

/**
 * One row or column that is no layout is a floor, whose tiles are laid at random. Returns nothing for any other region
 * that has the size of no layout. Empty rows and columns in it do not count.
 */
export function markRegion(terrain: Terrain, sheet: CutSheet, rect: TileRect): Marking | undefined {
  const [left, top, ...size] = rect;
  if (String(size) === "1,1" && terrain.layout) return withLayout(terrain, terrain.layout, [left, top]);
  if (String(size) === "1,1" && terrain.tiles?.length) return undefined;
  if (String(size) === "2,2") return withInnerCorners(terrain, sheet, [left, top]);
  const [columns, rows] = filledLines(sheet, rect);
  const found = layoutOfRegion(sheet, [left, top], size);
  const isSpread = [columns, rows].some((lines) => lines.length > 0 && lines.length <= (lines.at(-1) ?? 0) - lines[0]);
  const packed = layoutOfRegion(sheet, [columns[0], rows[0]], [columns.length, rows.length]);
  if (packed && isSpread) {
    const inner: Vec2 | undefined = packed.innerCorners && [3, 0];
    const tiles = placedLayout(packed.layout, [0, 0], inner).map(
      ({ mask, at }): MarkedTile => ({ tile: [columns[at[0]], rows[at[1]]], mask }),
    );
    return listing(tiles, LAYOUTS[packed.layout].matching);
  }
  const taken = found ?? packed;
  if (taken) return { ...UNMARKED, ...taken };
  if (Math.min(columns.length, rows.length) !== 1) return undefined;
  return listing(
    rows.flatMap((y) => columns.map((x): MarkedTile => ({ tile: [x, y], mask: 0 }))),
    "none",
  );
}

/** The columns and the rows of a region in which some tile can be seen. */
function filledLines({ from, pixelsOf }: CutSheet, [left, top, width, height]: TileRect): number[][] {
  const filled = Array.from(
    { length: width * height },
    (_, index): Vec2 => [left + (index % width), top + Math.floor(index / width)],
  ).filter((at) => {
    const picture = from.get(at)?.picture;
    return picture && !isBlank(pixelsOf(picture.image), picture.region);
  });
  return [0, 1].map((axis) => [...new Set(filled.map((at) => at[axis]))].sort((a, b) => a - b));
}

/** Four inner corners are drawn either around one hole, or each with its notch outward. The seams tell which. */
function withInnerCorners(terrain: Terrain, sheet: CutSheet, [left, top]: Vec2): Marking | undefined {
  const notches = INNER_CORNERS.tiles.map(({ mask }) => mask);
  const others = marksOf({ ...terrain, innerCorners: undefined }).filter(({ mask }) => !notches.includes(mask));
  if (others.length === 0 || matchingOf(terrain) !== "blob") return undefined;
  const [around, outward] = [notches, notches.toReversed()].map((masks) =>
    INNER_CORNERS.tiles.map(({ at }, index): MarkedTile => ({ tile: [left + at[0], top + at[1]], mask: masks[index] })),
  );
  const misfit = (corners: readonly MarkedTile[]): number =>
    seamRatio(
      sheet,
      [...others, ...corners].map(({ tile, mask }) => ({ at: [tile[0], tile[1]], mask })),
      "blob",
    );
  const isOutward = misfit(outward) < misfit(around);
  if (terrain.layout === "box-3x3" && !isOutward) return { innerCorners: [left, top] };
  return listing([...others, ...(isOutward ? outward : around)], "blob");
}

/** The middle of a tile stands for no bit. It says whether the tile belongs to the terrain at all. */
export const MIDDLE: Mask = 0;
/** A tile's nine parts, row by row. */
export const NINTHS: readonly Mask[] = [NW, N, NE, W, MIDDLE, E, SW, S, SE];

/** The side or the corner at a place in a tile, which is given from 0 to 1. */
export function bitAt([x, y]: Vec2, matching: Matching): Mask {
  if (matching === "corners") return QUARTERS[Number(x >= 0.5) + 2 * Number(y >= 0.5)].corner;
  const third = (along: number): number => Math.min(2, Math.max(0, Math.floor(along * 3)));
  const bit = NINTHS[third(x) + 3 * third(y)];
  if (matching === "none") return MIDDLE;
  if (bit === MIDDLE || bit & MATCHED[matching]) return bit;
  // Where only sides count, a corner belongs to the nearer of its two sides.
  return Math.abs(x - 0.5) > Math.abs(y - 0.5) ? (x < 0.5 ? W : E) : y < 0.5 ? N : S;
}

const isMarkOf = (mark: MarkedTile, tile: TileId): boolean => !mark.flip && tileKey(mark.tile) === tileKey(tile);

export const hasBit = (marks: readonly MarkedTile[], tile: TileId, bit: Mask): boolean =>
  marks.some((mark) => isMarkOf(mark, tile) && (mark.mask & bit) === bit);

/** Sets or clears one bit of a tile. In a blob, a corner needs both of its sides, so it comes and goes with them. */
export function withBit(
  marks: readonly MarkedTile[],
  matching: Matching,
  tile: TileId,
  bit: Mask,
  isSet: boolean,
): readonly MarkedTile[] {
  if (hasBit(marks, tile, bit) === isSet) return marks;
  const index = marks.findIndex((mark) => isMarkOf(mark, tile));
  const mark = marks[index] ?? { tile, mask: 0 };
  const quarter = matching === "blob" ? QUARTERS.find(({ corner }) => corner === bit) : undefined;
  const raw = isSet ? mark.mask | bit | (quarter ? quarter.vertical | quarter.horizontal : 0) : mark.mask & ~bit;
  const mask = matching === "blob" ? reduceMask(raw) : raw;
  if (!isSet && (bit === MIDDLE || (matching === "corners" && mask === 0))) return marks.toSpliced(index, 1);
  return index < 0 ? [...marks, { tile, mask }] : marks.with(index, { ...mark, mask });
}

/** Matches the same tiles in another way. The sides next to a filled corner are filled too. */
export function withMatching(terrain: Terrain, matching: Matching): Marking {
  const wasCorners = matchingOf(terrain) === "corners";
  const sidesOf = (mask: Mask): Mask =>
    QUARTERS.reduce(
      (all, { corner, vertical, horizontal }) => (mask & corner ? all | vertical | horizontal : all),
      mask,
    );
  const tiles = marksOf(terrain)
    .map((mark) => ({ ...mark, mask: (wasCorners ? sidesOf(mark.mask) : mark.mask) & MATCHED[matching] }))
    .filter(({ mask }) => mask !== 0 || matching !== "corners");
  return listing(tiles, matching);
}
