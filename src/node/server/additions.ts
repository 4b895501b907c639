/** New files for a project. None of them replaces another. */
import { existsSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { basename, extname, join } from "pathe";
import { isImagePath } from "../../base/image-formats.ts";
import { distinctNames, fileStem } from "../../base/names.ts";
import { packageFiles } from "../package-files.ts";
import { resolve } from "../paths.ts";
import { Refusal } from "./http.ts";
import { type ProjectFolder, versionOf } from "./project-folder.ts";

/** Puts an image in the folder and returns its name there. A twin is not added. */
export async function addImage(folder: ProjectFolder, name: string, bytes: Uint8Array): Promise<string> {
  if (!isImagePath(name)) throw new Refusal(400, `${name} is not named like an image.`);
  const stem = fileStem(basename(name, extname(name)));
  for (let copy = 1; ; copy++) {
    const file = `${stem}${copy > 1 ? ` (copy ${copy})` : ""}${extname(name)}`;
    const path = join(folder.path, file);
    if (!existsSync(path)) await folder.write([{ path, content: [bytes] }]);
    if ((await folder.version(path)) === versionOf(bytes)) return file;
  }
}

/** Adds a file if its name is of the kind that is `wanted`. */
export async function addFile(
  folder: ProjectFolder,
  path: string,
  bytes: Uint8Array,
  wanted: (path: string) => boolean,
): Promise<void> {
  const full = resolve(folder.path, path);
  if (!wanted(path) || !(await folder.holds(full))) throw new Refusal(403, `${path} cannot be added to the project.`);
  if (existsSync(full)) throw new Refusal(403, `${path} is there already. Give the new file another name.`);
  await folder.write([{ path: full, content: [bytes] }]);
}

/** Copies a folder of one of the package's templates under a free name. Returns what becomes of a path into it. */
export async function addPackageFolder(
  folder: ProjectFolder,
  template: string,
  name: string,
): Promise<(path: string) => string> {
  const [free] = distinctNames([name], String, await readdir(folder.path));
  await folder.write(await packageFiles(`${template}/${name}`, join(folder.path, free)));
  return (path) => free + path.slice(name.length);
}
