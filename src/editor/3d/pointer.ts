import { Plane, Ray, Raycaster, Vector2, Vector3 } from "three";
import { addVec3, type Vec3 } from "../../base/space.ts";
import { boundsOf } from "../../geometry/triangle.ts";
import type { LevelObject } from "../../render/three/level-object.ts";
import type { CellHit } from "../../render/three/pick.ts";
import type { FloorSettings } from "../core/3d/floors.ts";
import type { Pointer } from "../core/level-editing.ts";
import type { ScreenPoint } from "../workspace/view.ts";
import type { OrbitCamera } from "./camera.ts";
import { previewPlacement } from "./preview-placement.ts";

/** A shape lower than this, such as a path, is built over rather than on. */
const LOW_SHAPE = 0.2;

/** What pointing needs of the 3D view. */
interface PointableView {
  canvas: HTMLCanvasElement;
  orbit: OrbitCamera;
  levelObject: LevelObject;
  toCells(metres: Vector3): Vector3;
  toMetres(cells: Vec3): Vector3;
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
  const { left, top, width, height } = view.canvas.getBoundingClientRect();
  const raycaster = new Raycaster();
  raycaster.setFromCamera(
    new Vector2(((clientX - left) / width) * 2 - 1, 1 - ((clientY - top) / height) * 2),
    view.orbit.camera,
  );
  const { ray } = raycaster;
  const inCells = new Ray(view.toCells(ray.origin), view.toCells(ray.direction).normalize());
  const atHeight = (y: number): Vec3 | undefined => {
    const point = inCells.intersectPlane(new Plane(new Vector3(0, 1, 0), -y), new Vector3());
    return point && view.toMetres(point.toArray()).distanceTo(ray.origin) < view.orbit.range
      ? point.toArray()
      : undefined;
  };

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
  return found && boundsOf(found.placement.shape.mesh()).max[1] < LOW_SHAPE ? at : addVec3(at, normal);
}
