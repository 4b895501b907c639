import type { GameScene } from "../../assets/game-scene.ts";
import { withPointsInCells } from "../../assets/scene-points.ts";
import type { ProjectWithAssets } from "../../assets/store.ts";
import { type Problem, problemIn } from "../../base/problem.ts";
import type { GamePaths } from "../../formats/import/godot/game-paths.ts";
import { RES } from "../../formats/import/godot/paths.ts";
import { readersFor, readScene, type SceneResult } from "../../formats/import/godot/scenes/read-scene.ts";
import type { GameReaders } from "../../formats/import/godot/scenes/root-fields.ts";
import { cellExtentOf } from "../../resolve/entities/entity-space.ts";

/** The files from which a project's paths start. Part rules may come from a file of their own. */
export interface ProjectPlaces {
  projectFile: string;
  rulesFile: string;
}

export async function missingFileProblem(paths: GamePaths, from: string, path: string): Promise<Problem> {
  const message =
    path.startsWith(RES) && !(await paths.hasGame())
      ? `${path} cannot be found, since no Godot project is known. Set the project's export folder to one in the game.`
      : `${path} is not there. Restore it, or choose another.`;
  return problemIn(from, "warning", "missing-file", message);
}

/**
 * Reads the scene at a path that the file `from` gives. Whatever is wrong is a warning, since only a build for Godot
 * cannot do without the scene.
 */
export async function loadScene(
  readers: GameReaders,
  from: string,
  path: string,
  withLook: boolean,
): Promise<SceneResult> {
  const file = await readers.paths.findFromProject(from, path);
  if (file === undefined) return { problems: [await missingFileProblem(readers.paths, from, path)] };
  const { scene, problems } = await readScene(readers, file);
  const readLook = scene && withLook && (await import("../../formats/import/godot/scenes/look.ts")).readLook;
  const shown = readLook ? { ...scene, look: await readLook(readers.resources, file) } : scene;
  return { scene: shown, problems: problems.map((problem) => ({ ...problem, severity: "warning" })) };
}

/** Reads the scenes of a project's entity types and part rules into its store. Only types that are used have problems. */
export async function loadProjectScenes(
  paths: GamePaths,
  { project, assets }: ProjectWithAssets,
  { projectFile, rulesFile }: ProjectPlaces,
  withLooks: boolean,
): Promise<Problem[]> {
  const readers = readersFor(paths);
  const used = new Set<string>();
  for (const layer of project.levels.flatMap(({ layers }) => layers))
    for (const { type } of layer.entities) used.add(type);
  const named = [
    ...(project.entities ?? []).map(({ name, scene }) => ({ path: scene, from: projectFile, reports: used.has(name) })),
    // A rule's scene is reported when it is gathered for Godot.
    ...(project.parts?.rules ?? []).map(({ scene }) => ({ path: scene, from: rulesFile, reports: false })),
  ];
  const results = new Map<string, SceneResult>();
  const scenes = new Map<string, GameScene>();
  const problems: Problem[] = [];
  for (const { path, from, reports } of named) {
    if (path === undefined) continue;
    const result = results.get(path) ?? (await loadScene(readers, from, path, withLooks));
    const { scene } = result;
    results.set(path, result);
    if (scene) scenes.set(path, withPointsInCells(scene, cellExtentOf(project, scene.kind ?? "3d")));
    if (reports) problems.push(...result.problems);
  }
  assets.scenes = scenes;
  return problems;
}
