import type { Problem } from "../base/problem.ts";
import { placeAndMore, problemIn } from "../base/problem.ts";
import type { Vec2 } from "../base/space.ts";
import type { Level2D } from "../model/level.ts";
import type { MapTile } from "../model/map-tile.ts";
import type { Project } from "../model/project.ts";

/** Warns of the cells of one name that a 2D level leaves out, since nothing says what they are. */
export function noRuleProblem(
  { importedTiles, parts, terrain }: Project,
  level: Level2D,
  family: string,
  cells: Vec2[],
): Problem {
  const tile = importedTiles?.get(family)?.tile;
  const [place, hasRules] = [placeAndMore(cells[0], cells.length), Boolean(parts || terrain)];
  const fault = tile?.sheet.isValues
    ? valueWithoutRule(tile, place, hasRules)
    : iconWithoutRule(family, tile?.at, place, hasRules);
  const message = `in level "${level.name}", ${fault}`;
  return {
    ...problemIn(level.file, "warning", hasRules ? "no-rule-for-icon" : "no-part-rules", message),
    level: level.name,
    cell: cells[0],
  };
}

function iconWithoutRule(family: string, at: Vec2 | undefined, place: string, hasRules: boolean): string {
  const icon = `"${family}"${at ? ` (column ${at[0]}, row ${at[1]} of its sheet)` : ""}`;
  const advice = hasRules ? "Add a rule for it, or erase it." : "Give it part rules.";
  return `the icon ${icon} at ${place} has no rule, so it is left out. ${advice}`;
}

function valueWithoutRule({ id, label, sheet }: MapTile, place: string, hasRules: boolean): string {
  const value = `the IntGrid value ${id}${label ? ` ("${label}")` : ""} of layer "${sheet.name}" at ${place}`;
  const rule = `a rule whose ${label ? `kind is "${label}"` : `icon is ${id}`}`;
  const advice = hasRules ? `Add ${rule}.` : `Give it part rules that have ${rule}.`;
  return `${value} has no rule, so it gets no collision or scene. Any tiles that LDtk draws for it are kept. ${advice}`;
}
