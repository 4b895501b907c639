/** The scenes of levels that were renamed or deleted since a project was last built into a folder. */

import { existsSync } from "node:fs";
import { join } from "pathe";
import { foldName } from "../../base/names.ts";
import type { Fix } from "../../base/problem.ts";
import { problemIn } from "../../base/problem.ts";
import { STARTERS, starterScene } from "../../formats/export/godot/play.ts";
import { isSameFile, realLocation, resolve } from "../paths.ts";
import { Fingerprints } from "./fingerprint.ts";
import { builtScenesIn, type Manifest, manifestPath, readManifest } from "./manifest.ts";
import { type Plan, planOf, planRemoval } from "./output.ts";
import { usersOf } from "./scene-users.ts";
import { starterOfUntouched } from "./starter.ts";

export interface OldScenes {
  /** The names of the old scenes without `.tscn`, including those that have to be kept. */
  stems: string[];
  plans: Plan[];
  /** Scenes that Tilewright wrote here for a project that cannot be found. They may be old levels of this project. */
  others: string[];
}

export const playSceneOf = (stem: string): string => starterScene(STARTERS.play, stem).path;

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
    const recased = current.find((name) => foldName(name) === foldName(stem));
    const owner = manifest.owner && resolve(await realLocation(folder), manifest.owner);
    if (recased && (await isSameFile(path, manifestPath(folder, `${recased}.tscn`)))) {
      old.plans.push(await warnOfCase(folder, stem, recased));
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
  return (await starterOfUntouched(join(folder, path))) ? [path] : [];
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
async function warnOfCase(folder: string, stem: string, recased: string): Promise<Plan> {
  const users = await usersOf(folder, [`${stem}.tscn`, ...(await untouchedPlayScene(folder, stem))]);
  const message = `${users.join(", ")} must now call it by this name, not ${stem}.tscn. An exported game minds the case.`;
  return planOf({
    problems:
      users.length > 0 ? [problemIn(join(folder, `${recased}.tscn`), "warning", "scene-case-changed", message)] : [],
  });
}
