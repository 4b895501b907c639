import type { Box, Vec3 } from "../../base/space.ts";
import { cross, dot, type Point } from "../../geometry/vector.ts";

/** Each view says how far east of south the camera stands and how steeply it looks down, in degrees. */
const VIEWS = { top: { east: 0, down: 90 }, angled: { east: 20, down: 48 } };
export type CameraAngle = keyof typeof VIEWS;

/** The share of the picture's width that is left on each side, for shapes that overhang their cell. */
const MARGIN = 0.05;

interface Camera {
  /** Converts a point in metres to pixels right and down, and a third number that grows toward the camera. */
  project(point: Point): Vec3;
}

/** An orthographic camera that fits `box`, in metres, in the middle of a square picture. */
export function cameraOn({ min, max }: Box, view: CameraAngle, size: number): Camera {
  const [east, down] = [VIEWS[view].east, VIEWS[view].down].map((degrees) => (degrees * Math.PI) / 180);
  const back: Vec3 = [Math.sin(east) * Math.cos(down), Math.sin(down), Math.cos(east) * Math.cos(down)];
  const right: Vec3 = [Math.cos(east), 0, -Math.sin(east)];
  const up = cross(back, right);
  const middle = min.map((low, axis) => (low + max[axis]) / 2);
  const extent = min.map((low, axis) => max[axis] - low);
  const scale = (size * (1 - 2 * MARGIN)) / Math.max(dot(extent, right.map(Math.abs)), dot(extent, up.map(Math.abs)));
  return {
    project: (point) => [
      size / 2 + (dot(point, right) - dot(middle, right)) * scale,
      size / 2 - (dot(point, up) - dot(middle, up)) * scale,
      dot(point, back),
    ],
  };
}
