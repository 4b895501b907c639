import { type Pack, packFromModels, readingProblems } from "../../assets/packs/pack.ts";
import { withRoomKits } from "../../assets/packs/room-kit.ts";
import type { ProjectWithAssets } from "../../assets/store.ts";
import { pathFrom } from "../../base/files.ts";
import type { Problem } from "../../base/problem.ts";
import type { ProjectFiles } from "../../generate/step.ts";
import { readModels } from "./models.ts";

/** Reads a project's packs into its store. One that cannot be read gives an error, and has no models. */
export async function loadProjectPacks(
  { project, assets }: ProjectWithAssets,
  { files, folder }: ProjectFiles,
): Promise<Problem[]> {
  const packs = new Map<string, Pack>();
  const problems: Problem[] = [];
  for (const settings of project.packs ?? []) {
    const path = pathFrom(folder, settings.path);
    const file = await readModels(files, path);
    const pack = packFromModels(file.models, { ...settings, path });
    packs.set(pack.name, pack);
    problems.push(...readingProblems(file.problems, { ...settings, path }), ...pack.problems);
  }
  assets.packs = packs;
  assets.kits = withRoomKits(assets.kits, packs);
  return problems;
}
