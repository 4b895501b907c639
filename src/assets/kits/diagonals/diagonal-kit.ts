import { getOrInsert, lazy } from "../../../base/collections.ts";
import { TURNS, type Turn } from "../../../base/space.ts";
import { areaOf, boundsOf, liesIn, type Mesh, turnMesh } from "../../../geometry/triangle.ts";
import { ALL_AROUND, type Mask, N, NE, NW, S } from "../../../model/mask.ts";
import { tagsOf } from "../from-models/names.ts";
import { heightAt } from "../from-models/read-mask.ts";
import type { Kit, Shape } from "../kit.ts";
import { TIERS } from "../shape-rules.ts";
import { ShapeTable } from "../shape-table.ts";
import { type DiagonalPieces, piecesFromEdge, piecesFromModel } from "./pieces.ts";

/** The mask of a straight edge whose north side is open. */
export const NORTH_EDGE = ALL_AROUND & ~(NW | N | NE);

/** Whether a model is a kit's own diagonal, as `diagonal` and `Cliff_diagonal_covered` are. */
export const isDiagonalModel = ({ name }: { name: string }): boolean => /(^|[_ -])diagonal$/i.test(tagsOf(name).stem);

/** A shape has a mesh that is seen, and one that is collided with. */
export type MeshOrCollider = "mesh" | "collider";

export const partOf = (shape: Shape, part: MeshOrCollider): Mesh =>
  (part === "collider" && shape.collider?.()) || shape.mesh();

/** The tiers whose diagonal may serve each tier, best first. A kit's straight edges have the same fallbacks. */
const STAND_INS = [[0], [1, 0], [2, 0], [3, 1, 0]];

/** How far from the middle of a cell, along x and z together, something wide reaches. A corner is 1 away. */
const WIDE = 0.7;

const kits = new WeakMap<Kit, DiagonalKit>();

/** What a kit offers for diagonal edges. Nothing is worked out until it is asked for. */
export class DiagonalKit {
  readonly kit: Kit;
  private readonly table: ShapeTable;
  private readonly pieces = new Map<string, DiagonalPieces>();

  static of(kit: Kit): DiagonalKit {
    return getOrInsert(kits, kit, () => new DiagonalKit(kit));
  }

  private constructor(kit: Kit) {
    this.kit = kit;
    this.table = new ShapeTable(kit);
  }

  /** Why the kit can have no diagonal edges, as the end of a sentence, or undefined if it can. */
  readonly obstacle = lazy((): string | undefined => {
    const { role, fitter, rooms, hasNoMasks, sidesOnly } = this.kit;
    if (role === "slope" || fitter || rooms || hasNoMasks) return "its shapes are not chosen by masks alone";
    const lacking = (sidesOnly ? [N | S] : [NORTH_EDGE, ALL_AROUND]).find((mask) => this.table.choice(mask, 0).missing);
    if (lacking !== undefined) return `it has no shape for mask ${lacking}, from which they are made`;
    if (sidesOnly) return undefined;
    const { min, max } = boundsOf(this.meshFor(ALL_AROUND, 0, "mesh"));
    const fillsCell = min[0] <= 0 && min[2] <= 0 && max[0] >= 1 && max[2] >= 1;
    return fillsCell && this.isWide() ? undefined : "its shapes do not fill their cells";
  });

  /** Whether its cells take up their corners, as a house does. A tree or a fence's post does not. */
  readonly isWide = lazy((): boolean => {
    if (this.kit.role !== "scenery" || this.kit.rooms) return true;
    return this.meshFor(this.kit.sidesOnly ? 0 : ALL_AROUND, 0, "mesh").some(({ corners }) =>
      corners.some(([x, y, z]) => y < 0.1 && Math.abs(x - 0.5) + Math.abs(z - 0.5) > WIDE),
    );
  });

  /** Whether open ground is level with the top of its cell, so that a part of it can take the place of another kit's. */
  readonly hasFlatTop = lazy((): boolean => {
    const top = this.meshFor(ALL_AROUND, 0, "mesh").filter((triangle) => liesIn(triangle, 1, 1));
    return Math.abs(top.reduce((sum, triangle) => sum + areaOf(triangle), 0) - 1) < 1e-4;
  });

  /** The kit's own diagonals. A model that has only the name of one, but another form, is not among them. */
  readonly models = lazy((): Shape[] =>
    this.kit.shapes.filter(
      (shape) => isDiagonalModel(shape) && shape.mask === undefined && turnToNorthWest(shape.mesh()) !== undefined,
    ),
  );

  /** The plainest shape for a mask, which is its first variant. `tier` is an index into `TIERS`. */
  plainest(mask: Mask, tier: number): { shape: Shape; turn: Turn } {
    const [{ shape, turns }] = this.table.choice(mask, tier).variants;
    return { shape: this.kit.shapes[shape], turn: turns[0] };
  }

  meshFor(mask: Mask, tier: number, part: MeshOrCollider): Mesh {
    const { shape, turn } = this.plainest(mask, tier);
    return turnMesh(partOf(shape, part), turn);
  }

  /** The kit's own model for a tier's diagonals. It must be of the tier that the straight edge comes from, or a nearer one. */
  modelFor(tier: number): Shape | undefined {
    const edgeTier = this.plainest(NORTH_EDGE, tier).shape.tier ?? "top";
    for (const each of STAND_INS[tier].map((index) => TIERS[index])) {
      const model = this.models().find((shape) => (shape.tier ?? "top") === each);
      if (model || each === edgeTier) return model;
    }
    return undefined;
  }

  piecesFor(tier: number, part: MeshOrCollider): DiagonalPieces {
    return getOrInsert(this.pieces, `${tier} ${part}`, () => {
      const model = this.modelFor(tier);
      // A model with no collider of its own collides as the straight edges beside it do.
      if (!model || (part === "collider" && !model.collider && this.plainest(NORTH_EDGE, tier).shape.collider))
        return piecesFromEdge(() => this.meshFor(NORTH_EDGE, tier, part));
      return piecesFromModel(lazy(() => turnMesh(partOf(model, part), turnToNorthWest(model.mesh()) as Turn)));
    });
  }
}

/** Places that a diagonal model covers, if its cut corner is the north-west one. None of them lies on a likely edge. */
const COVERED_PLACES = [
  [0.47, 0.48],
  [0.97, 0.13],
  [0.13, 0.97],
  [0.96, 0.97],
];

/** The turn that brings a model's cut corner to the north-west. There is none unless just one corner is cut off. */
function turnToNorthWest(mesh: Mesh): Turn | undefined {
  const halfway = boundsOf(mesh).max[1] / 2;
  return TURNS.find((turn) => {
    const isCovered = ([x, z]: number[]): boolean => heightAt(turnMesh(mesh, turn), x, z) > halfway;
    return !isCovered([0.16, 0.17]) && COVERED_PLACES.every(isCovered);
  });
}
