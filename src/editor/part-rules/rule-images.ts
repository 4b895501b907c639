/** Gives rules their images. Each image is read first, so that the form can show it at once. */

import type { Vec2 } from "../../base/space.ts";
import { DEFAULT_COLUMNS } from "../../model/settings/part-rules.ts";
import type { App } from "../app.ts";
import type { DroppedFile } from "../server/uploads.ts";
import { uploadImage } from "../server/uploads.ts";
import { changeParts, changeRule, setArtSheet } from "./rule-edits.ts";

/** Uses an image of the project for one thing, or with no path stops using any. */
export type ImageUse = (path: string | undefined) => Promise<void>;

async function sizeOf({ session: { loader } }: App, path: string | undefined): Promise<Vec2 | undefined> {
  await loader.sheets.load(path ? [path] : []);
  return loader.sheets.get(path)?.size;
}

export const asIconOf =
  (app: App, kind: string): ImageUse =>
  async (sheet) => {
    await sizeOf(app, sheet);
    changeRule(app.editor, kind, { iconImage: sheet === undefined ? undefined : { sheet } });
  };

export const asArtOf =
  (app: App, kind: string): ImageUse =>
  async (sheet) =>
    setArtSheet(app.editor, kind, sheet, await sizeOf(app, sheet));

/** A project's first icon sheet is taken to have icons the size of a cell, if those fit it exactly. */
export const asIconSheet =
  (app: App): ImageUse =>
  async (icons) => {
    const { editor } = app;
    const across = ((await sizeOf(app, icons))?.[0] ?? Number.NaN) / editor.tiles.artSize[0];
    const { icons: before, columns } = editor.project.parts ?? {};
    const guess = Number.isInteger(across) ? across : DEFAULT_COLUMNS;
    changeParts(editor.document, "Change icon sheet", { icons, columns: before ? columns : (columns ?? guess) });
  };

/** Copies an image into the project and uses it. The copy gets another name if a different file has its own. */
export async function importImage(
  { editor: { notices } }: App,
  files: readonly DroppedFile[],
  use: ImageUse,
): Promise<void> {
  if (files.length !== 1) return notices.tell("That takes one image. Drop one at a time.");
  try {
    const path = await uploadImage(files[0].file);
    notices.close("sheet");
    await use(path);
  } catch (error) {
    notices.fail("sheet", "That cannot be used as a sheet.", error);
  }
}
