import type { TerrainSheet } from "../../assets/terrain/terrain-sheet.ts";
import { TilesetTiles } from "../../assets/tilesets/tiles.ts";
import { withColorKey } from "../../assets/tilesets/transparency.ts";
import { getOrInsert } from "../../base/collections.ts";
import { type Problem, problemIn, problemsOf } from "../../base/problem.ts";
import type { Vec2 } from "../../base/space.ts";
import { readSheet, readTerrain } from "../../formats/import/terrain-sheet/read.ts";
import type { Region } from "../../model/image-region.ts";
import type { Project } from "../../model/project.ts";
import { tileSizeOf } from "../../model/project.ts";
import { type PartRules, sheetsOf } from "../../model/settings/part-rules.ts";
import type { Terrain } from "../../model/settings/terrain.ts";
import { imagesOfTileset, type Tileset } from "../../model/tiles/tileset.ts";
import { ruleArt } from "../core/2d/tiles.ts";
import { type CachedFiles, FileCache } from "../server/file-cache.ts";
import { RemoteFiles } from "../server/requests.ts";
import type { SheetImage } from "./sheet-image.ts";
import { fetchSheet, sheetFrom } from "./sheet-image.ts";

/** A terrain's tiles as a build reads them, or the reason why it cannot. */
export interface TerrainArt {
  tiles?: TerrainSheet;
  /** The tiles that are put together from quarters. */
  assembled?: SheetImage;
  problems: Problem[];
}

function artOf(read: () => TerrainSheet): TerrainArt {
  try {
    const tiles = read();
    return { tiles, assembled: tiles.assembled && sheetFrom(tiles.assembled.pixels), problems: tiles.warnings };
  } catch (error) {
    return { problems: problemsOf(error) };
  }
}

/** Loads the images that tilesets, terrain, part rules and layers name. */
export class SheetLoader {
  /** Goes up whenever an image is read. */
  revision = 0;
  readonly cache = new FileCache<CachedFiles & { sheet?: SheetImage; problems: Problem[] }>();
  private readonly terrain = new WeakMap<Terrain, { from: object; size: string; art: TerrainArt }>();
  private readonly tilesets = new WeakMap<Tileset, { images: (SheetImage | undefined)[]; tiles: TilesetTiles }>();
  private readonly keyed = new WeakMap<SheetImage, Map<string, SheetImage>>();

  /** A terrain's tiles are found again only when the terrain, its image, its tileset or the tile size has changed. */
  terrainArt(terrain: Terrain, tileSize: Vec2, tilesets: readonly Tileset[] = []): TerrainArt {
    const tileset = tilesets.find(({ name }) => name === terrain.tileset);
    const from = tileset ? this.tilesOf(tileset) : this.get(terrain.sheet);
    if (!from) return { problems: this.problemsOf(terrain.sheet) };
    const [size, before] = [String(tileSize), this.terrain.get(terrain)];
    if (before?.from === from && before.size === size) return before.art;
    // An image of a tileset that cannot be read is the tileset's problem.
    if (tileset && imagesOfTileset(tileset).some((path) => !this.get(path))) return { problems: [] };
    const art = artOf(() =>
      from instanceof TilesetTiles
        ? readTerrain(terrain, from, (path) => (this.imageOf(from.tileset, path) as SheetImage).image)
        : readSheet(terrain, from.image, tileSize),
    );
    this.terrain.set(terrain, { from, size, art });
    return art;
  }

  /** The tiles of each of a project's terrains whose sheet can be read, by the terrain's name. */
  terrainSheetsOf(project: Project): Map<string, TerrainSheet> {
    return new Map(
      (project.terrain ?? []).flatMap((terrain) => {
        const { tiles } = this.terrainArt(terrain, tileSizeOf(project), project.tilesets);
        return tiles ? [[terrain.name, tiles]] : [];
      }),
    );
  }

  /** A tileset's tiles. The result stays the same object until the tileset or one of its images changes. */
  tilesOf(tileset: Tileset): TilesetTiles {
    const paths = imagesOfTileset(tileset);
    const [images, before] = [paths.map((path) => this.get(path)), this.tilesets.get(tileset)];
    if (before?.images.every((image, index) => image === images[index])) return before.tiles;
    const sizes = new Map(images.flatMap((image, index) => (image ? [[paths[index], image.size]] : [])));
    const tiles = new TilesetTiles(tileset, sizes, (path) => this.imageOf(tileset, path)?.image);
    this.tilesets.set(tileset, { images, tiles });
    return tiles;
  }

  /** One of a tileset's images, in which the tileset's colour key is transparent. */
  imageOf({ transparent }: Pick<Tileset, "transparent">, path: string | undefined): SheetImage | undefined {
    const sheet = this.get(path);
    if (!sheet || transparent === undefined) return sheet;
    const byColor = getOrInsert(this.keyed, sheet, () => new Map());
    return getOrInsert(byColor, transparent, () => sheetFrom(withColorKey(sheet.image, transparent)));
  }

  /** The problems of a tileset's images, and of a sheet that is too small for one tile. */
  problemsOfTileset(tileset: Tileset): Problem[] {
    const { name, sheet = "", tileSize } = tileset;
    const message = `no whole tile of "${name}", at ${tileSize.join(" x ")}, fits in this image. Correct the grid in the tileset's settings.`;
    return this.tilesOf(tileset).sheetSize?.includes(0)
      ? [problemIn(sheet, "error", "region-outside-image", message)]
      : imagesOfTileset(tileset).flatMap((path) => this.problemsOf(path));
  }

  get(path: string | undefined): SheetImage | undefined {
    return path === undefined ? undefined : this.cache.get(path)?.sheet;
  }

  problemsOf(path: string | undefined): Problem[] {
    return (path !== undefined && this.cache.get(path)?.problems) || [];
  }

  /** The problems of the rules' images, and of the regions that lie outside them. */
  problemsIn(parts: PartRules | undefined): Problem[] {
    const outside = (parts?.rules ?? []).flatMap((rule) => {
      const art = ruleArt(rule);
      const size = this.get(art?.sheet)?.size;
      if (!art || !size) return [];
      const fits = ([x, y, width, height]: Region): boolean => x + width <= size[0] && y + height <= size[1];
      if ([art.region, art.start, art.end].every((region) => !region || fits(region))) return [];
      const message = `the art of "${rule.kind}" is not within this image, which is ${size.join(" x ")}. Pick it again in the rule's settings.`;
      return problemIn(art.sheet, rule.sprite ? "error" : "warning", "region-outside-image", message);
    });
    return [...sheetsOf(parts).flatMap((path) => this.problemsOf(path)), ...outside];
  }

  /** Reads the images that are new or have changed, and returns whether there were any. */
  async load(paths: readonly string[]): Promise<boolean> {
    let any = false;
    for (const path of paths) {
      const files = new RemoteFiles();
      const isNew = await this.cache.refresh(path, () =>
        fetchSheet(files, path).then(
          (sheet) => ({ sheet, problems: [], versions: files.versions }),
          (error: unknown) => ({ problems: problemsOf(error) }),
        ),
      );
      if (isNew) this.revision++;
      any ||= isNew;
    }
    return any;
  }
}
