import { BayFinder } from "../../assets/built-in/meadow/bridge-fitter.ts";
import { ShapeTable } from "../../assets/kits/shape-table.ts";
import { type Box, BoxIndexer, growBox, TURNS, type Turn } from "../../base/space.ts";
import type { LayerCells } from "../../model/layer.ts";
import { ALL_AROUND } from "../../model/mask.ts";
import type { FamilyShapes, TiledFamily } from "./cell-rules.ts";
import { LayerTiler } from "./layer-tiler.ts";
import type { MissingShape } from "./missing-shapes.ts";

/** One of a family's shapes at one turn. */
export interface Placement<F extends TiledFamily> {
  family: F;
  shape: F["kit"]["shapes"][number];
  turn: Turn;
}

/** The autotiler's answer for a box of cells. The arrays are one a layer, indexed by `frame`. */
export interface Tiling {
  frame: BoxIndexer;
  /** Indices into {@link Autotiler.placements}, with 0 for empty. */
  placements: Int32Array[];
  /** An empty cell's is `ALL_AROUND`, so that those of buried cells are right from the start. */
  masks: Uint8Array[];
  /** By word of the frame: the cells that have a placement. */
  placed: Int32Array[];
  /** By word: some of those that have one and the same placement, as buried cells do. */
  alike: Int32Array[];
  gaps: MissingShape[];
}

/**
 * Turns painted cells into shapes. A cell's shape depends only on the seed and the 26 cells around it, or a bridge's on
 * the cells within `BAY_REACH`.
 */
export class Autotiler<F extends TiledFamily> {
  readonly placements: (Placement<F> | undefined)[] = [undefined];
  readonly families: readonly F[];
  private readonly shapesByFamily = new Map<string, FamilyShapes>();

  constructor(families: readonly F[]) {
    this.families = families;
    for (const family of families) {
      this.shapesByFamily.set(family.name, {
        family,
        table: new ShapeTable(family.kit),
        first: this.placements.length,
      });
      for (const shape of family.kit.shapes) this.placements.push(...TURNS.map((turn) => ({ family, shape, turn })));
    }
  }

  /**
   * Masks look at a cell's own layer. What bears it, and the ledge that stairs face, may be on any.
   * A `spent` tiling gives up its arrays, which is quicker than making new ones.
   */
  resolve(layers: readonly LayerCells[], box: Box, seed: number, spent?: Tiling): Tiling {
    const frame = new BoxIndexer(growBox(box, 1));
    const placements = layers.map((_, layer) => filled(Int32Array, frame.length, spent?.placements[layer]));
    const masks = layers.map((_, layer) => filled(Uint8Array, frame.length, spent?.masks[layer], ALL_AROUND));
    const placed = layers.map((_, layer) => filled(Int32Array, frame.columns * frame.words, spent?.placed[layer]));
    const alike = layers.map((_, layer) => filled(Int32Array, frame.columns * frame.words, spent?.alike[layer]));
    const tilers: LayerTiler[] = [];
    for (const [i, layer] of layers.entries()) {
      tilers.push(
        new LayerTiler(layer, frame, this.shapesByFamily, tilers, seed, {
          placements: placements[i],
          masks: masks[i],
          placed: placed[i],
          alike: alike[i],
        }),
      );
    }
    for (const tiler of tilers) tiler.tile(box);
    if (tilers.some(({ decks }) => decks.length > 0)) {
      const finder = new BayFinder(layers, this.families, box);
      for (const tiler of tilers) tiler.fitBays(finder);
    }
    const gaps = tilers.flatMap((tiler) =>
      tiler.gaps.sort(({ at: a }, { at: b }) => frame.index(...a) - frame.index(...b)),
    );
    return { frame, placements, masks, placed, alike, gaps };
  }
}

function filled<T extends Int32Array | Uint8Array>(
  Type: new (length: number) => T,
  length: number,
  spent?: T,
  value = 0,
): T {
  return (spent?.length === length ? spent : new Type(length)).fill(value) as T;
}
