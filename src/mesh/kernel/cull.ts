import { lowestBit } from "../../base/bits.ts";
import type { BoxIndexer } from "../../base/box-indexer.ts";
import type { Box } from "../../base/space.ts";
import type { Tiling } from "../../resolve/3d/autotiler.ts";
import type { PreparedTiles } from "../tiles/prepared-tiles.ts";
import type { NeighbourTile } from "../tiles/tile.ts";
import { ALL_SIDES, NEVER_BURIED, type Piece, shownBeside, shownKey } from "../tiles/tile.ts";
import type { MeshBuilder } from "./mesh-builder.ts";

/**
 * For each word of cells, the culler keeps seven words of flags, called planes. The first six mark the cells that seal
 * each side. The seventh marks the cells that show something even when they are sealed in.
 */
const UNBURIED = 6;
const PLANES = 7;
/**
 * Takes the place of a cache key where several layers have a tile in the neighbouring cell. That case is not cached.
 */
const SEVERAL = -1;

/** Finds the facets that no neighbour covers. Cells that are sealed in on all sides are passed over 32 at a time. */
export class Culler {
  private readonly tiles: PreparedTiles;
  private readonly builder: MeshBuilder;
  private readonly indexer: BoxIndexer;
  private readonly tiling: Tiling;
  /** For each side, how far a cell's index is from that of its neighbour there. */
  private readonly steps: Int32Array;
  private readonly planes: Int32Array;

  /** `scratch` must hold at least {@link scratchFor} zeros. */
  constructor(tiles: PreparedTiles, tiling: Tiling, builder: MeshBuilder, scratch: Int32Array) {
    const { indexer, placements, placed, alike } = tiling;
    const [east, up, south] = indexer.strides;
    this.tiles = tiles;
    this.builder = builder;
    this.indexer = indexer;
    this.tiling = tiling;
    this.steps = Int32Array.of(-east, east, -up, up, -south, south);
    this.planes = scratch;
    for (const [layer, ids] of placements.entries()) this.addSeals(ids, placed[layer], alike[layer]);
  }

  static scratchFor({ columns, words }: BoxIndexer): number {
    return columns * words * PLANES;
  }

  /** Adds the visible pieces of the cells in `box` to the builder. The tiling must reach one cell beyond the box. */
  cull({ min, max }: Box): void {
    const { indexer } = this;
    for (const [layer, ids] of this.tiling.placements.entries()) {
      const placed = this.tiling.placed[layer];
      for (let wordInColumn = 0; wordInColumn < indexer.words; wordInColumn++) {
        const within = indexer.bitsWithin(wordInColumn, min[1], max[1]);
        for (let z = min[2]; z < max[2]; z++)
          this.cullRow(ids, placed, indexer.column(min[0], z), indexer.column(max[0], z), wordInColumn, within);
      }
    }
  }

