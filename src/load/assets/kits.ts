import {
  type KitResult,
  kitOrStandIn,
  kitSettingsOf,
  type ModelFile,
} from "../../assets/kits/from-models/project-kits.ts";
import type { ProjectWithAssets } from "../../assets/store.ts";
import { getOrInsert } from "../../base/collections.ts";
import { type Files, pathFrom } from "../../base/files.ts";
import type { Problem } from "../../base/problem.ts";
import type { ProjectFiles } from "../../generate/step.ts";
import type { KitSettings } from "../../model/settings/kit-settings.ts";
import { readModels } from "./models.ts";

/** How to read a kit that is given by its path alone. */
export type KitOptions = Pick<KitSettings, "prefix" | "suffix" | "cellSize" | "pivot">;

export async function loadKit(files: Files, settings: KitSettings): Promise<KitResult> {
  return kitOrStandIn(await modelsOf(files, settings), settings);
}

const modelsOf = (files: Files, { path, listedModelsOnly }: KitSettings): Promise<ModelFile> =>
  readModels(files, path, { isKit: !listedModelsOnly });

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
  // Kits that share a file share its models, its materials and its problems.
  const read = new Map<string, Promise<ModelFile>>();
  const problems: Problem[] = [];
  for (const settings of kitSettingsOf(project).filter(({ name }) =>
    project.families.some(({ kit }) => kit === name),
  )) {
    const placed = { ...settings, path: pathFrom(folder, settings.path) };
    const file = await getOrInsert(read, `${!placed.listedModelsOnly} ${placed.path}`, () => modelsOf(files, placed));
    const result = kitOrStandIn(file, placed);
    kits.set(settings.name, result.kit);
    problems.push(...result.problems);
  }
  assets.kits = kits;
  return [...new Set(problems)];
}
