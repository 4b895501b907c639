import { dirname } from "pathe";
import { getOrInsert } from "../../../base/collections.ts";
import { type Files, pathFrom } from "../../../base/files.ts";
import { errorIn } from "../../../base/problem.ts";
import type { Vec2 } from "../../../base/space.ts";
import { readTiledFile } from "./file.ts";
import { type TiledWorld, worldSchema } from "./schema.ts";

/** A map of a world. Its place is in pixels, and so is the size that the world gives it, if it gives one. */
interface WorldEntry {
  file: string;
  position: Vec2;
  size?: Vec2;
}

const MAP_FILE = /\.(tmx|tmj|xml|json)$/i;

function expressionOf(path: string, source: string): RegExp {
  const fault = (what: string): Error =>
    errorIn(path, "damaged-file", `the pattern ${source} ${what}. Write it like map_(\\d+)_(\\d+)\\.tmx.`);
  let groups: number;
  try {
    // The empty alternative always matches, and so shows how many groups there are.
    groups = (new RegExp(`${source}|`).exec("") as RegExpExecArray).length - 1;
    if (groups === 2) return new RegExp(source);
  } catch {
    throw fault("is no regular expression that can be read");
  }
  throw fault(`needs two groups, for x and y, but has ${groups}`);
}

/** The maps among a folder's files that a pattern places, by the two numbers in their names. */
function matching(path: string, pattern: TiledWorld["patterns"][number], names: readonly string[]): WorldEntry[] {
  const { multiplierX, multiplierY, offsetX, offsetY } = pattern;
  const expression = expressionOf(path, pattern.regexp);
  const size: Vec2 = [pattern.mapWidth ?? Math.abs(multiplierX), pattern.mapHeight ?? Math.abs(multiplierY)];
  return names.flatMap((name): WorldEntry[] => {
    const [x, y] = (expression.exec(name) ?? []).slice(1).map(Number);
    if (!Number.isInteger(x) || !Number.isInteger(y)) return [];
    return [
      { file: pathFrom(dirname(path), name), position: [x * multiplierX + offsetX, y * multiplierY + offsetY], size },
    ];
  });
}

/** The maps that a `.world` file lists, and then those that its patterns find beside it. Each comes once. */
export async function mapsOfWorld(files: Files, path: string): Promise<WorldEntry[]> {
  const { maps, patterns } = await readTiledFile(files, path, "world", worldSchema);
  const names = patterns.length > 0 ? ((await files.list(dirname(path))) ?? []) : [];
  const listed = maps.map(
    ({ fileName, x, y, width, height }): WorldEntry => ({
      file: pathFrom(dirname(path), fileName),
      position: [x, y],
      size: width > 0 && height > 0 ? [width, height] : undefined,
    }),
  );
  const mapNames = names.filter((name) => MAP_FILE.test(name)).sort();
  const entries = new Map<string, WorldEntry>();
  for (const entry of [...listed, ...patterns.flatMap((pattern) => matching(path, pattern, mapNames))])
    getOrInsert(entries, entry.file, () => entry);
  if (entries.size > 0) return [...entries.values()];
  const advice = patterns.length > 0 ? "No map beside it has a name that fits its patterns." : "Add one in Tiled.";
  throw errorIn(path, "empty-input", `the world has no maps. ${advice}`);
}
