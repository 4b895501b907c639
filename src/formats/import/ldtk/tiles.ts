import { getOrInsert } from "../../../base/collections.ts";
import { distinctNames } from "../../../base/names.ts";
import type { Vec2 } from "../../../base/space.ts";
import { FLIP_H, FLIP_V, type Flip, type Region } from "../../../model/image-region.ts";
import type { MapTile, TileSheet } from "../../../model/map-tile.ts";
import type { Properties } from "../../../model/properties.ts";
import { colorText } from "../godot/scripts/colors.ts";
import type { MapImportContext } from "../maps/context.ts";
import { TilesetDraft } from "../maps/tileset-draft.ts";
import type { Definitions, LdtkLayer, LdtkTileset } from "./schema.ts";

interface OpenTileset extends LdtkTileset {
  name: string;
  image?: string;
  /** These two are there if the image can be read. */
  imageSize?: Vec2;
  draft?: TilesetDraft;
  /** The custom data and the enum tags of the tiles that have any, by their ids. */
  data: Map<number, Properties>;
}

/** How one tile is laid in its cell. */
export interface TileLaying {
  flip: Flip;
  /** How far it lies off the grid, in pixels. */
  shift: Vec2;
  opacity: number;
}

const PLAINLY: TileLaying = { flip: 0, shift: [0, 0], opacity: 1 };
const UNKNOWN = { uid: -1, identifier: "", tileGridSize: 1, spacing: 0, padding: 0, customData: [], enumTags: [] };

function dataOf({ customData, enumTags }: LdtkTileset): OpenTileset["data"] {
  const data = new Map<number, { customData?: string; tags?: string[] }>();
  for (const { tileId, data: text } of customData) data.set(tileId, { customData: text });
  for (const { enumValueId, tileIds } of enumTags) {
    for (const id of tileIds) {
      const own = getOrInsert(data, id, () => ({}));
      own.tags = [...(own.tags ?? []), enumValueId];
    }
  }
  return data;
}

/** LDtk counts a last column that the image's edge cuts short. */
const columnsOf = ({ pxWid = 0, padding, tileGridSize, spacing }: LdtkTileset): number =>
  Math.ceil((pxWid - 2 * padding) / (tileGridSize + spacing));

/** The part of a tile that lies within its image. */
function regionOf({ tileGridSize: side, spacing, padding, imageSize }: OpenTileset, at: Vec2): Region {
  const [x, y] = at.map((place) => padding + place * (side + spacing));
  const [width, height] = imageSize ?? [Infinity, Infinity];
  return [x, y, Math.min(side, width - x), Math.min(side, height - y)];
}

/**
 * Makes the tiles for a project's tilesets and IntGrid values. Their names depend only on the project's definitions,
 * and not on what is painted.
 */
export class LdtkTiles {
  readonly definitions: Definitions;
  private readonly context: MapImportContext;
  private readonly tilesets = new Map<number, OpenTileset>();
  private readonly sheets = new Map<string, TileSheet>();
  private readonly tiles = new Map<string, MapTile>();

  private constructor(context: MapImportContext, definitions: Definitions) {
    this.context = context;
    this.definitions = definitions;
  }

  /** Paths in the definitions are relative to the folder of the `project` file. */
  static async open(context: MapImportContext, project: string, definitions: Definitions): Promise<LdtkTiles> {
    const sheets = new LdtkTiles(context, definitions);
    const names = distinctNames(
      definitions.tilesets.map(({ identifier }) => identifier),
      (name) => name,
      definitions.layers.filter(({ intGridValues }) => intGridValues.length > 0).map(({ identifier }) => identifier),
    );
    for (const [i, definition] of definitions.tilesets.entries()) {
      const { relPath, tileGridSize: side, padding, spacing } = definition;
      const image = relPath ? await context.find(project, relPath) : undefined;
      const imageSize = image ? await context.measure(image) : undefined;
      const tileset: OpenTileset = { ...definition, name: names[i], image, imageSize, data: dataOf(definition) };
      sheets.tilesets.set(definition.uid, tileset);
      if (!image) continue;
      tileset.draft = new TilesetDraft({
        name: names[i],
        sheet: context.pathOf(image),
        tileSize: [side, side],
        ...(padding > 0 && { margin: [padding, padding] }),
        ...(spacing > 0 && { spacing: [spacing, spacing] }),
        anchor: "top-left",
      });
      context.tilesets.push(tileset.draft.tileset);
      const columns = columnsOf(definition);
      for (const id of columns > 0 ? tileset.data.keys() : [])
        sheets.add(tileset, [id % columns, Math.floor(id / columns)], PLAINLY);
    }
    return sheets;
  }

