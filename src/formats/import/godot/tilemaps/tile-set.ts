import { basename, extname } from "pathe";
import { getOrInsert } from "../../../../base/collections.ts";
import { distinctNames } from "../../../../base/names.ts";
import { errorIn, problemsOf, reasonIn } from "../../../../base/problem.ts";
import type { Vec2 } from "../../../../base/space.ts";
import type { Flip } from "../../../../model/image-region.ts";
import type { MapTile, TileSheet } from "../../../../model/map-tile.ts";
import type { MapImportContext } from "../../maps/context.ts";
import type { MapCell } from "../../maps/tile-map.ts";
import type { Document } from "../document.ts";
import type { Resource, Resources } from "../resources.ts";
import { Constructed, type Value } from "../values.ts";
import { textureFile } from "./texture-file.ts";
import { combineFlips, type StoredCell } from "./tile-cells.ts";
import { godot3Ids, godot3Source, godot4Source, isGodot3Single, type TileSource } from "./tile-sources.ts";

export interface TileGrid {
  grid: string;
  tileSize: Vec2;
}

const DEFAULT_GRID: TileGrid = { grid: "square", tileSize: [16, 16] };
const SHAPES = ["square", "isometric", "half-offset square", "hexagonal"];

interface SourceSheet {
  /** The names of this sheet's tiles start with this prefix. */
  prefix: string;
  sheet: TileSheet;
  source?: TileSource;
  corner?: Vec2;
  tiles: Map<string, { tile: MapTile; flip: Flip }>;
}

export interface GodotTileSet extends TileGrid {
  /** The name of the first node that uses the TileSet. */
  owner: string;
  /** This is undefined if the TileSet cannot be read. */
  resource?: Resource;
  sheets: Map<number, SourceSheet>;
}

/** Reads the TileSets of a scene. Whatever cannot be read gives a warning, and its tiles then have only a name. */
export class TileSetReader {
  private readonly resources: Resources;
  private readonly context: MapImportContext;
  private readonly sets = new Map<Resource | string, GodotTileSet>();
  private readonly prefixes: string[] = [];

  constructor(resources: Resources, context: MapImportContext) {
    this.resources = resources;
    this.context = context;
  }

  /** Opens a node's TileSet. `hasGrid` is true for a Godot 3 node, which holds its cell size itself. */
  async open(owner: string, document: Document, reference: Value | undefined, hasGrid: boolean): Promise<GodotTileSet> {
    const instead = hasGrid ? "" : ", so its cells are taken as squares of 16 pixels";
    const found = await this.attempt(`cannot use the TileSet of "${owner}"${instead}`, async () => {
      if (reference === undefined)
        throw errorIn(document.file, "broken-reference", "the node has none. Give it one in Godot.");
      const resource = await this.resources.follow(document, reference);
      return { resource, ...gridOf(resource) };
    });
    const key = found?.resource ?? JSON.stringify([document.file, reference instanceof Constructed && reference]);
    return getOrInsert(this.sets, key, () => ({ ...(found ?? DEFAULT_GRID), owner, sheets: new Map() }));
  }

  async cell(set: GodotTileSet, stored: StoredCell, [width, height]: Vec2): Promise<MapCell> {
    const sheet = set.sheets.get(stored.source) ?? (await this.addSheet(set, stored));
    const { x, y, alternative } = stored;
    const at = sheet.source?.isSingle ? "0,0" : stored.at.join(",");
    const name = `${sheet.prefix}/${at}${alternative === 0 ? "" : `/${alternative}`}`;
    const { tile, flip } = sheet.tiles.get(name) ?? (await this.addTile(sheet, name, stored));
    const region = tile.picture?.region;
    if (region && (region[2] !== width || region[3] !== height))
      this.context.noteUnsupported("tileOffset", sheet.sheet.name);
    return { x, y, tile, flip: combineFlips(flip, stored.flip) };
  }

