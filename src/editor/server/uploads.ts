/** Copying what is dropped or chosen into the project. */
import { distinctNames, fileStem } from "../../base/names.ts";
import { ask } from "./requests.ts";

/** A dropped file, with its path within what was dropped. */
export interface DroppedFile {
  path: string;
  file: File;
}

/** Returns its path in the project. */
export const uploadImage = (file: File): Promise<string> => ask("image", file, { name: file.name });

/** The path of a folder that `parent` does not have yet. */
export async function unusedFolder(parent: string, wanted: string): Promise<string> {
  const taken = (await ask<string[] | null>("list", undefined, { path: parent })) ?? [];
  return `${parent}/${distinctNames([wanted], fileStem, taken)[0]}`;
}
