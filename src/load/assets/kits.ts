import { type KitResult, kitOrStandIn, kitSettingsOf } from "../../assets/kits/from-models/project-kits.ts";
import type { ProjectWithAssets } from "../../assets/store.ts";
import { type Files, pathFrom } from "../../base/files.ts";
import type { Problem } from "../../base/problem.ts";
import type { ProjectFiles } from "../../generate/step.ts";
import type { KitSettings } from "../../model/settings/kit-settings.ts";
import { readModels } from "./models.ts";

/** How to read a kit that is given by its path alone. */
export type KitOptions = Pick<KitSettings, "prefix" | "suffix" | "cellSize" | "pivot">;

export async function loadKit(files: Files, settings: KitSettings): Promise<KitResult> {
  return kitOrStandIn(await readModels(files, settings.path, { isKit: !settings.listedModelsOnly }), settings);
}

export function loadKitAt(
  files: Files,
  path: string,
  { prefix, suffix, cellSize, pivot }: KitOptions,
): Promise<KitResult> {
  return loadKit(files, { name: path, path, prefix, suffix, cellSize, pivot, shapes: [] });
}

/** Reads the kits that a project's families use into its store. One that cannot be read gives an error and a stand-in. */
export async function loadProjectKits(
  { project, assets }: ProjectWithAssets,
  { files, folder }: ProjectFiles,
): Promise<Problem[]> {
  const kits = new Map(assets.kits);
  const problems: Problem[] = [];
  for (const settings of kitSettingsOf(project).filter(({ name }) =>
    project.families.some(({ kit }) => kit === name),
  )) {
    const result = await loadKit(files, {
      ...settings,
      path: pathFrom(folder, settings.path),
    });
    kits.set(settings.name, result.kit);
    problems.push(...result.problems);
  }
  assets.kits = kits;
  return problems;
}
