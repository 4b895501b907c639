import { type Color, DoubleSide, Mesh, PlaneGeometry, ShaderMaterial, type Vector3 } from "three";

const VERTEX = `
varying vec2 cell;
varying vec2 fromMiddle;
uniform vec3 middle;
uniform float radius;
void main() {
  fromMiddle = position.xz;
  cell = mod(middle.xz, 8.0) + position.xz * radius;
  gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
}`;

const FRAGMENT = `
varying vec2 cell;
varying vec2 fromMiddle;
uniform vec3 sky;
uniform float veil;
float lines(vec2 at) {
  vec2 pixel = fwidth(at);
  vec2 distance = abs(fract(at + 0.5) - 0.5) / pixel;
  return (1.0 - min(min(distance.x, distance.y), 1.0)) * smoothstep(0.3, 0.08, max(pixel.x, pixel.y));
}
void main() {
  float line = max(lines(cell) * 0.16, lines(cell / 8.0) * 0.26) * smoothstep(0.7, 0.2, length(fromMiddle));
  float haze = veil * smoothstep(1.0, 0.8, length(fromMiddle));
  gl_FragColor = vec4(mix(sky, vec3(1.0), line / max(line + haze, 0.001)), line + haze - line * haze);
}`;

/** The plane that tools draw on where there is no cell. It is measured in cells, and fades with distance. */
export class GridPlane extends Mesh<PlaneGeometry, ShaderMaterial> {
  constructor(sky: Color) {
    const uniforms = {
      middle: { value: undefined as Vector3 | undefined },
      radius: { value: 1 },
      sky: { value: sky.clone().convertLinearToSRGB() },
      veil: { value: 0 },
    };
    const look = {
      transparent: true,
      depthWrite: false,
      side: DoubleSide,
      polygonOffset: true,
      polygonOffsetFactor: -1,
    };
    super(
      new PlaneGeometry(2, 2).rotateX(-Math.PI / 2),
      new ShaderMaterial({ vertexShader: VERTEX, fragmentShader: FRAGMENT, uniforms, ...look }),
    );
    uniforms.middle.value = this.position;
  }

  place(around: Vector3, height: number, radius: number): void {
    this.position.set(around.x, height, around.z);
    this.scale.set(radius, 1, radius);
    // At sea level it also veils what lies below, as the sea does in play.
    this.material.uniforms.veil.value = height === 0 ? 0.66 : 0;
    this.material.uniforms.radius.value = radius;
  }
}
