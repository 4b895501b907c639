import type { NumberedTriangle, Rectangle } from "./rectangle.ts";
import { type Cover, covers } from "./side-cover.ts";
import { kindOf, type VertexTable } from "./vertex-table.ts";

export const ALL_SIDES = 0b111111;
/** A flag beside the six bits for sealed sides. Something in the tile shows even when all its neighbours seal it in. */
export const NEVER_BURIED = 0b1000000;

/** A vertex on a panel's side. */
export interface BorderVertex {
  kind: number;
  carry: number;
  /** Its number among the points that merging may drop, and its `marksOf`. */
  point: number;
  marks: number;
  /** How many of the side's vertices come before it, as a share of all. */
  share: number;
}

/** A rectangle that merges with its like in the cells around. */
export interface Panel extends Omit<Rectangle, "sides"> {
  sides: BorderVertex[][];
  surface: number;
}

/** Triangles of one surface that are copied as they are. */
export interface Batch {
  surface: number;
  corners: Int32Array;
  /** By corner: 1 where another cell may have the same vertex. */
  shared: Uint8Array;
  /** Into `corners`. */
  indices: Int32Array;
}

/** Part of a tile, ready to be written. */
export interface Piece {
  /** Panel ids. */
  panels: number[];
  batches: Batch[];
}

/** A facet in one of the cell's sides, which a neighbour may cover. */
export interface SideFacet {
  piece: Piece;
  patch: Cover;
  transparent: boolean;
}

/** A shape at one turn, with all that the kernel needs to know worked out. Its lists have an entry for each side. */
export interface PreparedTile {
  /** From 1 up. */
  id: number;
  group: number;
  /** Drawn whatever the neighbours are. */
  inner: Piece;
  sides: SideFacet[][];
  /** A cache of {@link shownBeside}, indexed by {@link shownKey}. */
  shown: (Piece | undefined)[];
  /** What the opaque solids cover. Only a closed solid counts: through an open shape one would see the hole. */
  opaque: Cover[];
  /** What all solids cover. Only transparent facets of the same family are hidden by this. */
  anySolid: Cover[];
  /** A bit for each side that the opaque solids cover completely. */
  seals: number;
  /** Whether a side has a facet that reaches beyond the cell, which even a sealed neighbour may not hide. */
  overhangs: boolean;
}

/** A tile in the next cell. */
export interface Neighbour {
  tile: PreparedTile;
  sameFamily: boolean;
}

/** `id` is that of the one tile beside this side, or 0 if there is none. */
export const shownKey = (id: number, sameFamily: boolean, side: number): number =>
  (id * 2 + (sameFamily ? 1 : 0)) * 6 + side;

/** The part of a tile's side that the tiles in the next cell leave to be seen. */
export function shownBeside(tile: PreparedTile, side: number, neighbours: readonly Neighbour[]): Piece {
  const pieces = tile.sides[side]
    .filter((facet) => !neighbours.some((neighbour) => hides(neighbour, side, facet)))
    .map(({ piece }) => piece);
  return { panels: pieces.flatMap(({ panels }) => panels), batches: pieces.flatMap(({ batches }) => batches) };
}

function hides({ tile, sameFamily }: Neighbour, side: number, facet: SideFacet): boolean {
  const sides = facet.transparent && sameFamily ? tile.anySolid : tile.opaque;
  return covers(sides[side ^ 1], facet.patch);
}

/** One batch a surface. */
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
