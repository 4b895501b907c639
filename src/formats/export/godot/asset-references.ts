import type { AssetStore } from "../../../assets/store.ts";
import { getOrInsert } from "../../../base/collections.ts";
import type { OutputFile } from "../../../base/files.ts";
import { hashOf } from "../../../base/hash.ts";
import { errorOf, ProblemError } from "../../../base/problem.ts";
import { RES } from "../../import/godot/paths.ts";
import type { ResourceText } from "./text.ts";

/** Makes the references from scenes and resources to assets, and collects the copies of the assets that are used. */
export class AssetReferences {
  readonly copies = new Set<OutputFile>();
  private readonly assets: AssetStore;
  private readonly made = new Map<ResourceText, Map<string, string>>();

  constructor(assets: AssetStore) {
    this.assets = assets;
  }

  has(path: string): boolean {
    return this.assets.gameFiles.has(path);
  }

  /**
   * Returns the value by which `file` refers to an asset. `up` is the relative path from that file to the output
   * folder.
   */
  link(file: ResourceText, type: string, path: string, up = ""): string {
    const asset = this.assets.gameFiles.get(path);
    if (!asset) {
      const problems = this.assets.unusableScenes.get(path);
      if (problems) throw new ProblemError(problems);
      throw errorOf("not-loaded", `${path} is not loaded. Load the project again, without cellsOnly.`);
    }
    for (const copy of asset.copies) this.copies.add(copy);
    const target = asset.path.startsWith(RES) ? asset.path : up + asset.path;
    const links = getOrInsert(this.made, file, () => new Map());
    return getOrInsert(links, target, () => file.external(type, target, hashOf(asset.path).toString(36)));
  }
}
