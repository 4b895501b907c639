import { basename, dirname, extname } from "pathe";
import { getOrInsert } from "../../../base/collections.ts";
import { pathFrom } from "../../../base/files.ts";
import { distinctNames } from "../../../base/names.ts";
import { errorIn, problemsOf } from "../../../base/problem.ts";
import { FLIP_H, FLIP_V, type Flip, TRANSPOSE } from "../../../model/image-region.ts";
import type { TileSheet } from "../../../model/map-tile.ts";
import type { MapImportContext } from "../maps/context.ts";
import { readTiledFile } from "./file.ts";
import { type TilesetUse, tilesetSchema } from "./schema.ts";
import { type TileLookup, type TilesetTile, tilesetOf } from "./tileset.ts";

/** The top four bits of a global tile id. On a hexagonal grid, the last two are turns of 60 and 120 degrees. */
const [H_BIT, V_BIT, DIAGONAL_BIT, HEX_BIT] = [1 << 31, 1 << 30, 1 << 29, 1 << 28];
const ID_BITS = HEX_BIT - 1;

/** Looks up a global tile id. It returns undefined for an empty cell. */
export type GidTable = (gid: number) => (TilesetTile & { flip: Flip }) | undefined;

/** Opens the tilesets of maps and of their templates. An external tileset is read only once. */
export class TilesetReader {
  private readonly context: MapImportContext;
  private readonly external = new Map<string, Promise<TileLookup>>();
  private readonly names: string[] = [];

  constructor(context: MapImportContext) {
    this.context = context;
  }

  /** Makes the table of global tile ids for one file, since each map or template numbers its tiles in its own way. */
  async tableOf(file: string, uses: TilesetUse[], grid: string): Promise<GidTable> {
    const isHexagonal = grid === "hexagonal";
    const ranges: { firstgid: number; tileset: TileLookup }[] = [];
    for (const use of uses) ranges.push({ firstgid: use.firstgid, tileset: await this.open(file, use) });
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
        if (isHexagonal && gid & (DIAGONAL_BIT | HEX_BIT))
          this.context.noteUnsupported("hexTurn", found.tile.sheet.name);
        const transposed = gid & DIAGONAL_BIT && !isHexagonal;
        return {
          ...found,
          flip: (gid & H_BIT ? FLIP_H : 0) | (gid & V_BIT ? FLIP_V : 0) | (transposed ? TRANSPOSE : 0),
        };
      });
  }

  private open(file: string, use: TilesetUse): Promise<TileLookup> {
    if (use.source === undefined) return tilesetOf(this.context, file, this.claim(use.name), use);
    const path = pathFrom(dirname(file), use.source);
    return getOrInsert(this.external, path, async () => {
      const stem = basename(path, extname(path));
      try {
        const tileset = await readTiledFile(this.context.files, path, "tileset", tilesetSchema);
        return await tilesetOf(this.context, path, this.claim(tileset.name || stem), tileset);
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
        this.context.warn(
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
