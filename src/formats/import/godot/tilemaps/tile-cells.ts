import { cellKey, type Vec2 } from "../../../../base/space.ts";
import { FLIP_H, FLIP_V, type Flip, TRANSPOSE } from "../../../../model/image-region.ts";
import type { Fields } from "../fields.ts";
import { halves } from "../meshes/packing.ts";

export interface StoredCell {
  x: number;
  y: number;
  /** The id of the tile's source or, in Godot 3's format, of the tile itself. */
  source: number;
  at: Vec2;
  alternative: number;
  flip: Flip;
  isGodot3: boolean;
}

const SHORTS = 6;
const LAYER_HEADER_BYTES = 2;

/** Godot keeps flip H, flip V and transpose in three bits in a row. */
export const flipOfBits = (bits: number): Flip =>
  (bits & 1 ? FLIP_H : 0) | (bits & 2 ? FLIP_V : 0) | (bits & 4 ? TRANSPOSE : 0);

/** Returns the flip that equals `first` followed by `then`. A transposition swaps the axes of an earlier flip. */
export function combineFlips(first: Flip, then: Flip): Flip {
  const isOneAxis = Boolean(first & FLIP_H) !== Boolean(first & FLIP_V);
  return first ^ then ^ (then & TRANSPOSE && isOneAxis ? FLIP_H | FLIP_V : 0);
}

/** Returns the flip that undoes this one. Only the two quarter turns do not undo themselves. */
export const undoneFlip = (flip: Flip): Flip => flip ^ combineFlips(flip, flip);

/**
 * A Godot 4 cell is six 16-bit numbers: x, y, source, atlas x, atlas y, and the alternative with the flips from bit 12
 * on.
 */
function cellOfShorts([x, y, source, column, row, last]: number[]): StoredCell {
  return { x, y, source, at: [column, row], alternative: last & 0xfff, flip: flipOfBits(last >> 12), isGodot3: false };
}

/**
 * A Godot 3 cell is its position, the tile's id with the flips from bit 29 on, and in format 1 the atlas coordinates.
 */
function cellOfGodot3([place, tile, coordinates = 0]: number[]): StoredCell {
  const [x, y] = halves(place);
  const source = tile === -1 ? -1 : tile & (2 ** 29 - 1);
  return { x, y, source, at: halves(coordinates), alternative: 0, flip: flipOfBits(tile >> 29), isGodot3: true };
}

/**
 * Collects cells as Godot does: a later cell replaces an earlier one at the same position, and one with no source
 * erases it.
 */
function painted(count: number, cellAt: (index: number) => StoredCell): StoredCell[] {
  const cells = new Map<number, StoredCell>();
  for (let i = 0; i < count; i++) {
    const cell = cellAt(i);
    if (cell.source === -1) cells.delete(cellKey(cell.x, cell.y));
    else cells.set(cellKey(cell.x, cell.y), cell);
  }
  return [...cells.values()];
}

/** Reads a TileMapLayer's `tile_map_data`, which holds a version number and then the cells. */
export function layerCells(node: Fields): StoredCell[] {
  const bytes = node.bytes("tile_map_data");
  if (bytes.length === 0) return [];
  const count = (bytes.length - LAYER_HEADER_BYTES) / (SHORTS * 2);
  if (!Number.isInteger(count)) throw node.fault('"tile_map_data" ends within a cell');
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const version = view.getUint16(0, true);
  if (version !== 0)
    throw node.fault(`"tile_map_data" has format ${version}, which is not known`, "Update Tilewright.");
  const short = (index: number): number => view.getInt16(LAYER_HEADER_BYTES + index * 2, true);
  return painted(count, (i) => cellOfShorts(Array.from({ length: SHORTS }, (_, k) => short(i * SHORTS + k))));
}

/** Reads a TileMap's `tile_data`. Formats 0 and 1 are Godot 3's, and format 2 is Godot 4's. */
export function tileMapCells(node: Fields, key: string, format: number): StoredCell[] {
  if (![0, 1, 2].includes(format)) throw node.fault(`TileMap format ${format} is not known`, "Update Tilewright.");
  const width = format === 0 ? 2 : 3;
  const words = node.packed(key, width);
  if (words.some((word) => (word | 0) !== word && word >>> 0 !== word)) {
    throw node.fault(`"${key}" must be whole numbers of 32 bits`);
  }
  return painted(words.length / width, (i) => {
    const cell = words.slice(i * width, (i + 1) * width);
    return format === 2 ? cellOfShorts(cell.flatMap(halves)) : cellOfGodot3(cell);
  });
}
