/**
 * Decides which bends become diagonal. The floors of a cliff decide together, so that its face is one plane and nothing
 * hangs in the air.
 */

import { bendsAt, floorOf, type OutlineBend } from "./bends.ts";
import type { CellKind } from "./cell-kinds.ts";
import { around, type GridCorner } from "./grid-corner.ts";

const isGround = ({ kind }: OutlineBend): boolean => kind.family.kit.role === "ground";
const isLevelGround = ({ family, isSloping }: CellKind): boolean => family.kit.role === "ground" && !isSloping;
const cuts = (bend: OutlineBend, quadrant: number): boolean => bend.type === "outer" && bend.quadrants[0] === quadrant;

/** Whether a bend, if it is diagonal, reaches into an empty quadrant. */
export const fills = ({ type, quadrants }: OutlineBend, quadrant: number): boolean =>
  (type === "inner" || type === "link") && quadrants.includes(quadrant);

/** Whether any of a floor's bends has cut off the corner of a quadrant. */
const isCut = (floor: readonly OutlineBend[], quadrant: number): boolean =>
  floor.some((bend) => bend.isDiagonal && cuts(bend, quadrant));

/** Whether a cliff has sloping ground in an inner corner at its foot, and stands on blocks of its own kit on both sides. */
export function risesFromSlope(corner: GridCorner, bend: OutlineBend): boolean {
  const { type, layer, y, kinds, quadrants } = bend;
  const standsOnItself = (quadrant: number): boolean => {
    const under = corner.kindAt(layer, quadrant, y - 1);
    return under !== undefined && isLevelGround(under) && under.kit === kinds[quadrant]?.kit;
  };
  return (
    type === "inner" &&
    corner.holds(quadrants[0], y - 1, ({ family, isSloping }) => isSloping && family.kit.role === "ground") &&
    [1, -1].every((steps) => standsOnItself(around(quadrants[0], steps)))
  );
}

/** Returns the bends of a floor and of all the floors that follow on from it up and down, from the lowest, decided. */
export function bendStack(corner: GridCorner, y: number): OutlineBend[][] {
  const floors: OutlineBend[][] = [];
  for (let floor = bendsAt(corner, y); floor.length > 0; floor = bendsAt(corner, floor[0].y - 1)) floors.push(floor);
  if (floors.length === 0) return floors;
  floors.reverse();
  for (let floor = bendsAt(corner, y + 1); floor.length > 0; floor = bendsAt(corner, floor[0].y + 1))
    floors.push(floor);

  for (let i = floors.length - 1; i >= 0; i--) for (const bend of floors[i]) lookUp(corner, bend, floors[i + 1] ?? []);
  for (const [i, floor] of floors.entries()) for (const bend of floor) decide(corner, bend, floors[i - 1] ?? []);
  for (const [i, floor] of floors.entries()) {
    for (const bend of floor) if (bend.type === "border") decideBorder(corner, bend, floors[i + 1] ?? []);
  }
  return floors;
}

/** A corner can be cut only if all that stands on it can be too. A bend is also wanted for the sake of the ground above. */
function lookUp(corner: GridCorner, bend: OutlineBend, above: readonly OutlineBend[]): void {
  const { type, quadrants, y } = bend;
  const [quadrant] = quadrants;
  if (type === "outer") {
    const wouldHang = ({ kit, family }: CellKind, layer: number): boolean => {
      const goesOnDown = kit.kit.collision === "area" && corner.kindAt(layer, quadrant, y)?.family === family;
      const isCutToo = above.some((other) => other.layer === layer && other.isAllowed && cuts(other, quadrant));
      return !isCutToo && !goesOnDown && kit.isWide();
    };
    bend.isAllowed &&= !corner.holds(quadrant, floorOf(bend, quadrant) + 1, wouldHang);
  }
  const continues = (other: OutlineBend): boolean =>
    type === "outer" ? cuts(other, quadrant) : fills(other, quadrant);
  if (type !== "border")
    bend.isWanted ||= above.some((other) => other.isWanted && other.isAllowed && isGround(other) && continues(other));
}

function decide(corner: GridCorner, bend: OutlineBend, below: readonly OutlineBend[]): void {
  const { type, quadrants, layer, y, kind } = bend;
  if (!bend.isAllowed || type === "border") return;
  if (type === "outer") {
    bend.isDiagonal = bend.isWanted || isCut(below, quadrants[0]);
    return;
  }
  const isFilledBelow = (quadrant: number): boolean =>
    below.some((other) => other.isDiagonal && fills(other, quadrant));
  const hasFooting = (quadrant: number): boolean =>
    y <= 0 ||
    isFilledBelow(quadrant) ||
    corner.holds(quadrant, y - 1, isLevelGround) ||
    risesFromSlope(corner, bend) ||
    [1, -1].some((steps) => !corner.isSupported(layer, around(quadrant, steps), y));
  const isWanted = bend.isWanted || (isGround(bend) && quadrants.every(isFilledBelow));
  bend.isDiagonal =
    isWanted && (kind.family.kit.sidesOnly || bend.grounds !== undefined || quadrants.every(hasFooting));
}

/** A border is reshaped where it is bare. Under a cliff, it follows the cliff's foot. */
function decideBorder(corner: GridCorner, bend: OutlineBend, above: readonly OutlineBend[]): void {
  const { quadrants, layer, y } = bend;
  const isBare = (quadrant: number): boolean => !corner.isCovered(layer, quadrant, y);
  const follows = (odd: number): boolean => {
    if (![1, -1].every((steps) => isBare(around(odd, steps))))
      return above.some((other) => other.isDiagonal && isGround(other) && fills(other, odd));
    return isBare(odd) ? bend.isWanted : isCut(above, odd);
  };
  bend.isDiagonal = bend.isAllowed && quadrants.every(follows);
}
