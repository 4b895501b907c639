/** The step of the autotiler that turns the stepped outlines of some families into diagonal lines. */

import { creased } from "../../assets/kits/diagonals/crease.ts";
import { cornersKey, type DiagonalCorner, DiagonalShapes } from "../../assets/kits/diagonals/diagonal-shape.ts";
import type { CornerSide } from "../../assets/kits/diagonals/pieces.ts";
import { lowestBit } from "../../base/bits.ts";
import { getOrInsert, lazy } from "../../base/collections.ts";
import { contains, TURNS, type Vec3 } from "../../base/space.ts";
import { NW, turnMask } from "../../model/mask.ts";
import type { ReshapeContext, Reshaper } from "../3d/reshaper.ts";
import { maskOverSlopes } from "../slopes/scenery.ts";
import { SlopeField } from "../slopes/slope-field.ts";
import { bendStack, fills, risesFromSlope } from "./bend-stack.ts";
import { floorOf, type OutlineBend } from "./bends.ts";
import { type CellKind, hasDiagonals, joins } from "./cell-kinds.ts";
import { around, GridCorner, QUADRANTS } from "./grid-corner.ts";
import { riseBeyond } from "./sloping-corner.ts";

/** A bend looks at the four cells around its corner, and at the cells around those. */
const REACH = 2;

export const diagonalReshaper: Reshaper = {
  reachOf: (_, family) => (hasDiagonals(family) ? REACH : 0),
  reshape(context) {
    if (context.families.some((family) => family.diagonals)) new DiagonalTiler(context).reshape();
  },
};

/** All that changes about one cell. */
interface Change {
  layer: number;
  index: number;
  at: Vec3;
  kind: CellKind;
  tier: number;
  corners: (DiagonalCorner | undefined)[];
  /** The bits of the corners beyond which wings fill the gap, so that the cell has no inner corner there. */
  filledCorners: number;
  /** For each side, how a wing over it must be folded to lie on a slope. See `creased`. */
  rises: number[];
}

class DiagonalTiler {
  private readonly context: ReshapeContext;
  private readonly corner: GridCorner;
  private readonly changes = new Map<number, Change>();
  private readonly slopes = lazy(() => new SlopeField(this.context.layers, this.context.families, this.context.box));

  constructor(context: ReshapeContext) {
    this.context = context;
    this.corner = new GridCorner(context.layers, context.families);
  }

  reshape(): void {
    const { box, indexer, cells } = this.context;
    const familyBits = this.corner.kinds.flatMap((kinds, layer) =>
      [...new Set(kinds.flatMap((kind) => (kind?.isDiagonal ? kind.family : [])))].map((family) =>
        cells[layer].allBitsInTable(Uint8Array.from(kinds, (kind) => Number(kind?.family === family))),
      ),
    );
    if (familyBits.length === 0) return;
    const { words, width } = indexer;
    for (let z = box.min[2]; z <= box.max[2]; z++) {
      for (let x = box.min[0]; x <= box.max[0]; x++) {
        let next = -Infinity;
        for (let wordInColumn = 0; wordInColumn < words; wordInColumn++) {
          const southEast = indexer.column(x, z) * words + wordInColumn;
          let turning = 0;
          for (const bits of familyBits) turning |= turningBits(bits, southEast, words, width * words);
          for (; turning !== 0; turning &= turning - 1) {
            const y = indexer.box.min[1] + wordInColumn * 32 + lowestBit(turning);
            if (y >= next) next = this.reshapeStack(x, y, z);
          }
        }
      }
    }
    for (const change of this.changes.values()) this.apply(change);
  }

  /** Notes the changes of one stack of bends, and returns the first floor above it. */
  private reshapeStack(x: number, y: number, z: number): number {
    this.corner.x = x;
    this.corner.z = z;
    const floors = bendStack(this.corner, y);
    for (const [i, floor] of floors.entries()) {
      for (const bend of floor) {
        if (!bend.isDiagonal) continue;
        if (bend.type === "outer") this.cut(bend);
        else if (bend.type === "border") this.moveBorder(bend);
        else this.fill(bend, floors[i - 1] ?? [], floors[i + 1] ?? []);
      }
    }
    return (floors.at(-1)?.[0].y ?? y) + 1;
  }

  private cut(bend: OutlineBend): void {
    const { layer, y, kind, grounds } = bend;
    const [quadrant] = bend.quadrants;
    this.setCorner(bend, quadrant, { form: "cut" });
    const under = this.corner.kindAt(layer, quadrant, y - 1);
    if (grounds || !under?.isDiagonal || !joins(under, kind)) return;
    const isOnEdge = !QUADRANTS.every((each) => joins(under, this.corner.kindAt(layer, each, y - 1)));
    const change = isOnEdge ? this.changeAt(layer, quadrant, y - 1) : undefined;
    if (change && !(change.filledCorners & cornerBit(quadrant)))
      change.corners[around(quadrant, 2)] ??= { form: "ledge", tier: change.tier & ~1 };
  }

