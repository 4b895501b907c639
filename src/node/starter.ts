/** The files that let Godot run what was built: a `project.godot`, a player, and a scene to play each level. */
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { basename, join } from "pathe";
import { mapSettings } from "../formats/godot/navigation.ts";
import { projectSettings, STARTERS, type Starter, starterScene } from "../formats/godot/play.ts";
import { DEFAULT_CELL_SIZE } from "../level/project.ts";
import type { Vec3 } from "../level/space.ts";
import { type Plan, planOf } from "./output.ts";
import { packageFiles } from "./package-files.ts";
import { godotProjectOf, spelledAsOnDisk } from "./paths.ts";
import { recasingOf } from "./recase.ts";
import { ifPresent } from "./system-errors.ts";

/** A level or a model that is built as `<stem>.tscn`, and the way in which it is shown. */
export interface BuiltScene {
  name: string;
  stem: string;
  starter: Starter;
}

export const scriptOf = ({ folder, parts, script }: Starter): string => join(folder, parts, script);

/** The text of a starter's scene, if it is there and nobody has changed it. */
export async function untouchedStarterScene(path: string): Promise<string | undefined> {
  const text = (await ifPresent(path, (file) => readFile(file, "utf8")))?.replaceAll("\r\n", "\n");
  if (text === undefined) return undefined;
  const stem = basename(await spelledAsOnDisk(path), ".tscn");
  return Object.values(STARTERS).some((starter) => starterScene(starter, stem).content === text) ? text : undefined;
}

/**
 * Plans those of the files that are missing. Once written they are the user's own, and one that was changed is never
 * replaced. Someone's existing Godot project gets none.
 */
export async function planStarter(
  folder: string,
  built: readonly BuiltScene[],
  cellSize: Vec3 = DEFAULT_CELL_SIZE,
): Promise<Plan> {
  const isThere = (starter: Starter): boolean => existsSync(join(folder, scriptOf(starter)));
  const isNew = godotProjectOf(folder) === undefined;
  if (built.length === 0 || (!isNew && !Object.values(STARTERS).some(isThere))) return planOf({});
  const needed = [...new Set(built.map(({ starter }) => starter))].filter((starter) => isNew || !isThere(starter));
  const parts = await Promise.all(
    needed.map((starter) => packageFiles(`godot/${starter.source}`, `${starter.folder}/${starter.parts}`)),
  );
  // A starter's script says that all its parts are there, so it is written after them.
  const scripts = needed.map(scriptOf);
  const ordered = parts.flat().sort((a, b) => Number(scripts.includes(a.path)) - Number(scripts.includes(b.path)));
  const plan = planOf({ write: ordered.filter(({ path }) => !existsSync(join(folder, path))) });
  const scenes = built.map(({ starter, stem }) => starterScene(starter, stem));
  for (const scene of scenes) {
    const path = join(folder, scene.path);
    // An untouched one is out of date if its level is now of another kind, or has its name in another case.
    if (existsSync(path) && [undefined, scene.content].includes(await untouchedStarterScene(path))) continue;
    plan.write.push(scene);
    plan.recase.push(...(await recasingOf(path)));
  }
  if (isNew) plan.write.push(projectSettings(built[0].name, scenes[0].path, mapSettings(cellSize)));
  return plan;
}