  private addSeals(ids: Int32Array, placed: Int32Array, alike: Int32Array): void {
    const { planes, tiles } = this;
    const { columns, words, strides } = this.indexer;
    for (let column = 0, word = 0; column < columns; column++) {
      for (let wordInColumn = 0; wordInColumn < words; wordInColumn++, word++) {
        if (placed[word] === 0) continue;
        const firstIndex = column * strides[0] + wordInColumn * 32;
        const at = word * PLANES;
        let solid = 0;
        for (let left = placed[word], cells = alike[word]; left !== 0; left &= ~cells, cells = 0) {
          cells ||= left & -left;
          const seals = tiles.sealsOf(ids[firstIndex + lowestBit(cells)]);
          if (seals === ALL_SIDES) solid |= cells;
          else this.addPartialSeals(at, cells, seals);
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

  private addPartialSeals(at: number, cells: number, seals: number): void {
    for (let sides = seals & ALL_SIDES; sides !== 0; sides &= sides - 1) this.planes[at + lowestBit(sides)] |= cells;
    if (seals & NEVER_BURIED) this.planes[at + UNBURIED] |= cells;
  }

  /** Culls one word of each column from `first` up to `end`. */
  private cullRow(
    ids: Int32Array,
    placed: Int32Array,
    first: number,
    end: number,
    wordInColumn: number,
    within: number,
  ): void {
    const { planes } = this;
    const { words, width, strides } = this.indexer;
    const east = words * PLANES;
    const south = east * width;
    for (let column = first; column < end; column++) {
      const word = column * words + wordInColumn;
      const cells = placed[word] & within;
      if (cells === 0) continue;
      const at = word * PLANES;
      const firstIndex = column * strides[0] + wordInColumn * 32;
      const unburied = cells & planes[at + UNBURIED];
      const overhanging = unburied === 0 ? 0 : this.addInner(ids, firstIndex, unburied);
      // For each side, these are the cells that are hidden there, because the neighbour seals the side that faces them.
      const sealable = cells & ~overhanging;
      const s0 = sealable & planes[at - east + 1];
      const s1 = sealable & planes[at + east];
      const s2 = sealable & ((planes[at + 3] << 1) | (wordInColumn > 0 ? planes[at - PLANES + 3] >>> 31 : 0));
      const s3 = sealable & ((planes[at + 2] >>> 1) | (wordInColumn + 1 < words ? planes[at + PLANES + 2] << 31 : 0));
      const s4 = sealable & planes[at - south + 5];
      const s5 = sealable & planes[at + south + 4];
      if (s0 !== cells) this.cullSide(ids, firstIndex, cells ^ s0, 0);
      if (s1 !== cells) this.cullSide(ids, firstIndex, cells ^ s1, 1);
      if (s2 !== cells) this.cullSide(ids, firstIndex, cells ^ s2, 2);
      if (s3 !== cells) this.cullSide(ids, firstIndex, cells ^ s3, 3);
      if (s4 !== cells) this.cullSide(ids, firstIndex, cells ^ s4, 4);
      if (s5 !== cells) this.cullSide(ids, firstIndex, cells ^ s5, 5);
    }
  }

  /**
   * Adds the inner pieces of some cells. Returns the cells whose tiles overhang, since a sealed side may not hide
   * those.
   */
  private addInner(ids: Int32Array, firstIndex: number, cells: number): number {
    let overhanging = 0;
    for (let left = cells; left !== 0; left &= left - 1) {
      const cell = firstIndex + lowestBit(left);
      const tile = this.tiles.tile(ids[cell]);
      this.builder.add(cell, tile.inner, this.tiles.members[ids[cell]]);
      if (tile.overhangs) overhanging |= left & -left;
    }
    return overhanging;
  }

  private cullSide(ids: Int32Array, firstIndex: number, cells: number, side: number): void {
    const layers = this.tiling.placements;
    const { members } = this.tiles;
    for (let left = cells; left !== 0; left &= left - 1) {
      const cell = firstIndex + lowestBit(left);
      const neighbourCell = cell + this.steps[side];
      const tile = this.tiles.tile(ids[cell]);
      if (tile.sides[side].length === 0) continue;
      const member = members[ids[cell]];
      let key = side;
      for (let layer = 0; layer < layers.length; layer++) {
        const placement = layers[layer][neighbourCell];
        if (placement === 0) continue;
        const other = this.tiles.tile(placement);
        key =
          key === side
            ? shownKey(other.id, other.group === tile.group && members[placement] === member, side)
            : SEVERAL;
      }
      const known = tile.shown.get(key);
      this.builder.add(cell, known ?? this.findShown(ids[cell], side, neighbourCell, key), member);
    }
  }

  private findShown(placement: number, side: number, neighbourCell: number, key: number): Piece {
    const { tiles } = this;
    const tile = tiles.tile(placement);
    const neighbours = this.tiling.placements.flatMap((ids): NeighbourTile[] => {
      if (ids[neighbourCell] === 0) return [];
      const other = tiles.tile(ids[neighbourCell]);
      return [
        {
          tile: other,
          sameFamily: other.group === tile.group && tiles.members[ids[neighbourCell]] === tiles.members[placement],
        },
      ];
    });
    const piece = shownBeside(tile, side, neighbours);
    if (key !== SEVERAL) tile.shown.set(key, piece);
    return piece;
  }
}