  private fill(bend: OutlineBend, below: readonly OutlineBend[], above: readonly OutlineBend[]): void {
    const { layer, kind, kinds, grounds, quadrants: gaps } = bend;
    const beside = [around(gaps[0], 1), around(gaps[0], -1)];
    const goesOn = (next: OutlineBend): boolean => next.isDiagonal && gaps.every((gap) => fills(next, gap));
    const isCovered = above.some((next) => next.layer === layer && joins(kind, next.kind) && goesOn(next));
    const isSupported =
      below.some(goesOn) ||
      beside.every((quadrant) => this.corner.isSupported(layer, quadrant, floorOf(bend, quadrant)));
    const form = kind.family.kit.sidesOnly ? "arm" : "wing";
    const showsEnds = kinds[beside[0]]?.family !== kinds[beside[1]]?.family;
    const [tier, goesDown] = [tierOf(isCovered, isSupported), risesFromSlope(this.corner, bend)];
    for (const quadrant of beside) {
      const sides = sidesToward(quadrant, gaps);
      const change = this.setCorner(bend, quadrant, { form, tier, sides, showsEnds, goesDown });
      if (!change || !grounds || form === "arm") continue;
      for (const gap of gaps) {
        const side = gap === around(quadrant, 1) ? gap : around(quadrant, 2);
        change.rises[side] = riseBeyond(grounds[quadrant].incline, grounds[gap].incline, side);
      }
    }
    const behind = around(gaps[0], 2);
    const inside = bend.type === "inner" && this.changeAt(layer, behind, floorOf(bend, behind));
    if (inside) inside.filledCorners |= cornerBit(behind);
  }

  private moveBorder(bend: OutlineBend): void {
    const { quadrants } = bend;
    for (const quadrant of quadrants) this.setCorner(bend, quadrant, { form: "notch" });
    for (const quadrant of [around(quadrants[0], 1), around(quadrants[0], -1)])
      this.setCorner(bend, quadrant, { form: "spill", sides: sidesToward(quadrant, quadrants) });
  }

  private setCorner(bend: OutlineBend, quadrant: number, corner: DiagonalCorner): Change | undefined {
    const change = this.changeAt(bend.layer, quadrant, floorOf(bend, quadrant));
    if (change) change.corners[around(quadrant, 2)] = corner;
    return change;
  }

  /** A cell outside the box has no change. */
  private changeAt(layer: number, quadrant: number, y: number): Change | undefined {
    const { corner } = this;
    const { box, indexer } = this.context;
    const at: Vec3 = [corner.cellX(quadrant), y, corner.cellZ(quadrant)];
    if (!contains(box, at)) return undefined;
    const index = indexer.index(at[0], y, at[2]);
    return getOrInsert(this.changes, layer * indexer.length + index, () => ({
      layer,
      index,
      at,
      kind: corner.kindAt(layer, quadrant, y) as CellKind,
      tier: tierOf(corner.isCovered(layer, quadrant, y), corner.isSupported(layer, quadrant, y)),
      corners: [],
      filledCorners: 0,
      rises: [],
    }));
  }

  private apply({ layer, index, at, kind, tier, corners, filledCorners, rises }: Change): void {
    const { context } = this;
    const painted = context.masks[layer][index];
    if (kind.followsGround && this.corner.mayMeetSlopes)
      context.masks[layer][index] = maskOverSlopes(context, this.slopes(), layer, at, kind.family);
    const mask = context.masks[layer][index] | filledCorners;
    let placement = mask === painted ? context.placements[layer][index] : context.pick(layer, index, mask, tier);
    if (corners.length > 0) {
      placement = context.derive(placement, `${mask} ${tier} ${cornersKey(corners)}`, () =>
        DiagonalShapes.of(kind.kit).shapeFor(mask, tier, corners),
      );
    }
    if (rises.some(Boolean))
      placement = context.derive(placement, `creased ${rises}`, ({ shape, turn }) => ({
        shape: creased(shape, turn, rises),
      }));
    context.replace(layer, index, placement);
  }
}

/** The index of a tier in `TIERS`. */
const tierOf = (isCovered: boolean, isSupported: boolean): number => Number(isCovered) | (Number(!isSupported) << 1);

/** A bit for each floor on which the cells around a corner of the grid make neither a straight edge nor none at all. */
function turningBits(bits: Int32Array, southEast: number, across: number, down: number): number {
  const [nw, ne, se, sw] = [
    bits[southEast - down - across],
    bits[southEast - down],
    bits[southEast],
    bits[southEast - across],
  ];
  return (nw ^ ne ^ se ^ sw) | ((nw ^ ne) & (nw ^ sw));
}

/** The bit, in the mask of a quadrant's cell, of the corner that the quadrants share. */
const cornerBit = (quadrant: number): number => turnMask(NW, TURNS[around(quadrant, 2)]);

/** The sides by which a quadrant's cell touches some other quadrants, as if the corner were its north-west one. */
const sidesToward = (quadrant: number, others: readonly number[]): CornerSide[] =>
  (["north", "west"] as const).filter((side) => others.includes(around(quadrant, side === "north" ? -1 : 1)));
