import { Color, Mesh, PlaneGeometry, ShaderMaterial, Vector3 } from "three";
import GODOT_SKY from "../../../../godot/play/sky.gdshader?raw";
import type { Environment } from "../../../model/settings/environment.ts";
import { directionOf } from "../../../render/three/lights.ts";
import { shaderClock } from "../../../render/three/shaders/clock.ts";
import { skyColorsOf } from "../../../resolve/3d/lighting.ts";

/** The sky fills the view, and is given the direction in which each pixel looks. */
const VERTEX = `
varying vec3 vSight;
void main() {
  vSight = vec3(position.x / projectionMatrix[0][0], position.y / projectionMatrix[1][1], -1.0) * mat3(viewMatrix);
  gl_Position = vec4(position.xy, 1.0, 1.0);
}`;

/** The play scene's uniforms and functions, without what only Godot's language has. */
const SHARED = GODOT_SKY.slice(GODOT_SKY.indexOf("uniform"), GODOT_SKY.indexOf("void sky()")).replace(
  / : source_color.*;/g,
  ";",
);

const FRAGMENT = `
varying vec3 vSight;
uniform vec3 sunDirection, ground;
uniform float shaderTime, hazeDip;
${SHARED}
void main() {
  vec3 sight = normalize(vSight);
  float below = smoothstep(hazeDip, hazeDip * 4.0, -sight.y);
  gl_FragColor = vec4(mix(sky_color(sight, sunDirection, shaderTime), as_srgb(ground), below), 1.0);
}`;

/** The sky of the play scene, drawn by the same shader. */
export class Sky extends Mesh<PlaneGeometry, ShaderMaterial> {
  readonly horizon = new Color();

  /** Below the horizon the sky has the colour `ground`, which may change. */
  constructor(ground: Color) {
    super(
      new PlaneGeometry(2, 2),
      new ShaderMaterial({ vertexShader: VERTEX, fragmentShader: FRAGMENT, depthWrite: false }),
    );
    this.material.uniforms = {
      ground: { value: ground },
      half_grey: { value: new Color("#808080") },
      sunDirection: { value: new Vector3() },
      hazeDip: { value: 1 },
      shaderTime: shaderClock,
    };
    // It comes after all that is opaque, so that hidden parts of it are not worked out.
    Object.assign(this, { frustumCulled: false, renderOrder: 1 });
  }

  /** The haze hides the ground wholly down to this many radians below the horizon. */
  set hazeDip(angle: number) {
    this.material.uniforms.hazeDip.value = angle;
  }

  show(environment: Environment): void {
    const [{ uniforms }, colors] = [this.material, skyColorsOf(environment)];
    for (const [name, hex] of Object.entries(colors)) uniforms[name] = { value: new Color(hex) };
    uniforms.sunDirection.value = directionOf(environment.sunBearing, environment.sunHeight);
    this.horizon.set(colors.horizon);
  }
}
