import type { Material } from "three";
import type { Vec3 } from "../../../base/space.ts";
import { functionsOf, mentions, type Shading, uniformsOf } from "../../../geometry/shaders/shader.ts";
import { shaderClock } from "./clock.ts";
import { type Additions, extend } from "./extend.ts";
import { withMatteFill } from "./matte-fill.ts";
import { BEHIND, opaqueDepth } from "./opaque-depth.ts";

const declarationsOf = (shading: Shading): string => `
varying vec3 vRest, vWorld, vWorldNormal;
varying vec4 vPaint;
varying vec2 vFirstUv;
uniform float shaderTime;
uniform vec3 cell_size;
${uniformsOf(shading).join("\n")}
${functionsOf(shading.shader)}`;

const vertexOf = (shading: Shading): Additions => ({
  // Functions that are meant for fragments must still compile here.
  common: `
#define fwidth(x) (x)
#define dFdx(x) (x)
#define dFdy(x) (x)
${declarationsOf(shading)}
vec3 builtInOffset(vec3 position, vec3 normal, vec4 color, vec2 uv, float time) {
  vec3 offset = vec3(0.0);
  ${shading.shader.vertex ?? ""}
  return offset;
}`,
  begin_vertex: `
mat4 toWorld = modelMatrix;
#ifdef USE_INSTANCING
  toWorld *= instanceMatrix;
#endif
mat3 toModel = inverse(mat3(toWorld));
vPaint = vec4(1.0);
#ifdef USE_COLOR_ALPHA
  vPaint = color;
#endif
vFirstUv = uv;
vWorldNormal = normalize(normal * toModel);
vWorld = (toWorld * vec4(transformed, 1.0)).xyz;
vRest = vWorld / cell_size;
vec3 moved = builtInOffset(vRest, vWorldNormal, vPaint, uv, shaderTime) * cell_size;
vWorld += moved;
transformed += toModel * moved;`,
});

const fragmentOf = (shading: Shading, isColored: boolean): Additions => ({
  common: `${declarationsOf(shading)}
${mentions(shading.shader.fragment, "behind") ? BEHIND : ""}
void builtInSurface(
  vec3 position, vec4 color, vec2 uv, float time, vec3 eye, float facing,
  inout vec3 albedo, inout float alpha, inout vec3 normal, inout float roughness, inout vec3 emission
) {
  ${shading.shader.fragment ?? ""}
}`,
  alphamap_fragment: `
float ownFacing = gl_FrontFacing ? 1.0 : -1.0;
#ifdef FLIP_SIDED
  ownFacing = -ownFacing;
#endif
vec3 ownAlbedo = vPaint.rgb, ownNormal = normalize(vWorldNormal) * ownFacing, ownEmission = vec3(0.0);
float ownAlpha = 1.0, ownRoughness = 1.0;
#ifdef STANDARD
  ownRoughness = roughness;
#endif
builtInSurface(
  vRest, vPaint, vFirstUv, shaderTime, cameraPosition / cell_size, ownFacing,
  ownAlbedo, ownAlpha, ownNormal, ownRoughness, ownEmission
);
diffuseColor = ${isColored ? "vec4(diffuse * ownAlbedo, opacity * ownAlpha)" : "vec4(1.0, 1.0, 1.0, ownAlpha)"};`,
  roughnessmap_fragment: "\nroughnessFactor = ownRoughness;",
  normal_fragment_maps: "\nnormal = normalize(mat3(viewMatrix) * ownNormal);",
  emissivemap_fragment: "\ntotalEmissiveRadiance += ownEmission;",
});

/** Makes a standard, basic, depth or distance material run a built-in shader, as the exported Godot shader does. */
export function runShader<T extends Material>(material: T, shading: Shading, cellSize: Vec3): T {
  const values = Object.entries({ ...shading.parameters, cell_size: cellSize });
  const uniforms = Object.fromEntries(values.map(([name, value]) => [name, { value }]));
  if (mentions(shading.shader.fragment, "behind")) opaqueDepth.supply(material);
  material.customProgramCacheKey = () => shading.shader.name;
  material.onBeforeCompile = (shader) => {
    shader.vertexShader = extend(shader.vertexShader, vertexOf(shading));
    shader.fragmentShader = extend(shader.fragmentShader, fragmentOf(shading, "color" in material));
    // Only water is glossy enough for the fill's highlight to stand out.
    if (material.transparent) shader.fragmentShader = withMatteFill(shader.fragmentShader);
    Object.assign(shader.uniforms, uniforms, opaqueDepth.uniforms, { shaderTime: shaderClock });
  };
  return material;
}
