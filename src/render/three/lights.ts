import { AmbientLight, DirectionalLight, Group, type PointLight, SpotLight, Vector3 } from "three";
import { coneAngleOf, type EntityLight } from "../../compile/entity-data.ts";
import { toRadians } from "../../geometry/rotation.ts";
import { type Environment, environmentOf } from "../../model/settings/environment.ts";
import { fillOf } from "../../resolve/3d/lighting.ts";

/** three.js divides all light by pi, and Godot does not. */
const INTENSITY_PER_ENERGY = Math.PI;

/** Makes a three.js light shine as Godot's does, which fades with the distance and not with its square. */
export function shineAs(target: PointLight | SpotLight, { position, color, energy, range, spot }: EntityLight): void {
  target.position.set(...position);
  target.color.setRGB(color[0], color[1], color[2]);
  // A range of 0 means no light in Godot, and no limit in three.js.
  Object.assign(target, { intensity: range > 0 ? energy * INTENSITY_PER_ENERGY : 0, distance: range, decay: 1 });
  if (!spot || !(target instanceof SpotLight)) return;
  Object.assign(target, { angle: coneAngleOf(spot.angle), penumbra: 1 });
  target.add(target.target);
  target.target.position.set(...spot.direction);
}

const SHADOW_TEXELS = 2048;

/** The unit vector towards a place in the sky, which is given in degrees from north and above the horizon. */
export const directionOf = (bearing: number, height: number): Vector3 =>
  new Vector3().setFromSphericalCoords(1, toRadians(90 - height), toRadians(180 - bearing));

/** A level's sun, fill and ambient light, as the play scene in Godot has them. */
export class Daylight extends Group {
  private readonly sun = new DirectionalLight();
  private readonly fill = new DirectionalLight();
  private readonly ambient = new AmbientLight();
  private readonly towardSun = new Vector3();

  constructor() {
    super();
    this.sun.shadow.mapSize.setScalar(SHADOW_TEXELS);
    this.sun.shadow.radius = 2.5;
    this.add(this.ambient, this.sun, this.sun.target, this.fill, this.fill.target);
    this.show(environmentOf("3d"));
  }

  /** @internal */
  show(environment: Environment): void {
    const { sunBearing, sunHeight, sunColor, sunEnergy, ambientColor } = environment;
    const { bearing, height, energy, ambientEnergy } = fillOf(environment);
    const { sun, fill, ambient, towardSun } = this;
    const distance = sun.position.distanceTo(sun.target.position);
    towardSun.copy(directionOf(sunBearing, sunHeight));
    sun.position.copy(sun.target.position).addScaledVector(towardSun, distance);
    sun.color.set(sunColor);
    sun.intensity = sunEnergy * INTENSITY_PER_ENERGY;
    sun.visible = sunEnergy > 0;
    fill.position.copy(directionOf(bearing, height));
    fill.color.set(ambientColor);
    fill.intensity = energy * INTENSITY_PER_ENERGY;
    ambient.color.set(ambientColor);
    ambient.intensity = ambientEnergy * INTENSITY_PER_ENERGY;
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
    sun.position.copy(sun.target.position).addScaledVector(this.towardSun, reach * 2);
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
