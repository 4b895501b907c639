/** Plans the files that make an output folder a Godot project that runs, and keeps its main scene on a level that exists. */

import { existsSync } from "node:fs";
import { basename, join } from "pathe";
import type { OutputFile } from "../../base/files.ts";
import { foldName } from "../../base/names.ts";
import type { Vec3 } from "../../base/space.ts";
import { mapSettings } from "../../formats/export/godot/3d/navigation.ts";
import type { PlayTemplate } from "../../formats/export/godot/play-templates.ts";
import {
  isUneditedPlayScene,
  PLAY_TEMPLATES,
  playScene,
  projectSettings,
} from "../../formats/export/godot/play-templates.ts";
import { quote } from "../../formats/export/godot/text.ts";
import { RES } from "../../formats/import/godot/paths.ts";
import { DEFAULT_CELL_SIZE } from "../../model/project.ts";
import { godotProjectOf, isSameFile, relative, spelledAsOnDisk } from "../paths.ts";
import { textIfPresent } from "../system-errors.ts";
import { caseRenameOf } from "./case-renames.ts";
import type { Plan } from "./plan.ts";
import { planOf } from "./plan.ts";
import { planPlayParts, scriptOf } from "./play-parts.ts";

/** A level or a model that is built as `<stem>.tscn`, with the template of the scene that plays or shows it. */
export interface BuiltScene {
  name: string;
  stem: string;
  template: PlayTemplate;
  /** What the level has that the play script must know of, such as "doors". */
  needs?: readonly string[];
}

/** Returns the template that the scene at this path was made from, if the scene exists and has not been edited. */
export async function templateOfUnedited(path: string): Promise<PlayTemplate | undefined> {
  const text = await textIfPresent(path);
  if (text === undefined) return undefined;
  const stem = basename(await spelledAsOnDisk(path), ".tscn");
  return Object.values(PLAY_TEMPLATES).find((template) => isUneditedPlayScene(text, template, stem));
}

/**
 * Plans the missing files among those that let Godot run what was built: a `project.godot`, a player, and a scene that
 * plays each level. Once written they belong to the user, and an edited one is never replaced. A Godot project that
 * Tilewright did not create gets them only if they are `wanted`, and keeps its own `project.godot`.
 */
export async function planPlayFiles(
  folder: string,
  built: readonly BuiltScene[],
  cellSize: Vec3 = DEFAULT_CELL_SIZE,
  wanted = false,
): Promise<Plan> {
  const isThere = (template: PlayTemplate): boolean => existsSync(join(folder, scriptOf(template)));
  const isNew = godotProjectOf(folder) === undefined;
  if (built.length === 0 || (!isNew && !wanted && !Object.values(PLAY_TEMPLATES).some(isThere))) return planOf({});
  const plan = await planPlayParts(folder, built, isNew);
  for (const { template, stem } of built) {
    const scene = playScene(template, stem);
    const path = join(folder, scene.path);
    const [writtenBy, renames] = [await templateOfUnedited(path), await caseRenameOf(path)];
    // An unedited play scene is written again if its level now needs another template, or its name changed case.
    const isOutdated = writtenBy !== undefined && (writtenBy !== template || renames.length > 0);
    if (existsSync(path) && !isOutdated) continue;
    plan.write.push(scene);
    plan.caseRenames.push(...renames);
  }
  const [{ name, template, stem }] = built;
  if (isNew) plan.write.push(projectSettings(name, playScene(template, stem).path, mapSettings(cellSize)));
  return plan;
}

export const playSceneOf = (stem: string): string => playScene(PLAY_TEMPLATES.play, stem).path;

const MAIN_SCENE = /(?<=^run\/main_scene *= *)"(.*)"/m;
const UID = /^\[gd_scene .*\buid="(.+?)"/;

export interface MainSceneChange {
  /** The new main scene, as a `res://` path. */
  scene: string;
  settings: OutputFile;
}

interface SceneChanges {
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
export async function planMainScene(folder: string, scenes: SceneChanges): Promise<MainSceneChange | undefined> {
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
async function successorOf(
  main: string,
  game: string,
  folder: string,
  scenes: SceneChanges,
): Promise<string | undefined> {
  const { built, old, written } = scenes;
  const isThere = (file: string): boolean => existsSync(join(folder, file));
  const inGame = (file: string): string => RES + relative(game, join(folder, file));
  for (const file of built.flatMap(scenesOf)) {
    const differsInCase = main !== inGame(file) && foldName(main) === foldName(inGame(file));
    if (differsInCase && (await isSameFile(join(game, main.slice(RES.length)), join(folder, file)))) return file;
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
