/**
 * A layer's tiles are saved as rows of text, such as `[4, 7, "forest", "0,0 1,0*3 2,0h"]`, since a line for each tile
 * would make a file ten times as long. A tile is its column and its row, then the letters of its flips, then how often it
 * is repeated.
 */

import type { Cell } from "../../../model/cell.ts";
import { FLIP_H, FLIP_V, TRANSPOSE } from "../../../model/image-region.ts";
import { type TileId, tileKey } from "../../../model/tiles/tileset.ts";

export type TileRow = [x: number, y: number, tileset: string, tiles: string];

const FLIP_LETTERS = Object.entries({ h: FLIP_H, v: FLIP_V, t: TRANSPOSE });
const TILE = String.raw`\d{1,6},\d{1,6}(,\d{1,6})?[hvt]*(\*[1-9]\d{0,6})?`;
export const TILE_LIST = new RegExp(`^${TILE}( ${TILE})*$`);

/** A row ends at each multiple of this column, so that an edit changes one short line, which git can merge. */
const ROW_WIDTH = 32;

/** A tile as it is written, without its count. */
export const tileText = ({ tile, flip = 0 }: Cell): string =>
  tileKey(tile as TileId) + FLIP_LETTERS.map(([letter, bit]) => (flip & bit ? letter : "")).join("");

export function cellOfText(family: string, text: string): Cell {
  const [column, row, alternative] = text.split(",").map((number) => Number.parseInt(number, 10));
  const flip = FLIP_LETTERS.reduce((bits, [letter, bit]) => (text.includes(letter) ? bits | bit : bits), 0);
  return { family, tile: alternative ? [column, row, alternative] : [column, row], ...(flip && { flip }) };
}

/** Writes runs that are in reading order. A run's text is the result of `tileText`. */
export function tileRowsOf(
  runs: readonly (readonly [x: number, y: number, length: number, tileset: string, text: string])[],
): TileRow[] {
  const rows: TileRow[] = [];
  let next = Number.NaN;
  for (const [start, y, length, tileset, text] of runs) {
    for (let x = start; x < start + length; x = next) {
      const last = rows.at(-1);
      const goesOn = last && x === next && x % ROW_WIDTH !== 0 && last[1] === y && last[2] === tileset;
      next = Math.min(start + length, (Math.floor(x / ROW_WIDTH) + 1) * ROW_WIDTH);
      const written = next - x > 1 ? `${text}*${next - x}` : text;
      if (goesOn) last[3] += ` ${written}`;
      else rows.push([x, y, tileset, written]);
    }
  }
  return rows;
}

/** Visits the runs of a row. Give each one's text to `cellOfText`. */
export function forEachTileRun(
  [start, , , tiles]: TileRow,
  visit: (x: number, length: number, text: string) => void,
): void {
  let x = start;
  for (const written of tiles.split(" ")) {
    const star = written.indexOf("*");
    const length = star < 0 ? 1 : Number(written.slice(star + 1));
    visit(x, length, star < 0 ? written : written.slice(0, star));
    x += length;
  }
}

export function lengthOfRow(row: TileRow): number {
  let sum = 0;
  forEachTileRun(row, (_, length) => {
    sum += length;
  });
  return sum;
}