  /**
   * Returns the tile for an IntGrid value. If values in several layers share an identifier, only the first is named by
   * it.
   */
  value({ layerDefUid, __identifier: layer }: LdtkLayer, value: number): MapTile {
    return getOrInsert(this.tiles, `value ${layer} ${value}`, () => {
      const all = this.definitions.layers.flatMap(({ uid, intGridValues }) =>
        intGridValues.map((each, i) => ({
          uid,
          value: each.value ?? i + 1,
          label: each.identifier,
          color: each.color,
        })),
      );
      const own = all.find((each) => each.uid === layerDefUid && each.value === value);
      const { label, color } = own ?? {};
      const name = label && all.find((each) => each.label === label) === own ? label : `${layer}/${value}`;
      const sheet = getOrInsert(this.sheets, `values ${layer}`, () => ({ name: layer, isValues: true }));
      return { name, sheet, id: value, ...(label && { label }), ...(color && { color }) };
    });
  }

  sideOf(uid: number): number | undefined {
    return this.tilesets.get(uid)?.tileGridSize;
  }

  /**
   * Returns the tile whose top left pixel is `source`. Tiles that auto-layer rules place get their own sheet,
   * `<tileset> auto`.
   */
  tile(uid: number, isArt: boolean, source: Vec2, knownId?: number): MapTile {
    const tileset = this.open(uid);
    const { pxWid, image, spacing, draft } = tileset;
    const at = placeOf(tileset, source);
    const id = knownId ?? at[0] + at[1] * columnsOf(tileset);
    const name = isArt ? `${tileset.name} auto` : tileset.name;
    return getOrInsert(this.tiles, `tile ${name} ${id}`, () => {
      const make = (): TileSheet => ({ name, ...(image && { image }), ...(isArt && { isArt }) });
      const sheet = getOrInsert(this.sheets, `tiles ${name}`, make);
      const tile = { name: `${name}/${id}`, sheet, id, ...(pxWid !== undefined && { at }) };
      const region = regionOf(tileset, at);
      if (!image || !draft) this.warnOfNoImage(tileset);
      else if (!isInImage(region)) this.context.noteUnsupported("unknownTile", tileset.name);
      else {
        this.add(tileset, at, PLAINLY);
        const picture = { image, region, ...(spacing > 0 && { spacing: [spacing, spacing] as const }) };
        return { ...tile, picture, inTileset: { tileset: draft.tileset, id: at } };
      }
      return tile;
    });
  }

  /** The number of the alternative that shows a tile laid in this way, or 0 if the tile itself does. */
  alternative(uid: number, { inTileset }: MapTile, laying: TileLaying): number {
    return inTileset ? this.add(this.open(uid), [inTileset.id[0], inTileset.id[1]], laying) : 0;
  }

  /** Returns the tile that holds a region's top left pixel, and whether the region is exactly that tile. */
  tileAt(uid: number, region: Region): { tile: MapTile; isWhole: boolean } {
    const tileset = this.open(uid);
    const [x, y] = region.map((pixels) => Math.max(pixels, tileset.padding));
    const isWhole =
      tileset.pxWid !== undefined && String(regionOf(tileset, placeOf(tileset, [x, y]))) === String(region);
    return { tile: this.tile(uid, !isWhole, [x, y]), isWhole };
  }

  private open(uid: number): OpenTileset {
    return this.tilesets.get(uid) ?? { ...UNKNOWN, name: `tileset ${uid}`, data: new Map() };
  }

  /** A tile that the image's edge cuts short has a region of its own, and is flipped as if it were whole. */
  private add(tileset: OpenTileset, at: Vec2, { flip, shift, opacity }: TileLaying): number {
    const { tileGridSize: side, draft, data } = tileset;
    const region = regionOf(tileset, at);
    if (!draft || !isInImage(region)) return 0;
    const [right, down] = [FLIP_H, FLIP_V].map((bit, axis) => shift[axis] + (flip & bit ? side - region[axis + 2] : 0));
    const traits = {
      data: data.get(at[0] + at[1] * columnsOf(tileset)),
      offset: right || down ? ([right, down] as const) : undefined,
      tint: opacity < 1 ? colorText([1, 1, 1, opacity]) : undefined,
    };
    const isCut = region[2] < side || region[3] < side;
    return draft.add(at, traits, isCut ? { image: draft.tileset.sheet, region } : {})[2] ?? 0;
  }

  private warnOfNoImage({ name, relPath, embedAtlas }: OpenTileset): void {
    const advice = embedAtlas ? "Its icons belong to LDtk's editor, so use art of your own." : "Give it a PNG in LDtk.";
    if (relPath) this.context.warnOfMissingImage(relPath);
    else this.context.warnOfArt(`"${name}" has no image file, so its tiles have no picture. ${advice}`);
  }
}

const isInImage = ([x, y, width, height]: Region): boolean => Math.min(x, y) >= 0 && Math.min(width, height) > 0;

function placeOf({ padding, tileGridSize, spacing }: LdtkTileset, pixel: Vec2): Vec2 {
  const [column, row] = pixel.map((along) => Math.floor((along - padding) / (tileGridSize + spacing)));
  return [column, row];
}
