import {
  Frustum,
  Line3,
  MathUtils,
  Matrix4,
  type PerspectiveCamera,
  type Ray,
  Raycaster,
  Vector2,
  Vector3,
} from "three";
import type { Vec2 } from "../../../base/space.ts";

/** Converts between metres and the window's pixels, for the camera and the canvas as they are now. */
export class Screen3D {
  readonly camera: PerspectiveCamera;
  readonly rectangle: DOMRect;

  constructor(camera: PerspectiveCamera, canvas: HTMLCanvasElement) {
    this.camera = camera;
    this.rectangle = canvas.getBoundingClientRect();
  }

  /** How far a point is in front of the camera. */
  depthOf(point: Vector3): number {
    return -point.clone().applyMatrix4(this.camera.matrixWorldInverse).z;
  }

  /** How many metres one pixel covers at a depth. */
  pixelSize(depth: number): number {
    return (2 * depth * Math.tan(MathUtils.degToRad(this.camera.fov / 2))) / this.rectangle.height;
  }

  /** How many pixels a place in the window is from a point, or from the line through several. */
  distanceTo(pixel: Vec2, points: readonly Vector3[]): number {
    const mouse = new Vector3(...pixel, 0);
    return (points.length > 1 ? points.slice(1) : points).reduce((least, end, index) => {
      const ends = this.inFront(points[index], end)?.map((point) => this.project(point));
      if (!ends) return least;
      const nearest = ends[0].equals(ends[1])
        ? ends[0]
        : new Line3(...ends).closestPointToPoint(mouse, true, new Vector3());
      return Math.min(least, nearest.distanceTo(mouse));
    }, Infinity);
  }

  /** A point's place in the window, with a z of 0. */
  project(point: Vector3): Vector3 {
    const { left, top, width, height } = this.rectangle;
    const { x, y } = point.clone().project(this.camera);
    return new Vector3(left + ((x + 1) / 2) * width, top + ((1 - y) / 2) * height, 0);
  }

  rayThrough(pixel: Vec2): Ray {
    const raycaster = new Raycaster();
    raycaster.setFromCamera(this.normalized(pixel), this.camera);
    return raycaster.ray;
  }

  /** The point at a place in the window, a little way in front of the camera. */
  unproject(pixel: Vec2): Vector3 {
    const { x, y } = this.normalized(pixel);
    return new Vector3(x, y, 0).unproject(this.camera);
  }

  /** All that is seen in the rectangle between two places in the window. */
  frustumBetween(corner: Vec2, opposite: Vec2): Frustum {
    const [from, to] = [this.normalized(corner), this.normalized(opposite)];
    const matrix = new Matrix4()
      .makeScale(2 / Math.abs(to.x - from.x), 2 / Math.abs(to.y - from.y), 1)
      .multiply(new Matrix4().makeTranslation(-(from.x + to.x) / 2, -(from.y + to.y) / 2, 0))
      .multiply(this.camera.projectionMatrix)
      .multiply(this.camera.matrixWorldInverse);
    return new Frustum().setFromProjectionMatrix(matrix);
  }

  private normalized([x, y]: Vec2): Vector2 {
    const { left, top, width, height } = this.rectangle;
    return new Vector2(((x - left) / width) * 2 - 1, 1 - ((y - top) / height) * 2);
  }

  /** The part of a line that is in front of the camera. */
  private inFront(from: Vector3, to: Vector3): Vector3[] | undefined {
    const depths = [from, to].map((point) => this.depthOf(point) - this.camera.near);
    if (depths.every((depth) => depth < 0)) return undefined;
    return [from, to].map((point, end) =>
      depths[end] < 0 ? from.clone().lerp(to, depths[0] / (depths[0] - depths[1])) : point,
    );
  }
}
