/** The step of the autotiler that turns the stepped outlines of some families into diagonal lines. */

import { cornersKey, type DiagonalCorner, DiagonalShapes } from "../../assets/kits/diagonals/diagonal-shape.ts";
import type { CornerSide } from "../../assets/kits/diagonals/pieces.ts";
import { lowestBit } from "../../base/bits.ts";
import { getOrInsert } from "../../base/collections.ts";
import { contains, TURNS } from "../../base/space.ts";
import { NW, turnMask } from "../../model/mask.ts";
import type { ReshapeContext, Reshaper } from "../3d/reshaper.ts";
import { bendStack, fills } from "./bend-stack.ts";
import type { OutlineBend } from "./bends.ts";
import { type CellKind, cellKindsOf, hasDiagonals, joins } from "./cell-kinds.ts";
import { around, GridCorner, QUADRANTS } from "./grid-corner.ts";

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
  kind: CellKind;
  tier: number;
  corners: (DiagonalCorner | undefined)[];
  /** The bits of the corners beyond which wings fill the gap, so that the cell has no inner corner there. */
  filledCorners: number;
}

class DiagonalTiler {
  private readonly context: ReshapeContext;
  private readonly kinds: (CellKind | undefined)[][];
  private readonly corner: GridCorner;
  private readonly changes = new Map<number, Change>();

  constructor(context: ReshapeContext) {
    this.context = context;
    this.kinds = context.layers.map((layer) => cellKindsOf(layer, context.families));
    this.corner = new GridCorner(context.layers, this.kinds);
  }

  reshape(): void {
    const { box, indexer, cells } = this.context;
    const familyBits = this.kinds.flatMap((kinds, layer) =>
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

  private cut({ layer, y, kind, quadrants: [quadrant] }: OutlineBend): void {
    this.setCorner(layer, quadrant, y, { form: "cut" });
    const under = this.corner.kindAt(layer, quadrant, y - 1);
    if (!under?.isDiagonal || !joins(under, kind)) return;
    const isOnEdge = !QUADRANTS.every((each) => joins(under, this.corner.kindAt(layer, each, y - 1)));
    const change = isOnEdge ? this.changeAt(layer, quadrant, y - 1) : undefined;
    if (change && !(change.filledCorners & cornerBit(quadrant)))
      change.corners[around(quadrant, 2)] ??= { form: "ledge", tier: change.tier & ~1 };
  }

  private fill(bend: OutlineBend, below: readonly OutlineBend[], above: readonly OutlineBend[]): void {
    const { corner } = this;
    const { layer, y, kind, quadrants: gaps } = bend;
    const beside = [around(gaps[0], 1), around(gaps[0], -1)];
    const [one, other] = beside.map((quadrant) => corner.kindAt(layer, quadrant, y));
    const goesOn = (next: OutlineBend): boolean => next.isDiagonal && gaps.every((gap) => fills(next, gap));
    const isCovered = above.some((next) => next.layer === layer && joins(kind, next.kind) && goesOn(next));
    const isSupported = below.some(goesOn) || beside.every((quadrant) => corner.isSupported(layer, quadrant, y));
    for (const quadrant of beside) {
      this.setCorner(layer, quadrant, y, {
        form: kind.family.kit.sidesOnly ? "arm" : "wing",
        tier: Number(isCovered) | (Number(!isSupported) << 1),
        sides: sidesToward(quadrant, gaps),
        showsEnds: one?.family !== other?.family,
      });
    }
    const inside = bend.type === "inner" && this.changeAt(layer, around(gaps[0], 2), y);
    if (inside) inside.filledCorners |= cornerBit(around(gaps[0], 2));
  }

  private moveBorder({ layer, y, quadrants }: OutlineBend): void {
    for (const quadrant of quadrants) this.setCorner(layer, quadrant, y, { form: "notch" });
    for (const quadrant of [around(quadrants[0], 1), around(quadrants[0], -1)])
      this.setCorner(layer, quadrant, y, { form: "spill", sides: sidesToward(quadrant, quadrants) });
  }

  private setCorner(layer: number, quadrant: number, y: number, corner: DiagonalCorner): void {
    const change = this.changeAt(layer, quadrant, y);
    if (change) change.corners[around(quadrant, 2)] = corner;
  }

  /** A cell outside the box has no change. */
  private changeAt(layer: number, quadrant: number, y: number): Change | undefined {
    const { corner } = this;
    const { box, indexer } = this.context;
    const [x, z] = [corner.cellX(quadrant), corner.cellZ(quadrant)];
    if (!contains(box, [x, y, z])) return undefined;
    const index = indexer.index(x, y, z);
    return getOrInsert(this.changes, layer * indexer.length + index, () => ({
      layer,
      index,
      kind: corner.kindAt(layer, quadrant, y) as CellKind,
      tier: corner.tierOf(layer, quadrant, y),
      corners: [],
      filledCorners: 0,
    }));
  }

  private apply({ layer, index, kind, tier, corners, filledCorners }: Change): void {
    const { context } = this;
    const mask = context.masks[layer][index] | filledCorners;
    const plain = filledCorners === 0 ? context.placements[layer][index] : context.pick(layer, index, mask, tier);
    const shaped = (): number =>
      context.derive(plain, `${mask} ${tier} ${cornersKey(corners)}`, () =>
        DiagonalShapes.of(kind.kit).shapeFor(mask, tier, corners),
      );
    context.replace(layer, index, corners.length > 0 ? shaped() : plain);
  }
}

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
