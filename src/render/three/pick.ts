import {
  Box3,
  type Face,
  type InstancedMesh,
  type Intersection,
  Matrix3,
  Matrix4,
  type Ray,
  Raycaster,
  Vector3,
} from "three";
import { mapVec3, type Vec3 } from "../../base/space.ts";
import type { Layer } from "../../model/layer.ts";
import type { Patch } from "./patch.ts";

/** The cell that a ray meets first. */
export interface CellHit {
  layer: Layer;
  cell: Vec3;
  /**
   * It points up if the ray meets a horizontal face or sloping ground from above, and otherwise out of the side by which the ray enters
   * the cell. A cell added against that side is at `cell + normal`.
   */
  normal: Vec3;
  /** Where the ray meets the shape, in cells. */
  point: Vec3;
}

/** @internal */
export interface PickScene {
  patches: Iterable<Patch>;
  layers: readonly Layer[];
  cellSize: Vec3;
  ceiling: number;
  toWorld: Matrix4;
  /** Whether a family's cell comes down into the cell under it, to lie on a slope. */
  isLowered(family: string, cell: Vec3): boolean;
}

/** @internal A point on one of the level's triangles, in the level's own metres. */
export interface FaceHit {
  point: Vector3;
  normal: Vector3;
  family: string;
  /** Where the instance stands, if the triangle is an instance's. */
  foot?: Vector3;
}

function faceOf({ point, face, object, instanceId }: Intersection, toLocal: Matrix4): FaceHit {
  const hit = { point: point.applyMatrix4(toLocal), normal: (face as Face).normal, family: object.name };
  if (instanceId === undefined) return hit;
  const matrix = new Matrix4();
  (object as InstancedMesh).getMatrixAt(instanceId, matrix);
  hit.normal.applyNormalMatrix(new Matrix3().getNormalMatrix(matrix));
  return { ...hit, foot: new Vector3().setFromMatrixPosition(matrix) };
}

/** @internal Finds the first face that a ray meets, among those that `counts` accepts. */
export function nearestFace(
  worldRay: Ray,
  { patches, toWorld }: PickScene,
  counts: (face: FaceHit) => boolean = () => true,
): FaceHit | undefined {
  const toLocal = toWorld.clone().invert();
  const ray = worldRay.clone().applyMatrix4(toLocal);
  const entry = new Vector3();
  const crossed: { patch: Patch; distance: number }[] = [];
  for (const patch of patches) {
    if (!ray.intersectBox(patch.bounds, entry)) continue;
    crossed.push({ patch, distance: patch.bounds.containsPoint(ray.origin) ? 0 : entry.distanceTo(ray.origin) });
  }

  const raycaster = new Raycaster(worldRay.origin, worldRay.direction);
  let nearest: { face: FaceHit; distance: number } | undefined;
  for (const { patch, distance: toPatch } of crossed.sort((a, b) => a.distance - b.distance)) {
    if (nearest && nearest.distance < toPatch) break;
    const face = raycaster
      .intersectObjects(patch.meshes, false)
      .map((hit) => faceOf(hit, toLocal))
      .find(counts);
    const distance = face?.point.distanceTo(ray.origin) ?? Infinity;
    if (face && !(nearest && nearest.distance <= distance)) nearest = { face, distance };
  }
  return nearest?.face;
}

/** @internal */
export const isLevelFace = ({ normal }: FaceHit): boolean => normal.y > 0.99;

/** An instance stands on the floor of its cell, or lower on a slope. This far above, in cells, it is within that cell. */
const OVER_FOOT = new Vector3(0, 0.9, 0);

/**
 * @internal Finds the cell that a ray meets. It tests the meshes, so a tree can be picked by its crown, and a ray
 * passes through a gap in a fence.
 */
export function pickCell(worldRay: Ray, scene: PickScene): CellHit | undefined {
  const size = new Vector3(...scene.cellSize);
  const ray = worldRay.clone().applyMatrix4(scene.toWorld.clone().invert());
  ray.origin.divide(size);
  ray.direction.divide(size).normalize();
  const cellOf = ({ point, foot, family }: FaceHit): ReturnType<typeof ownerOf> => {
    // The crown of a scattered tree may lie nearer to another tree's cell than to its own.
    const inside = foot?.clone().divide(size).add(OVER_FOOT);
    return ownerOf(inside ?? point.clone().divide(size).addScaledVector(ray.direction, 1e-3), family, scene);
  };
  // The ray passes through what is far from any cell, as the middle of a long waterfall is.
  const face = nearestFace(worldRay, scene, (each) => cellOf(each) !== undefined);
  if (!face) return undefined;
  const [point, owner] = [face.point.clone().divide(size), cellOf(face)];
  const isOnSlope =
    owner?.layer.get(owner.cell)?.slope !== undefined && face.normal.clone().multiply(size).normalize().y > 0.5;
  const normal: Vec3 | undefined = owner && (isLevelFace(face) || isOnSlope ? [0, 1, 0] : sideEntered(ray, owner.cell));
  return owner && normal && { ...owner, normal, point: point.toArray() };
}

const cubeOf = ([x, y, z]: Vec3): Box3 => new Box3(new Vector3(x, y, z), new Vector3(x + 1, y + 1, z + 1));

/**
 * Finds the family's cell that is nearest to a point. A shape may reach one cell sideways or down from its own, and two
 * up.
 */
function ownerOf(
  point: Vector3,
  family: string,
  { layers, ceiling, isLowered }: PickScene,
): { layer: Layer; cell: Vec3 } | undefined {
  let best: { layer: Layer; cell: Vec3; distance: number } | undefined;
  for (let i = 0; i < 36; i++) {
    const offset = [(i % 3) - 1, Math.floor(i / 9) - 2, (Math.floor(i / 3) % 3) - 1];
    const cell = mapVec3((axis) => Math.floor(point.getComponent(axis)) + offset[axis]);
    const layer = layers.findLast((each) => each.get(cell)?.family === family);
    if (!layer || cell[1] >= ceiling) continue;
    const box = cubeOf(cell);
    if (isLowered(family, cell)) box.min.y--;
    const distance = box.distanceToPoint(point);
    if (!best || distance < best.distance) best = { layer, cell, distance };
  }
  return best && { layer: best.layer, cell: best.cell };
}

/**
 * Returns the normal of the side by which a ray enters a cell. It points up if the ray meets only what sticks out of
 * the cell.
 */
function sideEntered(ray: Ray, cell: Vec3): Vec3 {
  const entry = ray.intersectBox(cubeOf(cell), new Vector3());
  if (!entry) return [0, 1, 0];
  const fromMiddle = mapVec3((axis) => entry.getComponent(axis) - cell[axis] - 0.5);
  const side = fromMiddle.map(Math.abs).indexOf(Math.max(...fromMiddle.map(Math.abs)));
  return mapVec3((axis) => (axis === side ? Math.sign(fromMiddle[axis]) : 0));
}
