import { dirname } from "pathe";
import type { GameFile } from "../../../assets/store.ts";
import { AssetCollector } from "../../../formats/import/godot/collect-game-files.ts";
import { GamePaths } from "../../../formats/import/godot/game-paths.ts";
import { diskFiles } from "../../disk.ts";

/**
 * Copies the scenes and images that a map and its part rules name, so that no two copies have one name. A file in the Godot
 * project around the new project is not copied.
 */
export class FileCopier {
  private readonly paths: GamePaths;
  private readonly collector: AssetCollector;

  constructor(rulesFile: string, godotProject: string | undefined) {
    this.paths = new GamePaths(diskFiles, dirname(rulesFile), godotProject === undefined ? [] : [godotProject]);
    this.collector = new AssetCollector(this.paths, godotProject);
  }

  /** Finds a file by the path that is written in the file `from`. */
  find(from: string, path: string): Promise<string | undefined> {
    return this.paths.findFromProject(from, path);
  }

  collect(from: string, file: string): Promise<GameFile> {
    return this.collector.collect(file, dirname(from));
  }
}
