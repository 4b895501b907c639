import { type Box3, Euler, MathUtils, PerspectiveCamera, Quaternion, Vector3 } from "three";
import { mapVec3 } from "../../base/space.ts";
import { HAZE } from "../../resolve/3d/lighting.ts";

const FIELD_OF_VIEW = 35;
const STRAIGHT_DOWN = Math.PI / 2;
const USUAL_PITCH = 0.72;

/** How far the camera orbits, in radians: for each pixel that the mouse is dragged, and each second that a key is held. */
export const ORBIT_SPEED = { mouse: 0.006, keys: 2 };

/** A camera that circles a point. At a yaw of 0 it looks north. */
export class OrbitCamera {
  readonly camera = new PerspectiveCamera(FIELD_OF_VIEW, 1.5);
  readonly target = new Vector3();
  yaw = 0.35;
  pitch = USUAL_PITCH;
  distance = 30;
  /** A cell's width in metres. The limits of zooming are multiples of it. */
  unit = 1;
  private beforeTopView = { yaw: this.yaw, pitch: this.pitch };
  private readonly onChange: () => void;

  constructor(onChange: () => void) {
    this.onChange = onChange;
  }

  orbit(yaw: number, pitch: number): void {
    this.yaw += yaw;
    this.pitch = MathUtils.clamp(this.pitch + pitch, -0.6, STRAIGHT_DOWN);
    this.moved();
  }

  /** Slides over the ground. The distances are fractions of the view's height. */
  pan(right: number, ahead: number): void {
    const span = 2 * this.distance * Math.tan(MathUtils.degToRad(FIELD_OF_VIEW / 2));
    const foreshortening = Math.max(Math.abs(Math.sin(this.pitch)), 0.4);
    this.target.add(this.onGround(right, ahead / foreshortening).multiplyScalar(span));
    this.moved();
  }

  /** Turns a movement to the right and ahead, as the camera sees it, into a horizontal direction in the world. */
  onGround(right: number, ahead: number): Vector3 {
    return new Vector3(right, 0, -ahead).applyAxisAngle(new Vector3(0, 1, 0), this.yaw);
  }

  /** Zooms so that the point `about` keeps its place on the screen. */
  zoom(factor: number, about = this.target.clone()): void {
    const distance = MathUtils.clamp(this.distance * factor, 3 * this.unit, 3000 * this.unit);
    this.target.lerp(about, 1 - distance / this.distance);
    this.distance = distance;
    this.moved();
  }

  /** Backs off until a level that fills this box is in view. */
  frame(box: Box3): void {
    // From above the box is given a margin. At an angle its corners are mostly air, so they may lie outside the view.
    const tangent = Math.tan(MathUtils.degToRad(FIELD_OF_VIEW / 2)) * (this.isTopView ? 0.85 : 1.32);
    const toCamera = new Quaternion().setFromEuler(new Euler(-this.pitch, this.yaw, 0, "YXZ")).invert();
    box.getCenter(this.target);
    this.distance = 16 * this.unit;
    for (let corner = 0; corner < 8; corner++) {
      const point = new Vector3(...mapVec3((axis) => (corner & (1 << axis) ? box.max : box.min).getComponent(axis)));
      const { x, y, z } = point.sub(this.target).applyQuaternion(toCamera);
      this.distance = Math.max(
        this.distance,
        z + Math.max((Math.abs(x) * (this.isTopView ? 1 : 1.2)) / this.camera.aspect, Math.abs(y)) / tangent,
      );
    }
    this.zoom(1);
  }

  get isTopView(): boolean {
    return this.pitch === STRAIGHT_DOWN;
  }

  toggleTopView(): void {
    const next = this.isTopView ? this.beforeTopView : { yaw: 0, pitch: STRAIGHT_DOWN };
    if (!this.isTopView) this.beforeTopView = { yaw: this.yaw, pitch: this.pitch };
    Object.assign(this, next);
    this.moved();
  }

  /** How far away something can be pointed at. */
  get range(): number {
    return this.distance * 3.5 + 40 * this.unit;
  }

  /** Where the play scene's haze begins and hides all. It draws back from a distant camera, to keep its target clear. */
  get haze(): { near: number; far: number } {
    return { near: Math.max(HAZE.begin * this.unit, this.distance), far: Math.max(HAZE.end * this.unit, this.range) };
  }

  moved(): void {
    const { camera } = this;
    camera.rotation.set(-this.pitch, this.yaw, 0, "YXZ");
    camera.position.set(0, 0, this.distance).applyEuler(camera.rotation).add(this.target);
    camera.near = this.distance / 40;
    camera.far = this.haze.far;
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
    this.onChange();
  }
}
