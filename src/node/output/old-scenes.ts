import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { basename, dirname, join } from "pathe";
import { foldName } from "../../base/names.ts";
import type { Fix } from "../../base/problem.ts";
import { ignoringProblems, problemIn } from "../../base/problem.ts";
import { hasBinaryEnding, RES } from "../../formats/import/godot/paths.ts";
import { godotProjectOf, isSameFile, realLocation, relative, resolve } from "../paths.ts";
import { ifPresent } from "../system-errors.ts";
import { playSceneOf, templateOfUnedited } from "./godot-project.ts";
import type { Manifest } from "./manifest.ts";
import { builtScenesIn, Fingerprints, manifestPath, readManifest } from "./manifest.ts";
import type { Plan } from "./plan.ts";
import { planOf, planRemoval } from "./plan.ts";

/** The scenes of levels that were renamed or deleted since a project was last built into a folder. */

export interface OldScenes {
  /** The names of the old scenes without `.tscn`, including those that have to be kept. */
  stems: string[];
  plans: Plan[];
  /** Scenes that Tilewright wrote here for a project that cannot be found. They may be old levels of this project. */
  others: string[];
}

/**
 * Plans the removal of a project's scenes other than the `current` ones. A scene that was edited or is still in use is
 * kept, with a warning.
 */
export async function planOldScenes(
  folder: string,
  projectFile: string,
  current: readonly string[],
  force: boolean,
): Promise<OldScenes> {
  const old: OldScenes = { stems: [], plans: [], others: [] };
  for (const stem of await builtScenesIn(folder)) {
    if (current.includes(stem)) continue;
    const path = manifestPath(folder, `${stem}.tscn`);
    const manifest = await readManifest(path);
    const sameButForCase = current.find((name) => foldName(name) === foldName(stem));
    const owner = manifest.owner && resolve(await realLocation(folder), manifest.owner);
    if (sameButForCase && (await isSameFile(path, manifestPath(folder, `${sameButForCase}.tscn`)))) {
      old.plans.push(await warnOfCase(folder, stem, sameButForCase));
    } else if (owner && (await isSameFile(owner, projectFile))) {
      old.stems.push(stem);
      old.plans.push(...(await planOldScene(folder, stem, manifest, force)));
    } else if (!(owner && existsSync(owner)) && existsSync(join(folder, `${stem}.tscn`))) {
      old.others.push(`${stem}.tscn`);
    }
  }
  return old;
}

/**
 * Returns the path of a level's play scene, unless it is missing or was edited. An edited play scene is the user's own,
 * and counts as one more file that uses the level.
 */
async function untouchedPlayScene(folder: string, stem: string): Promise<string[]> {
  const path = playSceneOf(stem);
  return (await templateOfUnedited(join(folder, path))) ? [path] : [];
}

async function planOldScene(folder: string, stem: string, { files, owner }: Manifest, force: boolean): Promise<Plan[]> {
  const scene = `${stem}.tscn`;
  const keep = (reason: string, fix?: Fix): Plan => {
    const message = `its level was renamed or deleted, but ${reason}`;
    const kept = problemIn(join(folder, scene), "warning", "old-scene-kept", message);
    return planOf({ problems: [{ ...kept, ...(fix && { fix }) }] });
  };
  const playScene = await untouchedPlayScene(folder, stem);
  const users = await usersOf(folder, [...files.keys(), ...playScene]);
  if (users.length > 0)
    return [keep(`it is kept for ${users.join(", ")}. Once nothing refers to it, the next build removes it.`)];
  const known = new Fingerprints();
  const found = await known.of(join(folder, scene));
  // An edited scene would not open without its other files, so all of them stay.
  if (found !== undefined && !files.get(scene)?.includes(found) && !force)
    return [keep("the scene was edited, so it is kept. Delete it.", { kind: "overwrite" })];
  return [planOf({ remove: playScene }), await planRemoval(folder, scene, { force, known, owner })];
}

/**
 * Warns about files that still refer to a scene by its name in the old case. That works in Godot's editor on a disk
 * that ignores case, but not in an exported game.
 */
async function warnOfCase(folder: string, stem: string, sameButForCase: string): Promise<Plan> {
  const users = await usersOf(folder, [`${stem}.tscn`, ...(await untouchedPlayScene(folder, stem))]);
  const message = `${users.join(", ")} must now call it by this name, not ${stem}.tscn. An exported game minds the case.`;
  return planOf({
    problems:
      users.length > 0
        ? [problemIn(join(folder, `${sameButForCase}.tscn`), "warning", "scene-case-changed", message)]
        : [],
  });
}

const SEARCHED = ["**/*.{tscn,scn,tres,gd,cs,json,cfg}", "project.godot"];

/** Matches a `res://` path, which ends with a quote. */
const FULL_PATH = /(?<=res:\/\/)[^"\n]+?\.\w+(?=["'])/g;
/** Matches quoted text with a file extension, which may be a path relative to the file's own folder. */
const QUOTED = /(?<=")[^"\n]+\.\w+(?=")|(?<=')[^'\n]+\.\w+(?=')/g;

/** Being the main scene does not count as a use, because that setting is moved to another scene. */
const MAIN_SCENE_LINE = /^run\/main_scene\b.*/m;

/** Nor does being a built scene's neighbour, or where its door leads, because the same build writes that scene anew. */
const OTHER_LEVEL = /^"scene": ".*",$/gm;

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
    const isBuilt = existsSync(manifestPath(join(game, dirname(file)), basename(file)));
    const text = bytes ? (await textOf(file, bytes)).replace(isBuilt ? OTHER_LEVEL : MAIN_SCENE_LINE, "") : "";
    const named = [
      ...(text.match(FULL_PATH) ?? []),
      ...(text.match(QUOTED) ?? []).map((path) => join(dirname(file), path)),
    ];
    if (named.some((path) => wanted.has(path))) users.push(RES + file);
  }
  return users;
}

/** Godot cannot open a damaged binary scene either, so its references do not matter. */
async function textOf(file: string, bytes: Buffer): Promise<string> {
  if (!hasBinaryEnding(file)) return bytes.toString();
  const { readResourceText } = await import("../../formats/import/godot/document.ts");
  return (await ignoringProblems(readResourceText({ read: async () => bytes }, file)))?.text ?? "";
}
