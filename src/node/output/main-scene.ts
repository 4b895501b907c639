/** Keeps F5 on a level that exists. Nothing else in a `project.godot` is ever changed. */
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
  /** The names, without `.tscn`, of the scenes that are built now, and of those whose levels are gone. */
  built: readonly string[];
  old: readonly string[];
  /** The files that are about to be written, by their paths from the output's folder. */
  written: readonly string[];
}

/** The change that the Godot project around a folder needs, if its main scene is that of a level that is gone. */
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

/** `main` is a `res://` path, or a `uid://` if it was chosen in Godot. */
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
  // A scene that is new in the folder is most likely that of the same level, under its new name.
  const [level, play] = scenesOf(built.find((stem) => !isThere(`${stem}.tscn`)) ?? built[0]);
  for (const [oldLevel, oldPlay] of old.map(scenesOf)) {
    if (await isMain(oldLevel)) return level;
    if (await isMain(oldPlay)) return isThere(play) || written.includes(play) ? play : level;
  }
  return undefined;
}
