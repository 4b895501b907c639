import { remember } from "../../../level/memo.ts";
import { errorOf } from "../../../level/problem.ts";
import type { OutputFile } from "../../files.ts";
import type { Asset } from "../../flat-project.ts";
import { hashOf } from "../hash.ts";
import { RES } from "../read/paths.ts";
import type { ResourceText } from "../text.ts";

/** Refers to assets from scenes and resources, and keeps the copies that this calls for. */
export class AssetLinks {
  readonly copies = new Set<OutputFile>();
  private readonly assets: ReadonlyMap<string, Asset>;
  private readonly made = new Map<ResourceText, Map<string, string>>();

  constructor(assets: ReadonlyMap<string, Asset> = new Map()) {
    this.assets = assets;
  }

  has(path: string): boolean {
    return this.assets.has(path);
  }

  /** The value by which `file` refers to an asset. `up` leads from that file to the output's folder. */
  link(file: ResourceText, type: "Texture2D" | "PackedScene", path: string, up = ""): string {
    const asset = this.assets.get(path);
    if (!asset) {
      throw errorOf("not-loaded", `${path} is not loaded. Load the project again, without cellsOnly.`);
    }
    for (const copy of asset.copies) this.copies.add(copy);
    const target = asset.path.startsWith(RES) ? asset.path : up + asset.path;
    const links = remember(this.made, file, () => new Map());
    return remember(links, target, () => file.external(type, target, hashOf(asset.path).toString(36)));
  }
}
