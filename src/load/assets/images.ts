import type { AssetStore } from "../../assets/store.ts";
import type { Files, Image } from "../../base/files.ts";

/** Decodes an image once, though a map's reader, a tileset, a terrain and the game may all need it. */
export async function readImageOnce({ images }: AssetStore, files: Files, file: string): Promise<Image> {
  const image = images.get(file) ?? (await files.readImage(file));
  images.set(file, image);
  return image;
}
