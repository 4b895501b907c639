import { basename, dirname, extname, join, resolve } from "pathe";
import { type Files, pathFrom, readNonEmptyText } from "../../../base/files.ts";
import { errorIn, problemsOf } from "../../../base/problem.ts";
import { tileSizeOf } from "../../../model/project.ts";
import { isRecord } from "../../schema-faults.ts";
import { MapImportContext } from "../maps/context.ts";
import { parseJson, validated } from "../maps/json.ts";
import type { TileMap, TileMapFile } from "../maps/tile-map.ts";
import { backgroundOf } from "./background.ts";
import { fieldsOf } from "./fields.ts";
import { layersOf } from "./layers.ts";
import { type Definitions, type LdtkLevel, levelSchema, projectSchema } from "./schema.ts";
import { LdtkTiles } from "./tiles.ts";
import { placesOfLevels } from "./worlds.ts";

const readJson = async (files: Files, path: string): Promise<unknown> =>
  parseJson(path, await readNonEmptyText(files, path), "LDtk");

/** Reads an LDtk project, with a map for each level of each world, or the separate file of a single level. */
export async function readLdtk(files: Files, path: string): Promise<TileMapFile> {
  const context = new MapImportContext(files, path);
  const json = await readJson(files, path);
  if (isRecord(json) && "layerInstances" in json)
    return readLoneLevel(context, validated(path, json, levelSchema, "LDtk"));
  if (!isRecord(json) || !("defs" in json)) {
    throw errorIn(
      path,
      "wrong-input",
      "this is not an LDtk project or level. Give Tilewright the .ldtk file that LDtk saves.",
    );
  }
  const project = validated(path, json, projectSchema, "LDtk");
  const ldtkTiles = await LdtkTiles.open(context, path, project.defs);
  const worlds = [{ ...project, identifier: "" }, ...project.worlds];
  const listed = worlds.flatMap(({ identifier, levels }) => levels.map((level) => ({ world: identifier, level })));
  const places = listed.length > 1 ? placesOfLevels(worlds) : undefined;
  const maps: TileMap[] = [];
  for (const { world, level } of listed) {
    const isShared =
      world && listed.some((other) => other.world !== world && other.level.identifier === level.identifier);
    const position = places?.get(level);
    maps.push({
      ...(await mapOf(context, path, ldtkTiles, await withLayers(context, level))),
      name: isShared ? `${world}_${level.identifier}` : level.identifier,
      ...(position && { inWorld: { position } }),
    });
  }
  if (maps.length === 0) throw errorIn(path, "empty-input", "the project has no levels. Add one in LDtk.");
  return context.finish(maps);
}

async function mapOf(
  context: MapImportContext,
  project: string,
  ldtkTiles: LdtkTiles,
  level: LdtkLevel,
): Promise<TileMap> {
  const layers = layersOf(context, ldtkTiles, level);
  const fields = fieldsOf(ldtkTiles.definitions, level.fieldInstances, layers.at(0)?.tileSize[0] ?? 1);
  const behind = await backgroundOf(context, project, level, layers.at(0)?.tileSize ?? tileSizeOf({}));
  const { identifier: name, iid: id, __bgColor: background } = level;
  return { name, grid: {}, background, layers: [...behind, ...layers], id, fields, size: [level.pxWid, level.pxHei] };
}

async function withLayers({ files, path }: MapImportContext, level: LdtkLevel): Promise<LdtkLevel> {
  const { layerInstances, externalRelPath, identifier } = level;
  if (layerInstances) return level;
  if (!externalRelPath)
    throw errorIn(path, "damaged-file", `the level "${identifier}" has no layers. Save it again from LDtk.`);
  const file = pathFrom(dirname(path), externalRelPath);
  try {
    return validated(file, await readJson(files, file), levelSchema, "LDtk");
  } catch (error) {
    const [{ message }] = problemsOf(error);
    throw errorIn(
      path,
      "missing-file",
      `cannot use the level "${identifier}": ${message} Keep the folder of levels beside the project.`,
    );
  }
}

/**
 * Reads a level's separate file. To find its project, note that LDtk keeps the levels of `Game.ldtk` in the folder
 * `Game`.
 */
async function readLoneLevel(context: MapImportContext, level: LdtkLevel): Promise<TileMapFile> {
  const folder = dirname(context.path);
  const project = join(folder, "..", `${basename(resolve(folder))}.ldtk`);
  let definitions: Definitions;
  try {
    definitions = validated(project, await readJson(context.files, project), projectSchema, "LDtk").defs;
  } catch (error) {
    const [{ message }] = problemsOf(error);
    context.warn(`without its project, IntGrid values have no names: ${message} Give Tilewright the .ldtk file.`);
    definitions = definitionsIn(level);
  }
  const ldtkTiles = await LdtkTiles.open(context, project, definitions);
  return context.finish([await mapOf(context, project, ldtkTiles, level)]);
}

/** Recovers what it can of the project's definitions from the details that a level's layers repeat. */
function definitionsIn({ layerInstances }: LdtkLevel): Definitions {
  const tilesets: Definitions["tilesets"] = [];
  for (const { __tilesetDefUid: uid, __tilesetRelPath: relPath, __gridSize } of layerInstances ?? []) {
    if (typeof uid !== "number" || !relPath || tilesets.some((other) => other.uid === uid)) continue;
    const identifier = basename(relPath, extname(relPath));
    tilesets.push({
      uid,
      identifier,
      relPath,
      tileGridSize: __gridSize,
      spacing: 0,
      padding: 0,
      customData: [],
      enumTags: [],
    });
  }
  return { layers: [], entities: [], tilesets, enums: [], externalEnums: [] };
}
