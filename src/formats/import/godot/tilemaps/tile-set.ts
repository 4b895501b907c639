import { basename, extname } from "pathe";
import { getOrInsert } from "../../../../base/collections.ts";
import { distinctNames } from "../../../../base/names.ts";
import type { Vec2 } from "../../../../base/space.ts";
import type { Flip } from "../../../../model/image-region.ts";
import type { MapTile, TileSheet } from "../../../../model/map-tile.ts";
import type { TileAnchor, TileId } from "../../../../model/tiles/tileset.ts";
import type { MapImportContext } from "../../maps/context.ts";
import type { MapCell } from "../../maps/tile-map.ts";
import { TilesetDraft, type TileTraits } from "../../maps/tileset-draft.ts";
import type { Resource, Resources } from "../resources.ts";
import { godot3Ids, godot3Source } from "./godot3-source.ts";
import { godot4Source } from "./godot4-source.ts";
import { terrainOfSource } from "./terrains.ts";
import { combineFlips, type StoredCell } from "./tile-cells.ts";
import { dataTypesOf } from "./tile-data.ts";
import { proxyOf } from "./tile-proxies.ts";
import { SourceReader, type SourceTile, type TileSource, unless } from "./tile-source.ts";

/** How one node shows tiles. */
export interface TileDrawing {
  anchor: TileAnchor;
  tileSize: Vec2;
  /** The traits that make a tile act as it does in the node, in a tileset that has this anchor. */
  traitsOf(tile: SourceTile, flip: Flip, anchor: TileAnchor): TileTraits;
}

/** A source, with the tileset that holds its tiles. */
interface PlacedSource {
  source: TileSource;
  sheet: TileSheet;
  draft: TilesetDraft;
  /** The number of its first tile, if it shares a tileset of separate images. */
  first?: number;
  faults: ReadonlySet<string>;
}

/** The names of a source's tiles start with `prefix`. */
interface NamedSource {
  prefix: string;
  sheet: TileSheet;
  tiles: Map<string, MapTile>;
}

/** What the TileSets of one scene share. */
export interface SceneTiles {
  resources: Resources;
  context: MapImportContext;
  prefixes: string[];
}

/**
 * A TileSet, as tilesets. Each atlas becomes one, and so does each collection of scenes. The sources that have a single
 * picture share one.
 */
export class GodotTileSet {
  private readonly scene: SceneTiles;
  /** The name of the first node that uses the TileSet. */
  private readonly owner: string;
  private readonly resource: Resource | undefined;
  /** The keys are the ids that Godot 4 gives the sources. */
  private readonly sources = new Map<number, PlacedSource | ReadonlySet<string>>();
  private readonly named = new Map<number, NamedSource>();
  private godot3Ids: number[] = [];

  /** Without a `resource`, as when that cannot be read, tiles have only a name. */
  constructor(scene: SceneTiles, owner: string, resource?: Resource) {
    this.scene = scene;
    this.owner = owner;
    this.resource = resource;
  }

  /** Reads all sources. `drawing` is that of the first node that uses the TileSet. */
  async read(drawing: TileDrawing): Promise<void> {
    const { resource, scene } = this;
    if (!resource) return;
    const { resources, context } = scene;
    const { properties, document } = resource;
    this.godot3Ids = godot3Ids(properties);
    const ids = properties.keys().flatMap((key) => /^sources\/(\d+)$/.exec(key)?.[1] ?? []);
    // When Godot 4 converts an old TileSet, it makes a source of each tile and numbers them from 0.
    const jobs = new Map<number, (reader: SourceReader) => Promise<TileSource>>(
      this.godot3Ids.map((id, index) => [index, (reader) => godot3Source(reader, resource, id)]),
    );
    for (const id of ids) {
      const reference = properties.get(`sources/${id}`) ?? null;
      jobs.set(Number(id), async (reader) =>
        godot4Source(reader, resource, await resources.follow(document, reference)),
      );
    }
    const read: [id: number, source: TileSource, faults: Set<string>][] = [];
    for (const [id, job] of jobs) {
      const reader = new SourceReader(resources, context);
      const source = await reader.attempt("tiles have no picture", () => job(reader));
      if (source) read.push([id, source, reader.faults]);
      else this.sources.set(id, reader.faults);
    }

    const sharers = read.filter(([, source]) => isOnePicture(source)).map(([, source]) => source);
    const isShared = sharers.length > 1 || sharers.some(({ isSingle }) => isSingle);
    const stem = basename(document.file, extname(document.file));
    let shared: TilesetDraft | undefined;
    for (const [id, source, faults] of read) {
      const { image, layout } = source;
      const name = source.name || (image && basename(image, extname(image))) || "";
      const first = isShared ? unless(sharers.indexOf(source), -1) : undefined;
      if (first !== undefined) shared ??= this.addDraft(stem, drawing);
      const draft = (first !== undefined && shared) || this.addDraft(name || `${stem} scenes`, drawing, source);
      const placed = { source, sheet: { name, ...(image && { image }) }, draft, first, faults };
      this.sources.set(id, placed);
      if (layout && !image) continue;
      const idOf = (tile: TileId): TileId => this.add(placed, tile, drawing, 0);
      for (const tile of source.ids) idOf(tile);
      context.terrain.push(...terrainOfSource(context, resource, source, draft.tileset, idOf));
    }
  }

