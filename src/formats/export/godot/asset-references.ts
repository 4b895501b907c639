import type { AssetStore, GameFile } from "../../../assets/store.ts";
import type { Rgba } from "../../../assets/tilesets/transparency.ts";
import { getOrInsert } from "../../../base/collections.ts";
import type { OutputFile } from "../../../base/files.ts";
import { hashOf } from "../../../base/hash.ts";
import { errorOf, ProblemError } from "../../../base/problem.ts";
import type { Vec2 } from "../../../base/space.ts";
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

  sizeOf(image: string): Vec2 | undefined {
    return this.assets.gameFiles.get(image)?.size;
  }

  pixelsOf(image: string): Rgba | undefined {
    return this.assets.gameFiles.get(image)?.pixels;
  }

  /** Throws if a family's material could not be read. The family then has its kit's own, which no game should get. */
  checkMaterial(path: string): void {
    if (!this.assets.materials.has(path)) this.need(path);
  }

  /** Returns an asset, or throws the reason why it cannot be used. */
  private need(path: string): GameFile {
    const asset = this.assets.gameFiles.get(path);
    if (asset) return asset;
    const problems = this.assets.unusableScenes.get(path);
    if (problems) throw new ProblemError(problems);
    throw errorOf("not-loaded", `${path} is not loaded. Load the project again, without cellsOnly.`);
  }

  /**
   * Returns the value by which `file` refers to an asset. `up` is the relative path from that file to the output
   * folder.
   */
  link(file: ResourceText, type: string, path: string, up = ""): string {
    const asset = this.need(path);
    for (const copy of asset.copies) this.copies.add(copy);
    const links = getOrInsert(this.made, file, () => new Map());
    const external = (kind: string, own: string): string => {
      const target = own.startsWith(RES) ? own : up + own;
      return getOrInsert(links, target, () => file.external(kind, target, hashOf(own).toString(36)));
    };
    const value = external(type, asset.path);
    // Godot's export of selected scenes leaves out the scripts that only other scripts name, so the file names them too.
    for (const copy of asset.copies) if (copy.path.endsWith(".gd")) external("Script", copy.path);
    return value;
  }
}
