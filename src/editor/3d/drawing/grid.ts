import { Color, DoubleSide, Mesh, PlaneGeometry, ShaderMaterial, type Vector3 } from "three";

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
uniform vec3 ink;
float lines(vec2 at) {
  vec2 pixel = fwidth(at);
  vec2 distance = abs(fract(at + 0.5) - 0.5) / pixel;
  return (1.0 - min(min(distance.x, distance.y), 1.0)) * smoothstep(0.3, 0.08, max(pixel.x, pixel.y));
}
void main() {
  float line = max(lines(cell) * 0.16, lines(cell / 8.0) * 0.26) * smoothstep(0.7, 0.2, length(fromMiddle));
  gl_FragColor = vec4(ink, line);
}`;

/** The plane that tools draw on where there is no cell. It is measured in cells, and fades with distance. */
export class GridPlane extends Mesh<PlaneGeometry, ShaderMaterial> {
  constructor() {
    const uniforms = {
      middle: { value: undefined as Vector3 | undefined },
      radius: { value: 1 },
      ink: { value: new Color() },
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

  /** The lines are white, or dark on a pale background. */
  standOutFrom({ r, g, b }: Color): void {
    this.material.uniforms.ink.value.setRGB(...((r + g + b) / 3 > 0.5 ? [0.05, 0.2, 0.4] : [1, 1, 1]));
  }

  place(around: Vector3, height: number, radius: number): void {
    this.position.set(around.x, height, around.z);
    this.scale.set(radius, 1, radius);
    this.material.uniforms.radius.value = radius;
  }
}
