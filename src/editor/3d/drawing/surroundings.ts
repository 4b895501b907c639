import { Color, Group, MathUtils, type PerspectiveCamera, Vector3 } from "three";
import type { Environment } from "../../../model/settings/environment.ts";
import { INDOOR_BACKGROUND } from "../../../resolve/3d/lighting.ts";
import { Sky } from "./sky.ts";

const INDOORS = new Color(INDOOR_BACKGROUND);
const OPEN_SEA = new Color("#189edb");

/** Flat ground that gets this much light is in full daylight. */
const FULL_DAYLIGHT = 0.9;

/** How the level's light darkens and colours the sea. It is white by day. */
function daylightOf({ ambientColor, ambientEnergy, sunColor, sunEnergy, sunHeight }: Environment): Color {
  const sun = new Color(sunColor).multiplyScalar(sunEnergy * Math.max(Math.sin(MathUtils.degToRad(sunHeight)), 0));
  const all = new Color(ambientColor).multiplyScalar(ambientEnergy).add(sun).toArray();
  return new Color().fromArray(all.map((channel) => Math.min(channel / FULL_DAYLIGHT, 1)));
}

/** What is seen behind a level and its sea: the sky, or darkness. It is not picked. */
export class Surroundings extends Group {
  /** The colour below the horizon. */
  readonly ground = new Color();
  /** The colour into which all fades with distance. */
  readonly haze = new Color();
  hasSky = true;
  private readonly sky = new Sky(this.ground);

  constructor() {
    super();
    this.add(this.sky);
  }

  show(environment: Environment): void {
    const { sea, sky } = environment;
    this.hasSky = sky;
    this.sky.show(environment);
    this.haze.copy(sky ? this.sky.horizon : INDOORS);
    this.ground.copy(sea ? daylightOf(environment).multiply(OPEN_SEA) : this.haze);
  }

  /** `seaHeight` is in metres. */
  placeFor(camera: PerspectiveCamera, seaHeight: number): void {
    const hazeDip = Math.max((camera.position.y - seaHeight) / camera.far, 0.001);
    this.sky.hazeDip = hazeDip;
    // Well below the horizon the sky is all one colour, which the scene's background gives for less.
    const rise = Math.asin(camera.getWorldDirection(new Vector3()).y) + MathUtils.degToRad(camera.fov / 2);
    this.sky.visible = this.hasSky && rise > -4 * hazeDip;
  }
}
