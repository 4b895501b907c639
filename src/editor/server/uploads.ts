/** Copies what is dropped or chosen into the project. */

import { IMAGE_FORMATS, isImagePath, isUnreadableImage } from "../../base/image-formats.ts";
import { distinctNames, fileStem } from "../../base/names.ts";
import type { Problem } from "../../base/problem.ts";
import { counted, errorIn, ProblemError, problemsOf } from "../../base/problem.ts";
import { isAtlasFile } from "../../protocol/messages.ts";
import type { Notices } from "../core/notices.ts";
import { ask } from "./requests.ts";

/** A dropped file, with its path within what was dropped. */
export interface DroppedFile {
  path: string;
  file: File;
}

/** Copies one image into the project, and returns its path there. */
export const uploadImage = (file: File): Promise<string> => ask("image", file, { name: file.name });

/** The path of a folder that `parent` does not have yet. */
export async function unusedFolder(parent: string, wanted: string): Promise<string> {
  const taken = (await ask<string[] | null>("list", undefined, { path: parent })) ?? [];
  return `${parent}/${distinctNames([wanted], fileStem, taken)[0]}`;
}

const ATLASES_FOLDER = "atlases";

/** Copies one image, or a folder of them, into the project. Returns its path there, or tells why it cannot. */
export function uploadImages(notices: Notices, dropped: readonly DroppedFile[]): Promise<string | undefined> {
  return copying(notices, async () => {
    const [{ path, file }] = dropped;
    if (!path.includes("/")) return uploadImage(file);
    const [wanted] = path.split("/");
    const folder = await unusedFolder(ATLASES_FOLDER, wanted);
    const inside = dropped.flatMap((each) =>
      each.path.startsWith(`${wanted}/`) ? { ...each, path: each.path.slice(wanted.length + 1) } : [],
    );
    await copyFiles(notices, wanted, inside, folder);
    return folder;
  });
}

/** Copies more images into an atlas's folder, where they are noticed as any others are. */
export async function addImages(notices: Notices, folder: string, dropped: readonly DroppedFile[]): Promise<void> {
  await copying(notices, () => copyFiles(notices, dropped[0].path, dropped, folder));
}

/** Copies images into a folder of the project. A file that is refused does not hold up the others. */
async function copyFiles(
  notices: Notices,
  source: string,
  dropped: readonly DroppedFile[],
  folder: string,
): Promise<void> {
  const shown = dropped.filter(({ path }) => !/(^|\/)\./.test(path));
  const unreadable = shown.find(({ path }) => isUnreadableImage(path));
  if (unreadable)
    throw errorIn(
      unreadable.path,
      "unsupported-format",
      `Tilewright cannot read this kind of image. Save it as ${IMAGE_FORMATS}.`,
    );
  if (!shown.some(({ path }) => isImagePath(path)))
    throw errorIn(source, "empty-input", `there is no ${IMAGE_FORMATS} image here.`);
  const refusals: Problem[] = [];
  let images = 0;
  for (const { path, file } of shown.filter((each) => isAtlasFile(each.path))) {
    try {
      await ask("atlas-file", file, { path: `${folder}/${path}` });
      if (isImagePath(path)) images++;
    } catch (error) {
      refusals.push(...problemsOf(error));
    }
  }
  if (refusals.length === 0) return;
  if (images === 0) throw new ProblemError(refusals);
  const lead = `Copied ${counted(images, "image")}, and left out ${refusals.length}.`;
  notices.fail("atlas images", lead, new ProblemError(refusals));
}

async function copying<T>(notices: Notices, copy: () => Promise<T>): Promise<T | undefined> {
  notices.close("atlas images");
  notices.show("atlas", { kind: "info", text: "Copying into the project…" });
  try {
    const result = await copy();
    notices.close("atlas");
    return result;
  } catch (error) {
    notices.fail("atlas", "That cannot be used in an atlas.", error);
    return undefined;
  }
}
