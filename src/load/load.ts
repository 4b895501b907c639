import { basename, extname, join, resolve } from "pathe";
import { suitsDiagonals } from "../assets/kits/diagonals/families.ts";
import { isBuiltIn, loadedFamilies, loadedFamily } from "../assets/kits/families.ts";
import { materialPathsOf, unknownMaterialProblems } from "../assets/kits/family-material.ts";
import type { LoadResult } from "../assets/store.ts";
import type { Files } from "../base/files.ts";
import { IMAGE_FORMATS, isImagePath } from "../base/image-formats.ts";
import { errorIn, type Problem, problem, problemIn } from "../base/problem.ts";
import { PROJECT_FILE } from "../formats/project/format.ts";
import { hasGameFiles } from "../geometry/material.ts";
import type { View } from "../model/level.ts";
import type { Project } from "../model/project.ts";
import type { PaletteName } from "../model/settings/palette-settings.ts";
import type { AtlasOptions } from "./assets/atlases.ts";
import type { GameOptions } from "./assets/game.ts";
import type { AssetOptions } from "./assets/game-files.ts";
import type { KitOptions } from "./assets/kits.ts";
import type { ProjectPlaces } from "./assets/scenes.ts";
import { type HeightmapOptions, loadHeightmaps } from "./heightmap-project.ts";

export interface LoadOptions extends HeightmapOptions, KitOptions, Partial<AtlasOptions>, AssetOptions {
  /** Part rules to use in place of the project's: `platformer`, or the path of a file or project that has some. */
  parts?: string;
  /** How the levels of another editor's 2D map are seen. By default it is guessed. */
  view?: View;
  /** The kit that will be built with, in place of every family's own. If it is a path, it is loaded too. */
  kit?: string;
  /** The palette of the `meadow` kits, in place of the project's. A family that names its own keeps it. */
  palette?: PaletteName;
  /** Gives diagonal edges to every family of ground, paths and fences. See `Family.diagonals`. */
  diagonals?: boolean;
  /** Set this if nothing will be drawn. Meshes, scenes and images that cannot be read are then not reported. */
  cellsOnly?: boolean;
  /** @internal Makes a family of each item in a GridMap's library, and not only of those that are painted. */
  everyItem?: boolean;
}

/** Reads any input as a project, with all the assets that it and the options name. */
export async function loadInput(files: Files, input: string, options: LoadOptions = {}): Promise<LoadResult> {
  const { loaded, places } = await loadLevels(files, input, options);
  await addGame(files, loaded, places, { ...options, withLooks: !options.cellsOnly });
  return loaded;
}

