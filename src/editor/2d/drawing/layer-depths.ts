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

/** The place among the layers of all that is sorted by y. Bodies lie there too, or else over every layer. */
function sortedOrder({ layers, terrain }: Scene2D): number {
  const highest = [...layers.keys()].findLastIndex(({ style }) => style.ySort);
  return terrain.walkGrid || highest < 0 ? layers.size : highest;
}

/**
 * Says how deep each kind of thing on a layer lies. The last layer is on top, but all layers that are sorted by y are
 * sorted together. In a level that can be walked, the ground lies under everything, parts and entities go over it row by
 * row, then a layer without terrain that lies above the sorted ones, and then the decks from the lowest up. Each `y` is on
 * the plane.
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

  constructor(scene: Scene2D, layer: Layer, hasTerrain: boolean) {
    const { layers, terrain, grids } = scene;
    const all = [...layers.keys()];
    const [order, isWalked] = [all.indexOf(layer), terrain.walkGrid !== undefined];
    const { zIndex, ySort = false, sortsAlone = false } = layer.style;
    const highest = all.findLastIndex(({ style }) => style.ySort);
    const isInFront = highest >= 0 && order > highest && !hasTerrain;
    const ownZ = isWalked ? order - (isInFront ? highest : all.length) : 0;
    this.flat = { z: zIndex ?? ownZ, order, y: -Number.MAX_VALUE };
    this.sorted = { z: zIndex ?? 0, order: sortedOrder(scene) };
    this.sortedTiles = ySort ? this.sorted : sortsAlone ? this.flat : undefined;
    this.origin = layer.style.ySortOrigin ?? 0;
    this.unit = grids.unit[1];
    this.sortsBodies = ySort || (isWalked && !isInFront);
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

/** The character stands among the parts and the tiles that are sorted by y, or on its deck. */
export const depthOfCharacter = (scene: Scene2D, deckNumber: number, y: number): Depth => ({
  z: deckNumber * DECK_Z,
  order: sortedOrder(scene),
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
