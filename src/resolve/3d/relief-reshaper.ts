/**
 * Gives shapes one of their reliefs, such as the crags on a cliff. A relief changes only the look: the cell keeps its
 * shape's name, its collider and its GridMap item.
 */

import { lowestBit } from "../../base/bits.ts";
import { lazy } from "../../base/collections.ts";
import { randomAt } from "../../base/random.ts";
import type { ReshapeContext, Reshaper } from "./reshaper.ts";

/** It draws other numbers from the seed than the choice of variants does. */
const SALT = 0x428a2f98;

export const reliefReshaper: Reshaper = {
  reachOf: () => 0,
  reshape(context) {
    const { layers, indexer, cells, placements, placed, alike, seed } = context;
    const choices: number[][] = [];
    for (const [layer, { palette }] of layers.entries()) {
      for (let word = 0; word < placed[layer].length; word++) {
        for (let left = placed[layer][word] & ~alike[layer][word]; left !== 0; left &= left - 1) {
          const index = indexer.firstIndexOf(word) + lowestBit(left);
          const placement = placements[layer][index];
          choices[placement] ??= choicesFor(context, placement);
          const { length } = choices[placement];
          if (length === 0 || palette[cells[layer].at(index)]?.shape !== undefined) continue;
          const random = randomAt(indexer.x(index), indexer.y(index), indexer.z(index), seed ^ SALT);
          context.replace(layer, index, choices[placement][(random >>> 8) % length]);
        }
      }
    }
  },
};

/** The placement with each of its reliefs. */
function choicesFor({ placementOf, derive }: ReshapeContext, placement: number): number[] {
  if (placement <= 0) return [];
  const { shape, family } = placementOf(placement);
  return (family.kit.reliefsOf?.(shape) ?? []).map((relief, i) =>
    relief
      ? derive(placement, `relief ${i}`, () => ({
          shape: { ...shape, mesh: lazy(() => [...shape.mesh(), ...relief()]) },
          withoutRelief: placement,
        }))
      : placement,
  );
}
