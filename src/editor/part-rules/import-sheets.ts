/** The edits to the part rules that have to read or copy files first. */
import type { PartRules } from "../../model/settings/part-rules.ts";
import { DEFAULT_COLUMNS } from "../../model/settings/part-rules.ts";
import type { App } from "../app.ts";
import type { Editor } from "../core/editor.ts";
import { ask } from "../server/requests.ts";
import type { DroppedFile } from "../server/uploads.ts";
import { uploadImage } from "../server/uploads.ts";
import { openDialog } from "../ui/open-dialog.ts";
import { addRule, changeParts, setArtSheet } from "./rule-edits.ts";

/** Sets the icon sheet. A project's first one is taken to have icons the size of a cell, if those fit it exactly. */
export async function setIconSheet({ editor, session }: App, icons: string | undefined): Promise<void> {
  const { sheets } = session.loader;
  await sheets.load(icons ? [icons] : []);
  const across = (sheets.get(icons)?.size[0] ?? Number.NaN) / editor.tiles.artSize[0];
  const { icons: before, columns } = editor.project.parts ?? {};
  const guess = Number.isInteger(across) ? across : DEFAULT_COLUMNS;
  changeParts(editor.document, "Change icon sheet", { icons, columns: before ? columns : (columns ?? guess) });
}

/** Copies an image into the project, as the icon sheet or as the sheet of the chosen rule's art. */
export async function importSheet(app: App, [{ file }]: readonly DroppedFile[], as: "icons" | "art"): Promise<void> {
  const { editor } = app;
  const { notices } = editor;
  try {
    const path = await uploadImage(file);
    notices.close("sheet");
    if (as === "icons") await setIconSheet(app, path);
    if (!editor.tiles.chosenRule) addRule(editor);
    if (as === "art" && editor.tiles.chosenRule) setArtSheet(editor, editor.tiles.chosenRule, path);
    if (editor.tiles.chosenTerrain && editor.tiles.chosenRule) editor.chooseTile(editor.tiles.chosenRule.kind);
    openDialog("rule");
  } catch (error) {
    notices.fail("sheet", "That cannot be used as a sheet.", error);
  }
}

/** Adds the platformer's rules. The server copies their files into the project. */
export async function addStarterSet(editor: Editor): Promise<void> {
  try {
    const parts = await ask<PartRules>("starter-parts", null);
    const rules = parts.rules.filter(({ kind }) => !editor.project.terrain?.some(({ name }) => name === kind));
    changeParts(editor.document, "Add starter set", { ...parts, rules });
  } catch (error) {
    editor.notices.fail("sheet", "The starter set was not added.", error);
  }
}
