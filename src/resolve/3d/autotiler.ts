import type { FitShape, KitRules, ShapeFitter, TiledFamily } from "../../assets/kits/shape-rules.ts";
import { ShapeTable } from "../../assets/kits/shape-table.ts";
import { BoxIndexer } from "../../base/box-indexer.ts";
import { getOrInsert } from "../../base/collections.ts";
import { type Box, growBox, TURNS, type Turn } from "../../base/space.ts";
import type { LayerCells } from "../../model/layer.ts";
import { ALL_AROUND } from "../../model/mask.ts";
import { diagonalReshaper } from "../diagonals/diagonal-reshaper.ts";
import { slopeReshaper } from "../slopes/slope-reshaper.ts";
import { waterReshaper } from "../water/reshape-water.ts";
import type { FamilyShapes } from "./cell-rules.ts";
import { LayerTiler } from "./layer-tiler.ts";
import type { MissingShape } from "./missing-shapes.ts";
import { reliefReshaper } from "./relief-reshaper.ts";
import type { Derived, Reshaper, ShapeInCell, SlopeContact } from "./reshaper.ts";

/** One of a family's shapes at one turn. */
export interface Placement<F extends TiledFamily> {
  family: F;
  shape: F["kit"]["shapes"][number];
  turn: Turn;
  /**
   * Only a placement that a reshaper derived has this: the number of the kit's own placement that it comes from. Its own
   * number depends on the order in which cells were met, and so must not reach any output.
   */
  base?: number;
  /** Says how it was derived from its base, in the same words in every thread and build. */
  derivation?: string;
  ground?: SlopeContact;
  withoutRelief?: number;
}

/** Whether a placement has another form than the kit's own one, as a slope has. A relief is no other form. */
export const isReshaped = ({ base, withoutRelief }: { base?: number; withoutRelief?: number }): boolean =>
  base !== undefined && base !== withoutRelief;

/** The kit's own placement that any placement comes from. Tables that are made in advance are indexed by this. */
export const baseOf = (placements: readonly ({ base?: number } | undefined)[], placement: number): number =>
  placements[placement]?.base ?? placement;

/** The reshapers, in the order in which they run. */
export const RESHAPERS: readonly Reshaper[] = [diagonalReshaper, slopeReshaper, waterReshaper, reliefReshaper];

/** The autotiler's answer for a box of cells. Each list has one array for each layer. */
export interface Tiling {
  indexer: BoxIndexer;
  /** Indices into {@link Autotiler.placements}, with 0 for empty. */
  placements: Int32Array[];
  /** Masks start as `ALL_AROUND`, so that those of buried cells need not be written. An empty cell keeps that value. */
  masks: Uint8Array[];
  /** A bit for each cell that has a placement. */
  placed: Int32Array[];
  /** In each word, bits for some cells that all have the same placement, as buried cells do. They can be handled as one. */
  alike: Int32Array[];
  missing: MissingShape[];
}

/** How many cells away a cell can be and still affect a shape. A kit with a fitter declares a reach of its own. */
export const AUTOTILE_REACH = 1;

/** Turns painted cells into shapes. A cell's shape depends only on the seed and on the cells within reach of it. */
export class Autotiler<F extends TiledFamily> {
  /** Every shape of every family at every turn comes first. The list grows as reshapers derive more. */
  readonly placements: (Placement<F> | undefined)[] = [undefined];
  readonly families: readonly F[];
  private readonly shapesByFamily = new Map<string, FamilyShapes>();
  private readonly derived = new Map<string, number>();

  constructor(families: readonly F[]) {
    this.families = families;
    const tables = new Map<KitRules, ShapeTable>();
    for (const family of families) {
      this.shapesByFamily.set(family.name, {
        family,
        table: getOrInsert(tables, family.kit, () => new ShapeTable(family.kit)),
        first: this.placements.length,
      });
      for (const shape of family.kit.shapes) this.placements.push(...TURNS.map((turn) => ({ family, shape, turn })));
    }
  }

  /**
   * Chooses the shapes of the cells in a box. A mask looks only at the cell's own layer, but the ground under a cell
   * and the ledge that stairs face may be on any layer. Pass a tiling that is no longer needed as `recycled`: reusing
   * its arrays is faster than making new ones.
   */
  resolve(layers: readonly LayerCells[], box: Box, seed: number, recycled?: Tiling): Tiling {
    const indexer = new BoxIndexer(growBox(box, 1));
    const placements = layers.map((_, layer) => filledArray(Int32Array, indexer.length, recycled?.placements[layer]));
    const masks = layers.map((_, layer) => filledArray(Uint8Array, indexer.length, recycled?.masks[layer], ALL_AROUND));
    const placed = layers.map((_, layer) =>
      filledArray(Int32Array, indexer.columns * indexer.words, recycled?.placed[layer]),
    );
    const alike = layers.map((_, layer) =>
      filledArray(Int32Array, indexer.columns * indexer.words, recycled?.alike[layer]),
    );
    const tilers: LayerTiler[] = [];
    for (const [i, layer] of layers.entries()) {
      tilers.push(
        new LayerTiler(layer, indexer, this.shapesByFamily, tilers, seed, {
          placements: placements[i],
          masks: masks[i],
          placed: placed[i],
          alike: alike[i],
        }),
      );
    }
    for (const tiler of tilers) tiler.tile(box);
    const started = new Map<ShapeFitter, FitShape>();
    for (const tiler of tilers)
      tiler.fitShapes((fitter) => getOrInsert(started, fitter, () => fitter.start(layers, this.families, box)));
    const cells = tilers.map((tiler) => tiler.cells);
    for (const reshaper of RESHAPERS) {
      reshaper.reshape({
        layers,
        families: this.families,
        box,
        indexer,
        cells,
        placements,
        masks,
        placed,
        alike,
        seed,
        placementOf: (placement) => this.placements[placement] as Placement<F> & ShapeInCell,
        placementWith: ({ name }, shape, turn) =>
          (this.shapesByFamily.get(name) as FamilyShapes).first + shape * 4 + turn,
        pick: (layer, index, mask, tier, options) => tilers[layer].pick(index, mask, tier, options?.isBare),
        derive: (from, key, make) => this.derive(from, key, make),
        replace: (layer, index, placement) => tilers[layer].replace(index, placement),
        noteMissing: (layer, index, lacks) => tilers[layer].noteMissing(lacks, index, masks[layer][index]),
      });
    }
    const missing = tilers.flatMap((tiler) =>
      tiler.missing.sort(({ at: a }, { at: b }) => indexer.index(...a) - indexer.index(...b)),
    );
    return { indexer, placements, masks, placed, alike, missing };
  }

  private derive(from: number, key: string, make: (from: ShapeInCell) => Derived): number {
    return getOrInsert(this.derived, `${from} ${key}`, () => {
      const original = this.placements[from] as Placement<F> & ShapeInCell;
      const origin = { base: original.base ?? from, derivation: `${original.derivation ?? ""}/${key}` };
      return this.placements.push({ ...original, ...make(original), ...origin }) - 1;
    });
  }
}

function filledArray<T extends Int32Array | Uint8Array>(
  Type: new (length: number) => T,
  length: number,
  recycled?: T,
  value = 0,
): T {
  return (recycled?.length === length ? recycled : new Type(length)).fill(value) as T;
}
