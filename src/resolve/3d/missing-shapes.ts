import { type Problem, placeAndMore, problemIn } from "../../base/problem.ts";
import type { ProblemCode } from "../../base/problem-codes.ts";
import type { Vec3 } from "../../base/space.ts";
import type { Cell } from "../../model/cell.ts";
import type { Level } from "../../model/level.ts";
import { describeMask, type Mask } from "../../model/mask.ts";

/** A cell that did not get what it asked for. */
export interface MissingShape {
  at: Vec3;
  cell: Cell;
  mask: Mask;
  lacks: "family" | "pinned shape" | "picked piece" | "mask" | "height";
}

const CODES: Record<MissingShape["lacks"], ProblemCode> = {
  family: "unknown-name",
  "pinned shape": "missing-pinned-shape",
  "picked piece": "missing-pinned-shape",
  mask: "missing-shape",
  height: "flat-slope",
};

type Wording = (each: MissingShape) => [fault: string, advice: string];

const WORDINGS: Record<MissingShape["lacks"], Wording> = {
  family: ({ cell }) => [`the project has no family "${cell.family}"`, "Add the family, or paint those cells over."],
  "pinned shape": ({ cell }) => [
    `the kit of "${cell.family}" has no shape called "${cell.shape}"`,
    "The automatic shape stands in. Pin another, or remove the pin.",
  ],
  "picked piece": ({ cell }) => [
    `"${cell.shape}" was picked for a room of "${cell.family}", but the pack no longer has it in that role`,
    "A plain piece stands in. Give the model its role back, or pick another with the Room tool.",
  ],
  mask: ({ cell, mask }) => [
    `the kit of "${cell.family}" has no shape for mask ${describeMask(mask)}`,
    "The nearest shape stands in. Model one, or any turn of it.",
  ],
  height: ({ cell }) => [
    `a slope of "${cell.family}" has no ledge to rise to`,
    "It has no height, and is not drawn. Paint level ground beside it, give it a turn, or remove it.",
  ],
};

/**
 * Makes one problem for each missing family, shape or mask. It names the first cell that needs it, and counts the rest.
 */
export function missingShapeProblems(level: Pick<Level, "name" | "file">, missing: Iterable<MissingShape>): Problem[] {
  const byFault = new Map<string, { first: MissingShape; advice: string; more: number }>();
  for (const each of missing) {
    const [fault, advice] = WORDINGS[each.lacks](each);
    const known = byFault.get(fault);
    if (known) known.more++;
    else byFault.set(fault, { first: each, advice, more: 0 });
  }
  return [...byFault].map(([fault, { first, advice, more }]) => {
    const where = first.lacks === "height" ? "at" : "needed at";
    const message = `${fault}, ${where} ${placeAndMore(first.at, more + 1)}. ${advice}`;
    return {
      ...problemIn(level.file, first.lacks === "family" ? "error" : "warning", CODES[first.lacks], message),
      level: level.name,
      cell: first.at,
    };
  });
}
