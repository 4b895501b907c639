import type { TerrainSheet } from "../../assets/terrain/terrain-sheet.ts";
import { type Problem, problemIn, problemsOf } from "../../base/problem.ts";
import type { Vec2 } from "../../base/space.ts";
import { readSheet } from "../../formats/import/terrain-sheet/read.ts";
import type { Region } from "../../model/image-region.ts";
import type { Project } from "../../model/project.ts";
import { tileSizeOf } from "../../model/project.ts";
import { type PartRules, sheetsOf } from "../../model/settings/part-rules.ts";
import type { Terrain } from "../../model/settings/terrain.ts";
import { ruleArt } from "../core/2d/tiles.ts";
import { type CachedFiles, FileCache } from "../server/file-cache.ts";
import { RemoteFiles } from "../server/requests.ts";
import type { SheetImage } from "./sheet-image.ts";
import { fetchSheet, sheetFrom } from "./sheet-image.ts";

/** A terrain's tiles as a build reads them, or the reason why it cannot. */
export interface TerrainArt {
  tiles?: TerrainSheet;
  /** The 47 tiles that are put together from a strip of five. */
  assembled?: SheetImage;
  problems: Problem[];
}

function readTerrain(terrain: Terrain, { image }: SheetImage, tileSize: Vec2): TerrainArt {
  try {
    const tiles = readSheet(terrain, image, tileSize);
    return { tiles, assembled: tiles.assembled && sheetFrom(tiles.assembled.pixels), problems: [] };
  } catch (error) {
    return { problems: problemsOf(error) };
  }
}

/** Loads the images that the part rules and the terrain name. */
export class SheetLoader {
  /** Goes up whenever an image is read. */
  revision = 0;
  readonly cache = new FileCache<CachedFiles & { sheet?: SheetImage; problems: Problem[] }>();
  private readonly terrain = new WeakMap<Terrain, { sheet: SheetImage; size: string; art: TerrainArt }>();

  /** A terrain's tiles are found again only when the terrain, its image or the tile size has changed. */
  terrainArt(terrain: Terrain, tileSize: Vec2): TerrainArt {
    const [sheet, size, before] = [this.get(terrain.sheet), String(tileSize), this.terrain.get(terrain)];
    if (!sheet) return { problems: this.problemsOf(terrain.sheet) };
    if (before?.sheet === sheet && before.size === size) return before.art;
    const art = readTerrain(terrain, sheet, tileSize);
    this.terrain.set(terrain, { sheet, size, art });
    return art;
  }

  /** The tiles of each of a project's terrains whose sheet can be read, by the terrain's name. */
  terrainSheetsOf(project: Project): Map<string, TerrainSheet> {
    return new Map(
      (project.terrain ?? []).flatMap((terrain) => {
        const { tiles } = this.terrainArt(terrain, tileSizeOf(project));
        return tiles ? [[terrain.name, tiles]] : [];
      }),
    );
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
