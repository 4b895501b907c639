/** Scenery that is painted in the cell above a slope, a ramp or stairs comes down to lie or stand on it. */

import type { Kit, Shape } from "../../assets/kits/kit.ts";
import { TIERS, type TiledFamily } from "../../assets/kits/shape-rules.ts";
import { type Bend, drape, keyOfBend, layOnTreads, raise, turnBend } from "../../assets/slopes/bend.ts";
import { CORNER_PLACES, gradientAt, heightAt, type Incline } from "../../assets/slopes/incline.ts";
import { lazy } from "../../base/collections.ts";
import type { Turn, Vec3 } from "../../base/space.ts";
import { boundsOf, type Mesh, turnMesh } from "../../geometry/triangle.ts";
import { type Mask, reduceMask } from "../../model/mask.ts";
import type { Derived, ReshapeContext, ShapeInCell, SlopeContact } from "../3d/reshaper.ts";
import type { Slope, SlopeField } from "./slope-field.ts";

/** Scenery up to this height, in cells, is bent to the ground. What is taller stays as it is, unless it joins its neighbours. */
const LOW = 0.75;
/** Scenery up to this height is laid on each tread of stairs. */
const FLAT = 0.1;
/** What stands upright is sunk until the ground meets its foot this far downhill from its middle. */
const FOOT_RADIUS = 0.2;

/** The steps to the eight neighbours, in the order of the mask's bits. */
const NEIGHBOURS = [-1, 0, 1].flatMap((south) => [-1, 0, 1].flatMap((east) => (east || south ? [[east, south]] : [])));

type Collides = Partial<Pick<Kit, "collision" | "blocksNavigation">>;

/** Buildings keep their level, and so does water, which is the scenery that bodies enter and that navigation goes around. */
export function followsGround(family: TiledFamily & Collides & { kit: Collides }): boolean {
  const { kit } = family;
  const isArea = family.collision === "area" || kit.collision === "area";
  const isWater = isArea && family.blocksNavigation !== false && kit.blocksNavigation !== false;
  return kit.role === "scenery" && !kit.isBuilding && !isWater;
}

/** The slope that a family's cell lies on, if there is one. */
export function slopeUnder(field: SlopeField, { followsRamps }: TiledFamily, [x, y, z]: Vec3): Slope | undefined {
  const slope = field.slopeIn(x, y - 1, z);
  return followsRamps || slope?.turn === undefined ? slope : undefined;
}

export function lowerScenery(context: ReshapeContext, field: SlopeField, layer: number, index: number): void {
  const [x, y, z] = context.indexer.position(index);
  let placement = context.placements[layer][index];
  const { family, shape } = context.placementOf(placement);
  if (shape.mask !== undefined) {
    const mask = maskOverSlopes(context, field, layer, [x, y, z], family);
    if (mask !== context.masks[layer][index])
      placement = context.pick(layer, index, mask, TIERS.indexOf(shape.tier ?? "top"));
    context.masks[layer][index] = mask;
  }
  const slope = slopeUnder(field, family, [x, y, z]);
  if (slope) {
    const { incline, kit, turn } = slope;
    const shading = turn !== undefined || kit.hasFlatSlopes ? undefined : field.shadingOf(x, y - 1, z, incline);
    const key = `on ${keyOfBend({ incline, shading })} ${kit.treads ?? ""}`;
    placement = context.derive(placement, key, (from) => lowered(from, slope, { incline, shading }));
  }
  if (placement !== context.placements[layer][index]) context.replace(layer, index, placement);
}

/** A path or a fence joins the neighbours whose ground meets its own. At the foot of a slope, those are a floor lower. */
export function maskOverSlopes(
  { cells, families, indexer, layers }: ReshapeContext,
  field: SlopeField,
  layer: number,
  [x, y, z]: Vec3,
  family: TiledFamily,
): Mask {
  const own = slopeUnder(field, family, [x, y, z])?.incline;
  const groundOf = (incline: Incline | undefined, pointX: number, pointZ: number): number =>
    incline ? heightAt(incline, pointX, pointZ) : 1;
  const meets = (east: number, up: number, south: number): boolean => {
    const at: Vec3 = [x + east, y + up, z + south];
    const name = layers[layer].palette[cells[layer].at(indexer.index(...at))]?.family;
    if (name === undefined || (name !== family.name && !family.joins.includes(name))) return false;
    // A family that does not follow ramps joins as if no other did, so that its colliders never depend on them.
    const other = (family.followsRamps && families.find((each) => each.name === name)) || family;
    const beside = slopeUnder(field, other, at)?.incline;
    const shared = CORNER_PLACES.filter(
      ([atX, atZ]) => Math.abs(atX - east - 0.5) < 1 && Math.abs(atZ - south - 0.5) < 1,
    );
    return shared.every(([atX, atZ]) => groundOf(own, atX, atZ) === up + groundOf(beside, atX - east, atZ - south));
  };
  let mask = 0;
  for (const [bit, [east, south]] of NEIGHBOURS.entries())
    if (meets(east, 0, south) || meets(east, 1, south) || meets(east, -1, south)) mask |= 1 << bit;
  return reduceMask(mask);
}

function lowered({ shape, turn }: ShapeInCell, { incline, kit, turn: rises }: Slope, bend: Bend): Derived {
  const [one, other] = [gradientAt(incline, 0.4, 0.45), gradientAt(incline, 0.6, 0.55)];
  const ground: SlopeContact = {
    lift: heightAt(incline, 0.5, 0.5) - 1,
    gradient: [(one[0] + other[0]) / 2, (one[1] + other[1]) / 2],
  };
  const height = boundsOf(shape.mesh()).max[1];
  const steepness = Math.max(Math.abs(ground.gradient[0]), Math.abs(ground.gradient[1]));
  const { treads } = kit;
  const lower = (mesh: Mesh): Mesh => {
    if (treads && rises !== undefined && height <= FLAT) {
      const toStairs = ((turn - rises) & 3) as Turn;
      return turnMesh(layOnTreads(turnMesh(mesh, toStairs), treads), (-toStairs & 3) as Turn);
    }
    if (shape.mask !== undefined || height <= LOW) return drape(mesh, turnBend(bend, -turn));
    return raise(mesh, ground.lift - steepness * FOOT_RADIUS);
  };
  const { name, mask, tier, collider, seams, colliderSeams, lights } = shape;
  const onSlope: Shape = {
    name,
    mask,
    tier,
    mesh: lazy(() => lower(shape.mesh())),
    collider: collider && lazy(() => lower(collider())),
    seams: seams && lazy(() => lower(seams())),
    colliderSeams: colliderSeams && lazy(() => lower(colliderSeams())),
    lights: lights?.map(({ position: [x, y, z], ...light }) => ({ ...light, position: [x, y + ground.lift, z] })),
  };
  return { shape: onSlope, ground };
}