/** The first half of loading, and all that meshing needs: the project with its cells, kits, atlases, sheets and materials. */
export async function loadLevels(
  files: Files,
  input: string,
  options: LoadOptions,
): Promise<{ loaded: LoadResult; places: ProjectPlaces }> {
  const names = await files.list(input);
  const path = names?.includes(PROJECT_FILE) ? join(input, PROJECT_FILE) : input;
  const ending = names && path === input ? "" : extname(path).toLowerCase();
  const importer =
    ending === "" || isImagePath(path) ? undefined : (await import("./importers.ts")).IMPORTERS.get(ending);
  const given =
    options.parts === undefined
      ? undefined
      : await (await import("./assets/part-rules.ts")).loadPartRules(files, options.parts);
  const loaded = importer
    ? await importer(files, path, { ...options, rules: given?.rules })
    : await loadImages(files, input, names, options);
  const { project, assets, problems } = loaded;
  if (importer) problems.push(...unusedOptions(options));
  if (options.view && !project.levels.some(({ kind, source }) => kind === "2d" && source !== undefined)) {
    const message = `the option "view" is only for another editor's 2D map. In a project, set it in each level's settings.`;
    problems.push(problemIn(path, "warning", "unused-option", message));
  }
  if (has2D(project)) project.parts = given?.rules ?? project.parts;
  else if (given)
    problems.push(
      problemIn(path, "warning", "unused-option", "part rules are only for 2D levels, and there is none here."),
    );

  if (options.palette) project.palette = options.palette;
  const { kit: name } = options;
  if (name !== undefined && !isBuiltIn(name) && !assets.kits.has(name)) {
    const { kit, problems: kitProblems } = await (await import("./assets/kits.ts")).loadKitAt(files, name, options);
    assets.kits = new Map(assets.kits).set(name, kit);
    // A stored project keeps its own cell size. Any other input takes the kit's.
    if (ending !== ".json") project.cellSize = kit.cellSize ?? project.cellSize;
    problems.push(...kitProblems);
  } else if (options.cellSize) project.cellSize = options.cellSize;
  if (options.diagonals) {
    project.families = project.families.map((family) => {
      const { kit } = loadedFamily(family, assets, name);
      return suitsDiagonals(kit) ? { ...family, diagonals: true } : family;
    });
  }
  const { atlas } = options;
  if (atlas !== undefined)
    problems.push(...(await (await import("./assets/atlases.ts")).useAtlas(files, loaded, { ...options, atlas })));
  if (!options.cellsOnly && project.families.flatMap(materialPathsOf).length > 0) {
    const { loadFamilyMaterials } = await import("./assets/materials.ts");
    problems.push(...(await loadFamilyMaterials(files, loaded, path, options.godotProject)));
    problems.push(...loadedFamilies(project, assets).flatMap(unknownMaterialProblems));
  }
  return { loaded, places: { projectFile: path, rulesFile: given?.file ?? path } };
}

const has2D = ({ levels }: Project): boolean => levels.some(({ kind }) => kind === "2d");

/** The second half of loading: the game's own scenes, and the files that the levels need in Godot. */
export async function addGame(
  files: Files,
  loaded: LoadResult,
  places: ProjectPlaces,
  options: GameOptions,
): Promise<void> {
  const { project, assets, problems } = loaded;
  const hasMaterials =
    project.families.some(
      (family) => materialPathsOf(family).length > 0 || typeof family.physicsMaterial === "string",
    ) || [...assets.kits.values()].some(({ materials = [] }) => [...materials].some(hasGameFiles));
  const hasEntities = project.levels.some(({ layers }) => layers.some(({ entities }) => entities.size > 0));
  if (has2D(project) || project.entities?.length || hasEntities || hasMaterials)
    problems.push(...(await (await import("./assets/game.ts")).loadGame(files, loaded, places, options)));
}

async function loadImages(
  files: Files,
  input: string,
  names: string[] | undefined,
  options: LoadOptions,
): Promise<LoadResult> {
  const projectLike = names?.find((name) => /^tilewright\.json|\.level\.json$/i.test(name));
  if (projectLike)
    throw errorIn(input, "no-project", `the folder has ${projectLike}, but no file called exactly ${PROJECT_FILE}.`);
  // The images beside a map are its sheets, which would make a huge and senseless heightmap.
  const map = names?.find((name) => /\.(tmx|tmj|world|ldtk)$/i.test(name));
  if (map) throw errorIn(input, "wrong-input", `this is a folder. Name a map in it, such as ${join(input, map)}.`);
  if (!names && !isImagePath(input)) {
    await files.read(input);
    throw errorIn(
      input,
      "unsupported-format",
      `Tilewright cannot read this kind of file. Give it a project, a .tscn, .scn, .tmx, .tmj, .world, .ldtk or .vox file, or a ${IMAGE_FORMATS} heightmap.`,
    );
  }
  return loadHeightmaps(files, input, names ? basename(resolve(input)) : basename(input, extname(input)), options);
}

function unusedOptions(options: LoadOptions): Problem[] {
  return (["channels", "heights", "family"] as const)
    .filter((option) => options[option])
    .map((option) =>
      problem(
        "warning",
        "unused-option",
        `The option "${option}" is only for images that have no project. In a project, set it on the heightmap in its level file.`,
      ),
    );
}
