/** Finds the files of a game that refer to a generated scene, so that removing the scene does not break the game. */
import { readFile } from "node:fs/promises";
import { dirname, join } from "pathe";
import { RES } from "../../formats/import/godot/paths.ts";
import { godotProjectOf, relative, resolve } from "../paths.ts";
import { ifPresent } from "../system-errors.ts";

const SEARCHED = ["**/*.{tscn,scn,tres,gd,cs,json,cfg}", "project.godot"];

/** It ends with a quote, or in a binary scene with a zero. */
const FULL_PATH = /(?<=res:\/\/)[^\0"\n]+?\.\w+(?=["'\0])/g;
/** Any text between quotes may be a path from the file's own folder. */
const QUOTED = /(?<=")[^"\n]+\.\w+(?=")|(?<=')[^'\n]+\.\w+(?=')/g;

/** That setting is moved to another scene, so it keeps none. */
const MAIN_SCENE = /^run\/main_scene\b.*/m;

/** The other files of the Godot project around a folder that name any of these files in it, as `res://` paths. */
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
 * Godot's editor compresses a binary scene. It is then "RSCC", the method, the size of a block, the whole size and each
 * block's compressed size, as 32-bit numbers; then the blocks, in Zstandard; and "RSCC" again.
 */
async function uncompressed(bytes: Buffer): Promise<Buffer> {
  if (bytes.toString("latin1", 0, 4) !== "RSCC") return bytes;
  const { decompress } = await import("fzstd");
  try {
    const blocks = Math.floor(bytes.readUInt32LE(12) / bytes.readUInt32LE(8)) + 1;
    return Buffer.from(decompress(bytes.subarray(16 + 4 * blocks, -4)));
  } catch {
    // Godot cannot open a damaged one either.
    return bytes;
  }
}
