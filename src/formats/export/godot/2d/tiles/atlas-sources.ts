/** Finds each picture a place in one of a TileSet's atlas sources. */

import type { Rgba } from "../../../../../assets/tilesets/transparency.ts";
import { getOrInsert } from "../../../../../base/collections.ts";
import { cellKey, type Vec2 } from "../../../../../base/space.ts";
import type { ImageRegion } from "../../../../../model/image-region.ts";
import { type NodeProperties, quote, real, vector2i } from "../../text.ts";
import { PackedSheet, type PictureShape } from "./packed-sheets.ts";

/** What a tile shows. */
export interface TileArt {
  /** The name of its tileset. Each tileset gets sources of its own, even if another has the same sheet. */
  tileset?: string;
  picture: ImageRegion;
  /** The frames of an animated tile, of which the first is `picture`. Durations are in milliseconds. */
  frames?: readonly { picture: ImageRegion; duration: number }[];
  /** Whether each cell starts the animation at a time of its own. */
  randomStart?: boolean;
  /** How many columns and rows of its sheet the picture covers. */
  span?: Vec2;
  /** The transparent pixels to add to the right of the picture and below it. */
  padding?: Vec2;
  /** Godot can neither scale nor turn a tile, so a picture that needs either is drawn again. */
  reshaping?: PictureShape;
}

export interface AtlasTile {
  source: number;
  at: Vec2;
  /** Its size and its animation, which all of its alternatives share. */
  settings: NodeProperties;
  alternatives: Map<number, NodeProperties>;
}

export interface AtlasSource {
  id: number;
  /** The path of one of the project's images, or a sheet that is made for this source. */
  texture: string | PackedSheet;
  settings: NodeProperties;
  tiles: AtlasTile[];
  /** The keys of the places that its tiles and their frames cover. Godot lets no two share one. */
  taken: Set<number>;
}

/** Where the frames of an animation lie: in rows of so many, with gaps of so many columns and rows between them. */
interface FrameLayout {
  columns: number;
  gap: Vec2;
}

/** The grid of a sheet on which a picture lies, and the picture's column and row in it. */
function gridOf({ region, spacing = [0, 0] }: ImageRegion, span: Vec2): { settings: NodeProperties; at: Vec2 } {
  const both = (of: (axis: number) => number): Vec2 => [of(0), of(1)];
  const pitch = both((axis) => (region[axis + 2] + spacing[axis]) / span[axis]);
  const settings = {
    margins: vector2i(both((axis) => region[axis] % pitch[axis])),
    separation: vector2i(spacing),
    texture_region_size: vector2i(both((axis) => pitch[axis] - spacing[axis])),
  };
  return { settings, at: both((axis) => Math.floor(region[axis] / pitch[axis])) };
}

const gridKey = (picture: ImageRegion, span: Vec2, tileset?: string): string =>
  JSON.stringify([tileset, picture.image, gridOf(picture, span).settings]);

/** Returns nothing unless the frames follow one another evenly in one sheet, which is all that Godot can play. */
function layoutOf(pictures: readonly ImageRegion[], span: Vec2): FrameLayout | undefined {
  if (new Set(pictures.map((each) => gridKey(each, span))).size > 1) return undefined;
  const places = pictures.map((each) => gridOf(each, span).at);
  const [left, top] = places[0];
  const columns = places.filter(([, row]) => row === top).length;
  const across = columns > 1 ? places[1][0] - left : span[0];
  const down = columns < places.length ? places[columns][1] - top : span[1];
  const isEven = places.every(
    ([x, y], index) => x === left + (index % columns) * across && y === top + Math.floor(index / columns) * down,
  );
  const gap: Vec2 = [across - span[0], down - span[1]];
  return isEven && Math.min(...gap) >= 0 ? { columns, gap } : undefined;
}

function placesUnder(pictures: readonly ImageRegion[], span: Vec2): number[] {
  return pictures.flatMap((picture) => {
    const [x, y] = gridOf(picture, span).at;
    return Array.from({ length: span[0] * span[1] }, (_, i) => cellKey(x + (i % span[0]), y + Math.floor(i / span[0])));
  });
}

