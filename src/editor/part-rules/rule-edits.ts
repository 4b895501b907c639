/** Edits to the part rules. */

import type { Vec2 } from "../../base/space.ts";
import { assign, type Edit, group } from "../../model/history.ts";
import type { Region } from "../../model/image-region.ts";
import type { IconImage, PartRule, PartRules, PartSprite } from "../../model/settings/part-rules.ts";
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

/**
 * Gives a rule the icon that was picked in an image, which on the icon sheet has a `number`. No two rules share a number,
 * so if that is taken, the rule gets the same picture as an image of its own. No other rule ever changes.
 */
export function pickIcon(editor: Editor, kind: string, iconImage: IconImage, number?: number): void {
  const isFree = [...editor.tiles.rules.values()].every((rule) => rule.icon !== number || rule.kind === kind);
  const change = number !== undefined && isFree ? { icon: number, iconImage: undefined } : { iconImage };
  changeParts(editor.document, "Change icon", { rules: changed(editor, kind, change) });
}

/** Sets the preview of a rule that has a scene, and the sprite of any other. */
export function setArt(editor: Editor, rule: PartRule, art: PartSprite | undefined): void {
  changeRule(editor, rule.kind, rule.scene ? { preview: art } : { sprite: art });
}

/**
 * Takes a rule's art from another image, whose `size` is given if it can be read. The regions stay if they all lie within
 * it. Otherwise the art is its first tile, or all of an image that is no whole number of tiles.
 */
export function setArtSheet(editor: Editor, kind: string, sheet: string | undefined, size?: Vec2): void {
  const rule = editor.tiles.rules.get(kind);
  if (!rule) return;
  const [before, tile] = [ruleArt(rule), rule.tileSize ?? editor.tiles.artSize];
  const fits = (region?: Region): boolean =>
    !region || !size || (region[0] + region[2] <= size[0] && region[1] + region[3] <= size[1]);
  const first = !size || (size[0] % tile[0] === 0 && size[1] % tile[1] === 0) ? tile : size;
  const kept = before && [before.region, before.start, before.end].every(fits) ? before : undefined;
  setArt(editor, rule, sheet ? { region: [0, 0, ...first], ...kept, sheet } : undefined);
}
