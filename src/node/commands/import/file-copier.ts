import { dirname } from "pathe";
import type { GameFile } from "../../../assets/store.ts";
import type { Files } from "../../../base/files.ts";
import { AssetCollector } from "../../../formats/import/godot/collect-game-files.ts";
import { GamePaths } from "../../../formats/import/godot/game-paths.ts";

/**
 * Copies the scenes and images that a map and its part rules name, so that no two copies have one name. A file in the Godot
 * project around the new project is not copied.
 */
export class FileCopier {
  readonly files: Files;
  private readonly paths: GamePaths;
  private readonly collector: AssetCollector;

  constructor(files: Files, rulesFile: string, godotProject: string | undefined) {
    this.files = files;
    this.paths = new GamePaths(files, dirname(rulesFile), godotProject === undefined ? [] : [godotProject]);
    this.collector = new AssetCollector(this.paths, godotProject);
  }

  /** Finds a file by the path that is written in the file `from`. */
  find(from: string, path: string): Promise<string | undefined> {
    return this.paths.findFromProject(from, path);
  }

  /** With an `id`, that resource within the file is copied into a file of its own. */
  collect(from: string, file: string, id?: string): Promise<GameFile> {
    return this.collector.collect(file, dirname(from), id);
  }
}
