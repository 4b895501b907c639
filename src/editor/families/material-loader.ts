import { materialPathsOf } from "../../assets/kits/family-material.ts";
import { type Problem, problemsOf } from "../../base/problem.ts";
import type { Material } from "../../geometry/material.ts";
import { exportTargetOf } from "../../load/assets/game-folders.ts";
import type { Family, Project } from "../../model/project.ts";
import type { MaterialAnswer } from "../../protocol/packed-material.ts";
import { unpackMaterials } from "../../protocol/packed-models.ts";
import { decodeTextures } from "../../render/three/textures.ts";
import { type CachedFiles, FileCache } from "../server/file-cache.ts";
import { ask } from "../server/requests.ts";

interface ReadMaterial extends CachedFiles {
  material?: Material;
  problems: Problem[];
}

const pathsOf = (families: readonly Family[]): string[] => [...new Set(families.flatMap(materialPathsOf))];

/** The export target decides what `res://` means, so it is a part of the key. */
const keyOf = (project: Project, path: string): string => JSON.stringify([exportTargetOf(project), path]);

/** Holds the likenesses of the game's materials, which the server reads. */
export class MaterialLoader {
  readonly cache = new FileCache<ReadMaterial>();

  /** The materials that have been read. Each stays the same object until one of its files changes. */
  materialsOf(project: Project): Map<string, Material> {
    return new Map(
      pathsOf(project.families).flatMap((path) => {
        const material = this.cache.get(keyOf(project, path))?.material;
        return material ? [[path, material] as const] : [];
      }),
    );
  }

  problemsIn(project: Project, families = project.families): Problem[] {
    return pathsOf(families).flatMap((path) => this.cache.get(keyOf(project, path))?.problems ?? []);
  }

  /** Reads the materials that are new or have changed, and returns whether there were any. */
  async load(project: Project): Promise<boolean> {
    const refresh = (path: string): Promise<boolean> =>
      this.cache.refresh(keyOf(project, path), () => readMaterial(path, exportTargetOf(project)));
    return (await Promise.all(pathsOf(project.families).map(refresh))).includes(true);
  }
}

async function readMaterial(path: string, to: string): Promise<ReadMaterial> {
  try {
    const { materials, problems, versions } = await ask<MaterialAnswer>("material", undefined, { path, to });
    const unpacked = unpackMaterials(materials);
    await decodeTextures(unpacked.map((material) => ({ material })));
    return { material: unpacked.at(0), problems, versions };
  } catch (error) {
    return { problems: problemsOf(error) };
  }
}
