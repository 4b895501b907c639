import { AmbientLight, DirectionalLight, Group, Vector3 } from "three";

const TOWARD_SUN = new Vector3(-0.39, 0.8, 0.46);
const SHADOW_TEXELS = 2048;

/** The sun and sky of the play scene in Godot, so that a level looks here as it will there. */
export class Daylight extends Group {
  private readonly sun = new DirectionalLight(0xfff5db, 0.72 * Math.PI);

  constructor() {
    super();
    this.sun.position.copy(TOWARD_SUN);
    this.sun.shadow.mapSize.setScalar(SHADOW_TEXELS);
    this.sun.shadow.radius = 2.5;
    this.add(new AmbientLight(0xedf0ff, 0.58 * Math.PI), this.sun, this.sun.target);
  }

  /** Shadows fall within `radius` of a point. They move in steps, so that their edges do not crawl as the view pans. */
  shadeAround(point: Vector3, radius: number): void {
    const { sun } = this;
    const reach = 1.5 ** Math.ceil(Math.log(radius) / Math.log(1.5));
    sun.castShadow = true;
    sun.target.position
      .copy(point)
      .divideScalar(reach / 4)
      .round()
      .multiplyScalar(reach / 4);
    sun.position.copy(sun.target.position).addScaledVector(TOWARD_SUN, reach * 2);
    sun.shadow.normalBias = (reach / SHADOW_TEXELS) * 3;
    Object.assign(sun.shadow.camera, {
      left: -reach,
      right: reach,
      top: reach,
      bottom: -reach,
      near: 0,
      far: reach * 4,
    });
    sun.shadow.camera.updateProjectionMatrix();
  }
}
