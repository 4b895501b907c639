import type { NumberedTriangle, Rectangle } from "./rectangle.ts";
import { type Cover, covers } from "./side-cover.ts";
import { kindOf, type VertexTable } from "./vertex-table.ts";

export const ALL_SIDES = 0b111111;
/**
 * A flag beside the six bits for sealed sides. It says that some of the tile shows even when neighbours seal every
 * side.
 */
export const NEVER_BURIED = 0b1000000;

/** A vertex on a panel's side. */
export interface BorderVertex {
  kind: number;
  carry: number;
  /** The vertex's number among the points that merging may drop, and what `marksOf` gives for that point. */
  point: number;
  marks: number;
  /** The fraction of the side's vertices that come before this one. */
  fraction: number;
}

/**
 * A panel is a rectangular facet that can merge with the same panel in neighbouring cells, into one larger rectangle.
 */
export interface Panel extends Omit<Rectangle, "sides"> {
  sides: BorderVertex[][];
  surface: number;
}

/** A batch holds the triangles of one surface that cannot merge, and so are copied as they are. */
export interface Batch {
  surface: number;
  corners: Int32Array;
  /** For each corner, 1 if another cell may have the same vertex. */
  shared: Uint8Array;
  /** Three indices into `corners` for each triangle. */
  indices: Int32Array;
}

/** A piece is a part of a tile that is ready to be added to a mesh, as panels and batches. */
export interface Piece {
  /** Indices into `PreparedTiles.panels`. */
  panels: number[];
  batches: Batch[];
}

/** A facet in one of the cell's sides, which a neighbour may cover. */
export interface SideFacet {
  piece: Piece;
  patch: Cover;
  transparent: boolean;
}

/**
 * A tile is a shape at one turn, with all that the kernel needs to know about it worked out in advance. `sides`,
 * `opaque` and `anySolid` have an entry for each side of the cell.
 */
export interface PreparedTile {
  /** Ids start at 1, so that 0 can stand for no tile. */
  id: number;
  group: number;
  /** The facets that lie in no side of the cell, which are drawn whatever the neighbours are. */
  inner: Piece;
  sides: SideFacet[][];
  /** A cache of {@link shownBeside}, by {@link shownKey}. A level may have thousands of tiles, but each meets few. */
  shown: Map<number, Piece>;
  /**
   * The region of each side that opaque solids cover. Only closed solids count, since a culled face could be seen to be
   * missing through an open shape.
   */
  opaque: Cover[];
  /** The region of each side that any solid covers. It hides only the transparent facets of the same family. */
  anySolid: Cover[];
  /** Whether it may hide the faces of other families, and not only those of its own. */
  hidesOthers: boolean;
  /** A bit for each side that the tile seals. To seal a side is to cover all of it with opaque solids. */
  seals: number;
  /**
   * Whether a side has a facet that reaches beyond the cell, which even a neighbour that seals that side may not hide.
   */
  overhangs: boolean;
}

/** A tile in the neighbouring cell. */
export interface NeighbourTile {
  tile: PreparedTile;
  sameFamily: boolean;
}

/** Returns a key of a tile's `shown`. `id` is that of the only tile beside this side, or 0 if there is none. */
export const shownKey = (id: number, sameFamily: boolean, side: number): number =>
  (id * 2 + (sameFamily ? 1 : 0)) * 6 + side;

/** Returns the part of a tile's side that the tiles in the neighbouring cell leave visible. */
export function shownBeside(tile: PreparedTile, side: number, neighbours: readonly NeighbourTile[]): Piece {
  const pieces = tile.sides[side]
    .filter((facet) => !neighbours.some((neighbour) => hides(neighbour, side, facet)))
    .map(({ piece }) => piece);
  return { panels: pieces.flatMap(({ panels }) => panels), batches: pieces.flatMap(({ batches }) => batches) };
}

function hides({ tile, sameFamily }: NeighbourTile, side: number, facet: SideFacet): boolean {
  const sides = facet.transparent && sameFamily ? tile.anySolid : tile.opaque;
  return (sameFamily || tile.hidesOthers) && covers(sides[side ^ 1], facet.patch);
}

/** Sorts triangles into one batch for each surface. */
export function batchesOf(triangles: readonly NumberedTriangle[], table: VertexTable): Batch[] {
  const bySurface = new Map<number, { places: Map<number, number>; indices: number[] }>();
  for (const { surface, numbers } of triangles) {
    const batch = bySurface.get(surface) ?? { places: new Map<number, number>(), indices: [] };
    bySurface.set(surface, batch);
    for (const corner of numbers) {
      if (!batch.places.has(corner)) batch.places.set(corner, batch.places.size);
      batch.indices.push(batch.places.get(corner) as number);
    }
  }
  return [...bySurface].map(([surface, { places, indices }]) => ({
    surface,
    corners: new Int32Array([...places.keys()]),
    shared: Uint8Array.from(places.keys(), (corner) => Number(table.shared[kindOf(corner)])),
    indices: new Int32Array(indices),
  }));
}
