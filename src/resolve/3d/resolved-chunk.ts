import type { LoadedFamily } from "../../assets/kits/families.ts";
import type { Affine } from "../../assets/kits/tile-model.ts";
import { lowestBit } from "../../base/bits.ts";
import type { Box } from "../../base/space.ts";
import type { Placement, Tiling } from "./autotiler.ts";
import type { MissingShape } from "./missing-shapes.ts";

/** What each placement number of a chunk stands for. Number 0 is an empty cell. */
export type Placements = readonly (Placement<LoadedFamily> | undefined)[];

/**
 * A span is one of the boxes that a chunk is split into, from the bottom up, to skip the empty air between them. Its
 * tiling has the shapes of the box's cells, and of a margin of cells around the box.
 */
export interface Span {
  box: Box;
  tiling: Tiling;
}

/**
 * Returns the transform from metres about the lowest corner of a cell to the level's metres, with any scattering. It
 * depends only on the seed, the cell and the cells that touch it.
 */
export type PlaceCell = (tiling: Tiling, layer: number, cell: number) => Affine;

/** A chunk whose shapes have been chosen. This is what every pass starts from. */
export interface ResolvedChunk {
  spans: Span[];
  placements: Placements;
  missing: MissingShape[];
  placeCell: PlaceCell;
}

/** Visits a chunk's filled cells, each as its layer's number and its index in the tiling. */
export function forEachCell(
  { spans }: { spans: readonly Span[] },
  visit: (tiling: Tiling, layer: number, cell: number) => void,
): void {
  for (const { box, tiling } of spans) {
    const { min, max } = box;
    const { indexer } = tiling;
    const within = Array.from({ length: indexer.words }, (_, wordInColumn) =>
      indexer.bitsWithin(wordInColumn, min[1], max[1]),
    );
    tiling.placed.forEach((placed, layer) => {
      for (let z = min[2]; z < max[2]; z++) {
        for (
          let word = indexer.column(min[0], z) * indexer.words;
          word < indexer.column(max[0], z) * indexer.words;
          word++
        ) {
          const firstIndex = indexer.firstIndexOf(word);
          for (let left = placed[word] & within[word % indexer.words]; left !== 0; left &= left - 1)
            visit(tiling, layer, firstIndex + lowestBit(left));
        }
      }
    });
  }
}
