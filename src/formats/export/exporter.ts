import type { Viewer } from "../../assets/kits/family-material.ts";
import type { ProjectWithAssets } from "../../assets/store.ts";
import type { OutputFile } from "../../base/files.ts";
import type { Problem } from "../../base/problem.ts";
import type { PassName } from "../../mesh/passes/passes.ts";
import type { Level } from "../../model/level.ts";
import type { Project } from "../../model/project.ts";

/** One file of an output. */
export interface ExportedFile {
  file: OutputFile;
  /**
   * A `main` file, such as a scene or a GLB, comes after the `resource` and `chunk` files that are its own. A `shared` file
   * may be used by any main file.
   */
  role: "resource" | "chunk" | "main" | "shared";
  /** For a main file that is the Godot scene of a level: that level, and the scene's name without `.tscn`. */
  scene?: { level: Level; stem: string };
}

export interface BuildSummary {
  cells: number;
  triangles: number;
  drawCalls: number;
  problems: Problem[];
  /** How many parts the 2D levels have. It is left out if there is no 2D level. */
  parts?: number;
  /** How many entities are placed in the levels. It is left out if there is none. */
  entities?: number;
  /** What a person should know about the output, though nothing is wrong with it. */
  notes?: string[];
}

/** Hands on each file as soon as it is made, and ends with a summary. */
export type ExportStream = Generator<ExportedFile, BuildSummary>;

/** Writes one kind of output. Exporters are listed in `exporters.ts`. */
export interface Exporter<Options> {
  /** The file ending of an exporter that writes a single file. The exporter that writes a folder has none. */
  ending?: string;
  /** Whether it copies the images of 2D levels, and the pictures of their scenes, beside its file. */
  copiesImages?: boolean;
  /** The passes to run on each chunk. An exporter that draws no 3D level leaves this out. */
  passes?(options: Options, project: Project): PassName[];
  /** What its meshes are made for. An exporter that draws no 3D level leaves this out. */
  viewer?(options: Options): Viewer;
  /** `fileName` is the name to give the file, for an exporter that writes a single one. */
  export(source: ProjectWithAssets, options: Options, fileName: string): ExportStream;
}

/** A main file together with the files that belong to it. The main file is the last. */
export interface FileSet extends Pick<ExportedFile, "scene"> {
  files: OutputFile[];
}

export interface CollectedExport {
  /** Scenes are in the order of the project's levels. */
  sets: FileSet[];
  shared: OutputFile[];
  summary: BuildSummary;
}

/** Runs an exporter to its end, and keeps all its files in memory. */
export function collectExport<Options>(
  exporter: Exporter<Options>,
  source: ProjectWithAssets,
  options: Options,
  fileName = "",
): CollectedExport {
  const stream = exporter.export(source, options, fileName);
  const sets: FileSet[] = [];
  const waiting: Record<Exclude<ExportedFile["role"], "main">, OutputFile[]> = { resource: [], chunk: [], shared: [] };
  let next = stream.next();
  for (; !next.done; next = stream.next()) {
    const { file, role, scene } = next.value;
    if (role === "main") sets.push({ scene, files: [...waiting.resource.splice(0), ...waiting.chunk.splice(0), file] });
    else waiting[role].push(file);
  }
  const placeOf = ({ scene }: FileSet): number => (scene ? source.project.levels.indexOf(scene.level) : 0);
  return { sets: sets.sort((a, b) => placeOf(a) - placeOf(b)), shared: waiting.shared, summary: next.value };
}

export const withRole = (role: ExportedFile["role"], files: Iterable<OutputFile>): ExportedFile[] =>
  Array.from(files, (file) => ({ file, role }));
