import {
  type KitResult,
  kitOrStandIn,
  kitSettingsOf,
  type ModelFile,
  modelPathsOf,
} from "../../assets/kits/from-models/project-kits.ts";
import type { Kit } from "../../assets/kits/kit.ts";
import { type Problem, problem, problemsOf } from "../../base/problem.ts";
import type { Project } from "../../model/project.ts";
import type { KitSettings } from "../../model/settings/kit-settings.ts";
import type { Versions } from "../../protocol/messages.ts";
import { type PackedModels, unpackModels } from "../../protocol/packed-models.ts";
import { decodeTextures } from "../../render/three/textures.ts";
import { type CachedFiles, FileCache } from "../server/file-cache.ts";
import { ask } from "../server/requests.ts";

const NOT_YET: ModelFile = { models: [], problems: [problem("error", "not-loaded", "The kit is being read.")] };

/** Makes a project's kits from its settings and from its model files, which the server reads. */
export class KitLoader {
  /** The model files, by path. */
  readonly cache = new FileCache<CachedFiles & { file: ModelFile }>();
  /** The kits that have been made, by name, with the settings and the file that each was made from. */
  private readonly made = new Map<string, { key: string; file: ModelFile; result: KitResult }>();

  resultOf(settings: KitSettings): KitResult {
    const [file, key] = [this.fileAt(settings.path), JSON.stringify(settings)];
    const known = this.made.get(settings.name);
    if (known?.key === key && known.file === file) return known.result;
    const result = kitOrStandIn(file, settings);
    this.made.set(settings.name, { key, file, result });
    return result;
  }

  problemsIn(project: Project): Problem[] {
    return kitSettingsOf(project).flatMap((settings) =>
      project.families.some(({ kit }) => kit === settings.name) ? this.resultOf(settings).problems : [],
    );
  }

  /** A project's own kits by name. A stand-in takes the place of one that has not been read yet. */
  kitsOf(project: Project): Map<string, Kit> {
    return new Map(kitSettingsOf(project).map((settings) => [settings.name, this.resultOf(settings).kit]));
  }

  /** Reads the model files that are new or have changed, and returns whether there were any. */
  async load(project: Project): Promise<boolean> {
    let any = false;
    const ofPacks = [...(project.packs ?? []), ...(project.kits ?? []).filter((kit) => kit.listedModelsOnly)];
    for (const path of modelPathsOf(project)) {
      if (await this.refresh(path, !ofPacks.some((pack) => pack.path === path))) any = true;
    }
    return any;
  }

  async read(path: string): Promise<ModelFile> {
    await this.refresh(path, true);
    return this.fileAt(path);
  }

  /** Takes the models of a drop that has just been copied to a path, which saves reading them again. */
  async adopt(path: string, file: ModelFile, versions: Versions): Promise<void> {
    await decodeTextures(file.models.flatMap(({ mesh }) => mesh));
    this.cache.set(path, { file, versions });
  }

  private refresh(path: string, isKit: boolean): Promise<boolean> {
    return this.cache.refresh(path, async () => {
      const read = await ask<PackedModels>("models", undefined, { path, kit: String(isKit) }).then(
        (packed) => ({ file: unpackModels(packed), versions: packed.versions }),
        (error: unknown) => ({ file: { models: [], problems: problemsOf(error) } }),
      );
      await decodeTextures(read.file.models.flatMap(({ mesh }) => mesh));
      return read;
    });
  }

  fileAt(path: string): ModelFile {
    return this.cache.get(path)?.file ?? NOT_YET;
  }
}
