/** Edits to the part rules. */

import { assign, type Edit, group } from "../../model/history.ts";
import type { PartRule, PartRules, PartSprite } from "../../model/settings/part-rules.ts";
import { ruleArt } from "../core/2d/tiles.ts";
import type { ProjectDocument } from "../core/document.ts";
import type { Editor } from "../core/editor.ts";
import { unusedName } from "../core/named-lists.ts";
import { erasingCells, renamingCells } from "../core/rename-and-delete.ts";

export function changeParts(
  document: ProjectDocument,
  label: string,
  change: Partial<PartRules>,
  ...alongside: Edit[]
): void {
  const { project } = document;
  document.apply(label, group([assign(project, "parts", { rules: [], ...project.parts, ...change }), ...alongside]));
}

const changed = (editor: Editor, kind: string, change: Partial<PartRule>): PartRule[] =>
  [...editor.tiles.rules.values()].map((rule) => (rule.kind === kind ? { ...rule, ...change } : rule));

export function changeRule(editor: Editor, kind: string, change: Partial<PartRule>): void {
  changeParts(editor.document, "Change rule", { rules: changed(editor, kind, change) });
}

export function addRule(editor: Editor, kind = unusedName("part", editor.tiles.names)): void {
  changeParts(editor.document, "Add rule", { rules: [...editor.tiles.rules.values(), { kind, grow: "single" }] });
  editor.chooseTile(kind);
}

/** Renames a rule, and its cells in every 2D level. */
export function renameRule(editor: Editor, from: string, kind: string): void {
  changeParts(
    editor.document,
    "Rename rule",
    { rules: changed(editor, from, { kind }) },
    renamingCells(editor, "2d", from, kind),
  );
}

/** Deletes a rule, and its cells in every 2D level. */
export function removeRule(document: ProjectDocument, kind: string): void {
  const rules = (document.project.parts?.rules ?? []).filter((rule) => rule.kind !== kind);
  changeParts(document, "Delete rule", { rules }, erasingCells(document, "2d", kind));
}

/** No two rules share an icon, so a rule that has this one already takes the old one in exchange. */
export function setIcon(editor: Editor, { kind, icon: before }: PartRule, icon: number | undefined): void {
  const other = [...editor.tiles.rules.values()].find(
    (rule) => icon !== undefined && rule.icon === icon && rule.kind !== kind,
  );
  const rules = changed(editor, kind, { icon }).map((rule) => (rule === other ? { ...rule, icon: before } : rule));
  changeParts(editor.document, "Change icon", { rules });
  if (other)
    editor.notices.tell(
      `That was the icon of "${other.kind}", which now has ${before === undefined ? "none" : `icon ${before}`}.`,
    );
}

/** Sets the preview of a rule that has a scene, and the sprite of any other. */
export function setArt(editor: Editor, rule: PartRule, art: PartSprite | undefined): void {
  changeRule(editor, rule.kind, rule.scene ? { preview: art } : { sprite: art });
}

export function setArtSheet(editor: Editor, rule: PartRule, sheet: string | undefined): void {
  setArt(editor, rule, sheet ? { region: [0, 0, ...editor.tiles.artSize], ...ruleArt(rule), sheet } : undefined);
}
