import { Plane, Ray, Vector3 } from "three";
import { addVec3, type Vec2, type Vec3 } from "../../base/space.ts";
import { boundsOf } from "../../geometry/triangle.ts";
import type { LevelObject } from "../../render/three/level-object.ts";
import type { CellHit } from "../../render/three/pick.ts";
import { groundAt } from "../../resolve/slopes/ground-at.ts";
import type { FloorSettings } from "../core/3d/floors.ts";
import type { Aim, SurfacePoint } from "../core/entities/aim.ts";
import type { Pointer } from "../core/level-editing.ts";
import type { ScreenPoint } from "../workspace/view.ts";
import type { OrbitCamera } from "./camera.ts";
import type { EntityDrawing } from "./entities/entity-drawing.ts";
import { handleAt } from "./entities/gizmo.ts";
import { entitiesBetween, entityInSight } from "./entities/pick-entity.ts";
import { surfaceOfLooks } from "./entities/prop-surface.ts";
import { Screen3D } from "./entities/screen.ts";
import { previewPlacement } from "./preview-placement.ts";

/** A shape lower than this, such as a path, is built over rather than on. */
const LOW_SHAPE = 0.2;

/** What pointing needs of the 3D view. */
interface PointableView {
  canvas: HTMLCanvasElement;
  orbit: OrbitCamera;
  levelObject: LevelObject;
  entities: EntityDrawing;
  toCells(metres: Vector3): Vector3;
  toMetres(cells: Vec3): Vector3;
}

/** Where a ray crosses a height in cells, if that is within sight. The ray is in metres, and the result in cells. */
function crossing(view: PointableView, ray: Ray, height: number): Vec3 | undefined {
  const point = ray.intersectPlane(new Plane(new Vector3(0, 1, 0), -view.toMetres([0, height, 0]).y), new Vector3());
  return point && point.distanceTo(ray.origin) < view.orbit.range
    ? view.toCells(point).setY(height).toArray()
    : undefined;
}

/** What a tool that works off the grid is given over the sky, but for its aim. */
export const NO_CELL: Pointer = { place: [0, 0, 0], follow: () => undefined, atHeight: () => undefined };

/** The first surface of a cell or a prop that a ray meets, in metres. */
function surfaceAt(
  { levelObject, entities }: PointableView,
  ray: Ray,
  past: readonly string[],
): { point: Vector3; normal: Vector3; model: SurfacePoint["model"] } | undefined {
  const { families, models } = levelObject.compiler;
  const face = levelObject.surfaceAt(ray);
  const limit = face?.point.distanceTo(ray.origin) ?? Infinity;
  const onProp = surfaceOfLooks(
    entities.byPlace,
    ray,
    limit,
    ({ entity }) => models.props.has(entity) && !past.includes(entity.id),
  );
  if (onProp) return { ...onProp, model: "prop" };
  if (!face) return undefined;
  return { ...face, model: families.some(({ name, kit }) => name === face.family && kit.rooms) ? "room" : undefined };
}

/** The height at some place of the slope that a point is on. A place on the border of the point's cell counts as inside. */
function slopeHeightNear({ shown, compiler }: LevelObject, point: Vec3, x: number, z: number): number | undefined {
  const inside = (place: number, axis: number): number => place + Math.sign(point[axis] - place) * 1e-6;
  return groundAt(shown, compiler.families, inside(x, 0), Math.floor(point[1]), inside(z, 2))?.height;
}

/** Says exactly where the mouse points, for a tool that works off the grid. */
export function aimAt(floors: FloorSettings, view: PointableView, { clientX, clientY, shiftKey }: ScreenPoint): Aim {
  const { levelObject, entities, orbit } = view;
  const [mouse, screen]: [Vec2, Screen3D] = [[clientX, clientY], new Screen3D(orbit.camera, view.canvas)];
  const ray = screen.rayThrough(mouse);
  return {
    screen: mouse,
    ray: { origin: view.toCells(ray.origin).toArray(), direction: view.toCells(ray.direction).toArray() },
    isAdding: shiftKey === true,
    cast({ origin, direction }, past = []) {
      const inMetres = new Ray(view.toMetres(origin), view.toMetres(direction).normalize());
      const face = floors.gridOnly.value ? undefined : surfaceAt(view, inMetres, past);
      // A normal is stretched the other way from a point, so that it stays at right angles to the surface in cells.
      const normal = face && view.toMetres(face.normal.toArray()).normalize().toArray();
      const point = face ? view.toCells(face.point).toArray() : crossing(view, inMetres, floors.gridHeight.value);
      const isSloping = normal && normal[1] > 0.5 && normal[1] < 0.99;
      const heightAt = (x: number, z: number): number | undefined => slopeHeightNear(levelObject, point as Vec3, x, z);
      return point && { point, normal: normal ?? [0, 1, 0], model: face?.model, ...(isSloping && { heightAt }) };
    },
    entity() {
      const limit = levelObject.surfaceAt(ray)?.point.distanceTo(ray.origin) ?? Infinity;
      return entityInSight(entities.byPlace, { mouse, screen, ray, limit, unit: orbit.unit });
    },
    handleAmong: (handles) => handleAt(mouse, handles, screen, levelObject.project.cellSize),
    entitiesUpTo: (corner) => entitiesBetween(entities.byPlace, screen, corner, mouse),
  };
}

/**
 * Finds what lies under a place on the screen, and where that is in metres. It returns nothing if only the sky is
 * there.
 */
export function pointerAt(
  floors: FloorSettings,
  view: PointableView,
  { clientX, clientY }: ScreenPoint,
): (Pointer & { point: Vector3 }) | undefined {
  const ray = new Screen3D(view.orbit.camera, view.canvas).rayThrough([clientX, clientY]);
  const atHeight = (y: number): Vec3 | undefined => crossing(view, ray, y);
  const hit = floors.gridOnly.value ? undefined : view.levelObject.pick(ray);
  const point = hit?.point ?? atHeight(floors.gridHeight.value);
  if (!point) return undefined;
  const onGrid: Vec3 = [Math.floor(point[0]), floors.gridHeight.value, Math.floor(point[2])];
  return {
    hit,
    place: hit ? placeAgainst(view.levelObject, hit) : onGrid,
    point: view.toMetres(point),
    atHeight,
    follow(from, later) {
      const now = later.atHeight(point[1]);
      // A click on a wall or a tree's crown lies outside the cell that it means, so it counts as just inside.
      const along = (axis: number, to: Vec3): number =>
        from[axis] + Math.floor(Math.min(Math.max(point[axis] - from[axis], 0.15), 0.85) + to[axis] - point[axis]);
      return now && [along(0, now), from[1], along(2, now)];
    },
  };
}

function placeAgainst(levelObject: LevelObject, { layer, cell: at, normal }: CellHit): Vec3 {
  const [found] = previewPlacement(levelObject, [{ layer, at, cell: layer.get(at) }]);
  // A slope lowers what stands on it, and its own cell may be low too, so the kit's own shape is measured.
  const own = found && (levelObject.compiler.autotiler.placements[found.placement.base ?? 0] ?? found.placement);
  return own && boundsOf(own.shape.mesh()).max[1] < LOW_SHAPE ? at : addVec3(at, normal);
}
