/** Adds new files to a project. None of these functions replaces a file that is there. */

import { existsSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { basename, extname, join } from "pathe";
import { isImagePath } from "../../base/image-formats.ts";
import { distinctNames, fileStem } from "../../base/names.ts";
import { PROJECT_FILE } from "../../formats/project/format.ts";
import { readPartRules, readStoredProject } from "../../formats/project/read.ts";
import type { PartRules, PartSprite } from "../../model/settings/part-rules.ts";
import type { Terrain } from "../../model/settings/terrain.ts";
import { diskFiles } from "../disk.ts";
import { packageFiles, packagePath } from "../package-files.ts";
import { resolve } from "../paths.ts";
import { Refusal } from "./http.ts";
import { type ProjectFolder, versionOf } from "./project-folder.ts";

const PLATFORMER_TEMPLATE = "examples/platformer";
const VILLAGE_TEMPLATE = "examples/village";

/** Puts an image in the folder and returns its name there. If the same image is there already, no copy is added. */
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

/** Adds a file, if `wanted` accepts its path. */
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

/**
 * Copies a folder from one of the package's templates, under a name that is free, unless the project has a whole copy
 * already. Returns a function that converts a path in the template's folder to the path of its copy.
 */
async function addPackageFolder(
  folder: ProjectFolder,
  template: string,
  name: string,
): Promise<(path: string) => string> {
  const [names, files] = [(await readdir(folder.path)).sort(), await packageFiles(`${template}/${name}`)];
  const copy = names.find((each) => files.every(({ path }) => existsSync(join(folder.path, each, path))));
  const place = copy ?? distinctNames([name], String, names)[0];
  if (!copy) await folder.write(files.map((file) => ({ ...file, path: join(folder.path, place, file.path) })));
  return (path) => place + path.slice(name.length);
}

/**
 * Copies the icons, art and scenes of the `village` set, or else of the platformer's, into a new folder of the project, and
 * returns the rules for them there.
 */
export async function copyStarterParts(project: ProjectFolder, set: string): Promise<PartRules> {
  const template = set === "village" ? VILLAGE_TEMPLATE : PLATFORMER_TEMPLATE;
  const moved = await addPackageFolder(project, template, "parts");
  const parts = await readPartRules(diskFiles, packagePath(`${template}/${PROJECT_FILE}`));
  const movedArt = (art: PartSprite | undefined): PartSprite | undefined => art && { ...art, sheet: moved(art.sheet) };
  const rules = parts.rules.map((rule) => ({
    ...rule,
    scene: rule.scene && moved(rule.scene),
    sprite: movedArt(rule.sprite),
    preview: movedArt(rule.preview),
  }));
  return { ...parts, icons: parts.icons && moved(parts.icons), rules };
}

/** Copies the village's sheets into a new folder of the project, and returns the terrain for them there. */
export async function copyStarterTerrain(project: ProjectFolder): Promise<Terrain[]> {
  const moved = await addPackageFolder(project, VILLAGE_TEMPLATE, "terrain");
  const { terrain = [] } = await readStoredProject(diskFiles, packagePath(join(VILLAGE_TEMPLATE, PROJECT_FILE)));
  return terrain.map((each) => ({ ...each, sheet: moved(each.sheet) }));
}
