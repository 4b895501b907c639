import { basename, extname, resolve } from "pathe";
import type { ProjectWithAssets } from "../../assets/store.ts";
import type { Files } from "../../base/files.ts";
import { type Problem, problemsOf } from "../../base/problem.ts";
import { readAtlas } from "../../formats/import/atlas/read.ts";
import type { ProjectFiles } from "../../generate/step.ts";
import type { AtlasSettings } from "../../model/settings/atlas-settings.ts";

/** How to read an atlas that is given by its path alone. */
export interface AtlasOptions extends Omit<AtlasSettings, "name" | "image"> {
  /** One image, or a folder of images to pack. */
  atlas: string;
}

export function settingsFor({ atlas, slices, normal, roughness, filter, cutout }: AtlasOptions): AtlasSettings {
  return { name: basename(resolve(atlas), extname(atlas)), image: atlas, slices, normal, roughness, filter, cutout };
}

/** Reads the atlases that a project's families use into its store. One that cannot be read is an error, and is left out. */
export async function loadProjectAtlases(
  { project, assets }: ProjectWithAssets,
  { files, folder }: ProjectFiles,
): Promise<Problem[]> {
  const atlases = new Map(assets.atlases);
  const problems: Problem[] = [];
  for (const settings of project.atlases ?? []) {
    if (!project.families.some(({ texture }) => texture?.atlas === settings.name)) continue;
    try {
      const read = await readAtlas(files, folder, settings);
      atlases.set(settings.name, read.atlas);
      problems.push(...read.problems);
    } catch (error) {
      problems.push(...problemsOf(error));
    }
  }
  assets.atlases = atlases;
  return problems;
}

/** Loads one atlas and gives it to every family. A family that names no slice uses its kit's own tile UV map. */
export async function useAtlas(
  files: Files,
  { project, assets }: ProjectWithAssets,
  options: AtlasOptions,
): Promise<Problem[]> {
  const { atlas, problems } = await readAtlas(files, "", settingsFor(options));
  assets.atlases = new Map([[atlas.name, atlas]]);
  project.families = project.families.map((family) => ({
    ...family,
    texture: { ...family.texture, atlas: atlas.name },
  }));
  return problems;
}
