/** Adds a ready-made set of rules beside those that a project has. */

import type { Vec2 } from "../../base/space.ts";
import { DEFAULT_COLUMNS, type PartRule, type PartRules } from "../../model/settings/part-rules.ts";
import type { App } from "../app.ts";
import { ruleArt } from "../core/2d/tiles.ts";
import type { Editor } from "../core/editor.ts";
import { unusedName } from "../core/named-lists.ts";
import { ask } from "../server/requests.ts";
import { changeParts } from "./rule-edits.ts";

/** Adds a template's rules, whose files the server copies into the project. */
export async function addStarterRules({ editor, session }: App, name: "platformer" | "village"): Promise<void> {
  const { sheets } = session.loader;
  try {
    const set = await ask<PartRules>("starter-parts", null, { set: name });
    await sheets.load(set.icons ? [set.icons] : []);
    const side = (sheets.get(set.icons)?.size[0] ?? 0) / (set.columns ?? DEFAULT_COLUMNS);
    addRuleSet(editor, set, [side, side]);
  } catch (error) {
    editor.notices.fail("sheet", "The starter set was not added.", error);
  }
}

/** A rule is known by what it makes, since it may have been renamed. */
const outcomeOf = (rule: PartRule): string =>
  String([rule.scene, ruleArt(rule)?.sheet, ruleArt(rule)?.region, rule.ignore]);

/**
 * Adds those of a set's rules that the project lacks, under names that are free. The set's icon sheet and its art size
 * become the project's only where no rule depends on those. Otherwise each added rule carries its own.
 */
export function addRuleSet(editor: Editor, set: PartRules, iconSize: Vec2): void {
  const { icons, columns = DEFAULT_COLUMNS } = set;
  const own: PartRules = editor.project.parts ?? { rules: [] };
  const known = new Set(own.rules.map(outcomeOf));
  const missing = set.rules.filter((rule) => !known.has(outcomeOf(rule)));
  if (missing.length === 0) {
    editor.notices.tell("The project has all of that set's icons already.");
    return;
  }

  const numbers = new Set(own.rules.flatMap(({ icon }) => icon ?? []));
  const takesSheet = own.icons === undefined && numbers.size === 0;
  const hasSheet = takesSheet || (own.icons === icons && (own.columns ?? DEFAULT_COLUMNS) === columns);
  const takesSize = own.rules.length === 0;
  const hasSize = takesSize || String(own.tileSize) === String(set.tileSize);
  const names = [...editor.tiles.names];
  const added = missing.map(({ icon, ...rule }): PartRule => {
    const kind = unusedName(rule.kind, names);
    names.push({ name: kind });
    const sized = { ...rule, kind, ...(!hasSize && { tileSize: set.tileSize }) };
    if (icon === undefined || icons === undefined || (hasSheet && !numbers.has(icon))) return { ...sized, icon };
    const corner: Vec2 = [(icon % columns) * iconSize[0], Math.floor(icon / columns) * iconSize[1]];
    return { ...sized, iconImage: { sheet: icons, region: [...corner, ...iconSize] } };
  });
  changeParts(editor.document, "Add starter set", {
    ...(takesSheet && { icons, columns }),
    ...(takesSize && { tileSize: set.tileSize }),
    rules: [...own.rules, ...added],
  });
  editor.chooseTile((added.find(({ ignore }) => !ignore) ?? added[0]).kind);
}
