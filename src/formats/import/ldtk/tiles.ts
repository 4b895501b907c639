import { getOrInsert } from "../../../base/collections.ts";
import { distinctNames } from "../../../base/names.ts";
import type { Vec2 } from "../../../base/space.ts";
import type { ImageRegion, Region } from "../../../model/image-region.ts";
import type { MapTile, TileSheet } from "../../../model/map-tile.ts";
import type { MapImportContext } from "../maps/context.ts";
import type { Definitions, LdtkLayer, LdtkTileset } from "./schema.ts";

interface Tileset extends LdtkTileset {
  name: string;
  image?: string;
}

/**
 * Makes the tiles for a project's tilesets and IntGrid values. Their names depend only on the project's definitions,
 * and not on what is painted.
 */
export class LdtkTiles {
  readonly definitions: Definitions;
  private readonly context: MapImportContext;
  private readonly tilesets = new Map<number, Tileset>();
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
    for (const [i, tileset] of definitions.tilesets.entries()) {
      const image = tileset.relPath ? await context.find(project, tileset.relPath) : undefined;
      sheets.tilesets.set(tileset.uid, { ...tileset, name: names[i], image });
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
        intGridValues.map((each, i) => ({ uid, value: each.value ?? i + 1, label: each.identifier })),
      );
      const own = all.find((each) => each.uid === layerDefUid && each.value === value);
      const label = own?.label;
      const name = label && all.find((each) => each.label === label) === own ? label : `${layer}/${value}`;
      const sheet = getOrInsert(this.sheets, `values ${layer}`, () => ({ name: layer, isValues: true }));
      return { name, sheet, id: value, ...(label && { label }) };
    });
  }

  /**
   * Returns the tile whose top left pixel is `source`. Tiles that auto-layer rules place get their own sheet,
   * `<tileset> auto`.
   */
  tile(uid: number, isArt: boolean, source: Vec2, knownId?: number): MapTile {
    const tileset = this.tilesets.get(uid) ?? { ...UNKNOWN, name: `tileset ${uid}` };
    const { tileGridSize: side, spacing, padding, pxWid, image } = tileset;
    const steps = (pixels: number): number => Math.floor((pixels - padding) / (side + spacing));
    const at: Vec2 = [steps(source[0]), steps(source[1])];
    const id = knownId ?? at[0] + at[1] * Math.ceil(((pxWid ?? 0) - 2 * padding) / (side + spacing));
    const name = isArt ? `${tileset.name} auto` : tileset.name;
    return getOrInsert(this.tiles, `tile ${name} ${id}`, () => {
      const make = (): TileSheet => ({ name, ...(image && { image }), ...(isArt && { isArt }) });
      const picture = this.picture(uid, [...source, side, side]);
      const sheet = getOrInsert(this.sheets, `tiles ${name}`, make);
      return { name: `${name}/${id}`, sheet, id, ...(pxWid !== undefined && { at }), ...(picture && { picture }) };
    });
  }

  /** Returns the tile at a region, if the region is exactly one tile. */
  tileAt(uid: number, [x, y, width, height]: Region): MapTile | undefined {
    const { tileGridSize: side, spacing, padding, pxWid } = this.tilesets.get(uid) ?? UNKNOWN;
    const isOnGrid = [x, y].every((pixels) => (pixels - padding) % (side + spacing) === 0);
    return pxWid && isOnGrid && width === side && height === side ? this.tile(uid, false, [x, y]) : undefined;
  }

  picture(uid: number, region: Region): ImageRegion | undefined {
    const { image, relPath, spacing = 0, name = `tileset ${uid}` } = this.tilesets.get(uid) ?? {};
    if (image) return { image, region, ...(spacing > 0 && { spacing: [spacing, spacing] }) };
    if (relPath) this.context.warnOfMissingImage(relPath);
    else this.context.warnOfArt(`"${name}" has no image file, so its tiles have no picture. Give it a PNG in LDtk.`);
    return undefined;
  }
}

const UNKNOWN: Omit<Tileset, "name"> = { uid: -1, identifier: "", tileGridSize: 1, spacing: 0, padding: 0 };
