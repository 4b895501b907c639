/** Tiled's layers of tiles, as they are filled. They can be written once the map's size and the tiles' ids are known. */

import { getOrInsert } from "../../../base/collections.ts";
import { cellKey, cellOfKey, type Vec2 } from "../../../base/space.ts";
import { objectLayer, type TmjChunk, type TmjLayer, type TmjLayerLook, type TmjObject } from "./json.ts";
import type { MapArea } from "./map-grid.ts";
import type { ObjectPicture } from "./objects.ts";
import { gidOf } from "./tilesets.ts";

/** What the tiles of one of Tiled's layers have in common. */
export interface TileGroupLook {
  /** What its name ends in, if the level's layer takes several. */
  suffix?: string;
  /** Moves it, in pixels. */
  offset?: Vec2;
  zIndex?: number;
  deckNumber?: number;
}

const CHUNK = 16;

/** The tiles of one of Tiled's tile layers. */
export class TileLayerDraft {
  readonly look: TileGroupLook;
  private readonly keys: number[] = [];
  private readonly tiles: ObjectPicture[] = [];

  constructor(look: TileGroupLook) {
    this.look = look;
  }

  add(cell: Vec2, tile: ObjectPicture): void {
    this.keys.push(cellKey(...cell));
    this.tiles.push(tile);
  }

  layer(look: TmjLayerLook, { first, size: [width, height], isInfinite }: MapArea): TmjLayer {
    const chunks = new Map<number, TmjChunk>();
    const chunkAt = (x: number, y: number, width: number, height: number): TmjChunk =>
      getOrInsert(chunks, cellKey(x, y), () => ({ x, y, width, height, data: new Array(width * height).fill(0) }));
    const whole = isInfinite ? undefined : chunkAt(...first, width, height);
    this.keys.forEach((key, index) => {
      const [x, y] = cellOfKey(key);
      const chunk = whole ?? chunkAt(x & -CHUNK, y & -CHUNK, CHUNK, CHUNK);
      chunk.data[(y - chunk.y) * chunk.width + x - chunk.x] = gidOf(this.tiles[index].slot, this.tiles[index].flip);
    });
    if (whole) return { type: "tilelayer", ...look, width, height, data: whole.data };
    const sorted = [...chunks.values()].sort((a, b) => a.y - b.y || a.x - b.x);
    const [startx, starty] = [sorted.reduce((least, { x }) => Math.min(least, x), Infinity), sorted[0].y];
    const right = sorted.reduce((most, { x }) => Math.max(most, x), -Infinity) + CHUNK;
    const size = { width: right - startx, height: sorted[sorted.length - 1].y + CHUNK - starty };
    return { type: "tilelayer", ...look, startx, starty, ...size, chunks: sorted };
  }
}

/** Tiles that are written as objects. */
export class ObjectLayerDraft {
  readonly look: TileGroupLook;
  readonly objects: TmjObject[] = [];

  constructor(look: TileGroupLook) {
    this.look = look;
  }

  layer(look: TmjLayerLook): TmjLayer {
    return objectLayer(look, this.objects);
  }
}
