import { type Cell, tidyCell } from "../../model/cell.ts";
import type { Layer } from "../../model/layer.ts";
import { ERASED } from "../../model/storage/palette.ts";
import { inline, list, listIfAny } from "./json-text.ts";
import { tileRowsOf, tileText } from "./tiles/rows.ts";

/** A cell as it is written. That of a tileset goes among the rows of tiles. */
type WrittenCell = { text: string; tileset?: string };
type Run = [x: number, y: number, z: number, length: number, cell: WrittenCell];

const ERASED_CELL: WrittenCell = { text: "null" };

function writtenCell(cell: Cell | undefined): WrittenCell {
  if (cell?.tile) return { text: tileText(cell), tileset: cell.family };
  const stored = cell && tidyCell({ ...cell, flip: undefined });
  return { text: inline(stored && Object.keys(stored).length > 1 ? stored : cell?.family) };
}

/** The hand edits as runs that go east, sorted by y, z and x. */
function runsOf({ edits, palette }: Layer): Run[] {
  const cells = palette.map(writtenCell);
  const runs: Run[] = [];
  edits.forEachRun((x, y, z, length, code) =>
    runs.push([x, y, z, length, code === ERASED ? ERASED_CELL : cells[code]]),
  );
  runs.sort((a, b) => a[1] - b[1] || a[2] - b[2] || a[0] - b[0]);
  const joined: Run[] = [];
  for (const run of runs) {
    const last = joined.at(-1);
    const isNext = last && last[0] + last[3] === run[0] && last[1] === run[1] && last[2] === run[2];
    if (isNext && last[4].text === run[4].text && last[4].tileset === run[4].tileset) last[3] += run[3];
    else joined.push(run);
  }
  return joined;
}

/** Writes a layer's lists of `tiles` and of `cells`, with a row or a run on each line. */
export function cellLists(layer: Layer, is2D: boolean): string[] {
  const runs = runsOf(layer);
  if (is2D && runs.some(([, y]) => y !== 0))
    throw new RangeError(`Layer "${layer.name}" is 2D, so its cell (x, y) must be at [x, 0, y].`);
  const tiles: Parameters<typeof tileRowsOf>[0][number][] = [];
  const cells: string[] = [];
  for (const [x, y, z, length, { text, tileset }] of runs) {
    if (tileset !== undefined) tiles.push([x, z, length, tileset, text]);
    else cells.push(`[${(is2D ? [x, z, length, text] : [x, y, z, length, text]).join(", ")}]`);
  }
  return [...listIfAny("tiles", tileRowsOf(tiles).map(inline)), list("cells", cells)];
}
