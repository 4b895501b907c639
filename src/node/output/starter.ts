import { existsSync } from "node:fs";
import { basename, join } from "pathe";
import type { Vec3 } from "../../base/space.ts";
import { mapSettings } from "../../formats/export/godot/3d/navigation.ts";
import {
  isStarterScene,
  projectSettings,
  STARTERS,
  type Starter,
  starterScene,
} from "../../formats/export/godot/play.ts";
import { DEFAULT_CELL_SIZE } from "../../model/project.ts";
import { packageFiles } from "../package-files.ts";
import { godotProjectOf, spelledAsOnDisk } from "../paths.ts";
import { textIfPresent } from "../system-errors.ts";
import { type Plan, planOf } from "./output.ts";
import { recasingOf } from "./recase.ts";

/** A level or a model that is built as `<stem>.tscn`, with the template of the scene that plays or shows it. */
export interface BuiltScene {
  name: string;
  stem: string;
  starter: Starter;
}

export const scriptOf = ({ folder, parts, script }: Starter): string => join(folder, parts, script);

/** Returns the template that the scene at this path was made from, if the scene exists and has not been edited. */
export async function starterOfUntouched(path: string): Promise<Starter | undefined> {
  const text = await textIfPresent(path);
  if (text === undefined) return undefined;
  const stem = basename(await spelledAsOnDisk(path), ".tscn");
  return Object.values(STARTERS).find((starter) => isStarterScene(text, starter, stem));
}

/**
 * Plans the missing files among those that let Godot run what was built: a `project.godot`, a player, and a scene that
 * plays each level. Once written they belong to the user, and an edited one is never replaced. A Godot project that
 * Tilewright did not create gets none of them.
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
  // A template counts as installed once its script exists, so the script is written after the template's other files.
  const scripts = needed.map(scriptOf);
  const ordered = parts.flat().sort((a, b) => Number(scripts.includes(a.path)) - Number(scripts.includes(b.path)));
  const plan = planOf({ write: ordered.filter(({ path }) => !existsSync(join(folder, path))) });
  for (const { starter, stem } of built) {
    const scene = starterScene(starter, stem);
    const path = join(folder, scene.path);
    const [writtenBy, recasing] = [await starterOfUntouched(path), await recasingOf(path)];
    // An unedited play scene is written again if its level now needs another template, or its name changed case.
    const isOutdated = writtenBy !== undefined && (writtenBy !== starter || recasing.length > 0);
    if (existsSync(path) && !isOutdated) continue;
    plan.write.push(scene);
    plan.recase.push(...recasing);
  }
  const [{ name, starter, stem }] = built;
  if (isNew) plan.write.push(projectSettings(name, starterScene(starter, stem).path, mapSettings(cellSize)));
  return plan;
}
