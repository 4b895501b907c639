/** The kinds that take one another's place when 2D cells are mirrored or turned. */
import type { RulesByKind } from "./tiles.ts";

const OPPOSITES: Record<string, string> = { left: "right", right: "left", up: "down", down: "up" };

const swapped = (kind: string, words: RegExp): string => kind.replace(words, (word) => OPPOSITES[word]);

/** The kind that rises the other way: the one with the opposite name, or else the one at the same place in order. */
export function mirroredDiagonal(rules: RulesByKind, kind: string): string {
  const grow = rules.get(kind)?.grow;
  if (grow !== "up-right" && grow !== "up-left") return kind;
  const kindsThat = (way: string): string[] =>
    [...rules.values()].flatMap((rule) => (rule.grow === way ? rule.kind : []));
  const [same, others] = [kindsThat(grow), kindsThat(grow === "up-left" ? "up-right" : "up-left")];
  const named = [/left|right/g, /up|down/g].map((words) => swapped(kind, words)).find((name) => others.includes(name));
  return named ?? (same.length === others.length ? others[same.indexOf(kind)] : kind);
}

/** Does what `mirroredDiagonal` does, and also swaps kinds such as `left_end` and `right_end`. */
export function mirroredSideways(rules: RulesByKind, kind: string): string {
  const [diagonal, opposite] = [mirroredDiagonal(rules, kind), swapped(kind, /left|right/g)];
  return diagonal === kind && rules.has(opposite) ? opposite : diagonal;
}
