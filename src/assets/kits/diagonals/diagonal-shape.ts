/** Puts together the shape of a cell that has a diagonal edge at some of its corners. */

import { getOrInsert, lazy } from "../../../base/collections.ts";
import { TURNS, type Turn } from "../../../base/space.ts";
import { clipMesh } from "../../../geometry/clip.ts";
import type { Material } from "../../../geometry/material.ts";
import { liesIn, type Mesh, type Triangle, turnMesh } from "../../../geometry/triangle.ts";
import { ALL_AROUND, type Mask, turnMask } from "../../../model/mask.ts";
import { raise } from "../../slopes/bend.ts";
import type { Shape } from "../kit.ts";
import { joinQuarters, northWestQuarter } from "../quarters.ts";
import { TIERS } from "../shape-rules.ts";
import { cornerArm } from "./corner-arm.ts";
import { type DiagonalKit, type MeshOrCollider, partOf } from "./diagonal-kit.ts";
import { type CornerSide, halfAlong, joinHalves, movedBy, northWestQuarterOf } from "./pieces.ts";
import { liesInPlane, slice } from "./slice.ts";

/**
 * What becomes of one corner of a cell, described as if it were the north-west one.
 *
 * - `cut` takes the corner off.
 * - `wing` fills the inner corner beyond one open side, or beyond both where two cells touch only at this corner.
 * - `ledge` gives a covered cell the quarter of a top one, because the cell above it is cut there.
 * - `arm` is a fence's rails to the corner.
 * - `notch` gives up the corner of a level top to another family, and `spill` takes half of such a corner over.
 */
export interface DiagonalCorner {
  form: "cut" | "wing" | "ledge" | "arm" | "notch" | "spill";
  /** The index in `TIERS` of the tier that a cut, a wing or a ledge is of. */
  tier?: number;
  /** The sides over which wings or spills reach. */
  sides?: readonly CornerSide[];
  /** The wings meet those of another family, which may look different, so their ends are drawn. */
  showsEnds?: boolean;
  /** The wings go on down through the floor below, to meet the slope there. */
  goesDown?: boolean;
}

/** A cell's corners, clockwise from the north-west. Those that are left out stay as they are. */
export type DiagonalCorners = readonly (DiagonalCorner | undefined)[];

export const cornersKey = (corners: DiagonalCorners): string =>
  TURNS.map((turn) => {
    const corner = corners[turn];
    if (!corner) return "";
    const { form, tier = "", sides = "", showsEnds, goesDown } = corner;
    return `${form}${tier}${sides}${showsEnds ? " ends" : ""}${goesDown ? " down" : ""}`;
  }).join("/");

const BOTH_SIDES: readonly CornerSide[] = ["north", "west"];

const back = (turn: number): Turn => TURNS[(4 - turn) % 4];

const shapers = new WeakMap<DiagonalKit, DiagonalShapes>();

/** Makes a kit's diagonal shapes, each of them once. */
export class DiagonalShapes {
  private readonly kit: DiagonalKit;
  private readonly shapes = new Map<string, Shape>();
  private readonly quarters = new Map<string, Mesh>();
  /** While a shape is put together, its seams have materials of their own. That also keeps their vertices. */
  private readonly seamMaterials = new Set<Material>();

  static of(kit: DiagonalKit): DiagonalShapes {
    return getOrInsert(shapers, kit, () => new DiagonalShapes(kit));
  }

  private constructor(kit: DiagonalKit) {
    this.kit = kit;
  }

  /** The shape of a cell with this mask and tier, and these corners. Cells that differ by a turn share a shape. */
  shapeFor(mask: Mask, tier: number, corners: DiagonalCorners): { shape: Shape; turn: Turn } {
    const { shape: base, turn } = this.kit.plainest(mask, tier);
    const unturned = TURNS.map((corner) => corners[(corner + turn) % 4]);
    const ownMask = turnMask(mask, back(turn));
    const shape = getOrInsert(this.shapes, `${base.name} ${ownMask} ${tier} ${cornersKey(unturned)}`, (): Shape => {
      const [mesh, collider] = (["mesh", "collider"] as const).map((part) =>
        lazy(() => this.assemble(base, ownMask, tier, unturned, part)),
      );
      const isSeam = ({ material }: Triangle): boolean => this.seamMaterials.has(material);
      const drawn = (whole: () => Mesh): (() => Mesh) => lazy(() => whole().filter((triangle) => !isSeam(triangle)));
      return {
        name: `${base.name}-diagonal`,
        mask: base.mask,
        tier: base.tier,
        lights: base.lights,
        mesh: drawn(mesh),
        collider: drawn(collider),
        seams: lazy(() => mesh().filter(isSeam)),
        colliderSeams: lazy(() => collider().filter(isSeam)),
      };
    });
    return { shape, turn };
  }

