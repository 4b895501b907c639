import { readFile } from "node:fs/promises";
import { dirname, join } from "pathe";
import { RES } from "../../formats/import/godot/paths.ts";
import { godotProjectOf, relative, resolve } from "../paths.ts";
import { ifPresent } from "../system-errors.ts";

const SEARCHED = ["**/*.{tscn,scn,tres,gd,cs,json,cfg}", "project.godot"];

/** Matches a `res://` path, which ends with a quote or, in a binary scene, with a zero byte. */
const FULL_PATH = /(?<=res:\/\/)[^\0"\n]+?\.\w+(?=["'\0])/g;
/** Matches quoted text with a file extension, which may be a path relative to the file's own folder. */
const QUOTED = /(?<=")[^"\n]+\.\w+(?=")|(?<=')[^'\n]+\.\w+(?=')/g;

/** Being the main scene does not count as a use, because that setting is moved to another scene. */
const MAIN_SCENE = /^run\/main_scene\b.*/m;

/**
 * Finds the other files of the surrounding Godot project that refer to any of `files`, and returns their `res://`
 * paths. Removing a scene that is still in use would break the game.
 */
export async function usersOf(folder: string, files: readonly string[]): Promise<string[]> {
  const { glob } = await import("tinyglobby");
  const game = godotProjectOf(folder) ?? resolve(folder);
  const wanted = new Set(files.map((path) => relative(game, join(folder, path))));
  const all = await glob(SEARCHED, { cwd: game, ignore: ["**/node_modules/**"], followSymbolicLinks: false });
  const users: string[] = [];
  for (const file of all.filter((each) => !wanted.has(each)).sort()) {
    const bytes = await ifPresent(join(game, file), (path) => readFile(path));
    const text = bytes ? (await uncompressed(bytes)).toString().replace(MAIN_SCENE, "") : "";
    const named = [
      ...(text.match(FULL_PATH) ?? []),
      ...(text.match(QUOTED) ?? []).map((path) => join(dirname(file), path)),
    ];
    if (named.some((path) => wanted.has(path))) users.push(RES + file);
  }
  return users;
}

/**
 * Decompresses a binary scene that Godot's editor saved. Such a file starts with "RSCC", and then has 32-bit numbers
 * for the method, the block size, the total size and each block's compressed size. The Zstandard blocks follow, and
 * then "RSCC" again.
 */
async function uncompressed(bytes: Buffer): Promise<Buffer> {
  if (bytes.toString("latin1", 0, 4) !== "RSCC") return bytes;
  const { decompress } = await import("fzstd");
  try {
    const blocks = Math.floor(bytes.readUInt32LE(12) / bytes.readUInt32LE(8)) + 1;
    return Buffer.from(decompress(bytes.subarray(16 + 4 * blocks, -4)));
  } catch {
    // Godot cannot open a damaged scene either, so its references do not matter.
    return bytes;
  }
}
