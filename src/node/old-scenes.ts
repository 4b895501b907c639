/** The scenes of levels that were renamed or deleted since a project was last built into a folder. */
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { dirname, join } from "pathe";
import { STARTERS, starterScene } from "../formats/godot/play.ts";
import { RES } from "../formats/godot/read/paths.ts";
import { foldName } from "../level/names.ts";
import { problemIn } from "../level/problem.ts";
import { Fingerprints } from "./fingerprint.ts";
import { builtScenesIn, type Manifest, manifestPath, readManifest } from "./manifest.ts";
import { type Plan, planOf, planOutput } from "./output.ts";
import { godotProjectOf, isSameFile, realLocation, relative, resolve } from "./paths.ts";
import { untouchedStarterScene } from "./starter.ts";
import { ifPresent } from "./system-errors.ts";

export interface OldScenes {
  /** Their names without `.tscn`, whether they are to be removed or kept. */
  stems: string[];
  plans: Plan[];
  /** Scenes that Tilewright wrote here, but not for any project that can be found. One may be an old level of this one. */
  others: string[];
}

export const playSceneOf = (stem: string): string => starterScene(STARTERS.play, stem).path;

/** Plans the removal of a project's scenes other than the `current` ones. One that is edited or in use is kept, and named. */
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
    const owner = manifest.project && resolve(await realLocation(folder), manifest.project);
    if (recased && (await isSameFile(path, manifestPath(folder, `${recased}.tscn`)))) {
      old.plans.push(await warnOfCase(folder, stem, recased));
    } else if (owner && (await isSameFile(owner, projectFile))) {
      old.stems.push(stem);
      old.plans.push(...(await planRemoval(folder, stem, manifest, force)));
    } else if (!(owner && existsSync(owner)) && existsSync(join(folder, `${stem}.tscn`))) {
      old.others.push(`${stem}.tscn`);
    }
  }
  return old;
}

async function planRemoval(
  folder: string,
  stem: string,
  { files, project }: Manifest,
  force: boolean,
): Promise<Plan[]> {
  const [scene, playScene] = [`${stem}.tscn`, playSceneOf(stem)];
  const play = planOf({ remove: (await untouchedStarterScene(join(folder, playScene))) ? [playScene] : [] });
  const keep = (reason: string): Plan[] => {
    const warning = problemIn(join(folder, scene), "warning", `its level was renamed or deleted, but ${reason}`);
    return [play, planOf({ problems: [warning] })];
  };
  const users = await usersOf(folder, [...files.keys()], play.remove);
  if (users.length > 0)
    return keep(`it is kept for ${users.join(", ")}. Once nothing refers to it, the next build removes it.`);
  const known = new Fingerprints();
  const found = await known.of(join(folder, scene));
  // An edited scene would not open without its other files, so all of them stay.
  if (found !== undefined && !files.get(scene)?.includes(found) && !force)
    return keep("the scene was edited, so it is kept. Delete it, or add --force.");
  return [play, await planOutput(folder, [], { force, main: scene, known, project })];
}

/** Where the disk ignores case the files are renamed, not removed. Godot's editor still finds them by their old names. */
async function warnOfCase(folder: string, stem: string, recased: string): Promise<Plan> {
  const rewritten = (await untouchedStarterScene(join(folder, playSceneOf(stem)))) ? [playSceneOf(stem)] : [];
  const users = await usersOf(folder, [`${stem}.tscn`], rewritten);
  const message = `${users.join(", ")} must now call it by this name, not ${stem}.tscn. An exported game minds the case.`;
  return planOf({ problems: users.length > 0 ? [problemIn(join(folder, `${recased}.tscn`), "warning", message)] : [] });
}

const QUOTED_PATH = /"([^"\n]+\.\w+)"|'([^'\n]+\.\w+)'/g;

/** The game's own scenes, resources and scripts that name any of these files, as `res://` paths. */
async function usersOf(folder: string, files: readonly string[], ignored: readonly string[]): Promise<string[]> {
  const { glob } = await import("tinyglobby");
  const game = godotProjectOf(folder) ?? resolve(folder);
  const inGame = (paths: readonly string[]): Set<string> =>
    new Set(paths.map((path) => relative(game, join(folder, path))));
  const [wanted, ours] = [inGame(files), inGame([...files, ...ignored])];
  const options = { cwd: game, ignore: ["**/node_modules/**"], followSymbolicLinks: false };
  const users: string[] = [];
  for (const file of (await glob("**/*.{tscn,tres,gd,cs}", options)).sort()) {
    const text = ours.has(file) ? "" : await ifPresent(join(game, file), (path) => readFile(path, "utf8"));
    const named = [...(text ?? "").matchAll(QUOTED_PATH)].map(([, double, single]) => double ?? single);
    if (named.some((path) => wanted.has(path.startsWith(RES) ? path.slice(RES.length) : join(dirname(file), path))))
      users.push(RES + file);
  }
  return users;
}
