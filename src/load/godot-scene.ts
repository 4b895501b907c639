import { basename, extname } from "pathe";
import type { LoadResult } from "../assets/store.ts";
import type { Files } from "../base/files.ts";
import { distinctNames } from "../base/names.ts";
import { type Problem, problemsOf } from "../base/problem.ts";
import { gridMapsIn, isGridMap } from "../formats/import/godot/gridmaps/gridmaps.ts";
import { Resources } from "../formats/import/godot/resources.ts";
import { missingNodeError, readLevelTree } from "../formats/import/godot/scenes/scene-tree.ts";
import { isTileMap, readTileMaps } from "../formats/import/godot/tilemaps/tilemaps.ts";
import type { TileMap } from "../formats/import/maps/tile-map.ts";
import type { Level } from "../model/level.ts";
import { type MapOptions, projectOfMaps } from "./map-project.ts";

const hasCells = ({ layers }: Level): boolean => layers.some(({ count }) => count > 0);

/**
 * Reads a Godot scene's GridMaps as a 3D level and its tile maps as a 2D one or, with part rules, as a level each. `kit`
 * is the kit that the GridMaps will be autotiled with, if any.
 */
export async function loadGodotScene(
  files: Files,
  path: string,
  options: MapOptions & { kit?: string },
): Promise<LoadResult> {
  const resources = new Resources(files);
  const tree = await readLevelTree(resources, path);
  const nodes = tree.root.all();
  const tileMaps = nodes.filter(isTileMap);
  const stem = basename(path, extname(path));

  const read3D = async (): Promise<LoadResult> => {
    const { problems, kitProblems, ...loaded } = await gridMapsIn(resources, tree, {
      autotile: options.kit !== undefined,
      everyItem: options.everyItem,
    });
    return { ...loaded, problems: options.cellsOnly ? problems : [...problems, ...kitProblems] };
  };
  const read2D = async (name: string): Promise<LoadResult> => {
    const file = await readTileMaps(resources, tree, {
      oneLevel: !options.rules,
      warnsOfOtherNodes: options.everyItem && !nodes.some(isGridMap),
    });
    const maps = options.rules ? file.maps : [joinMaps(file.maps, name)];
    return projectOfMaps(files, path, { ...file, maps }, { ...options, areNodes: options.rules !== undefined });
  };

  if (!nodes.some(isGridMap)) {
    if (tileMaps.length === 0) throw missingNodeError(tree, "GridMap, TileMapLayer or TileMap");
    return read2D(stem);
  }
  if (tileMaps.length === 0) return read3D();
  const name2D = tileMaps.length === 1 ? tileMaps[0].name : `${stem} 2D`;
  // Part rules ask for the tile maps. Without them, a scene that has GridMaps is taken to be about those.
  if (options.rules) return withOtherKind(await read2D(name2D), read3D);
  return withOtherKind(await read3D(), () => read2D(name2D));
}

/** Joins a scene's maps into one that has all of their layers. Its grid is the first that is not square, if one is in use. */
function joinMaps(maps: readonly TileMap[], name: string): TileMap {
  const inUse = maps.filter(({ layers }) => layers.some(({ cells }) => cells?.length));
  const { grid = {}, gridName } = inUse.find(({ gridName = "square" }) => gridName !== "square") ?? {};
  const layers = maps.flatMap((map) =>
    map.layers.map((layer) =>
      layer.cells && JSON.stringify(map.grid) !== JSON.stringify(grid)
        ? { ...layer, style: { ...layer.style, grid: map.grid } }
        : layer,
    ),
  );
  return { name, grid, gridName, layers };
}

/** Adds the levels of a scene's other kind, if they have cells. If they cannot be read, that is only a warning. */
async function withOtherKind(main: LoadResult, readOther: () => Promise<LoadResult>): Promise<LoadResult> {
  let other: LoadResult;
  try {
    other = await readOther();
  } catch (error) {
    const warnings = problemsOf(error).map((problem): Problem => ({ ...problem, severity: "warning" }));
    return { ...main, problems: [...main.problems, ...warnings] };
  }
  // A 2D level that is hidden as a whole is built only when it is asked for, as a hidden layer is.
  const added = other.project.levels.filter(hasCells).map((level) => {
    const hidden = level.layers.every(({ visible }) => !visible);
    return level.imported ? { ...level, imported: { ...level.imported, hidden } } : level;
  });
  if (added.length === 0) return main;
  const all = [...main.project.levels.filter(hasCells), ...added];
  const names = distinctNames(
    all.map(({ name }) => name),
    String,
  );
  const [in3D, in2D] = added[0].kind === "3d" ? [other, main] : [main, other];
  const levels = all.map((level, index) => ({ ...level, name: names[index] }));
  // Both kinds come with the warnings about the scene itself.
  const problems = [...new Set([...main.problems, ...other.problems])];
  const { tilesets, mapFolder } = in2D.assets;
  const assets = Object.assign(in3D.assets, { tilesets, mapFolder });
  return { project: { ...in2D.project, ...in3D.project, levels }, assets, problems };
}