function animationOf({ frames, randomStart }: TileArt, { columns, gap }: FrameLayout): NodeProperties {
  if (!frames) return {};
  return {
    animation_columns: columns < frames.length ? String(columns) : undefined,
    animation_separation: gap.some(Boolean) ? vector2i(gap) : undefined,
    animation_mode: randomStart ? "1" : undefined,
    ...Object.fromEntries(
      frames.map(({ duration }, index) => [`animation_frame_${index}/duration`, real(duration / 1000)]),
    ),
  };
}

export class AtlasSources {
  readonly all: AtlasSource[] = [];
  private readonly byKey = new Map<string, AtlasSource[]>();
  private readonly pixelsOf: (image: string) => Rgba | undefined;
  private readonly nextId: () => number;

  constructor(pixelsOf: (image: string) => Rgba | undefined, nextId: () => number) {
    this.pixelsOf = pixelsOf;
    this.nextId = nextId;
  }

  /**
   * Adds a tile. It keeps its column and row if it can, in a further source of the same image if another tile covers
   * them. Otherwise its pictures are copied into a packed sheet.
   */
  add(art: TileArt): AtlasTile {
    const pictures = art.frames?.map(({ picture }) => picture) ?? [art.picture];
    const layout = art.padding || art.reshaping ? undefined : layoutOf(pictures, art.span ?? [1, 1]);
    if (layout) return this.addInPlace(art, pictures, layout);
    if (pictures.every(({ image }) => this.pixelsOf(image))) return this.addPacked(art, pictures);
    // An image that only Godot can read cannot be copied from.
    return this.add({ tileset: art.tileset, picture: art.picture, span: art.span });
  }

  /** Whether a tile or one of its frames lies on this picture of one column and one row. */
  covers(picture: ImageRegion, tileset: string): boolean {
    const [place] = placesUnder([picture], [1, 1]);
    return this.byKey.get(gridKey(picture, [1, 1], tileset))?.[0].taken.has(place) ?? false;
  }

  private addInPlace(art: TileArt, pictures: readonly ImageRegion[], layout: FrameLayout): AtlasTile {
    const { picture, span = [1, 1] } = art;
    const { settings, at } = gridOf(picture, span);
    const places = placesUnder(pictures, span);
    const sources = getOrInsert(this.byKey, gridKey(picture, span, art.tileset), () => []);
    const source =
      sources.find(({ taken }) => !places.some((place) => taken.has(place))) ??
      this.addSource(sources, art, picture.image, settings);
    for (const place of places) source.taken.add(place);
    const size_in_atlas = span[0] * span[1] > 1 ? vector2i(span) : undefined;
    return addTile(source, at, { size_in_atlas, ...animationOf(art, layout) });
  }

  private addPacked(art: TileArt, pictures: readonly ImageRegion[]): AtlasTile {
    const [[, , ...size], padding] = [art.picture.region, art.padding ?? ([0, 0] as const)];
    const shape = art.reshaping ?? { size, rotation: 0 };
    const sources = getOrInsert(this.byKey, JSON.stringify([art.tileset, shape, padding]), () => []);
    let source = sources.find(({ texture }) => !(texture as PackedSheet).isFull);
    if (!source) {
      const made = new PackedSheet(shape, padding);
      source = this.addSource(sources, art, made, { texture_region_size: vector2i(made.tileSize) });
    }
    const sheet = source.texture as PackedSheet;
    const at = sheet.add(pictures.map(({ image, region }) => ({ pixels: this.pixelsOf(image) as Rgba, region })));
    return addTile(source, at, animationOf(art, { columns: sheet.columns, gap: [0, 0] }));
  }

  private addSource(
    alike: AtlasSource[],
    { tileset }: TileArt,
    texture: AtlasSource["texture"],
    grid: NodeProperties,
  ): AtlasSource {
    const settings = { resource_name: tileset && quote(tileset), ...grid };
    const source = { id: this.nextId(), texture, settings, tiles: [], taken: new Set<number>() };
    alike.push(source);
    this.all.push(source);
    return source;
  }
}

function addTile({ id, tiles }: AtlasSource, at: Vec2, settings: NodeProperties): AtlasTile {
  const tile = { source: id, at, settings, alternatives: new Map() };
  tiles.push(tile);
  return tile;
}
