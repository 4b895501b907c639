import { basename, extname } from "pathe";
import type { Files } from "../base/files.ts";
import { errorIn } from "../base/problem.ts";
import type { LoadedProject } from "../formats/project/read.ts";
import { joinMaps, type MapOptions, projectOfMaps } from "./map-project.ts";

export interface SourceOptions extends MapOptions {
  kit?: string;
}

type Source = (files: Files, path: string, options: SourceOptions) => Promise<LoadedProject>;

const tiled: Source = async (files, path, options) =>
  projectOfMaps(path, await (await import("../formats/import/tiled/read.ts")).readTiled(files, path), options);

const ldtk: Source = async (files, path, options) =>
  projectOfMaps(path, await (await import("../formats/import/ldtk/read.ts")).readLdtk(files, path), options);

/** Tiled and LDtk may also save as `.json`, and are told by keys that a project never has. */
const json: Source = async (files, path, options) => {
  const { JsonFile } = await import("../formats/project/json.ts");
  const file = await JsonFile.open(files, path);
  if (file.has("tilewidth")) return tiled(files, path, options);
  if (file.has("defs") || file.has("layerInstances")) return ldtk(files, path, options);
  return (await import("./stored-project.ts")).loadProject(files, path);
};

/** Its GridMaps, unless it has only tile maps or part rules are given. */
const godot: Source = async (files, path, options) => {
  const { Resources } = await import("../formats/import/godot/resources.ts");
  const { nodesOf } = await import("../formats/import/godot/nodes.ts");
  const { isTileMap, readTileMaps } = await import("../formats/import/godot/tilemaps/tilemaps.ts");
  const resources = new Resources(files);
  const scene = await resources.document(path);
  const nodes = nodesOf(scene);
  if (nodes.some(isTileMap) && (options.rules || !nodes.some(({ type }) => type === "GridMap"))) {
    const file = await readTileMaps(resources, scene);
    const maps = options.rules ? file.maps : [joinMaps(file.maps, basename(path, extname(path)))];
    return projectOfMaps(path, { ...file, maps }, { ...options, areNodes: options.rules !== undefined });
  }
  const { readGridMaps } = await import("../formats/import/godot/gridmaps/gridmaps.ts");
  const { project, problems, kitProblems } = await readGridMaps(files, path, { autotile: options.kit !== undefined });
  return { project, problems: options.cellsOnly ? problems : [...problems, ...kitProblems] };
};

/** By ending. Each is loaded on demand: some take longer to start than a small heightmap takes to build. */
export const SOURCES = new Map<string, Source>([
  [".json", json],
  [".vox", async (files, path) => (await import("../formats/import/vox/read.ts")).readVox(files, path)],
  [".tscn", godot],
  [
    ".scn",
    (_, path) =>
      Promise.reject(errorIn(path, "unsupported-format", "this scene is binary. In Godot, save it as a .tscn file.")),
  ],
  ...[".tmx", ".tmj", ".xml", ".tsx", ".tsj", ".world"].map((ending) => [ending, tiled] as const),
  [".ldtk", ldtk],
  [".ldtkl", ldtk],
]);
