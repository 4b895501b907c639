/** Reads and writes saved stamps, whose tiles are rows as a layer's are. */

import * as z from "zod";
import { MAX_STAMP_SIDE, type TileStamp } from "../../../model/tiles/stamp.ts";
import { block, entries, inline, list } from "../json-text.ts";
import { name } from "../parts-schema.ts";
import { cellOfText, forEachTileRun, lengthOfRow, tileRowsOf, tileText } from "./rows.ts";
import { tileRows } from "./schema.ts";

const side = z.int().min(1).max(MAX_STAMP_SIDE);

export const stamp = z
  .strictObject({
    name,
    size: z.tuple([side, side], "expected [columns, rows]"),
    tiles: tileRows.min(1),
  })
  .refine(
    ({ size, tiles }) =>
      tiles.every((row) => row[0] >= 0 && row[1] >= 0 && row[0] + lengthOfRow(row) <= size[0] && row[1] < size[1]),
    "some of the stamp's tiles lie outside its size. Give it a larger size, or move them",
  )
  .transform(({ name, size, tiles: rows }): TileStamp => {
    const tiles: TileStamp["tiles"][number][] = [];
    for (const row of rows)
      forEachTileRun(row, (start, length, text) => {
        const cell = cellOfText(row[2], text);
        for (let x = start; x < start + length; x++) tiles.push({ at: [x, row[1]], cell });
      });
    return { name, size, tiles };
  });

export function stampText({ name, size, tiles }: TileStamp): string {
  const runs = tiles
    .toSorted((a, b) => a.at[1] - b.at[1] || a.at[0] - b.at[0])
    .map(({ at, cell }) => [...at, 1, cell.family, tileText(cell)] as const);
  return block("{", [...entries({ name, size }), list("tiles", tileRowsOf(runs).map(inline))], "}");
}