  private async addSheet({ resource, owner, sheets }: GodotTileSet, cell: StoredCell): Promise<SourceSheet> {
    const id = String(cell.source);
    const [prefix] = distinctNames([this.prefixes.includes(id) ? `${owner}/${id}` : id], (name) => name, this.prefixes);
    this.prefixes.push(prefix);
    const fault = `tiles of "${owner}" have no picture`;
    const source = resource && (await this.attempt(fault, () => this.sourceOf(resource, cell)));
    const texture = source?.texture;
    const { image, corner } =
      (source && texture !== undefined
        ? await this.attempt(fault, () => textureFile(this.resources, source.document, texture))
        : undefined) ?? {};
    const name = source?.name || (image ? basename(image, extname(image)) : `source ${prefix}`);
    return getOrInsert(sheets, cell.source, () => ({
      prefix,
      sheet: { name, ...(image && { image }) },
      source,
      corner,
      tiles: new Map(),
    }));
  }

  private async sourceOf(tileSet: Resource, { source, isGodot3 }: StoredCell): Promise<TileSource> {
    const reference = tileSet.properties.get(`sources/${source}`);
    if (reference) return godot4Source(this.resources, await this.resources.follow(tileSet.document, reference));
    // When Godot 4 converts an old TileSet, it makes a source of each tile and numbers them from 0.
    const ids = godot3Ids(tileSet.properties);
    const id = isGodot3 ? ids.find((each) => each === source) : ids[source];
    if (id !== undefined) return godot3Source(this.resources, tileSet, id);
    throw errorIn(
      tileSet.document.file,
      "broken-reference",
      `the TileSet has nothing with the id ${source}. Add it, or erase its cells.`,
    );
  }

  private async addTile(
    { sheet, source, corner, tiles }: SourceSheet,
    name: string,
    cell: StoredCell,
  ): Promise<{ tile: MapTile; flip: Flip }> {
    const look = source && (await this.attempt(`tiles of "${sheet.name}" have no picture`, () => source.look(cell)));
    const { place, flip = 0, unsupported, ...known } = look ?? { at: cell.at, unsupported: [] };
    for (const feature of unsupported) this.context.noteUnsupported(feature, sheet.name);
    const tile: MapTile = { name, sheet, ...known };
    if (place && corner && sheet.image) {
      const [x, y, width, height] = place.region;
      tile.picture = { image: sheet.image, ...place, region: [corner[0] + x, corner[1] + y, width, height] };
    }
    return getOrInsert(tiles, name, () => ({ tile, flip }));
  }

  private async attempt<T>(fault: string, work: () => Promise<T>): Promise<T | undefined> {
    try {
      return await work();
    } catch (error) {
      this.context.warnOfArt(`${fault}: ${reasonIn(this.context.path, problemsOf(error)[0])}`);
      return undefined;
    }
  }
}

function gridOf({ type, properties }: Resource): TileGrid {
  if (type !== "TileSet") throw properties.fault(`a ${type} stands where a TileSet should`);
  const shape = properties.number("tile_shape", 0);
  const tileSize = properties.vec2("tile_size", commonestSize(properties) ?? DEFAULT_GRID.tileSize);
  if (tileSize.some((side) => side <= 0)) throw properties.fault('"tile_size" must be above zero');
  return { grid: SHAPES[shape] ?? `shape ${shape}`, tileSize };
}

/** A Godot 3 TileSet has no tile size, so Godot 4 takes the most common size among the tiles that state their mode. */
function commonestSize(tileSet: Resource["properties"]): Vec2 | undefined {
  const counts = new Map<string, { size: Vec2; count: number }>();
  for (const id of godot3Ids(tileSet).filter((each) => tileSet.has(`${each}/tile_mode`))) {
    const [, , width, height] = tileSet.numbers(`${id}/region`, [0, 0, 0, 0]);
    const size: Vec2 = isGodot3Single(tileSet, id)
      ? [width, height]
      : tileSet.vec2(`${id}/autotile/tile_size`, [64, 64]);
    if (size.every((side) => side > 0)) getOrInsert(counts, String(size), () => ({ size, count: 0 })).count++;
  }
  return [...counts.values()].sort((a, b) => b.count - a.count)[0]?.size;
}
