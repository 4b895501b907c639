import { basename, dirname, extname } from "pathe";
import { getOrInsert } from "../../../base/collections.ts";
import { pathFrom } from "../../../base/files.ts";
import { distinctNames } from "../../../base/names.ts";
import { errorIn, problemsOf } from "../../../base/problem.ts";
import { FLIP_H, FLIP_V, type Flip, TRANSPOSE } from "../../../model/image-region.ts";
import type { TileSheet } from "../../../model/map-tile.ts";
import { readTiledFile } from "./file.ts";
import type { GridSettings } from "./grid.ts";
import { type TilesetUse, tilesetSchema } from "./schema.ts";
import { type TiledSources, type TileLookup, type TilesetTile, tilesetOf } from "./tileset.ts";

/** The top four bits of a global tile id. On a hexagonal grid, the last two are turns of 60 and 120 degrees. */
const [H_BIT, V_BIT, DIAGONAL_BIT, HEX_BIT] = [1 << 31, 1 << 30, 1 << 29, 1 << 28];
const ID_BITS = HEX_BIT - 1;

/** Looks up a global tile id. It returns undefined for an empty cell. */
export type GidTable = (gid: number) => (TilesetTile & { flip: Flip; alternative?: number }) | undefined;

/** Opens the tilesets of maps and of their templates. An external tileset is read only once. */
export class TilesetReader {
  private readonly sources: TiledSources;
  private readonly external = new Map<string, Promise<TileLookup>>();
  private readonly names: string[] = [];

  constructor(sources: TiledSources) {
    this.sources = sources;
  }

  /** Makes the table of global tile ids for one file, since each map or template numbers its tiles in its own way. */
  async tableOf(file: string, uses: TilesetUse[], map: GridSettings): Promise<GidTable> {
    const isHexagonal = map.orientation === "hexagonal";
    const ranges: { firstgid: number; tileset: TileLookup }[] = [];
    for (const use of uses) ranges.push({ firstgid: use.firstgid, tileset: await this.open(file, use, map) });
    ranges.sort((a, b) => a.firstgid - b.firstgid);
    const known = new Map<number, ReturnType<GidTable>>();
    return (gid) =>
      getOrInsert(known, gid, () => {
        const number = gid & ID_BITS;
        if (number === 0) return undefined;
        const range = ranges.findLast(({ firstgid }) => firstgid <= number);
        if (!range)
          throw errorIn(
            file,
            "broken-reference",
            `the tile numbered ${number} is in no tileset. Add its tileset to the map.`,
          );
        const found = range.tileset(number - range.firstgid);
        const flip = (gid & H_BIT ? FLIP_H : 0) | (gid & V_BIT ? FLIP_V : 0);
        if (!isHexagonal) return { ...found, flip: flip | (gid & DIAGONAL_BIT ? TRANSPOSE : 0) };
        const sixths = (gid & DIAGONAL_BIT ? 1 : 0) + (gid & HEX_BIT ? 2 : 0);
        // Tiled turns a tile after it has flipped it. Seen in a mirror, a turn goes the other way.
        const isMirrored = flip === FLIP_H || flip === FLIP_V;
        return {
          ...found,
          flip,
          alternative: sixths > 0 ? found.turned?.(isMirrored ? 6 - sixths : sixths) : undefined,
        };
      });
  }

  private open(file: string, use: TilesetUse, map: GridSettings): Promise<TileLookup> {
    if (use.source === undefined) return tilesetOf(this.sources, file, this.claim(use.name), use, map);
    const path = pathFrom(dirname(file), use.source);
    return getOrInsert(this.external, path, async () => {
      const stem = basename(path, extname(path));
      try {
        const tileset = await readTiledFile(this.sources.context.files, path, "tileset", tilesetSchema);
        return await tilesetOf(this.sources, path, this.claim(tileset.name || stem), tileset, map);
      } catch (error) {
        return this.unreadable({ name: this.claim(stem) }, problemsOf(error)[0].message);
      }
    });
  }

  private unreadable(sheet: TileSheet, reason: string): TileLookup {
    const tiles = new Map<number, TilesetTile>();
    const tileset = tilesetSchema.parse({});
    return (id) =>
      getOrInsert(tiles, id, () => {
        this.sources.context.warn(
          `the tiles of "${sheet.name}" have no class or picture: ${reason} Restore the tileset, or locate it in Tiled.`,
        );
        return { tile: { name: `${sheet.name}/${id}`, sheet, id }, properties: [], tileset };
      });
  }

  private claim(name: string): string {
    const [distinct] = distinctNames([name], () => name || "tileset", this.names);
    this.names.push(distinct);
    return distinct;
  }
}
