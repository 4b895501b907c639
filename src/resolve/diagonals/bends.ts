/** Finds the places at which an outline bends at a corner of the grid, and says which of them may become diagonal. */

import { type CellKind, joins } from "./cell-kinds.ts";
import { around, type GridCorner, QUADRANTS } from "./grid-corner.ts";
import { type QuadrantGround, unbrokenGround } from "./sloping-corner.ts";

/** One layer's four cells around a corner of the grid, on one floor. */
interface CornerCells {
  layer: number;
  y: number;
  kinds: readonly (CellKind | undefined)[];
  /** Only scenery at a slope has this. Its cells are then those that lie on this ground, which may be a floor higher. */
  grounds: readonly QuadrantGround[] | undefined;
}

/**
 * Where one floor's outline turns. At an `outer` bend one of the four cells is filled, and at an `inner` one three are.
 * A `link` has two that touch only at the corner. At a `border` all four are filled, but by two families.
 */
export interface OutlineBend extends CornerCells {
  type: "outer" | "inner" | "link" | "border";
  /** The first of its filled cells. */
  kind: CellKind;
  /** The quadrants that lose or gain a triangle: the filled one of an outer bend, and the empty or odd ones of the others. */
  quadrants: readonly number[];
  /** It is part of a step of one cell, and not the corner of a rectangle. */
  isWanted: boolean;
  /** Nothing is in the way. */
  isAllowed: boolean;
  isDiagonal: boolean;
}

export const floorOf = ({ y, grounds }: CornerCells, quadrant: number): number => grounds?.[quadrant].floor ?? y;

/** The quadrants in each set of them, in which quadrant q is the bit `1 << q`. */
const MEMBERS = Array.from({ length: 16 }, (_, set) => QUADRANTS.filter((quadrant) => (set >> quadrant) & 1));
const ALL_FOUR = 0b1111;

/** A house, stairs or a bridge needs the square corner that it stands against. */
const isInTheWay = ({ kit }: CellKind): boolean => kit.kit.collision === "solid" && kit.isWide();
const isSloping = (kind: CellKind): boolean => kind.isSloping;
const isDiagonalScenery = (kind: CellKind): boolean => kind.isDiagonal && kind.followsGround;

/** Lists the bends of one floor, on every layer. */
export function bendsAt(corner: GridCorner, y: number): OutlineBend[] {
  const holdsOn = (floor: number, test: (kind: CellKind) => boolean): boolean =>
    QUADRANTS.some((quadrant) => corner.holds(quadrant, floor, test) || corner.holds(quadrant, floor + 1, test));
  const isAtSlope = corner.mayMeetSlopes && holdsOn(y, isDiagonalScenery) && holdsOn(y - 1, isSloping);
  const grounds = isAtSlope ? unbrokenGround(corner, y) : undefined;
  const bends: OutlineBend[] = [];
  for (let layer = 0; layer < corner.kinds.length; layer++) {
    for (const bend of bendsAmong(corner, layer, y, undefined)) {
      const isOnSlope = isAtSlope && bend.kind.followsGround;
      bend.isAllowed &&= !isOnSlope;
      if (!(isOnSlope && grounds)) bends.push(bend);
    }
    if (grounds) bends.push(...bendsAmong(corner, layer, y, grounds).filter(({ kind }) => kind.followsGround));
  }
  return bends;
}

function bendsAmong(corner: GridCorner, layer: number, y: number, grounds: CornerCells["grounds"]): OutlineBend[] {
  const kinds = QUADRANTS.map((quadrant) => corner.kindAt(layer, quadrant, grounds?.[quadrant].floor ?? y));
  const bends: OutlineBend[] = [];
  for (let quadrant = 0; quadrant < kinds.length; quadrant++) {
    const kind = kinds[quadrant];
    if (!kind?.isDiagonal) continue;
    const filled = joinedBy(kind, kinds);
    const bend = MEMBERS[filled][0] === quadrant && bendOf(corner, { layer, y, kinds, grounds }, filled);
    if (bend) bends.push(bend);
  }
  return bends;
}

