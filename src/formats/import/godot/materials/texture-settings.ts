import { type Files, findFirst, readText } from "../../../../base/files.ts";
import { ignoringProblems } from "../../../../base/problem.ts";

/** Godot 4's importers of images. Those of Godot 3 make a `StreamTexture`, and have other settings. */
const TEXTURE_TYPE = /^type="Compressed(?:Texture|Cubemap)\w*"/m;

/**
 * Returns the `.import` file that gives a copy of an image the settings that the original has, if it has any. The uid and
 * the paths are left out, since they belong to the project that it is copied from.
 */
export async function importSettingsOf(files: Files, image: string): Promise<string | undefined> {
  const file = await findFirst(files, [`${image}.import`]);
  const text = (file && (await ignoringProblems(readText(files, file))))?.replaceAll("\r\n", "\n") ?? "";
  const [importer, type] = [/^importer=.*/m.exec(text)?.[0], TEXTURE_TYPE.exec(text)?.[0]];
  if (!importer || !type) return undefined;
  const settings = (text.split(/^\[params\]$/m)[1] ?? "").replace(/^.*="(?:res|uid):\/\/.*\n?/gm, "").trim();
  return `[remap]\n\n${importer}\n${type}\n\n[params]\n\n${settings}\n`;
}
