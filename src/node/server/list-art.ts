import { readdir } from "node:fs/promises";
import { dirname, join } from "pathe";
import { isImagePath } from "../../base/image-formats.ts";
import { DEFAULT_EXPORT } from "../../model/project.ts";
import type { ArtList } from "../../protocol/messages.ts";
import { resolve } from "../paths.ts";
import type { ProjectFolder } from "./project-folder.ts";

/** The search ends here, since a project may lie at the root of a whole game. */
const MAX_FOLDERS = 500;

/**
 * Lists the images in the project's folder, and the folders that hold images at any depth. Symbolic links
 * and the export target are left out.
 */
export async function listArt(folder: ProjectFolder): Promise<ArtList> {
  const exported = resolve(folder.path, ((await folder.readProject()).export ?? DEFAULT_EXPORT).to);
  const images: string[] = [];
  const holders = new Set<string>();
  const waiting = [""];
  for (let next = 0; next < Math.min(waiting.length, MAX_FOLDERS); next++) {
    const within = waiting[next];
    const entries = await readdir(join(folder.path, within), { withFileTypes: true }).catch(() => []);
    for (const entry of entries) {
      const path = join(within, entry.name);
      if (entry.name.startsWith(".") || entry.name === "node_modules" || join(folder.path, path) === exported) continue;
      if (entry.isDirectory()) waiting.push(path);
      else if (entry.isFile() && isImagePath(path)) images.push(path);
    }
  }
  for (const image of images) for (let at = dirname(image); at !== "."; at = dirname(at)) holders.add(at);
  return { images, folders: [...holders].sort() };
}
