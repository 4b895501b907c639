import { lowestBit } from "../../base/bits.ts";
import type { Box, BoxIndexer } from "../../base/space.ts";
import type { Tiling } from "../../resolve/3d/autotiler.ts";
import type { PreparedTiles } from "../tiles/prepared-tiles.ts";
import { ALL_SIDES, NEVER_BURIED, type Piece, type PreparedTile, shownBeside } from "../tiles/tile.ts";
import type { MeshBuilder } from "./mesh-builder.ts";

/** What is known of each word of cells, over all layers: the cells that seal each of the six sides, and then those that are never buried. */
const UNBURIED = 6;
const PLANES = 7;
/** In place of a neighbour, where layers overlap. */
const SEVERAL = -1;

/** Finds the facets that no neighbour covers. Cells that are sealed in on all sides are passed over 32 at a time. */
export class Culler {
  private readonly tiles: PreparedTiles;
  private readonly draft: MeshBuilder;
  private readonly frame: BoxIndexer;
  private readonly tiling: Tiling;
  /** By side: how far the index moves to the neighbour there. */
  private readonly steps: Int32Array;
  private readonly planes: Int32Array;

  /** `scratch` is {@link scratchFor} zeros. */
  constructor(tiles: PreparedTiles, tiling: Tiling, draft: MeshBuilder, scratch: Int32Array) {
    const { frame, placements, placed, alike } = tiling;
    const [east, up, south] = frame.strides;
    this.tiles = tiles;
    this.draft = draft;
    this.frame = frame;
    this.tiling = tiling;
    this.steps = Int32Array.of(-east, east, -up, up, -south, south);
    this.planes = scratch;
    for (const [layer, ids] of placements.entries()) this.addSeals(ids, placed[layer], alike[layer]);
  }

  static scratchFor({ columns, words }: BoxIndexer): number {
    return columns * words * PLANES;
  }

  /** Adds what shows of the cells in `box` to the draft. The tiling must reach one cell beyond the box. */
  cull({ min, max }: Box): void {
    const { frame } = this;
    for (const [layer, ids] of this.tiling.placements.entries()) {
      const placed = this.tiling.placed[layer];
      for (let storey = 0; storey < frame.words; storey++) {
        const within = frame.wordWithin(storey, min[1], max[1]);
        for (let z = min[2]; z < max[2]; z++)
          this.cullRow(ids, placed, frame.column(min[0], z), frame.column(max[0], z), storey, within);
      }
    }
  }

  private addSeals(ids: Int32Array, placed: Int32Array, alike: Int32Array): void {
    const { planes, tiles } = this;
    const { columns, words, strides } = this.frame;
    for (let column = 0, word = 0; column < columns; column++) {
      for (let storey = 0; storey < words; storey++, word++) {
        if (placed[word] === 0) continue;
        const foot = column * strides[0] + storey * 32;
        const at = word * PLANES;
        let solid = 0;
        for (let left = placed[word], cells = alike[word]; left !== 0; left &= ~cells, cells = 0) {
          cells ||= left & -left;
          const seals = tiles.sealsOf(ids[foot + lowestBit(cells)]);
          if (seals === ALL_SIDES) solid |= cells;
          else this.addPartly(at, cells, seals);
        }
        planes[at] |= solid;
        planes[at + 1] |= solid;
        planes[at + 2] |= solid;
        planes[at + 3] |= solid;
        planes[at + 4] |= solid;
        planes[at + 5] |= solid;
      }
    }
  }

  private addPartly(at: number, cells: number, seals: number): void {
    for (let sides = seals & ALL_SIDES; sides !== 0; sides &= sides - 1) this.planes[at + lowestBit(sides)] |= cells;
    if (seals & NEVER_BURIED) this.planes[at + UNBURIED] |= cells;
  }

  /** One word of each column from `first` up to `end`: the `storey`th. */
  private cullRow(
    ids: Int32Array,
    placed: Int32Array,
    first: number,
    end: number,
    storey: number,
    within: number,
  ): void {
    const { planes } = this;
    const { words, width, strides } = this.frame;
    const east = words * PLANES;
    const south = east * width;
    for (let column = first; column < end; column++) {
      const word = column * words + storey;
      const cells = placed[word] & within;
      if (cells === 0) continue;
      const at = word * PLANES;
      const foot = column * strides[0] + storey * 32;
      const unburied = cells & planes[at + UNBURIED];
      const overhanging = unburied === 0 ? 0 : this.addInner(ids, foot, unburied);
      // By side: the cells whose neighbour there seals the side that faces them.
      const sealable = cells & ~overhanging;
      const s0 = sealable & planes[at - east + 1];
      const s1 = sealable & planes[at + east];
      const s2 = sealable & ((planes[at + 3] << 1) | (storey > 0 ? planes[at - PLANES + 3] >>> 31 : 0));
      const s3 = sealable & ((planes[at + 2] >>> 1) | (storey + 1 < words ? planes[at + PLANES + 2] << 31 : 0));
      const s4 = sealable & planes[at - south + 5];
      const s5 = sealable & planes[at + south + 4];
      if (s0 !== cells) this.cullSide(ids, foot, cells ^ s0, 0);
      if (s1 !== cells) this.cullSide(ids, foot, cells ^ s1, 1);
      if (s2 !== cells) this.cullSide(ids, foot, cells ^ s2, 2);
      if (s3 !== cells) this.cullSide(ids, foot, cells ^ s3, 3);
      if (s4 !== cells) this.cullSide(ids, foot, cells ^ s4, 4);
      if (s5 !== cells) this.cullSide(ids, foot, cells ^ s5, 5);
    }
  }

  /** Returns those of the cells that reach beyond themselves, which even a sealed neighbour may not hide. */
  private addInner(ids: Int32Array, foot: number, cells: number): number {
    let overhanging = 0;
    for (let left = cells; left !== 0; left &= left - 1) {
      const cell = foot + lowestBit(left);
      const tile = this.tiles.tile(ids[cell]);
      this.draft.add(cell, tile.inner);
      if (tile.overhangs) overhanging |= left & -left;
    }
    return overhanging;
  }

  private cullSide(ids: Int32Array, foot: number, cells: number, side: number): void {
    const layers = this.tiling.placements;
    for (let left = cells; left !== 0; left &= left - 1) {
      const cell = foot + lowestBit(left);
      const beyond = cell + this.steps[side];
      const tile = this.tiles.tile(ids[cell]);
      let neighbour = 0;
      for (let layer = 0; layer < layers.length; layer++) {
        if (layers[layer][beyond] !== 0)
          neighbour = neighbour === 0 ? this.tiles.tile(layers[layer][beyond]).id : SEVERAL;
      }
      const key = neighbour * 6 + side;
      const known = key >= 0 && key < tile.shown.length ? tile.shown[key] : undefined;
      this.draft.add(cell, known ?? this.learn(tile, side, beyond, key));
    }
  }

  private learn(tile: PreparedTile, side: number, beyond: number, key: number): Piece {
    const neighbours = this.tiling.placements.flatMap((ids) => (ids[beyond] === 0 ? [] : this.tiles.tile(ids[beyond])));
    const piece = shownBeside(tile, side, neighbours);
    while (tile.shown.length <= key) tile.shown.push(undefined);
    if (key >= 0) tile.shown[key] = piece;
    return piece;
  }
}
