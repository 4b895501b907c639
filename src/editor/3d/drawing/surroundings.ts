/** The sky and the sea. Their colours and the sea's height are those of godot/play. */

import {
  Color,
  Group,
  MathUtils,
  Mesh,
  type PerspectiveCamera,
  PlaneGeometry,
  ShaderMaterial,
  UniformsLib,
  Vector3,
} from "three";
import type { Environment } from "../../../model/settings/environment.ts";
import { Sky } from "./sky.ts";

/** In cells: the sea comes most of the way up those at y = 0. */
export const SEA_LEVEL = 0.62;

const INDOORS = new Color("#0d0f14");
const OPEN_SEA = new Color("#189edb");
const CREST = new Color("#dbf7ff");
/** How much of what lies under it the sea hides: as a rule, and while the grid is below it. */
const SEA_OPACITY = { usual: 0.68, thin: 0.2 };

const SEA_VERTEX = `
varying vec2 place;
#include <fog_pars_vertex>
void main() {
  place = (modelMatrix * vec4(position, 1.0)).xz;
  vec4 mvPosition = modelViewMatrix * vec4(position, 1.0);
  gl_Position = projectionMatrix * mvPosition;
  #include <fog_vertex>
}`;

/** Each patch of the sea has one short, wavy crest, as in sea.gdshader. Here they stand still. */
const SEA_FRAGMENT = `
varying vec2 place;
uniform vec3 water, foam;
uniform float opacity;
#include <fog_pars_fragment>
void main() {
  vec2 spaced = place / vec2(3.6, 2.4);
  spaced.x += floor(spaced.y) * 0.37;
  float luck = fract(sin(dot(floor(spaced), vec2(41.3, 17.7))) * 913.7);
  vec2 offset = fract(spaced) - vec2(0.3 + 0.4 * luck, 0.2 + 0.6 * fract(luck * 7.0));
  float line = abs(offset.y + 0.022 * sin(offset.x * 34.0));
  float thickness = 0.028 * max(sin(luck * 40.0), 0.0) * (1.0 - offset.x * offset.x / 0.045);
  float crest = smoothstep(0.0, fwidth(place.y) / 2.4, thickness - line);
  gl_FragColor = vec4(mix(water, foam, crest * 0.3), opacity);
  #include <colorspace_fragment>
  #include <fog_fragment>
}`;

/** Flat ground that gets this much light is in full daylight. */
const FULL_DAYLIGHT = 0.9;

/** The sea is multiplied by this, so that it darkens and takes colour with the level's light. */
function daylightOf({ ambientColor, ambientEnergy, sunColor, sunEnergy, sunHeight }: Environment): Color {
  const sun = new Color(sunColor).multiplyScalar(sunEnergy * Math.max(Math.sin(MathUtils.degToRad(sunHeight)), 0));
  const all = new Color(ambientColor).multiplyScalar(ambientEnergy).add(sun).toArray();
  return new Color().fromArray(all.map((channel) => Math.min(channel / FULL_DAYLIGHT, 1)));
}

const uniformsOf = (values: Record<string, unknown>): Record<string, { value: unknown }> =>
  Object.fromEntries(Object.entries(values).map(([name, value]) => [name, { value }]));

/** What is seen around a level: the sky or darkness, and the sea. Neither is picked, and the grid shows through the sea. */
export class Surroundings extends Group {
  /** The colour below the horizon. */
  readonly ground = new Color();
  /** The colour into which all fades with distance. */
  readonly haze = new Color();
  private readonly crest = new Color();
  private readonly sky = new Sky(this.ground);
  private hasSky = true;
  private readonly sea = new Mesh(
    new PlaneGeometry(2, 2, 8, 8).rotateX(-Math.PI / 2),
    new ShaderMaterial({
      vertexShader: SEA_VERTEX,
      fragmentShader: SEA_FRAGMENT,
      uniforms: {
        ...UniformsLib.fog,
        ...uniformsOf({ water: this.ground, foam: this.crest, opacity: SEA_OPACITY.usual }),
      },
      fog: true,
      transparent: true,
      depthWrite: false,
    }),
  );

  constructor() {
    super();
    this.add(this.sky, Object.assign(this.sea, { renderOrder: -1 }));
  }

  show(environment: Environment): void {
    const { sea, sky } = environment;
    this.hasSky = sky;
    this.sky.show(environment);
    const light = daylightOf(environment);
    const lit = (color: Color): Color => color.clone().multiply(light);
    this.haze.copy(sky ? this.sky.horizon : INDOORS);
    this.ground.copy(sea ? lit(OPEN_SEA) : this.haze);
    this.crest.copy(lit(CREST));
    this.sea.visible = sea;
  }

  /** `seaHeight` is in metres. A thin sea lets one work on what lies under it. */
  placeFor(camera: PerspectiveCamera, seaHeight: number, isThin: boolean): void {
    this.sea.position.copy(camera.position).setY(seaHeight);
    this.sea.scale.set(camera.far * 2, 1, camera.far * 2);
    this.sea.material.uniforms.opacity.value = isThin ? SEA_OPACITY.thin : SEA_OPACITY.usual;
    const hazeDip = Math.max((camera.position.y - seaHeight) / camera.far, 0.001);
    this.sky.hazeDip = hazeDip;
    // Well below the horizon the sky is all one colour, which the scene's background gives for less.
    const rise = Math.asin(camera.getWorldDirection(new Vector3()).y) + MathUtils.degToRad(camera.fov / 2);
    this.sky.visible = this.hasSky && rise > -4 * hazeDip;
  }
}
