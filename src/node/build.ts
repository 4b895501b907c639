import { existsSync } from "node:fs";
import { basename, dirname, join } from "pathe";
import type { Files } from "../base/files.ts";
import { errorIn } from "../base/problem.ts";
import { withBakePasses } from "../compile/bakes.ts";
import { isEmpty } from "../compile/select.ts";
import type { BuildSummary, CollectedExport } from "../formats/export/exporter.ts";
import { collectExport } from "../formats/export/exporter.ts";
import { exporterFor } from "../formats/export/exporters.ts";
import type { GlbOptions } from "../formats/export/gltf/exporter.ts";
import type { GodotOptions } from "../formats/export/godot/exporter.ts";
import { needsOf } from "../formats/export/godot/play-needs.ts";
import { PLAY_TEMPLATES } from "../formats/export/godot/play-templates.ts";
import { sceneStems } from "../formats/export/godot/scene-context.ts";
import { OUTPUT_CHOICES } from "../formats/export/output-names.ts";
import { PROJECT_FILE } from "../formats/project/format.ts";
import type { LoadOptions } from "../load/load.ts";
import { prepareNavmesh } from "../mesh/navigation/recast.ts";
import type { Project } from "../model/project.ts";
import { bakeSettingsOf } from "../model/settings/bake-settings.ts";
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
 * await build("village", "assets/village.tmj");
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
  cache = new BuildCache(),
): Promise<BuildReport> {
  const exporter = exporterFor(output);
  const isFile = exporter.ending !== undefined;
  if (!isFile) expectFolder(output, OUTPUT_CHOICES);
  if (isFile && (options.gridmap || options.annotate || options.sprites)) {
    throw errorIn(
      output,
      "godot-only-option",
      "the options gridmap, annotate and sprites are for Godot scenes. Name a folder.",
    );
  }
  const { folder, ownerFile } = await placeOfInput(files, input);
  // If no Godot project surrounds the output, the output becomes one. A folder that does not exist yet has nothing to
  // refer to.
  const around = godotProjectOf(await placeInGodotProject(output)) ?? (existsSync(output) ? output : undefined);
  const godotProject = exporter.copiesImages ? undefined : around;
  const loaded = await cache.prepare(
    writable(files, options.atlas === undefined ? folder : undefined),
    input,
    (project) => withBakePasses(exporter.passes?.(options, project) ?? [], bakeSettingsOf(project, options)),
    {
      ...options,
      viewer: exporter.viewer?.(options),
      cellsOnly: !exporter.passes && !exporter.copiesImages,
      notForGodot: isFile && !exporter.copiesImages,
      withLooks: isFile && (exporter.passes !== undefined || exporter.copiesImages === true),
      godotProject,
    },
  );
  if (exporter.passes && bakeSettingsOf(loaded.project, options).navmesh) await prepareNavmesh();
  const exported = collectExport(exporter, loaded, { ...options, cache: loaded.chunks }, basename(output));
  const { summary } = exported;
  const sets = exported.sets.map(({ files }) => files);
  const product = isFile
    ? { folder: dirname(output), sets }
    : { folder: output, sets, ...aboutScenes(exported, loaded.project, ownerFile, options) };
  const given = [input, options.parts, options.kit, options.atlas, options.normal, options.roughness];
  const tiledProjects = loaded.assetFiles.filter((file) => file.endsWith(".tiled-project")).map(dirname);
  const expected = [...given, ...tiledProjects, folder, godotProjectOf(folder), godotProject, files.examples];
  const outside = await outsideFiles(loaded.assetFiles, expected);
  const { problems, ...delivered } = await writeOutput(
    { ...product, problems: [...loaded.problems, ...summary.problems] },
    options,
    { paths: given, atlases: loaded.assets.atlases.values() },
    cache.fingerprints,
  );
  return { ...delivered, ...(outside.length > 0 && { outside }), ...summary, problems };
}

/**
 * Returns an input's folder, and the file that names its levels. An image, a Tiled map or a scene has no such file. Its
 * level is named after the input itself, so renaming it makes it a different input.
 */
async function placeOfInput(files: Files, input: string): Promise<{ folder: string; ownerFile?: string }> {
  const [names, path] = [await files.list(input), await findOnDisk(input)];
  if (names) return { folder: path, ownerFile: names.includes(PROJECT_FILE) ? join(path, PROJECT_FILE) : undefined };
  return { folder: dirname(path), ownerFile: /\.(json|ldtk)$/i.test(path) ? path : undefined };
}

/** Gathers what `writeOutput` has to know about an output that is a folder of Godot scenes. */
function aboutScenes(
  { sets, shared }: CollectedExport,
  project: Project,
  ownerFile: string | undefined,
  options: BuildOptions,
): Omit<BuildOutput, "folder" | "sets" | "problems"> {
  const isPartial = options.level !== undefined || options.layer !== undefined;
  return {
    assets: shared,
    scenes: sets
      .flatMap(({ scene }) => scene ?? [])
      // F5 runs the first, which should have something to see.
      .sort((a, b) => Number(isEmpty(a.level)) - Number(isEmpty(b.level)))
      .map(({ level, stem }) => ({
        needs: needsOf(level, project),
        name: level.name,
        stem,
        template: PLAY_TEMPLATES[level.kind === "2d" ? level.view : "play"],
      })),
    cellSize: project.cellSize,
    owner: ownerFile ? { file: ownerFile, stems: isPartial ? undefined : sceneStems(project) } : undefined,
  };
}
