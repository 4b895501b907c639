import type { Cell } from "../level/cell.ts";
import { type Problem, placeAndMore, problemIn } from "../level/problem.ts";
import type { ProblemCode } from "../level/problem-codes.ts";
import type { Level } from "../level/project.ts";
import type { Vec3 } from "../level/space.ts";
import { describeMask, type Mask } from "./mask.ts";

/** A cell that did not get what it asked for. */
export interface Gap {
  at: Vec3;
  cell: Cell;
  mask: Mask;
  lacks: "family" | "pinned shape" | "mask";
}

const CODES: Record<Gap["lacks"], ProblemCode> = {
  family: "unknown-name",
  "pinned shape": "missing-pinned-shape",
  mask: "missing-shape",
};

type Wording = (gap: Gap) => [fault: string, mend: string];

const WORDINGS: Record<Gap["lacks"], Wording> = {
  family: ({ cell }) => [`the project has no family "${cell.family}"`, "Add the family, or paint those cells over."],
  "pinned shape": ({ cell }) => [
    `the kit of "${cell.family}" has no shape called "${cell.shape}"`,
    "The automatic shape stands in. Pin another, or remove the pin.",
  ],
  mask: ({ cell, mask }) => [
    `the kit of "${cell.family}" has no shape for mask ${describeMask(mask)}`,
    "The nearest shape stands in. Model one, or any turn of it.",
  ],
};

/** One problem for each thing that is lacking, with the first cell that needs it and a count of the rest. */
export function describeGaps(level: Level, gaps: Iterable<Gap>): Problem[] {
  const kinds = new Map<string, { first: Gap; mend: string; more: number }>();
  for (const gap of gaps) {
    const [fault, mend] = WORDINGS[gap.lacks](gap);
    const kind = kinds.get(fault);
    if (kind) kind.more++;
    else kinds.set(fault, { first: gap, mend, more: 0 });
  }
  return [...kinds].map(([fault, { first, mend, more }]) => {
    const message = `${fault}, needed at ${placeAndMore(first.at, more + 1)}. ${mend}`;
    return {
      ...problemIn(level.file, first.lacks === "family" ? "error" : "warning", CODES[first.lacks], message),
      level: level.name,
      cell: first.at,
    };
  });
}
