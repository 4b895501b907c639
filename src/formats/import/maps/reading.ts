import { getOrInsert } from "../../../base/collections.ts";
import type { Files } from "../../../base/files.ts";
import { MAX_MAP_CELLS } from "../../../base/limits.ts";
import { counted, errorIn, type Problem, problemIn } from "../../../base/problem.ts";
import { MAX_COORDINATE } from "../../../base/space.ts";
import { checkCellCount, checkSpread } from "../../cell-budget.ts";
import { locate } from "../godot/paths.ts";
import { LOSSES, type Loss } from "./losses.ts";
import type { MapCell, TileMap, TileMapFile } from "./tile-map.ts";

/** The state of one import of a map file: its warnings, each of which is given once, and its count of cells. */
export class MapReading {
  readonly files: Files;
  readonly path: string;
  private readonly problems = new Map<string, Problem>();
  private readonly artProblems = new Map<string, Problem>();
  private readonly losses = new Map<Loss, Set<string>>();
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
  lose(loss: Loss, owner: string): void {
    getOrInsert(this.losses, loss, () => new Set<string>()).add(owner);
  }

  /** Resolves a path that is written in the file `from`, and returns it if the file exists. */
  find(from: string, path: string): Promise<string | undefined> {
    return locate({ list: (folder) => getOrInsert(this.listings, folder, () => this.files.list(folder)) }, from, path);
  }

  missImage(image: string): void {
    this.warnOfArt(`the image ${image} is not there, so its tiles have no picture. Put it back, or choose another.`);
  }

  /** Throws if `count` more cells would pass the limit. */
  expectCells(count: number): void {
    checkCellCount(this.path, this.cells + count, MAX_MAP_CELLS);
  }

  /** Counts a cell and returns it. It throws if there are too many cells, or if this one is too far from the origin. */
  admit(layer: string, cell: MapCell): MapCell {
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
    for (const [loss, owners] of this.losses) {
      const [first] = owners;
      this.warnOfArt(`in "${first}"${owners.size > 1 ? ` and ${owners.size - 1} more` : ""}, ${LOSSES[loss]}`);
    }
    return { maps, problems: [...this.problems.values()], artProblems: [...this.artProblems.values()] };
  }
}
