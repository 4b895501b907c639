import { lowestBit } from "../../base/bits.ts";
import type { Span } from "../../mesh/kernel/kernel.ts";
import type { Tiling } from "./autotiler.ts";

/** Visits a chunk's filled cells, each as its layer's number and an index of the tiling's frame. */
export function forEachCell(
  { spans }: { spans: readonly Span[] },
  visit: (tiling: Tiling, layer: number, cell: number) => void,
): void {
  for (const { box, tiling } of spans) {
    const { min, max } = box;
    const { frame } = tiling;
    const within = Array.from({ length: frame.words }, (_, storey) => frame.wordWithin(storey, min[1], max[1]));
    tiling.placed.forEach((placed, layer) => {
      for (let z = min[2]; z < max[2]; z++) {
        for (let word = frame.column(min[0], z) * frame.words; word < frame.column(max[0], z) * frame.words; word++) {
          const foot = frame.footOf(word);
          for (let left = placed[word] & within[word % frame.words]; left !== 0; left &= left - 1)
            visit(tiling, layer, foot + lowestBit(left));
        }
      }
    });
  }
}
