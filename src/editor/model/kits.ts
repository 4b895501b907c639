import {
  type KitResult,
  kitOrStandIn,
  kitSettingsOf,
  type ModelFile,
} from "../../assets/kits/from-models/project-kits.ts";
import { type Problem, problem, problemsOf } from "../../base/problem.ts";
import type { Project } from "../../model/project.ts";
import type { KitSettings } from "../../model/settings/kit-settings.ts";
import { type PackedModels, unpackModels } from "../../protocol/packed-models.ts";
import { decodeTextures } from "../../render/three/textures.ts";
import { type Reading, Readings } from "./readings.ts";
import { ask } from "./server.ts";

const NOT_YET: ModelFile = { models: [], problems: [problem("error", "not-loaded", "The kit is being read.")] };

/** Makes a project's kits from its settings and its model files, which the server reads. They are no part of history. */
export class Kits {
  /** By path. */
  readonly readings = new Readings<Reading & { file: ModelFile }>();
  /** By name. */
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

  /** Gives the project its kits, as far as they have been read. Returns whether any is new. */
  equip(project: Project): boolean {
    const kits = new Map(kitSettingsOf(project).map((settings) => [settings.name, this.resultOf(settings).kit]));
    const isNew = [...kits].some(([name, kit]) => project.loadedKits?.get(name) !== kit);
    if (isNew) project.loadedKits = kits;
    return isNew;
  }

  async read(path: string): Promise<ModelFile> {
    await this.readings.refresh(path, async () => {
      const read = await ask<PackedModels>("models", undefined, { path }).then(
        (packed) => ({ file: unpackModels(packed), versions: packed.versions }),
        (error: unknown) => ({ file: { models: [], problems: problemsOf(error) } }),
      );
      await decodeTextures(read.file.models.flatMap(({ mesh }) => mesh));
      return read;
    });
    return this.fileAt(path);
  }

  private fileAt(path: string): ModelFile {
    return this.readings.get(path)?.file ?? NOT_YET;
  }
}
