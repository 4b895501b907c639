import type { Shape } from "../../assets/kits/kit.ts";
import { TIERS } from "../../assets/kits/shape-rules.ts";
import { type Bend, keyOfBend, squash, turnBend } from "../../assets/slopes/bend.ts";
import type { Incline } from "../../assets/slopes/incline.ts";
import { nameOfIncline, turnBetween } from "../../assets/slopes/slope-shapes.ts";
import { slopingCollider } from "../../assets/slopes/sloping-collider.ts";
import { getOrInsert, lazy } from "../../base/collections.ts";
import { TURNS } from "../../base/space.ts";
import type { Mesh } from "../../geometry/triangle.ts";
import { E, type Mask, N, NE, NW, reduceMask, S, SE, SW, W } from "../../model/mask.ts";
import type { Derived, ReshapeContext, ShapeInCell } from "../3d/reshaper.ts";
import type { SlopeField } from "./slope-field.ts";

const CORNER_BITS = [NW, NE, SE, SW];
const SIDE_BITS = [N, E, S, W];

/** Gives a cell of sloping ground its kit's shape for its incline, or else the kit's level shape, squashed to fit. */
export function slopeGround(context: ReshapeContext, field: SlopeField, layer: number, index: number): void {
  const [x, y, z] = context.indexer.position(index);
  const slope = field.slopeIn(x, y, z);
  if (!slope) return;
  const { incline } = slope;
  if (isFlat(incline) && !isAtFootOfSlope(field, x, y, z)) context.noteMissing(layer, index, "height");
  const placed = context.placementOf(context.placements[layer][index]);
  const { kit } = placed.family;
  for (let shape = 0; shape < kit.shapes.length; shape++) {
    const modelled = kit.shapes[shape].incline;
    const turn = modelled && turnBetween(modelled, incline);
    if (turn === undefined) continue;
    context.replace(layer, index, context.placementWith(placed.family, shape, turn));
    return;
  }
  const mask = joinedAtFoot(context.masks[layer][index], incline);
  const tier = TIERS.indexOf(y <= 0 || field.bearsWeight(x, y - 1, z) ? "top" : "floating");
  const bend = { incline, shading: kit.hasFlatSlopes ? undefined : field.shadingOf(x, y, z, incline) };
  // Each ornament on each irregular cell would be a shape of its own.
  const level = context.pick(layer, index, mask, tier, { isBare: !isStraight(bend) });
  context.replace(
    layer,
    index,
    context.derive(level, `slope ${keyOfBend(bend)}`, (from) => squashed(from, bend)),
  );
}

const isFlat = (incline: Incline): boolean => incline.every((height) => height === 0);

/** Whether ground beside a cell rises from its floor. A cell with no height is then just part of that slope's foot. */
function isAtFootOfSlope(field: SlopeField, x: number, y: number, z: number): boolean {
  const rises = (east: number, south: number): boolean => {
    const beside = field.slopeIn(x + east, y, z + south);
    return beside !== undefined && !isFlat(beside.incline);
  };
  return [-1, 0, 1].some((east) => [-1, 0, 1].some((south) => rises(east, south)));
}

/** Whether a cell's two sides are alike, in their heights and in their shading. */
function isStraight({ incline, shading }: Bend): boolean {
  const areAlike = (one: number, other: number): boolean =>
    incline[one] === incline[other] && [0, 1].every((axis) => shading?.[one][axis] === shading?.[other][axis]);
  return (areAlike(0, 1) && areAlike(3, 2)) || (areAlike(0, 3) && areAlike(1, 2));
}

/** Where a slope comes down to its floor, it runs into the ground there, and so has no lip. */
function joinedAtFoot(mask: Mask, incline: Incline): Mask {
  let joined = mask;
  for (const turn of TURNS) {
    if (incline[turn] === 0) joined |= CORNER_BITS[turn] | (incline[(turn + 1) & 3] === 0 ? SIDE_BITS[turn] : 0);
  }
  return reduceMask(joined);
}

function squashed({ shape, turn }: ShapeInCell, worldBend: Bend): Derived {
  const name = nameOfIncline(worldBend.incline);
  if (isFlat(worldBend.incline)) return { shape: { name, mesh: () => [] } };
  const bend = turnBend(worldBend, -turn);
  const sloped: Shape = {
    name,
    mask: shape.mask,
    mesh: lazy(() => squash(shape.mesh(), bend)),
    collider: colliderFor(shape.collider ?? shape.mesh, bend.incline),
  };
  return { shape: sloped };
}

const colliders = new WeakMap<() => Mesh, Map<string, () => Mesh>>();

/** Shapes that differ only in their look share a collider, which is then prepared once. */
function colliderFor(level: () => Mesh, incline: Incline): () => Mesh {
  const byIncline = getOrInsert(colliders, level, () => new Map<string, () => Mesh>());
  return getOrInsert(byIncline, incline.join(), () => lazy(() => slopingCollider(level(), incline)));
}
