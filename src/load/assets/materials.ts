/** Reads the game's own materials that families name, and gathers the files that Godot needs for those and for kits'. */

import { dirname } from "pathe";
import { materialPathsOf } from "../../assets/kits/family-material.ts";
import type { Kit } from "../../assets/kits/kit.ts";
import type { GameFile, ProjectWithAssets } from "../../assets/store.ts";
import { errorIn, ignoringProblems, type Problem, ProblemError, problemsOf } from "../../base/problem.ts";
import type { AssetCollector } from "../../formats/import/godot/collect-game-files.ts";
import { GamePaths, type WatchedFiles } from "../../formats/import/godot/game-paths.ts";
import { ItemWarnings } from "../../formats/import/godot/gridmaps/item-warnings.ts";
import { importSettingsOf } from "../../formats/import/godot/materials/texture-settings.ts";
import { readMaterial } from "../../formats/import/godot/meshes/material.ts";
import { Textures } from "../../formats/import/godot/meshes/textures.ts";
import { type Resource, Resources } from "../../formats/import/godot/resources.ts";
import { keyOfOriginal, type Material } from "../../geometry/material.ts";
import { gameFoldersOf } from "./game-folders.ts";
import { missingFileProblem } from "./scenes.ts";

export interface MaterialResult {
  /** It is left out if the file cannot be read, or is no material. */
  material?: Material;
  problems: Problem[];
}

/** Reads the resources at the paths that one project file gives. Materials that share an image share it here too. */
export class MaterialReader {
  private readonly paths: GamePaths;
  private readonly projectFile: string;
  private readonly textures: Textures;

  constructor(paths: GamePaths, projectFile: string) {
    this.paths = paths;
    this.projectFile = projectFile;
    this.textures = new Textures(new Resources(paths.files, paths));
  }

  /** Whatever is wrong is a warning, since only a build for Godot cannot do without the material. */
  async read(path: string): Promise<MaterialResult> {
    const warnings = new ItemWarnings();
    try {
      const resource = await this.open(path);
      const { material } = await readMaterial(resource, this.textures, (what, work) =>
        warnings.attempt(resource.document.file, what, undefined, work),
      );
      return { material, problems: warnings.problems("") };
    } catch (error) {
      return { problems: problemsOf(error).map((problem) => ({ ...problem, severity: "warning" })) };
    }
  }

  /** Returns the file of a PhysicsMaterial, or throws. */
  async physicsFile(path: string): Promise<string> {
    const { type, document } = await this.open(path);
    if (type === "PhysicsMaterial") return document.file;
    throw errorIn(document.file, "unsupported-feature", `it is a ${type}, and not a PhysicsMaterial. Choose another.`);
  }

  private async open(path: string): Promise<Resource> {
    const file = await this.paths.findFromProject(this.projectFile, path);
    if (file === undefined) throw new ProblemError([await missingFileProblem(this.paths, this.projectFile, path)]);
    if (/\.gdshader$/i.test(file))
      throw errorIn(file, "unsupported-format", "this is a shader. Save a ShaderMaterial that uses it, and name that.");
    return this.textures.resources.open(file);
  }
}

/** Reads the materials that a project's families name into its store. They decide which faces are culled and merged. */
export async function loadFamilyMaterials(
  files: WatchedFiles,
  { project, assets }: ProjectWithAssets,
  projectFile: string,
  godotProject: string | undefined,
): Promise<Problem[]> {
  const games = await gameFoldersOf(files, project, projectFile, godotProject);
  const reader = new MaterialReader(new GamePaths(files, dirname(projectFile), games), projectFile);
  const materials = new Map<string, Material>();
  const problems: Problem[] = [];
  for (const path of new Set(project.families.flatMap(materialPathsOf))) {
    const result = await reader.read(path);
    if (result.material) materials.set(path, result.material);
    problems.push(...result.problems);
  }
  assets.materials = materials;
  return problems;
}

export const materialsOfKits = (kits: Iterable<Kit>): Material[] =>
  [...kits].flatMap(({ materials = [] }) => [...materials]);

/**
 * Gathers the originals of some materials, and their images, by the keys that an export looks them up by. One that cannot
 * be copied is left out, and its likeness is written instead. Copies keep their paths relative to `folder`.
 */
export async function collectOriginals(
  collector: AssetCollector,
  materials: Iterable<Material>,
  folder: string,
): Promise<Map<string, GameFile>> {
  const collected = new Map<string, GameFile>();
  const images = new Set<string>();
  for (const { original, textures = {} } of materials) {
    for (const { file } of Object.values(textures)) if (file !== undefined) images.add(file);
    const asset = original && (await ignoringProblems(collector.collect(original.file, folder, original.id)));
    if (asset) collected.set(keyOfOriginal(original), asset);
  }
  for (const file of images) {
    // An image that Godot has not imported has no settings to keep, and is written with its material instead.
    const hasSettings = (await importSettingsOf(collector.files, file)) !== undefined;
    const asset = hasSettings && (await ignoringProblems(collector.collect(file, folder)));
    if (asset) collected.set(file, asset);
  }
  return collected;
}
