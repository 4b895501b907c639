import { closestMatch } from "leven";
import { foldName } from "./names.ts";

/** Returns the name that `typed` is most likely a misspelling of, if any is within `maxDistance` edits of it. */
export function nearest(
  typed: string,
  names: readonly string[],
  maxDistance = Math.max(2, Math.floor(typed.length / 3)),
): string | undefined {
  const folded = names.map(foldName);
  const match = closestMatch(foldName(typed), folded, { maxDistance });
  return match === undefined ? undefined : names[folded.indexOf(match)];
}

/** Returns `Did you mean "x"?` if one of the names is close to `typed`, and `otherwise` if none is. */
export function suggest(typed: string, names: readonly string[], otherwise: string): string {
  const match = nearest(typed, names);
  return match === undefined ? otherwise : `Did you mean "${match}"?`;
}
