import { existsSync } from "node:fs";
import { join } from "pathe";
import type { OutputFile } from "../../base/files.ts";
import { foldName } from "../../base/names.ts";
import { quote } from "../../formats/export/godot/text.ts";
import { RES } from "../../formats/import/godot/paths.ts";
import { godotProjectOf, isSameFile, relative } from "../paths.ts";
import { textIfPresent } from "../system-errors.ts";
import { playSceneOf } from "./old-scenes.ts";

const MAIN_SCENE = /(?<=^run\/main_scene *= *)"(.*)"/m;
const UID = /^\[gd_scene .*\buid="(.+?)"/;

export interface MainSceneChange {
  /** The new main scene, as a `res://` path. */
  scene: string;
  settings: OutputFile;
}

interface Scenes {
  /** The names, without `.tscn`, of the scenes that are being built, and of the old scenes whose levels are gone. */
  built: readonly string[];
  old: readonly string[];
  /** The files that are about to be written, relative to the output folder. */
  written: readonly string[];
}

/**
 * Plans a new main scene for the Godot project around a folder, if the current one belongs to a level that was renamed
 * or deleted. Nothing else in an existing `project.godot` is ever changed.
 */
export async function planMainScene(folder: string, scenes: Scenes): Promise<MainSceneChange | undefined> {
  const game = godotProjectOf(folder);
  if (game === undefined) return undefined;
  const path = join(game, "project.godot");
  const text = (await textIfPresent(path)) ?? "";
  const main = MAIN_SCENE.exec(text)?.[1];
  const successor = main && (await successorOf(main, game, folder, scenes));
  if (!successor) return undefined;
  const scene = RES + relative(game, join(folder, successor));
  return { scene, settings: { path: relative(folder, path), content: text.replace(MAIN_SCENE, () => quote(scene)) } };
}

const scenesOf = (stem: string): string[] => [`${stem}.tscn`, playSceneOf(stem)];

/**
 * Returns the scene that should replace `main`, if any. `main` is a `res://` path, or a `uid://` if it was chosen in
 * Godot.
 */
async function successorOf(main: string, game: string, folder: string, scenes: Scenes): Promise<string | undefined> {
  const { built, old, written } = scenes;
  const isThere = (file: string): boolean => existsSync(join(folder, file));
  const inGame = (file: string): string => RES + relative(game, join(folder, file));
  for (const file of built.flatMap(scenesOf)) {
    const isRecased = main !== inGame(file) && foldName(main) === foldName(inGame(file));
    if (isRecased && (await isSameFile(join(game, main.slice(RES.length)), join(folder, file)))) return file;
  }
  const isMain = async (file: string): Promise<boolean> =>
    main === inGame(file) || main === UID.exec((await textIfPresent(join(folder, file))) ?? "")?.[1];
  // A scene that is new in the folder most likely belongs to the same level, under its new name.
  const [level, play] = scenesOf(built.find((stem) => !isThere(`${stem}.tscn`)) ?? built[0]);
  for (const [oldLevel, oldPlay] of old.map(scenesOf)) {
    if (await isMain(oldLevel)) return level;
    if (await isMain(oldPlay)) return isThere(play) || written.includes(play) ? play : level;
  }
  return undefined;
}
