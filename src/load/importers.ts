import type { LoadResult } from "../assets/store.ts";
import type { Files } from "../base/files.ts";
import { type MapOptions, projectOfMaps } from "./map-project.ts";

export interface ImportOptions extends MapOptions {
  kit?: string;
}

type Importer = (files: Files, path: string, options: ImportOptions) => Promise<LoadResult>;

const tiled: Importer = async (files, path, options) =>
  projectOfMaps(files, path, await (await import("../formats/import/tiled/read.ts")).readTiled(files, path), options);

const ldtk: Importer = async (files, path, options) =>
  projectOfMaps(files, path, await (await import("../formats/import/ldtk/read.ts")).readLdtk(files, path), options);

/** Tiled and LDtk can also save as `.json`. Their files are recognised by keys that a project never has. */
const json: Importer = async (files, path, options) => {
  const { JsonFile } = await import("../formats/project/json.ts");
  const file = await JsonFile.open(files, path);
  if (file.has("tilewidth")) return tiled(files, path, options);
  if (file.has("defs") || file.has("layerInstances")) return ldtk(files, path, options);
  return (await import("./stored-project.ts")).loadStoredProject(files, path);
};

const godot: Importer = async (files, path, options) =>
  (await import("./godot-scene.ts")).loadGodotScene(files, path, options);

/** The importer for each file ending. Each is loaded on demand, since some take longer to start than a small heightmap takes to build. */
export const IMPORTERS = new Map<string, Importer>([
  [".json", json],
  [".vox", async (files, path) => (await import("../formats/import/vox/read.ts")).readVox(files, path)],
  [".tscn", godot],
  [".scn", godot],
  ...[".tmx", ".tmj", ".xml", ".tsx", ".tsj", ".world"].map((ending) => [ending, tiled] as const),
  [".ldtk", ldtk],
  [".ldtkl", ldtk],
]);
