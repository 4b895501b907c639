import { flipStep, placedPoints, tileBox } from "../../../../../assets/tilesets/placement.ts";
import type { Tile, TilesetTiles } from "../../../../../assets/tilesets/tiles.ts";
import { isBlank, keyedImageName } from "../../../../../assets/tilesets/transparency.ts";
import { getOrInsert } from "../../../../../base/collections.ts";
import type { Vec2 } from "../../../../../base/space.ts";
import { FLIP_H, FLIP_V, type Flip, type ImageRegion, TRANSPOSE } from "../../../../../model/image-region.ts";
import { type Tileset, tileKey } from "../../../../../model/tiles/tileset.ts";
import type { AssetReferences } from "../../asset-references.ts";
import { color, dictionary, type NodeProperties, real, vector2i } from "../../text.ts";
import { dataText, trueIf } from "../../values.ts";
import { clampZ } from "../layer-depths.ts";
import { FLIP_SHIFT, type GodotTileId, type TileSetText } from "../tile-set.ts";
import type { TileArt } from "./atlas-sources.ts";
import { tilePolygons } from "./tile-polygons.ts";

/** How a tile lies in one cell, where that differs from how the tileset has it. */
export interface TileUse {
  flip?: Flip;
  /** Moves its picture and its polygons, in pixels. */
  shift?: Vec2;
  /** Takes the place of its own Y-sort origin. */
  ySortOrigin?: number;
  /** More properties, such as a terrain's bits. */
  properties?: NodeProperties;
}

const NO_STEP: Vec2 = [0, 0];
const isSame = (a: Vec2, b: Vec2): boolean => a[0] === b[0] && a[1] === b[1];

/** Puts the tiles of a project's tilesets into one of Godot's TileSets. */
export class TilesetSources {
  private readonly set: TileSetText;
  private readonly links: AssetReferences;
  private readonly tilesets: ReadonlyMap<string, TilesetTiles>;
  /** The terrain properties of the tiles that have some. */
  private readonly terrainBits: ReadonlyMap<Tile, NodeProperties>;
  /** What the tiles' z-indices are multiplied by. */
  private readonly zStep: number;
  private readonly added = new Set<string>();
  private readonly tilesetData: NodeProperties = {};
  private readonly overhangs = new Map<string, boolean>();
  private readonly plainIds = new Map<Tile, GodotTileId>();

  constructor(
    set: TileSetText,
    links: AssetReferences,
    tilesets: ReadonlyMap<string, TilesetTiles>,
    terrainBits: ReadonlyMap<Tile, NodeProperties>,
    zStep: number,
  ) {
    this.terrainBits = terrainBits;
    this.zStep = zStep;
    this.set = set;
    this.links = links;
    this.tilesets = tilesets;
  }

  /** Adds all of a tileset's tiles, painted or not, for Godot's own brush. The blank places of a sheet are left out. */
  addWhole({ name }: Tileset): void {
    const all = this.tilesets.get(name);
    if (!all || this.added.has(name)) return;
    this.added.add(name);
    const { data, floats } = all.tileset;
    if (data) {
      this.tilesetData[name] = dataText(data, floats);
      this.set.settings["metadata/tilesets"] = dictionary(this.tilesetData);
    }
    const listed = (all.tileset.tiles ?? []).flatMap(({ tile }) => all.get(tile) ?? []);
    // An animation that starts on another tile's picture comes last, so that it does not take that tile's place.
    const isLate = ({ settings: { tile } }: Tile): boolean => {
      const first = all.get([tile[0], tile[1]])?.settings.animation?.[0];
      return Boolean(tile[2]) || (first !== undefined && tileKey(first.tile) !== tileKey(tile));
    };
    for (const tile of listed) if (!isLate(tile)) this.idOf(tile);
    const [columns, rows] = all.sheetSize ?? [0, 0];
    for (let index = 0; index < columns * rows; index++) {
      const tile = all.get([index % columns, Math.floor(index / columns)]);
      if (tile?.picture && !isLate(tile) && this.isWorthAdding(inGame(tile.picture, tile.tileset), name))
        this.idOf(tile);
    }
    for (const tile of listed) this.idOf(tile);
  }

  /** Returns nothing for a tile whose image or scene could not be gathered. */
  idOf(tile: Tile, { flip = 0, shift = NO_STEP, ySortOrigin }: TileUse = {}): GodotTileId | undefined {
    const { scene } = tile.settings;
    if (scene !== undefined) return this.links.has(scene) ? flipped(this.set.sceneTile(scene), flip) : undefined;
    if (!tile.picture || !this.links.has(inGame(tile.picture, tile.tileset).image)) return undefined;
    const plain = getOrInsert(this.plainIds, tile, () =>
      this.add(tile, { properties: this.terrainBits.get(tile) }, tile.settings.tile[2]),
    );
    // Godot's versions differ in whether a cell's flip bits mirror the offset of its picture. So those bits are used only
    // where that makes no difference, and any other flip is an alternative tile.
    const offset = this.offsetOf(tile, 0, shift);
    const isMirroredInPlace =
      offset.every(Number.isInteger) &&
      isSame(offset, flipStep(offset, flip)) &&
      isSame(offset, this.offsetOf(tile, flip, shift));
    // Those bits also reverse the winding of colliders, and Godot leaves a hole where two of opposite winding overlap.
    const mayLeaveHoles = (): boolean => Boolean(tile.settings.collision?.length) && this.hasOverhang(tile.tileset);
    if (flip && (!isMirroredInPlace || mayLeaveHoles()))
      return this.add(tile, { flip, shift, ySortOrigin }, undefined, 0);
    const isPlain = isSame(shift, NO_STEP) && (ySortOrigin ?? sortOriginOf(tile)) === sortOriginOf(tile);
    return flipped(isPlain ? plain : this.add(tile, { shift, ySortOrigin }, undefined, 0), flip);
  }

