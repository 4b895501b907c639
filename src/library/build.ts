import { concatenate } from "../base/bytes.ts";
import type { Files, OutputFile } from "../base/files.ts";
import type { Problem } from "../base/problem.ts";
import type { Inspection, InspectOptions } from "../compile/inspect/inspect.ts";
import { inspectLevels } from "../compile/inspect/inspect.ts";
import type { Selection } from "../compile/select.ts";
import type { BuildSummary } from "../formats/export/exporter.ts";
import { collectExport } from "../formats/export/exporter.ts";
import type { GlbOptions } from "../formats/export/gltf/exporter.ts";
import { glbExporter } from "../formats/export/gltf/exporter.ts";
import type { GodotOptions } from "../formats/export/godot/exporter.ts";
import { godotExporter } from "../formats/export/godot/exporter.ts";
import type { PartsList } from "../formats/export/parts-list.ts";
import { listParts } from "../formats/export/parts-list.ts";
import { tiledExporter } from "../formats/export/tiled/exporter.ts";
import type { ProjectFile } from "../formats/project/write.ts";
import { writeProject } from "../formats/project/write.ts";
import type { LoadOptions } from "../load/load.ts";
import { loadInput } from "../load/load.ts";
import { prepareNavmesh } from "../mesh/navigation/recast.ts";
import type { View } from "../model/level.ts";
import type { LoadedProject, PublicProject } from "./project.ts";
import { fromModel, toModel } from "./project.ts";

/**
 * Reads a project (its folder or its file), a heightmap or a folder of them, a Godot scene, a Tiled or LDtk map,
 * or a .vox file.
 *
 * ```ts
 * const { project, problems } = await load(diskFiles, "island.png");
 * ```
 */
export async function load(files: Files, input: string, options: LoadOptions = {}): Promise<LoadedProject> {
  const loaded = await loadInput(files, input, options);
  if (loaded.project.bake?.navmesh && !options.cellsOnly) await prepareNavmesh();
  return { project: fromModel(loaded), problems: loaded.problems };
}

/**
 * Returns the files that a project is saved as. The same project always gives the same text, however it was painted.
 */
export function serializeProject(project: PublicProject): ProjectFile[] {
  return writeProject(toModel(project).project);
}

/** Reports what a project's levels hold, and which shapes and tiles the autotiler chooses for them. */
export function inspect(project: PublicProject, options: InspectOptions = {}): Inspection {
  return inspectLevels(toModel(project), options);
}

/**
 * A project as one binary glTF file.
 *
 * ```ts
 * const { glb, triangles } = buildGlb(project, { kit: "cube" });
 * ```
 */
export function buildGlb(project: PublicProject, options: GlbOptions = {}): BuildSummary & { glb: Uint8Array } {
  const { sets, summary } = collectExport(glbExporter, toModel(project), options);
  return { ...summary, glb: concatenate(sets[0].files[0].content as Uint8Array[]) };
}

export interface GodotScene {
  level: string;
  /** How a 2D level is seen. It is left out for a 3D level. */
  view?: View;
  /** The scene is `<stem>.tscn`, and its other files lie in `<stem>/`. */
  stem: string;
  files: OutputFile[];
}

export interface GodotBuild extends BuildSummary {
  scenes: GodotScene[];
  /** The images, scenes and scripts that the 2D scenes share. */
  assets: OutputFile[];
}

/** Builds a project as Godot 4 scenes, one for each level. */
export function buildGodot(project: PublicProject, options: GodotOptions = {}): GodotBuild {
  const { sets, shared, summary } = collectExport(godotExporter, toModel(project), options);
  const scenes = sets.flatMap(({ scene, files }): GodotScene[] => {
    if (!scene) return [];
    const { level, stem } = scene;
    return [{ level: level.name, ...(level.kind === "2d" && { view: level.view }), stem, files }];
  });
  return { ...summary, scenes, assets: shared };
}

export interface TiledOptions extends Selection {
  /** The name of the first level's map, after which all other files are named. It is `map.tmj` by default. */
  fileName?: string;
}

/**
 * A project's 2D levels as Tiled maps. The first of the `files` is the first level's map. The other levels' maps, a world
 * and the images follow.
 *
 * ```ts
 * const { files } = buildTiled(project, { level: "village" });
 * ```
 */
export function buildTiled(project: PublicProject, options: TiledOptions = {}): BuildSummary & { files: OutputFile[] } {
  const { sets, summary } = collectExport(tiledExporter, toModel(project), options, options.fileName ?? "map.tmj");
  const [{ files }] = sets;
  return { ...summary, files: [...files.slice(-1), ...files.slice(0, -1)] };
}

/**
 * The parts of a project's 2D levels, for any engine.
 *
 * ```ts
 * const { project } = await load(files, "cave.tmx", { parts: "platformer", cellsOnly: true });
 * for (const { kind, x, y, length } of buildParts(project).list.levels[0].parts) spawn(kind, x, y, length);
 * ```
 */
export function buildParts(
  project: PublicProject,
  options: Selection = {},
): { list: PartsList; cells: number; parts: number; problems: Problem[] } {
  return listParts(toModel(project), options);
}