/** The set of the quadrants that a cell joins, its own included. */
function joinedBy(kind: CellKind, kinds: CornerCells["kinds"]): number {
  let set = 0;
  for (let quadrant = 0; quadrant < kinds.length; quadrant++) if (joins(kind, kinds[quadrant])) set |= 1 << quadrant;
  return set;
}

function bendOf(corner: GridCorner, cells: CornerCells, set: number): OutlineBend | undefined {
  const { layer, y, kinds, grounds } = cells;
  const filled = MEMBERS[set];
  const kind = kinds[filled[0]] as CellKind;
  const isLink = filled.length === 2 && filled[1] - filled[0] === 2;
  if ((filled.length === 2 || kind.family.kit.sidesOnly) && !isLink) return undefined;
  for (const quadrant of filled) {
    const other = kinds[quadrant] as CellKind;
    const isAlike = other.isDiagonal && !other.family.kit.sidesOnly === !kind.family.kit.sidesOnly;
    if (other !== kind && !(isAlike && joinedBy(other, kinds) === set)) return undefined;
  }
  const bend = (
    type: OutlineBend["type"],
    quadrants: number[],
    isWanted: boolean,
    isAllowed: boolean,
  ): OutlineBend => ({
    layer,
    y,
    kinds,
    grounds,
    type,
    kind,
    quadrants,
    isWanted,
    isAllowed,
    isDiagonal: false,
  });
  if (set === ALL_FOUR) {
    const odd = oddQuadrants(kinds as CellKind[]);
    return odd.length > 0
      ? bend(
          "border",
          odd,
          borderSteps(corner, cells, odd),
          kinds.every((each) => each?.kit.hasFlatTop()),
        )
      : undefined;
  }

  const empty = MEMBERS[ALL_FOUR & ~set];
  const isClear = (quadrant: number): boolean => !corner.holds(quadrant, floorOf(cells, quadrant), isInTheWay);
  if (isLink) return bend("link", empty, true, empty.every(isClear));
  const isFilled = (quadrant: number, outX: number, outZ: number): boolean => {
    const joinsOn = (floor: number): boolean => joins(kind, corner.kindAt(layer, quadrant, floor, outX, outZ));
    // On a slope, the next cell of a path may be painted a floor higher or lower.
    return joinsOn(y) || (kind.followsGround && (joinsOn(y + 1) || joinsOn(y - 1)));
  };
  if (filled.length === 1) {
    const [own] = filled;
    const isStep = isFilled(own, 1, -1) || isFilled(own, -1, 1);
    return bend("outer", filled, isStep, isClear(around(own, 1)) && isClear(around(own, -1)));
  }
  const [gap] = empty;
  const isStep = !(isFilled(gap, 1, -1) || isFilled(gap, 1, 0)) || !(isFilled(gap, -1, 1) || isFilled(gap, 0, 1));
  return bend("inner", empty, isStep, isClear(gap));
}

/** A cell gives up its corner to the family on both sides of it. Where two could, the family whose name sorts first gains. */
function oddQuadrants(kinds: readonly CellKind[]): number[] {
  return QUADRANTS.filter((quadrant) => {
    const own = kinds[quadrant].family;
    const next = kinds[around(quadrant, 1)].family;
    if (next === own || next !== kinds[around(quadrant, -1)].family) return false;
    const opposite = kinds[around(quadrant, 2)].family;
    return opposite === next || (opposite === own && next.name < own.name);
  });
}

function borderSteps(corner: GridCorner, { layer, y, kinds }: CornerCells, odd: readonly number[]): boolean {
  const isAlike = (outX: number, outZ: number): boolean =>
    corner.kindAt(layer, odd[0], y, outX, outZ)?.family === kinds[odd[0]]?.family;
  return odd.length > 1 || isAlike(1, -1) || isAlike(-1, 1);
}
