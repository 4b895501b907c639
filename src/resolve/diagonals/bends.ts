/** Finds the places at which an outline bends at a corner of the grid, and says which of them may become diagonal. */

import { type CellKind, joins } from "./cell-kinds.ts";
import { around, type GridCorner, QUADRANTS } from "./grid-corner.ts";

/**
 * Where one floor's outline turns. At an `outer` bend one of the four cells is filled, and at an `inner` one three are.
 * A `link` has two that touch only at the corner. At a `border` all four are filled, but by two families.
 */
export interface OutlineBend {
  type: "outer" | "inner" | "link" | "border";
  layer: number;
  y: number;
  kind: CellKind;
  /** The quadrants that lose or gain a triangle: the filled one of an outer bend, and the empty or odd ones of the others. */
  quadrants: number[];
  /** It is part of a step of one cell, and not the corner of a rectangle. */
  isWanted: boolean;
  /** Nothing is in the way. */
  isAllowed: boolean;
  isDiagonal: boolean;
}

/** A house, stairs or a bridge needs the square corner that it stands against. */
const isInTheWay = ({ kit }: CellKind): boolean => kit.kit.collision === "solid" && kit.isWide();

/** Lists the bends of one floor, on every layer. */
export function bendsAt(corner: GridCorner, y: number): OutlineBend[] {
  const bends: OutlineBend[] = [];
  for (let layer = 0; layer < corner.layerCount; layer++) {
    const kinds = QUADRANTS.map((quadrant) => corner.kindAt(layer, quadrant, y));
    for (const [quadrant, kind] of kinds.entries()) {
      if (!kind?.isDiagonal) continue;
      const filled = QUADRANTS.filter((each) => joins(kind, kinds[each]));
      const bend = filled[0] === quadrant && bendOf(corner, layer, y, kinds, filled);
      if (bend) bends.push({ ...bend, layer, y, kind, isDiagonal: false });
    }
  }
  return bends;
}

type Found = Pick<OutlineBend, "type" | "quadrants" | "isWanted" | "isAllowed">;

function bendOf(
  corner: GridCorner,
  layer: number,
  y: number,
  kinds: readonly (CellKind | undefined)[],
  filled: readonly number[],
): Found | undefined {
  const kind = kinds[filled[0]] as CellKind;
  const isLink = filled.length === 2 && filled[1] - filled[0] === 2;
  if ((filled.length === 2 || kind.family.kit.sidesOnly) && !isLink) return undefined;
  const agrees = (other: CellKind): boolean =>
    other.isDiagonal &&
    !other.family.kit.sidesOnly === !kind.family.kit.sidesOnly &&
    QUADRANTS.every((each) => joins(other, kinds[each]) === filled.includes(each));
  if (!filled.every((quadrant) => agrees(kinds[quadrant] as CellKind))) return undefined;
  if (filled.length === 4) return borderOf(corner, layer, y, kinds as CellKind[]);

  const empty = QUADRANTS.filter((quadrant) => !filled.includes(quadrant));
  const isFilled = (quadrant: number, outX: number, outZ: number): boolean =>
    joins(kind, corner.kindAt(layer, quadrant, y, outX, outZ));
  const isClear = (quadrant: number): boolean => !corner.holds(quadrant, y, isInTheWay);
  if (isLink) return { type: "link", quadrants: empty, isWanted: true, isAllowed: empty.every(isClear) };
  if (filled.length === 1) {
    const [own] = filled;
    const isWanted = isFilled(own, 1, -1) || isFilled(own, -1, 1);
    return {
      type: "outer",
      quadrants: [own],
      isWanted,
      isAllowed: isClear(around(own, 1)) && isClear(around(own, -1)),
    };
  }
  const [gap] = empty;
  const isWanted = !(isFilled(gap, 1, -1) || isFilled(gap, 1, 0)) || !(isFilled(gap, -1, 1) || isFilled(gap, 0, 1));
  return { type: "inner", quadrants: empty, isWanted, isAllowed: isClear(gap) };
}

/** A cell gives up its corner to the family on both sides of it. Where two could, the family whose name sorts first gains. */
function borderOf(corner: GridCorner, layer: number, y: number, kinds: readonly CellKind[]): Found | undefined {
  const quadrants = QUADRANTS.filter((quadrant) => {
    const [own, next, opposite, previous] = QUADRANTS.map((steps) => kinds[around(quadrant, steps)].family);
    return next === previous && next !== own && (opposite === next || (opposite === own && next.name < own.name));
  });
  if (quadrants.length === 0) return undefined;
  const [odd] = quadrants;
  const isAlike = (outX: number, outZ: number): boolean =>
    corner.kindAt(layer, odd, y, outX, outZ)?.family === kinds[odd].family;
  const isOpenAbove = (quadrant: number): boolean => !joins(kinds[quadrant], corner.kindAt(layer, quadrant, y + 1));
  return {
    type: "border",
    quadrants,
    isWanted: quadrants.length > 1 || isAlike(1, -1) || isAlike(-1, 1),
    isAllowed:
      isOpenAbove(around(odd, 1)) && isOpenAbove(around(odd, -1)) && kinds.every(({ kit }) => kit.hasFlatTop()),
  };
}
