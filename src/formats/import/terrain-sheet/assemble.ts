/** Puts the tiles that a sheet lacks together from quarters, with their frames and their collision. */

import { LAYOUTS } from "../../../assets/terrain/layouts.ts";
import type { ArtCell, SheetTile } from "../../../assets/terrain/terrain-sheet.ts";
import { flipStep } from "../../../assets/tilesets/placement.ts";
import type { Tile } from "../../../assets/tilesets/tiles.ts";
import { getOrInsert } from "../../../base/collections.ts";
import type { Vec2 } from "../../../base/space.ts";
import type { SliceStack as Pixels } from "../../../geometry/atlas.ts";
import type { ImageRegion } from "../../../model/image-region.ts";
import type { Mask } from "../../../model/mask.ts";
import type { Matching } from "../../../model/settings/terrain.ts";
import type { TileCollider } from "../../../model/tiles/tileset.ts";
import type { QuarterSource } from "./quarters.ts";
import { flippedSize, type PixelSource, TileFace, tilePixels } from "./tile-pixels.ts";

/** The layouts in which assembled tiles are arranged. A tile's frames lie side by side. */
const ARRANGED = { blob: "blob-12x4", sides: "sides-4x4", corners: "corners-4x4", none: "single" } as const;

export interface Assembly extends ArtCell {
  matching: Matching;
  /** The name for the image that is made. */
  image: string;
  /** The tile that fills its cell most. All sources have its size, and the new tiles have its data. */
  filled: SheetTile;
  recipes: ReadonlyMap<Mask, readonly QuarterSource[]>;
}

const frameCountOf = (tile: SheetTile | undefined): number => tile?.source.frames?.length ?? 1;

export function assembleTiles(assembly: Assembly, pixelsOf: PixelSource): { tiles: SheetTile[]; pixels: Pixels } {
  const { image, filled, recipes } = assembly;
  const layout = LAYOUTS[ARRANGED[assembly.matching]];
  const [width, height] = flippedSize(filled);
  const mostFrames = Math.max(...[...recipes.values()].flat().map(({ tile }) => frameCountOf(tile)));
  const size = { width: layout.size[0] * mostFrames * width, height: layout.size[1] * height };
  const pixels = { ...size, data: new Uint8Array(size.width * size.height * 4) };
  const painter = new QuarterPainter(assembly, pixelsOf);
  const { settings } = filled.source;
  // The new tiles lie in their cells as the sheet's own do. Their pixels need no colour key.
  const tileset = { ...filled.source.tileset, name: image, sheet: image, transparent: undefined, tiles: undefined };
  const tiles = layout.tiles.flatMap(({ mask, at }): SheetTile[] => {
    const quarters = recipes.get(mask);
    if (!quarters) return [];
    const [longest] = quarters.map(({ tile }) => tile).sort((a, b) => frameCountOf(b) - frameCountOf(a));
    const frames = (longest?.source.frames ?? [{ duration: 0 }]).map(({ duration }, frame) => {
      const picture: ImageRegion = {
        image,
        region: [(at[0] * mostFrames + frame) * width, at[1] * height, width, height],
      };
      painter.paint(pixels, picture, quarters, frame);
      return { picture, duration };
    });
    const [{ picture }] = frames;
    const { data, offset, tint, ySortOrigin, zIndex } = settings;
    const collision = collisionOf(quarters, painter.face);
    const source: Tile = {
      tileset,
      settings: { tile: [at[0] * mostFrames, at[1]], data, offset, tint, ySortOrigin, zIndex, collision },
      picture,
      ...(frames.length > 1 && { frames }),
    };
    return [{ mask, weight: 1, source, picture, flip: 0 }];
  });
  return { tiles, pixels };
}

class QuarterPainter {
  readonly face: TileFace;
  private readonly pixelsOf: PixelSource;
  private readonly frames = new Map<SheetTile, Uint32Array[]>();
  /** The quarter that each pixel of a tile lies in. */
  private readonly quarters: Uint8Array;
  /** A 1 for each pixel that is nearer to the cell's west or east side than to its north or south side. */
  private readonly isBeside: Uint8Array;

