import type { GameScene } from "../../assets/game-scene.ts";
import { withPointsInCells } from "../../assets/scene-points.ts";
import { type Problem, problemsOf } from "../../base/problem.ts";
import { exportTargetOf } from "../../load/assets/game-folders.ts";
import type { Project } from "../../model/project.ts";
import { type SceneAnswer, unpackScene } from "../../protocol/packed-scene.ts";
import { decodeTextures } from "../../render/three/textures.ts";
import { cellExtentOf } from "../../resolve/entities/entity-space.ts";
import { Memo } from "../core/memo.ts";
import { type CachedFiles, FileCache } from "../server/file-cache.ts";
import { ask } from "../server/requests.ts";

interface ReadScene extends CachedFiles {
  scene?: GameScene;
  problems: Problem[];
  /** The scene with its points in cells, which depends on the project's cell size. */
  inCells: Memo<GameScene>;
}

/** The paths of the scenes that a project's entity types, part rules and tiles name. */
const scenePathsOf = ({ entities = [], parts, tilesets = [] }: Project): string[] => [
  ...new Set(
    [...entities, ...(parts?.rules ?? []), ...tilesets.flatMap(({ tiles = [] }) => tiles)].flatMap(
      ({ scene }) => scene ?? [],
    ),
  ),
];

/** The export target decides what `res://` means, so it is a part of the key. */
const keyOf = (project: Project, path: string): string => JSON.stringify([exportTargetOf(project), path]);

/** Holds the game's scenes, which the server reads. */
export class SceneLoader {
  readonly cache = new FileCache<ReadScene>();

  /** The scenes that have been read. Each stays the same object until one of its files changes. */
  scenesOf(project: Project): Map<string, GameScene> {
    const scenes = new Map<string, GameScene>();
    for (const path of scenePathsOf(project)) {
      const { scene, inCells } = this.cache.get(keyOf(project, path)) ?? {};
      if (!scene || !inCells) continue;
      const extent = cellExtentOf(project, scene.kind ?? "3d");
      scenes.set(
        path,
        inCells.get([...extent], () => withPointsInCells(scene, extent)),
      );
    }
    return scenes;
  }

  problemsAt(project: Project, path: string): Problem[] {
    return this.cache.get(keyOf(project, path))?.problems ?? [];
  }

  /** A script that several scenes share is reported once. */
  problemsIn(project: Project): Problem[] {
    const all = scenePathsOf(project).flatMap((path) => this.problemsAt(project, path));
    return [...new Map(all.map((problem) => [problem.message, problem])).values()];
  }

  /** Reads the scenes that are new or have changed, and returns whether there were any. */
  async load(project: Project): Promise<boolean> {
    const refresh = (path: string): Promise<boolean> =>
      this.cache.refresh(keyOf(project, path), () => readScene(path, exportTargetOf(project)));
    return (await Promise.all(scenePathsOf(project).map(refresh))).includes(true);
  }
}

async function readScene(path: string, to: string): Promise<ReadScene> {
  const inCells = new Memo<GameScene>();
  try {
    const answer = await ask<SceneAnswer>("scene", undefined, { path, to });
    const scene = answer.scene && unpackScene(answer.scene);
    await decodeTextures(scene?.look.mesh ?? []);
    return { ...answer, scene, inCells };
  } catch (error) {
    return { problems: problemsOf(error), inCells };
  }
}
