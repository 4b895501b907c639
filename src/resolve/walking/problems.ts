import type { Fix } from "../../base/problem.ts";
import { counted, type Problem, placeAndMore, problemIn } from "../../base/problem.ts";
import type { ProblemCode } from "../../base/problem-codes.ts";
import type { Vec2 } from "../../base/space.ts";
import type { Level2D } from "../../model/level.ts";
import { COLLISION_LAYERS } from "../../model/settings/terrain.ts";
import { closedDecks, groundHeightAround } from "./reach.ts";
import { canStand, deckToStandOn, type Place } from "./steps.ts";
import type { WalkGrid } from "./walk-grid.ts";

/** Listing more than this would bury the other problems. */
const MAX_LISTED = 20;

function problemAt(
  { file, name }: Level2D,
  cell: Vec2 | undefined,
  code: ProblemCode,
  message: string,
  severity: Problem["severity"] = "warning",
): Problem {
  return { ...problemIn(file, severity, code, `in level "${name}", ${message}`), level: name, ...(cell && { cell }) };
}

function regionProblems(
  level: Level2D,
  regions: readonly Place[][],
  code: ProblemCode,
  noun: string,
  describe: (where: string, first: Place) => string,
  fixOf?: (region: Place[]) => Fix | undefined,
): Problem[] {
  const problems = regions.slice(0, MAX_LISTED).map((region) => {
    const cell: Vec2 = [region[0].x, region[0].y];
    const fix = fixOf?.(region);
    return {
      ...problemAt(level, cell, code, describe(placeAndMore(cell, region.length), region[0])),
      ...(fix && { fix }),
    };
  });
  const rest = regions.length - MAX_LISTED;
  return rest > 0
    ? [...problems, problemAt(level, undefined, code, `so it is with ${counted(rest, `more ${noun}`)}.`)]
    : problems;
}

/** A closed deck can be moved to the height of the ground around it, if there is any and it is at another height. */
function moveToGround(walkGrid: WalkGrid, deck: readonly Place[]): Fix | undefined {
  const cells = deck.map(({ x, y }): Vec2 => [x, y]);
  const [from, to] = [walkGrid.deckHeights[deck[0].deckNumber - 1], groundHeightAround(walkGrid, cells)];
  return to === undefined || to === from ? undefined : { kind: "move-deck", from, to, cells };
}

/** What is wrong with a level's decks, and with where its player starts. */
export function walkingProblems(level: Level2D, walkGrid: WalkGrid, railLayer: number): Problem[] {
  const problems = regionProblems(
    level,
    closedDecks(walkGrid),
    "closed-deck",
    "deck",
    (where, first) => {
      const height = walkGrid.deckHeights[first.deckNumber - 1];
      return `the deck at ${where} has no way on. Lead it to walkable land of height ${height}, change its layer's height, or mark an entrance.`;
    },
    (deck) => moveToGround(walkGrid, deck),
  );
  if (railLayer + walkGrid.deckHeights.length - 1 > COLLISION_LAYERS) {
    const fault = `decks lie at ${walkGrid.deckHeights.length} heights, and each needs a collision layer from ${railLayer} to ${COLLISION_LAYERS}.`;
    problems.push(
      problemAt(level, undefined, "limit-exceeded", `${fault} Use fewer heights, or lower "railLayer".`, "error"),
    );
  }
  const [x, y] = level.spawn ?? [0, 0];
  if (level.spawn && !canStand(walkGrid, { x, y, deckNumber: deckToStandOn(walkGrid, x, y) })) {
    problems.push(
      problemAt(level, [x, y], "bad-spawn", `the spawn at (${x}, ${y}) is not on walkable land or a deck. Move it.`),
    );
  }
  return problems;
}

export function reachProblems(level: Level2D, regions: readonly Place[][]): Problem[] {
  return regionProblems(
    level,
    regions,
    "unreachable-land",
    "place",
    (where) => `the land at ${where} cannot be reached from the spawn. Add a ramp or a bridge, if it should be.`,
  );
}