  constructor({ filled, ...cell }: Assembly, pixelsOf: PixelSource) {
    const own = tilePixels(pixelsOf, filled.picture, filled.flip);
    this.face = new TileFace(cell, own);
    this.pixelsOf = pixelsOf;
    this.quarters = new Uint8Array(own.width * own.height);
    this.isBeside = new Uint8Array(own.width * own.height);
    for (const index of this.quarters.keys()) {
      const [x, y] = this.face.placeOf(index % own.width, Math.floor(index / own.width));
      this.quarters[index] = Number(x >= 0.5) + 2 * Number(y >= 0.5);
      this.isBeside[index] = Number(Math.abs(x - 0.5) >= Math.abs(y - 0.5));
    }
  }

  paint(target: Pixels, { region }: ImageRegion, quarters: readonly QuarterSource[], frame: number): void {
    const [left, top, width] = region;
    const whole = new Uint32Array(target.data.buffer);
    // Each half of a mitre goes on from the neighbour that it touches, whose edge runs up to the corner.
    const halves = quarters.map(({ tile, mitre }) =>
      (mitre ?? [tile, tile]).map((each) => each && this.frame(each, frame)),
    );
    this.quarters.forEach((quarter, index) => {
      const to = (top + Math.floor(index / width)) * target.width + left + (index % width);
      whole[to] = halves[quarter][this.isBeside[index]]?.[index] ?? 0;
    });
  }

  private frame(tile: SheetTile, frame: number): Uint32Array {
    const all = getOrInsert(this.frames, tile, () =>
      (tile.source.frames ?? [tile]).map(
        ({ picture }) => new Uint32Array(tilePixels(this.pixelsOf, picture, tile.flip).data.buffer),
      ),
    );
    return all[frame % all.length];
  }
}

/** A tile's collision polygons as they lie on its flipped picture. */
function flippedColliders(tile: SheetTile): TileCollider[] {
  const [[, , width, height], size] = [tile.picture.region, flippedSize(tile)];
  return (tile.source.settings.collision ?? []).map((collider) => ({
    ...collider,
    points: collider.points.map(([x, y]): Vec2 => {
      const [right, down] = flipStep([x - width / 2, y - height / 2], tile.flip);
      return [size[0] / 2 + right, size[1] / 2 + down];
    }),
  }));
}

/** Each quarter keeps what lies in it of its own tile's polygons. Polygons that all four share stay whole. */
function collisionOf(quarters: readonly QuarterSource[], face: TileFace): TileCollider[] | undefined {
  const sources = quarters.map(({ tile }) => (tile ? flippedColliders(tile) : []));
  if (new Set(sources.map((each) => JSON.stringify(each))).size === 1)
    return sources[0].length > 0 ? sources[0] : undefined;
  const middle = face.pixelOf([0.5, 0.5]);
  return sources.flatMap((colliders, quarter) => {
    const sides = [face.pixelOf([quarter & 1, 0.5]), face.pixelOf([0.5, quarter >> 1])];
    return colliders.flatMap((collider) => {
      const points = sides.reduce(
        (polygon, side, index) => clipped(polygon, middle, side, sides[1 - index]),
        collider.points,
      );
      return points.length >= 3 ? { ...collider, points } : [];
    });
  });
}

/** The part of a polygon that lies on the same side of the line through `from` and `to` as `kept` does. */
function clipped(polygon: readonly Vec2[], from: Vec2, to: Vec2, kept: Vec2): readonly Vec2[] {
  const sideOf = ([x, y]: Vec2): number => (to[0] - from[0]) * (y - from[1]) - (to[1] - from[1]) * (x - from[0]);
  const depths = polygon.map((point) => sideOf(point) * Math.sign(sideOf(kept)));
  if (!depths.some((depth) => depth > 0)) return [];
  return polygon.flatMap((point, index): Vec2[] => {
    const next = (index + 1) % polygon.length;
    const share = depths[index] / (depths[index] - depths[next]);
    const [x, y] = point.map((start, axis) => start + (polygon[next][axis] - start) * share);
    return [...(depths[index] >= 0 ? [point] : []), ...(depths[index] * depths[next] < 0 ? [[x, y] as const] : [])];
  });
}
