import { dirname, relative } from "pathe";
import { getOrInsert } from "../../../base/collections.ts";
import type { Files, Image } from "../../../base/files.ts";
import { isUnreadableImage } from "../../../base/image-formats.ts";
import { MAX_MAP_CELLS } from "../../../base/limits.ts";
import type { Problem } from "../../../base/problem.ts";
import { counted, errorIn, ignoringProblems, problemIn } from "../../../base/problem.ts";
import { MAX_COORDINATE, type Vec2 } from "../../../base/space.ts";
import type { Terrain } from "../../../model/settings/terrain.ts";
import type { Tileset } from "../../../model/tiles/tileset.ts";
import { checkCellCount, checkSpread } from "../../cell-budget.ts";
import { locate } from "../godot/paths.ts";
import type { MapCell, TileMap, TileMapFile } from "./tile-map.ts";

const INHERIT = "in a scene that inherits from the built one.";

/** The features of other editors' maps that an import does not keep, each with the text of its warning. */
export const UNSUPPORTED_FEATURES = {
  unknownTile: "cells hold tiles that the sheet does not have, which are not drawn. Erase them, or add the tiles.",
  grid: "the cells lie on a kind of grid that a level cannot have, and are laid as squares. Choose another in Godot.",
  order: "the layers are each sorted by y alone, since only one group can be sorted together. Put all under one node.",
  skew: `skew is not carried over. Set it ${INHERIT}`,
  glow: `a colour that is brighter than white is cut off at white. Set it ${INHERIT}`,
  autoscroll: `the layer does not scroll by itself. Set its Parallax2D's autoscroll ${INHERIT}`,
  repeat: `a picture is repeated without gaps, and tiles are not repeated. Set that up ${INHERIT}`,
  script: `the script is not run, so cells are drawn as they are stored. Attach it ${INHERIT}`,
};

export type UnsupportedFeature = keyof typeof UNSUPPORTED_FEATURES;

/** The state of one import of a map file: its warnings, each of which is given once, and its count of cells. */
export class MapImportContext {
  readonly files: Files;
  readonly path: string;
  /** A reader adds its tilesets, its terrain and the sizes that it knows here. `TileMapFile` describes them. */
  readonly tilesets: Tileset[] = [];
  readonly terrain: Terrain[] = [];
  readonly imageSizes = new Map<string, Vec2>();
  private readonly images = new Map<string, Image>();
  private readonly problems = new Map<string, Problem>();
  private readonly artProblems = new Map<string, Problem>();
  private readonly unsupported = new Map<UnsupportedFeature, Set<string>>();
  private readonly listings = new Map<string, ReturnType<Files["list"]>>();
  private cells = 0;

  constructor(files: Files, path: string) {
    this.files = files;
    this.path = path;
  }

  warn(message: string): void {
    this.problems.set(message, problemIn(this.path, "warning", "not-imported", message));
  }

  warnOfArt(message: string): void {
    this.artProblems.set(message, problemIn(this.path, "warning", "art-not-imported", message));
  }

  /**
   * Notes that the map uses a feature that is not imported. `owner` is the name of the layer or the sheet that uses it.
   */
  noteUnsupported(feature: UnsupportedFeature, owner: string): void {
    getOrInsert(this.unsupported, feature, () => new Set<string>()).add(owner);
  }

  /** Resolves a path that is written in the file `from`, and returns it if the file exists. */
  find(from: string, path: string): Promise<string | undefined> {
    const list: Files["list"] = (folder) => getOrInsert(this.listings, folder, () => this.files.list(folder));
    return locate({ ...this.files, list }, from, path);
  }

  /** The path by which a tileset or a layer names a file. */
  pathOf(file: string): string {
    return relative(dirname(this.path), file);
  }

  /** Returns an image's size, or nothing if it cannot be read. */
  async measure(file: string): Promise<Vec2 | undefined> {
    const path = this.pathOf(file);
    const image = this.imageSizes.has(path) ? undefined : await ignoringProblems(this.files.readImage(file));
    if (image) {
      this.images.set(file, image);
      this.imageSizes.set(path, [image.width, image.height]);
    }
    return this.imageSizes.get(path);
  }

  /** A colour can be made transparent only in an image whose pixels can be read. */
  checkColorKey(image: string, key: string | undefined): void {
    if (key !== undefined && isUnreadableImage(image))
      this.warnOfArt(`the colour ${key} of ${image} is not made transparent. Save the image as PNG, and use that.`);
  }

  warnOfMissingImage(image: string): void {
    this.warnOfArt(`the image ${image} is not there, so its tiles have no picture. Put it back, or choose another.`);
  }

  /** Throws if `count` more cells would pass the limit. */
  expectCells(count: number): void {
    checkCellCount(this.path, this.cells + count, MAX_MAP_CELLS);
  }

  /** Counts a cell and returns it. It throws if there are too many cells, or if this one is too far from the origin. */
  countCell(layer: string, cell: MapCell): MapCell {
    const { x, y } = cell;
    if (Math.max(Math.abs(x), Math.abs(y)) > MAX_COORDINATE) {
      const limit = counted(MAX_COORDINATE, "cell");
      throw errorIn(
        this.path,
        "limit-exceeded",
        `"${layer}" has a cell at (${x}, ${y}), over ${limit} from the origin. Move it nearer.`,
      );
    }
    this.expectCells(1);
    this.cells++;
    return cell;
  }

  finish(maps: TileMap[]): TileMapFile {
    checkSpread(
      this.path,
      maps.flatMap(({ layers }) => layers),
      ({ cells = [] }, visit) => {
        for (const { x, y } of cells) visit(x, 0, y);
      },
    );
    for (const [feature, owners] of this.unsupported) {
      const [first] = owners;
      this.warnOfArt(
        `in "${first}"${owners.size > 1 ? ` and ${owners.size - 1} more` : ""}, ${UNSUPPORTED_FEATURES[feature]}`,
      );
    }
    const { tilesets, terrain, imageSizes, images } = this;
    const [problems, artProblems] = [[...this.problems.values()], [...this.artProblems.values()]];
    return { maps, tilesets, terrain, imageSizes, images, problems, artProblems };
  }
}
