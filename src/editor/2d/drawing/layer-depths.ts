import type { Vec2 } from "../../../base/space.ts";
import { sortedById } from "../../../model/entities/entity.ts";
import type { Layer } from "../../../model/layer.ts";
import type { GridSpace } from "../../../model/tiles/grid.ts";
import type { LayerStyle } from "../../../model/tiles/layer-style.ts";
import type { PlacedShape } from "../../core/2d/placed-entities.ts";
import type { Depth } from "./draw-list.ts";
import type { Scene2D } from "./scene.ts";

/** The step in z-index from one deck number to the next, as in an export. */
const DECK_Z = 10;

/**
 * Says how deep each kind of thing on a layer lies. The last layer is on top, but all layers that are sorted by y are
 * sorted together. In a level that can be walked, the ground lies under everything, parts and entities go over it row by
 * row, and then the decks from the lowest up. Each `y` is on the plane.
 */
export class LayerDepths {
  /** The layer's picture, and its tiles if they are not sorted by y. */
  readonly flat: Depth;
  private readonly sorted: Omit<Depth, "y">;
  /** What its tiles are sorted among, if they are. */
  private readonly sortedTiles: Omit<Depth, "y"> | undefined;
  private readonly sortsBodies: boolean;
  private readonly origin: number;
  private readonly unit: number;

  constructor({ layers, terrain, grids }: Scene2D, layer: Layer) {
    const all = [...layers.keys()];
    const [order, isWalked] = [all.indexOf(layer), terrain.walkGrid !== undefined];
    const { zIndex, ySort = false, sortsAlone = false } = layer.style;
    this.flat = { z: zIndex ?? (isWalked ? order - all.length : 0), order, y: -Number.MAX_VALUE };
    this.sorted = { z: zIndex ?? 0, order: isWalked ? all.length : all.findLastIndex(({ style }) => style.ySort) };
    this.sortedTiles = ySort ? this.sorted : sortsAlone ? this.flat : undefined;
    this.origin = layer.style.ySortOrigin ?? 0;
    this.unit = grids.unit[1];
    this.sortsBodies = ySort || isWalked;
  }

  /** `ySortOrigin` is in pixels. */
  ofTile(y: number, ySortOrigin = 0, zIndex = 0): Depth {
    const { sortedTiles: sorted, origin, unit } = this;
    if (sorted) return { z: sorted.z + zIndex, order: sorted.order, y: y + (origin + ySortOrigin) / unit };
    return zIndex === 0 ? this.flat : { ...this.flat, z: this.flat.z + zIndex };
  }

  /** A part or an entity. */
  ofBody(y: number): Depth {
    return this.sortsBodies ? { ...this.sorted, y } : this.flat;
  }

  ofDeck(deckNumber: number): Depth {
    return { ...this.flat, z: deckNumber * DECK_Z };
  }
}

/** Lifts something over a deck and the bodies on it, but not over the next deck. */
export const overDeck = (depth: Depth, deckNumber: number): Depth => ({ ...depth, z: (deckNumber + 1) * DECK_Z - 1 });

/** The character of a level that can be walked stands among the parts, or on its deck. */
export const depthOfCharacter = ({ layers }: Scene2D, deckNumber: number, y: number): Depth => ({
  z: deckNumber * DECK_Z,
  order: layers.size,
  y,
});

/** Puts a layer's cells in its draw order. Where rows are shifted or run at a slant, that goes by where the cells lie. */
export function inDrawOrder<T extends { at: Vec2 }>(all: readonly T[], style: LayerStyle, space: GridSpace): T[] {
  const { drawOrder = "right-down", quadrantSize = 16 } = style;
  const [across, down] = [drawOrder.startsWith("left") ? -1 : 1, drawOrder.endsWith("up") ? -1 : 1];
  const isInRows = space.isSquare || space.grid.shape === "oblique";
  const rankOf = ([x, y]: Vec2): number[] => {
    if (drawOrder !== "columns") {
      const [left, top] = isInRows ? [x, y] : space.cornerOf(x, y);
      return [top * down, left * across, 0, 0];
    }
    // Godot takes the quadrants from the top down, and those of a row from right to left.
    const [left, top] = space.cornerOf(
      Math.floor(x / quadrantSize) * quadrantSize,
      Math.floor(y / quadrantSize) * quadrantSize,
    );
    return [top, -left, x, y];
  };
  return all
    .map((each) => ({ each, rank: rankOf(each.at) }))
    .sort(({ rank: a }, { rank: b }) => a[0] - b[0] || a[1] - b[1] || a[2] - b[2] || a[3] - b[3])
    .map(({ each }) => each);
}

/** Entities are drawn by their own order, with those that have none last, and then by their ids. */
export const inEntityOrder = (shapes: readonly PlacedShape[]): PlacedShape[] =>
  sortedById(shapes, ({ entity }) => entity.id).sort(
    (a, b) => (a.entity.order ?? Number.MAX_VALUE) - (b.entity.order ?? Number.MAX_VALUE),
  );
