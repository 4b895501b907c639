import type { AssetStore } from "../../assets/store.ts";
import { getOrInsert } from "../../base/collections.ts";
import type { Files, Image } from "../../base/files.ts";

const decoded = new WeakMap<AssetStore, Map<string, Promise<Image>>>();

/** Decodes an image once for each store that is loaded, though a tileset, a terrain and the game may all need it. */
export function readImageOnce(assets: AssetStore, files: Files, file: string): Promise<Image> {
  const images = getOrInsert(decoded, assets, () => new Map());
  return getOrInsert(images, file, () => files.readImage(file));
}
