import { access, readdir, readFile } from "node:fs/promises";
import { basename, dirname } from "pathe";
import type { Files, Image } from "../base/files.ts";
import { PROJECT_FILE } from "../formats/project/format.ts";
import { decodeImage, previewImage } from "./image.ts";
import { refuseLinks } from "./output/path-checks.ts";
import { awaitSave, writeIn } from "./output/safe-write.ts";
import { packagePath } from "./package-files.ts";
import { findOnDisk, resolve, spelledAsOnDisk } from "./paths.ts";
import { attempt, ifPresent, textIfPresent } from "./system-errors.ts";

async function read(path: string): Promise<Buffer> {
  if (basename(path) === PROJECT_FILE) await awaitSave(dirname(path));
  return attempt("read", path, async () => readFile(await findOnDisk(path)));
}

/** An SVG is as large as Godot makes it, by the `.import` file beside it, since a TileSet's regions are in those pixels. */
async function readImage(path: string): Promise<Image> {
  const settings = /\.svg$/i.test(path) ? await textIfPresent(await findOnDisk(`${path}.import`)) : undefined;
  const svgScale = Number(/^svg\/scale *= *([\d.]+)/m.exec(settings ?? "")?.[1]) || 1;
  return decodeImage(path, await read(path), svgScale);
}

export async function exportBlend(path: string): Promise<Uint8Array> {
  const found = await findOnDisk(path);
  await attempt("read", path, () => access(found));
  return (await import("./blender.ts")).runExport(found);
}

/** The real disk. Relative paths start from the working folder, and a path may be in any case. */
export const diskFiles: Files = {
  read,
  readImage,
  list: async (path) => ifPresent(await findOnDisk(path), (folder) => readdir(folder)),
  fullPath: (path) => spelledAsOnDisk(resolve(path)),
  examples: packagePath("examples"),
  exportBlend,
  previewImage,
};

/**
 * Adds `writeText` to some files, so that a folder of textures can save its slice numbers while it is read. Given a
 * project's folder, it refuses to write through a link that leads out of that folder.
 */
export const writable = (files: Files, projectFolder?: string): Files => ({
  ...files,
  async writeText(path, content) {
    const file = { path: await findOnDisk(path), content };
    if (projectFolder !== undefined) await refuseLinks(projectFolder, [file.path]);
    await writeIn(dirname(file.path), (writer) => writer.replace([file], { durable: true }));
  },
});