  /** Returns what reads the cells of one node. */
  cellsOf(drawing: TileDrawing): (stored: StoredCell) => MapCell {
    const known = new Map<string, Omit<MapCell, "x" | "y">>();
    return (stored) => {
      const { x, y, source, at, alternative, flip } = stored;
      return {
        x,
        y,
        ...getOrInsert(known, `${source} ${at} ${alternative} ${flip}`, () => this.cell(stored, drawing)),
      };
    };
  }

  collides(stored: StoredCell): boolean {
    return this.find(stored).tile?.traits.collision !== undefined;
  }

  private cell(stored: StoredCell, drawing: TileDrawing): Omit<MapCell, "x" | "y"> {
    const { context } = this.scene;
    const own = this.find(stored);
    const proxy = own.tile || !this.resource ? undefined : proxyOf(this.resource.properties, stored);
    const { placed, id, tile: found } = proxy ? this.find({ ...stored, ...proxy }) : own;
    const { prefix, sheet, tiles } = getOrInsert(this.named, stored.source, () => this.name(stored, placed));
    for (const fault of placed?.faults ?? own.faults) context.warnOfArt(`in "${sheet.name}", ${fault}`);
    if (placed && !found) context.noteUnsupported("unknownTile", sheet.name);

    const place = own.placed?.source.isSingle ? "0,0" : stored.at.join(",");
    const name = `${prefix}/${place}${stored.alternative === 0 ? "" : `/${stored.alternative}`}`;
    const flip = combineFlips(found?.flip ?? 0, stored.flip);
    const { image, layout } = placed?.source ?? {};
    const isShown = placed && found && (found.picture.scene !== undefined || (image && found.region));
    const tile = getOrInsert(tiles, name, (): MapTile => {
      const spacing = layout?.spacing.some(Boolean) && { spacing: layout.spacing };
      return {
        name,
        sheet,
        ...(found?.known ?? { at: stored.at }),
        ...(image && found?.region && { picture: { image, region: found.region, ...spacing } }),
        ...(isShown && { inTileset: { tileset: placed.draft.tileset, id: this.add(placed, id, drawing, 0) } }),
      };
    });
    const alternative = isShown ? (this.add(placed, id, drawing, flip)[2] ?? 0) : 0;
    return { tile, flip, ...(alternative !== (tile.inTileset?.id[2] ?? 0) && { alternative }) };
  }

  private find({ source, at, alternative, isGodot3 }: StoredCell): {
    placed?: PlacedSource;
    id: TileId;
    tile?: SourceTile;
    faults: Iterable<string>;
  } {
    const id: TileId = [...at, alternative];
    const placed = this.sources.get(isGodot3 && this.godot3Ids.length > 0 ? this.godot3Ids.indexOf(source) : source);
    if (placed && "source" in placed) return { placed, id, tile: placed.source.tile(id), faults: [] };
    const missing = `the TileSet has nothing with the id ${source}. Add it, or erase its cells.`;
    return { id, faults: placed ?? (this.resource ? [missing] : []) };
  }

  private name({ source }: StoredCell, placed: PlacedSource | undefined): NamedSource {
    const [id, { prefixes }] = [String(source), this.scene];
    const [prefix] = distinctNames([prefixes.includes(id) ? `${this.owner}/${id}` : id], String, prefixes);
    prefixes.push(prefix);
    return { prefix, sheet: { ...placed?.sheet, name: placed?.sheet.name || `source ${prefix}` }, tiles: new Map() };
  }

  private addDraft(name: string, { anchor, tileSize }: TileDrawing, source?: TileSource): TilesetDraft {
    const { context } = this.scene;
    const { image, layout } = source ?? {};
    const sheet = image &&
      layout && {
        sheet: context.pathOf(image),
        tileSize: layout.tileSize,
        margin: unless(layout.margin, [0, 0]),
        spacing: unless(layout.spacing, [0, 0]),
      };
    const taken = context.tilesets.map((each) => each.name);
    const draft = new TilesetDraft({
      name: distinctNames([name], String, taken)[0],
      tileSize,
      anchor,
      ...sheet,
      ...(this.resource && dataTypesOf(this.resource.properties)),
    });
    if (image || !layout) context.tilesets.push(draft.tileset);
    return draft;
  }

  /** Finds or makes the tileset's tile that shows one of a source's, which it must have. */
  private add({ source, draft, first }: PlacedSource, id: TileId, drawing: TileDrawing, flip: Flip): TileId {
    const tile = source.tile(id) as SourceTile;
    const traits = drawing.traitsOf(tile, flip, draft.tileset.anchor ?? drawing.anchor);
    if (first !== undefined)
      return draft.add([first, 0], traits, {
        image: this.scene.context.pathOf(source.image ?? ""),
        region: tile.region,
      });
    if (source.layout) return draft.add([id[0], id[1]], traits, tile.picture);
    return tile.picture.scene === undefined ? id : draft.add([id[2] ?? 0, 0], {}, tile.picture);
  }
}

function isOnePicture(source: TileSource): boolean {
  const tiles = source.ids.map((id) => source.tile(id));
  const isStill = tiles.every((tile) => tile?.region && !tile.picture.animation && !tile.terrain);
  const places = new Set(source.ids.map(([column, row]) => `${column},${row}`));
  return source.image !== undefined && !source.isSheet && places.size === 1 && isStill;
}
