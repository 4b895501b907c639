import type { TiledFamily } from "../../assets/kits/shape-rules.ts";
import { lowestBit } from "../../base/bits.ts";
import { lazy } from "../../base/collections.ts";
import { type Box, growBox } from "../../base/space.ts";
import type { Cell } from "../../model/cell.ts";
import type { ReshapeContext, Reshaper } from "../3d/reshaper.ts";
import { followsGround, lowerScenery } from "./scenery.ts";
import { isSlopingGround, SLOPE_REACH, SlopeField } from "./slope-field.ts";
import { slopeGround } from "./sloping-ground.ts";

/** A path joins one on the stairs beside it, which face a ledge beside them. */
const STAIRS_REACH = 3;

const reachOf = (cell: Cell, family: TiledFamily): number =>
  isSlopingGround(cell, family) ? SLOPE_REACH : family.kit.role === "slope" ? STAIRS_REACH : 0;

/** Shapes sloping ground, and the scenery on it and on ramps and stairs. A box with none of those costs next to nothing. */
export const slopeReshaper: Reshaper = {
  reachOf,
  reshape(context) {
    const { layers, families, box } = context;
    if (cellsWhere(context, growBox(box, 1), (cell, family) => reachOf(cell, family) > 0).next().done) return;
    const field = lazy(() => new SlopeField(layers, families, box));
    for (const [layer, index] of cellsWhere(context, box, isSlopingGround)) slopeGround(context, field(), layer, index);
    for (const [layer, index] of cellsWhere(context, box, (_, family) => followsGround(family)))
      lowerScenery(context, field(), layer, index);
  },
};

function* cellsWhere(
  { layers, families, cells, indexer }: ReshapeContext,
  { min, max }: Box,
  suits: (cell: Cell, family: TiledFamily) => boolean,
): Generator<[layer: number, index: number]> {
  for (const [layer, { palette }] of layers.entries()) {
    const codes = Uint8Array.from(palette, (cell) => {
      const family = cell && families.find(({ name }) => name === cell.family);
      return Number(cell !== undefined && family !== undefined && suits(cell, family));
    });
    if (!codes.includes(1)) continue;
    for (let z = min[2]; z < max[2]; z++) {
      const end = indexer.column(max[0], z) * indexer.words;
      for (let word = indexer.column(min[0], z) * indexer.words; word < end; word++) {
        let left = cells[layer].bitsInTable(word, codes);
        if (left !== 0) left &= indexer.bitsWithin(word % indexer.words, min[1], max[1]);
        for (; left !== 0; left &= left - 1) yield [layer, indexer.firstIndexOf(word) + lowestBit(left)];
      }
    }
  }
}