  /** Whether any of a tileset's colliders reaches out of the box around its cell. */
  private hasOverhang({ name, tiles = [] }: Tileset): boolean {
    const { tileSize } = this.set;
    const isOutside = (point: Vec2): boolean => point.some((along, axis) => along < 0 || along > tileSize[axis]);
    return getOrInsert(this.overhangs, name, () =>
      tiles.some(({ tile: id, collision = [] }) => {
        const tile = this.tilesets.get(name)?.get(id);
        return tile && collision.some(({ points }) => placedPoints(tile, 0, tileSize, points).some(isOutside));
      }),
    );
  }

  private isWorthAdding(picture: ImageRegion, tileset: string): boolean {
    const pixels = this.links.pixelsOf(picture.image);
    return !this.set.atlases.covers(picture, tileset) && !(pixels && isBlank(pixels, picture.region));
  }

  /** The step from the middle of a cell to the middle of its picture, to the nearest half pixel. */
  private offsetOf(tile: Tile, flip: Flip, shift: Vec2): Vec2 {
    const { tileSize } = this.set;
    const exact = tileBox(tile, flip, tileSize);
    // A picture that is fitted to its cell is drawn again on whole pixels.
    const box = tile.tileset.fit ? exact.map(Math.round) : exact;
    const along = (axis: number): number =>
      Math.round(2 * (box[axis] + shift[axis]) + box[axis + 2] - tileSize[axis]) / 2;
    return [along(0), along(1)];
  }

  /** A tile that is made for one use has the `weight` 0, so that Godot's brush does not pick it at random. */
  add(tile: Tile, use: TileUse, number?: number, weight = tile.settings.weight ?? 1): GodotTileId {
    const { set } = this;
    const { settings } = tile;
    const { material } = settings;
    const { flip = 0, shift = NO_STEP, ySortOrigin = sortOriginOf(tile) } = use;
    // Godot moves a picture's middle by whole pixels only. One more column or row of pixels makes up for a half.
    const offset = this.offsetOf(tile, flip, shift);
    const padding = flipStep([Math.abs(offset[0] % 1) * 2, Math.abs(offset[1] % 1) * 2], flip & TRANSPOSE);
    const [right, down] = flipStep(padding, flip);
    const origin: Vec2 = [0 - (offset[0] + right / 2), 0 - (offset[1] + down / 2)];
    const [middleX, middleY] = set.tileSize.map((size, axis) => size / 2 - shift[axis]);
    const properties: NodeProperties = {
      flip_h: trueIf(flip & FLIP_H),
      flip_v: trueIf(flip & FLIP_V),
      transpose: trueIf(flip & TRANSPOSE),
      texture_origin: origin.some(Boolean) ? vector2i(origin) : undefined,
      material: material && this.links.has(material) ? set.link("Material", material) : undefined,
      modulate: settings.tint && color(settings.tint),
      z_index: settings.zIndex ? String(clampZ(settings.zIndex * this.zStep)) : undefined,
      y_sort_origin: ySortOrigin ? String(Math.round(ySortOrigin)) : undefined,
      probability: weight === 1 ? undefined : real(weight),
      ...tilePolygons(set, settings, (points) =>
        placedPoints(tile, flip, set.tileSize, points).map(([x, y]) => [x - middleX, y - middleY]),
      ),
      ...use.properties,
      ...set.data.propertiesOf(settings.data, tile.tileset.floats, tile.tileset.dataTypes),
    };
    return set.tile(this.artOf(tile, padding), properties, number);
  }

  private artOf(tile: Tile, padding: Vec2): TileArt {
    const { tileset, settings, picture, frames } = tile;
    const [[, , width, height], { rotation = 0 }] = [tileBox(tile, 0, this.set.tileSize), settings];
    const isReshaped = rotation !== 0 || width !== picture?.region[2] || height !== picture.region[3];
    const own = this.tilesets.get(tileset.name)?.get([settings.tile[0], settings.tile[1]])?.settings ?? settings;
    return {
      tileset: this.tilesets.has(tileset.name) ? tileset.name : undefined,
      picture: inGame(picture as ImageRegion, tileset),
      frames: frames?.map((frame) => ({ ...frame, picture: inGame(frame.picture, tileset) })),
      randomStart: own.randomStart,
      span: own.image === undefined ? own.span : undefined,
      padding: padding.some(Boolean) ? padding : undefined,
      reshaping: isReshaped ? { size: [width, height], rotation } : undefined,
    };
  }
}

export const sortOriginOf = ({ settings }: Tile): number => settings.ySortOrigin ?? 0;

/** A picture as the game has it, which is in a copy of its image if the tileset has a colour key. */
const inGame = (picture: ImageRegion, { transparent }: Tileset): ImageRegion => ({
  ...picture,
  image: keyedImageName(picture.image, transparent),
});

export const flipped = ([source, column, row, alternative]: GodotTileId, flip: Flip): GodotTileId => [
  source,
  column,
  row,
  alternative | (flip << FLIP_SHIFT),
];
