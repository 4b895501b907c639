import { existsSync } from "node:fs";
import { basename, dirname, join } from "pathe";
import { type Files, isGlbPath, isJsonPath } from "../base/files.ts";
import { errorIn } from "../base/problem.ts";
import {
  type BuildSummary,
  buildGlbPieces,
  buildGodot,
  type GlbOptions,
  type GodotOptions,
  glbProducts,
  godotProducts,
  sceneStems,
} from "../formats/export/exporters.ts";
import { PLAY_TEMPLATES } from "../formats/export/godot/play-templates.ts";
import { buildParts } from "../formats/export/parts-list.ts";
import { PROJECT_FILE } from "../formats/project/format.ts";
import type { LoadOptions } from "../load/load.ts";
import type { Project } from "../model/project.ts";
import { BuildCache, type ThreadOptions } from "./build-cache.ts";
import { diskFiles, writable } from "./disk.ts";
import { outsideFiles } from "./output/path-checks.ts";
import {
  type BuildOutput,
  expectFolder,
  type WriteOptions,
  type WriteReport,
  writeOutput,
} from "./output/write-output.ts";
import { findOnDisk, godotProjectOf, placeInGodotProject } from "./paths.ts";

export interface BuildOptions
  extends Omit<LoadOptions, "cellsOnly" | "godotProject">,
    GlbOptions,
    GodotOptions,
    WriteOptions,
    ThreadOptions {}

export interface BuildReport extends BuildSummary, WriteReport {
  /** The files that went into the output from outside both the project's folder and its Godot project, if there are any. */
  outside?: string[];
}

/**
 * Does what `tilewright build` does. On a problem with the input it throws a `ProblemError` and writes nothing.
 *
 * ```ts
 * await build("island.png", "game");
 * await build("my-project", "world.glb", { colliders: true });
 * ```
 */
export function build(input: string, output: string, options: BuildOptions = {}): Promise<BuildReport> {
  return buildFrom(diskFiles, input, output, options);
}

/** @internal */
export async function buildFrom(
  files: Files,
  input: string,
  output: string,
  options: BuildOptions,
  workshop = new BuildCache(),
): Promise<BuildReport> {
  const isFile = isGlbPath(output) || isJsonPath(output);
  if (!isFile) expectFolder(output, "a folder for Godot, a .glb file, or a .json file for parts");
  if (isFile && (options.gridmap || options.annotate || options.sprites)) {
    throw errorIn(
      output,
      "godot-only-option",
      "the options gridmap, annotate and sprites are for Godot scenes. Name a folder.",
    );
  }
  const products = isGlbPath(output) ? glbProducts(options) : godotProducts(options);
  const { folder, ownerFile } = await placeOfInput(files, input);
  // With no Godot project around it, the output becomes one. A folder that is yet to be made holds nothing to refer to.
  const godotProject = godotProjectOf(await placeInGodotProject(output)) ?? (existsSync(output) ? output : undefined);
  const loaded = await workshop.prepare(
    writable(files, options.atlas === undefined ? folder : undefined),
    input,
    products,
    {
      ...options,
      cellsOnly: isJsonPath(output),
      godotProject,
    },
  );
  const { summary, ...product } = produce(loaded.project, ownerFile, output, { ...options, store: loaded.store });
  const given = [input, options.parts, options.kit, options.atlas, options.normal, options.roughness];
  const expected = [...given, folder, godotProjectOf(folder), godotProject, files.examples];
  const outside = await outsideFiles(loaded.assetFiles, expected);
  const { problems, ...delivered } = await writeOutput(
    { ...product, problems: [...loaded.problems, ...summary.problems] },
    options,
    { paths: given, atlases: loaded.project.loadedAtlases?.values() },
    workshop.fingerprints,
  );
  return { ...delivered, ...(outside.length > 0 && { outside }), ...summary, problems };
}

/**
 * The folder of an input, and the file that names its levels. An image, a map or a scene has no such file: its level is
 * named after itself, so a new name makes it another input.
 */
async function placeOfInput(files: Files, input: string): Promise<{ folder: string; ownerFile?: string }> {
  const [names, path] = [await files.list(input), await findOnDisk(input)];
  if (names) return { folder: path, ownerFile: names.includes(PROJECT_FILE) ? join(path, PROJECT_FILE) : undefined };
  return { folder: dirname(path), ownerFile: /\.(json|ldtk)$/i.test(path) ? path : undefined };
}

function produce(
  project: Project,
  ownerFile: string | undefined,
  output: string,
  options: BuildOptions,
): Omit<BuildOutput, "problems"> & { summary: BuildSummary } {
  if (isGlbPath(output)) {
    const { pieces, ...summary } = buildGlbPieces(project, options);
    return { folder: dirname(output), sets: [[{ path: basename(output), content: pieces }]], summary };
  }
  if (isJsonPath(output)) {
    const { list, ...summary } = buildParts(project, options);
    const file = { path: basename(output), content: `${JSON.stringify(list)}\n` };
    return { folder: dirname(output), sets: [[file]], summary: { ...summary, triangles: 0, drawCalls: 0 } };
  }
  const { scenes, assets, ...summary } = buildGodot(project, options);
  const isPartial = options.level !== undefined || options.layer !== undefined;
  return {
    folder: output,
    assets,
    sets: scenes.map(({ files }) => files),
    scenes: scenes.map(({ level, stem, view }) => ({ name: level, stem, template: PLAY_TEMPLATES[view ?? "play"] })),
    cellSize: project.cellSize,
    owner: ownerFile ? { file: ownerFile, stems: isPartial ? undefined : sceneStems(project) } : undefined,
    summary,
  };
}
