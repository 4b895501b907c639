/** Edits to the part rules, and to the properties of placed parts. */

import { to3D } from "../../base/space.ts";
import { assign, type Edit, group } from "../../model/history.ts";
import type { Layer } from "../../model/layer.ts";
import type { Properties } from "../../model/properties.ts";
import { DEFAULT_COLUMNS, type PartRule, type PartRules, type PartSprite } from "../../model/settings/part-rules.ts";
import { erasingCells, renamingCells } from "../core/cell-edits.ts";
import type { Editor } from "../core/editor.ts";
import type { EditedPart } from "../core/2d/layer-parts.ts";
import { unusedName, namedKinds } from "../core/names.ts";
import { ask } from "../server/requests.ts";
import { ruleArt } from "../sheets/sheet-loader.ts";
import { commit } from "../core/stroke.ts";
import type { DroppedFile } from "../server/uploads.ts";
import { uploadImage } from "../server/uploads.ts";

export function changeParts(editor: Editor, label: string, change: Partial<PartRules>, ...alongside: Edit[]): void {
  const { project } = editor;
  editor.document.apply(
    label,
    group([assign(project, "parts", { rules: [], ...project.parts, ...change }), ...alongside]),
  );
}

const changed = (editor: Editor, kind: string, change: Partial<PartRule>): PartRule[] =>
  [...editor.tiles.rules.values()].map((rule) => (rule.kind === kind ? { ...rule, ...change } : rule));

export function changeRule(editor: Editor, kind: string, change: Partial<PartRule>): void {
  changeParts(editor, "Change rule", { rules: changed(editor, kind, change) });
}

export function addRule(editor: Editor, kind = unusedName("part", editor.tiles.names)): void {
  changeParts(editor, "Add rule", { rules: [...editor.tiles.rules.values(), { kind, grow: "single" }] });
  editor.chooseTile(kind);
}

/** Its cells follow, in every 2D level. */
export function renameRule(editor: Editor, from: string, kind: string): void {
  changeParts(
    editor,
    "Rename rule",
    { rules: changed(editor, from, { kind }) },
    renamingCells(editor, "2D", from, kind),
  );
}

/** Its cells go with it, in every 2D level. */
export function removeRule(editor: Editor, kind: string): void {
  const rules = [...editor.tiles.rules.values()].filter((rule) => rule.kind !== kind);
  changeParts(editor, "Delete rule", { rules }, erasingCells(editor, "2D", kind));
}

/** No two rules share an icon, so one that has it already takes this rule's in exchange. */
export function setIcon(editor: Editor, { kind, icon: before }: PartRule, icon: number | undefined): void {
  const other = [...editor.tiles.rules.values()].find(
    (rule) => icon !== undefined && rule.icon === icon && rule.kind !== kind,
  );
  const rules = changed(editor, kind, { icon }).map((rule) => (rule === other ? { ...rule, icon: before } : rule));
  changeParts(editor, "Change icon", { rules });
  if (other)
    editor.notices.tell(
      `That was the icon of "${other.kind}", which now has ${before === undefined ? "none" : `icon ${before}`}.`,
    );
}

/** A first sheet is taken to have icons of the size of a cell, if they would fit it exactly. */
export async function setIconSheet(editor: Editor, icons: string | undefined): Promise<void> {
  await editor.sheets.read(icons ? [icons] : []);
  const across = (editor.sheets.get(icons)?.size[0] ?? Number.NaN) / editor.tiles.artSize[0];
  const { icons: before, columns } = editor.project.parts ?? {};
  const guess = Number.isInteger(across) ? across : DEFAULT_COLUMNS;
  changeParts(editor, "Change icon sheet", { icons, columns: before ? columns : (columns ?? guess) });
}

/** As the preview of a rule that has a scene, and otherwise as its sprite. */
export function setArt(editor: Editor, rule: PartRule, art: PartSprite | undefined): void {
  changeRule(editor, rule.kind, rule.scene ? { preview: art } : { sprite: art });
}

export function setArtSheet(editor: Editor, rule: PartRule, sheet: string | undefined): void {
  setArt(editor, rule, sheet ? { region: [0, 0, ...editor.tiles.artSize], ...ruleArt(rule), sheet } : undefined);
}

/** Copies an image into the project, as the icon sheet or as the sheet of the chosen rule's art. */
export async function importSheet(editor: Editor, [{ file }]: readonly DroppedFile[], as: "icons" | "art"): Promise<void> {
  const { notices } = editor;
  try {
    const path = await uploadImage(file);
    notices.close("sheet");
    if (as === "icons") await setIconSheet(editor, path);
    if (!editor.tiles.chosenRule) addRule(editor);
    if (as === "art" && editor.tiles.chosenRule) setArtSheet(editor, editor.tiles.chosenRule, path);
    if (editor.tiles.chosenTerrain && editor.tiles.chosenRule) editor.chooseTile(editor.tiles.chosenRule.kind);
    openDialog("rule");
  } catch (error) {
    notices.fail("sheet", "That cannot be used as a sheet.", error);
  }
}

/** The server copies the set's files into the project. */
export async function addStarterSet(editor: Editor): Promise<void> {
  try {
    const parts = await ask<PartRules>("starter-parts", null);
    const rules = parts.rules.filter(({ kind }) => !editor.project.terrain?.some(({ name }) => name === kind));
    changeParts(editor, "Add starter set", { ...parts, rules });
  } catch (error) {
    editor.notices.fail("sheet", "The starter set was not added.", error);
  }
}

/** Every cell holds them, so that whatever is left of the part after an edit still has them. */
export function setPartProperties(
  editor: Editor,
  layer: Layer,
  { part, cells }: EditedPart,
  properties: Properties,
): void {
  const cell = { family: part.kind, properties };
  commit(
    editor,
    "Change properties",
    cells.map((at) => ({ layer, at: to3D(at), cell })),
  );
}
