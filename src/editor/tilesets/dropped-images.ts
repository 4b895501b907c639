/** Images that wait in a dialog. Nothing is copied into the project until that is accepted. */

import { signal } from "@preact/signals";
import { basename, extname } from "pathe";
import { IMAGE_FORMATS, isImagePath } from "../../base/image-formats.ts";
import { errorIn, type Problem, ProblemError, problemsOf } from "../../base/problem.ts";
import { toRgba } from "../../formats/import/atlas/pixels.ts";
import type { App } from "../app.ts";
import { ask, decodeImage } from "../server/requests.ts";
import { type DroppedFile, unusedFolder } from "../server/uploads.ts";
import { type SheetImage, sheetFrom } from "../sheets/sheet-image.ts";
import { openDialog } from "../ui/open-dialog.ts";

export interface DroppedImage extends DroppedFile {
  sheet: SheetImage;
}

export interface ImageDrop {
  images: readonly DroppedImage[];
  /** Why the other images cannot be read. */
  problems: readonly Problem[];
}

/** What the dialog "add sheet" shows. */
export const imageDrop = signal<ImageDrop | undefined>(undefined);

export const stemOf = (path: string): string => basename(path, extname(path)).trim() || "tiles";

/** Reads the images among some files, in the order of their names. It tells why if there are none that can be read. */
export async function readImages(
  { editor: { notices } }: App,
  files: readonly DroppedFile[],
): Promise<ImageDrop | undefined> {
  // A file that came alone is meant as an image whatever its name, and the server says what is wrong with it.
  const wanted = files
    .filter(({ path }) => files.length === 1 || (isImagePath(path) && !/(^|\/)\./.test(path)))
    .sort((a, b) => a.path.localeCompare(b.path, "en", { numeric: true }));
  const [images, problems]: [DroppedImage[], Problem[]] = [[], []];
  notices.show("sheet", { kind: "info", text: "Reading…" });
  for (const dropped of wanted) {
    try {
      images.push({ ...dropped, sheet: sheetFrom(toRgba(await decodeImage(dropped.file))) });
    } catch (error) {
      problems.push(...problemsOf(error));
    }
  }
  notices.close("sheet");
  if (images.length > 0) return { images, problems };
  const none = errorIn(files[0].path.split("/")[0], "empty-input", `there is no ${IMAGE_FORMATS} image here.`);
  notices.fail("sheet", "That cannot be used as a sheet.", problems.length > 0 ? new ProblemError(problems) : none);
  return undefined;
}

/** Opens the dialog that asks what some images are for. */
export async function offerImages(app: App, files: readonly DroppedFile[]): Promise<void> {
  const drop = await readImages(app, files);
  if (!drop) return;
  imageDrop.value = drop;
  openDialog("add sheet");
}

/** Copies images into a new folder of the project, and returns their paths there. */
export async function uploadTileImages(name: string, images: readonly DroppedImage[]): Promise<string[]> {
  const folder = await unusedFolder("tilesets", name);
  const [top] = images[0].path.split("/");
  const isOneFolder = images.every(({ path }) => path.startsWith(`${top}/`));
  const paths = images.map(({ path }) => `${folder}/${isOneFolder ? path.slice(top.length + 1) : path}`);
  for (const [index, { file }] of images.entries()) await ask("atlas-file", file, { path: paths[index] });
  return paths;
}
