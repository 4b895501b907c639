/** Draws atlases and built-in shaders with three.js's WebGPURenderer, which takes nodes in place of GLSL. */

import {
  cameraPosition,
  cameraProjectionMatrixInverse,
  cameraViewMatrix,
  cameraWorldMatrix,
  Fn,
  faceDirection,
  float,
  getViewPosition,
  materialColor,
  materialEmissive,
  materialRoughness,
  modelNormalMatrix,
  modelWorldMatrix,
  modelWorldMatrixInverse,
  normalLocal,
  normalView,
  positionLocal,
  positionView,
  property,
  screenUV,
  texture,
  uniform,
  uv,
  varying,
  varyingProperty,
  vec2,
  vec3,
  vec4,
  vertexColor,
  viewportDepthTexture,
} from "three/tsl";
import { type Material, type Node, Vector2, Vector3, Vector4 } from "three/webgpu";
import { lazy } from "../../../base/collections.ts";
import type { Vec3 } from "../../../base/space.ts";
import { type Atlas, type AtlasMap, SCALE_MAP, TILE_MAP } from "../../../geometry/atlas.ts";
import { functionsOf, mentions, type ShaderValue, type Shading } from "../../../geometry/shaders/shader.ts";
import { arrayTexture } from "../atlas-textures.ts";
import type { ShaderRunner } from "../convert.ts";
import { ATLAS_NORMAL } from "../shaders/atlas-shader.ts";
import { shaderClock } from "../shaders/clock.ts";
import { type GlslScope, glslFunctions, runGlsl } from "./glsl-nodes.ts";

type MaterialNodes = Partial<Record<`${"position" | "color" | "normal" | "roughness" | "emissive"}Node`, Node>>;

function atlasNodes(atlas: Atlas): MaterialNodes {
  const grid = vec2(...atlas.grid);
  const repeating = uv(SCALE_MAP).mul(grid);
  const tile = uv(TILE_MAP).mul(grid).floor().clamp(vec2(0), grid.sub(1));
  const sample = (map: AtlasMap): Node<"vec4"> =>
    texture(arrayTexture(atlas, map) ?? undefined, repeating).depth(tile.x.add(tile.y.mul(grid.x)).toInt());
  const normal = (): Node => {
    const bent = glslFunctions(ATLAS_NORMAL).atlasNormal as (...args: Node[]) => Node;
    return bent(normalView, positionView, repeating, sample("normal").rg);
  };
  return {
    colorNode: sample("color").mul(vec4(materialColor.rgb, 1)),
    ...(atlas.maps.roughness && { roughnessNode: materialRoughness.mul(sample("roughness").g) }),
    ...(atlas.maps.normal && { normalNode: normal() }),
  };
}

const time = lazy(() => uniform(0).onRenderUpdate(() => shaderClock.value));
/** All materials share this copy of the depth of what has been drawn. */
const drawnDepth = lazy(() => viewportDepthTexture());

function uniformOf(value: ShaderValue): Node {
  if (typeof value === "number") return uniform(value);
  if (value.length === 2) return uniform(new Vector2(...value));
  return value.length === 3 ? uniform(new Vector3(...value)) : uniform(new Vector4(...value));
}

function shaderNodes({ shader, parameters = {} }: Shading, cellSize: Vec3, hasColors: boolean): MaterialNodes {
  const { vertex = "", fragment = "" } = shader;
  const cell = uniform(new Vector3(...cellSize));
  const color = hasColors ? vertexColor() : vec4(1);
  const shared: GlslScope = {
    ...glslFunctions(functionsOf(shader)),
    ...Object.fromEntries(Object.entries(parameters).map(([name, value]) => [name, uniformOf(value)])),
    color,
    uv: Fn(({ geometry }) => (geometry?.hasAttribute("uv") ? uv() : vec2(0)))(),
    time: time(),
    cell_size: cell,
  };
  const rest = varyingProperty("vec3", "vRest");
  const worldNormal = modelNormalMatrix.mul(normalLocal).normalize();
  // The colour's node works these out too, and it is the first that a material runs.
  const [normal, emission] = [property("vec3", "ownNormal"), property("vec3", "ownEmission")];
  const roughness = property("float", "ownRoughness");

  const behind = (shift: Node): Node => {
    const at = screenUV.add(shift as Node<"vec2">);
    const seen = getViewPosition(at, drawnDepth().sample(at.clamp(0, 0.9999)).r, cameraProjectionMatrixInverse);
    return cameraWorldMatrix.mul(vec4(seen, 1)).xyz.div(cell);
  };
  const positionNode = Fn(() => {
    rest.assign(modelWorldMatrix.mul(vec4(positionLocal, 1)).xyz.div(cell));
    const offset = vec3(0).toVar();
    runGlsl(vertex, { ...shared, position: rest, normal: worldNormal, offset });
    return positionLocal.add(modelWorldMatrixInverse.mul(vec4(offset.mul(cell), 0)).xyz);
  })();
  const colorNode = Fn(({ material }) => {
    const [albedo, alpha] = [color.rgb.toVar(), float(1).toVar()];
    normal.assign(varying(worldNormal).normalize().mul(faceDirection));
    roughness.assign(material && "roughness" in material ? materialRoughness : 1);
    emission.assign(vec3(0));
    const inputs = { position: rest, eye: cameraPosition.div(cell), facing: faceDirection, behind };
    runGlsl(fragment, { ...shared, ...inputs, albedo, alpha, normal, roughness, emission });
    return vec4(albedo.mul(materialColor.rgb), alpha);
  })();
  return {
    positionNode,
    colorNode,
    roughnessNode: roughness,
    normalNode: cameraViewMatrix.mul(vec4(normal, 0)).xyz.normalize(),
    ...(mentions(fragment, "emission") && { emissiveNode: materialEmissive.add(emission) }),
  };
}

/** The renderer makes a node material from a plain one, and takes over any nodes that it finds on it. */
function withNodes<T extends Material>(material: T, nodes: MaterialNodes): T {
  return Object.assign(material, nodes, { customProgramCacheKey: () => material.uuid });
}

export const NODE_SHADERS: ShaderRunner = {
  drawFromAtlas: (material, atlas) => withNodes(material, atlasNodes(atlas)),
  runShader(material, shading, cellSize) {
    const nodes = shaderNodes(shading, cellSize, material.vertexColors);
    return withNodes(Object.assign(material, { vertexColors: false }), nodes);
  },
};