  private assemble(base: Shape, mask: Mask, tier: number, corners: DiagonalCorners, part: MeshOrCollider): Mesh {
    if (this.kit.kit.sidesOnly) {
      const arms = TURNS.flatMap((turn) => (corners[turn] ? turnMesh(cornerArm(this.kit, tier, part), turn) : []));
      return [...partOf(base, part), ...arms];
    }
    // A border between two families is only drawn, so their colliders stay blocks that merge.
    const forms = corners.map((corner) => (part === "collider" && !changesOutline(corner) ? undefined : corner));
    if (!forms.some(Boolean)) return partOf(base, part);
    const whole = joinQuarters(
      TURNS.flatMap((turn) => {
        const plain = (): Mesh => this.quarterOf(base, turn, part);
        const corner = forms[turn];
        return turnMesh(corner ? this.reshaped(corner, plain, turnMask(mask, back(turn)), tier, part) : plain(), turn);
      }),
    );
    return [...whole, ...TURNS.flatMap((turn) => turnMesh(this.underWings(forms[turn], part), turn))];
  }

  private underWings(corner: DiagonalCorner | undefined, part: MeshOrCollider): Mesh {
    if (!corner?.goesDown) return [];
    const { wing } = this.kit.piecesFor(TIERS.indexOf("covered"), part);
    return (corner.sides ?? []).flatMap((side) => raise(wing[side](), -1));
  }

  /** One quarter of a shape, turned to the north-west. */
  private quarterOf(shape: Shape, corner: number, part: MeshOrCollider): Mesh {
    return getOrInsert(this.quarters, `${shape.name} ${corner} ${part}`, () =>
      northWestQuarterOf(turnMesh(partOf(shape, part), back(corner))),
    );
  }

  private quarterFor(mask: Mask, tier: number, part: MeshOrCollider): Mesh {
    const { shape, turn } = this.kit.plainest(mask, tier);
    return this.quarterOf(shape, back(turn), part);
  }

  private reshaped(
    corner: DiagonalCorner,
    plain: () => Mesh,
    mask: Mask,
    cellTier: number,
    part: MeshOrCollider,
  ): Mesh {
    const { form, tier = cellTier, sides = [] } = corner;
    if (form === "cut") return this.kit.piecesFor(tier, part).cut();
    if (form === "ledge") return northWestQuarter(mask) === "fill" ? plain() : this.quarterFor(mask, tier, part);
    if (form === "notch") return this.notched(plain());
    if (form === "spill") return [...plain(), ...sides.flatMap((side) => this.spill(side))];
    return getOrInsert(this.quarters, `${cornersKey([corner])} ${cellTier} ${part}`, () => {
      const [north, west] = BOTH_SIDES.map((side) =>
        sides.includes(side)
          ? this.kit.piecesFor(tier, part).wing[side]()
          : halfAlong(this.quarterFor(ALL_AROUND, cellTier, part), side),
      );
      const whole = joinHalves(north, west);
      if (corner.showsEnds) return whole;
      const isEnd = (triangle: Triangle): boolean => liesInPlane(triangle, [1, 0, 1], 0);
      return [...whole.filter((triangle) => !isEnd(triangle)), ...this.asSeam(whole.filter(isEnd))];
    });
  }

  /** The corner of the top becomes two seams, one under each of the spills that take its place. */
  private notched(quarter: Mesh): Mesh {
    const top = quarter.filter(isTop);
    const corner = clipMesh(top, [1, 0, 1], 0.5);
    const rest = clipMesh(top, [-1, 0, -1], -0.5);
    return [
      ...quarter.filter((triangle) => !isTop(triangle)),
      ...BOTH_SIDES.flatMap((side) => [...halfAlong(rest, side), ...this.asSeam(halfAlong(corner, side))]),
    ];
  }

  /** A triangle of open ground beyond one side. It is closed from below by a seam. */
  private spill(side: CornerSide): Mesh {
    const top = this.kit.meshFor(ALL_AROUND, TIERS.indexOf("top"), "mesh").filter(isTop);
    const beyond = movedBy(top, side === "north" ? [0, -1] : [-1, 0]);
    const triangle = slice(slice(beyond, [-1, 0, -1], 0), side === "north" ? [1, 0, -1] : [-1, 0, 1], 0.5);
    const underside = triangle.map(({ material, corners: [a, b, c] }): Triangle => ({ material, corners: [a, c, b] }));
    return [...triangle, ...this.asSeam(underside)];
  }

  private asSeam(mesh: Mesh): Mesh {
    if (mesh.length === 0) return mesh;
    const material = { ...mesh[0].material };
    this.seamMaterials.add(material);
    return mesh.map(({ corners }) => ({ material, corners }));
  }
}

const isTop = (triangle: Triangle): boolean => liesIn(triangle, 1, 1);

const changesOutline = (corner: DiagonalCorner | undefined): boolean =>
  corner?.form === "cut" || corner?.form === "wing" || corner?.form === "ledge";
