/**
 * Tells which materials would look different on a merged chunk. There, `VERTEX` is measured from the level's origin and
 * not from each model's, shapes are turned already, covered faces are gone, and large faces have few vertices.
 */

import type { Fields } from "../fields.ts";
import { assignmentsIn, namesIn, type ShaderCode } from "./shader-code.ts";

/** In `vertex()`, these are in the model's space, unless the shader has `world_vertex_coords`. */
const ATTRIBUTES = ["VERTEX", "NORMAL", "TANGENT", "BINORMAL"];
/** These differ from one model or one vertex to the next, in any space. */
const PER_MODEL = [
  "MODEL_MATRIX",
  "MODEL_NORMAL_MATRIX",
  "MODELVIEW_MATRIX",
  "MODELVIEW_NORMAL_MATRIX",
  "NODE_POSITION_WORLD",
  "NODE_POSITION_VIEW",
  "INSTANCE_ID",
  "VERTEX_ID",
  "POSITION",
];

/** The ways of writing a vertex's place and direction in the world, which merging does not change. */
const WORLD_POSITION = /\bMODEL_MATRIX\s*\*\s*vec4\s*\(\s*VERTEX(?:\.xyz)?\s*,\s*1\.?0*f?\s*\)/g;
const WORLD_DIRECTION =
  /\bMODEL_MATRIX\s*\*\s*vec4\s*\(\s*(?:NORMAL|TANGENT|BINORMAL)\s*,\s*0\.?0*f?\s*\)|\b(?:MODEL_NORMAL_MATRIX|mat3\s*\(\s*MODEL_MATRIX\s*\))\s*\*\s*(?:NORMAL|TANGENT|BINORMAL)\b/g;
/** Takes the place of `WORLD_POSITION`. No shader can declare a name with two underscores in a row. */
const IN_WORLD = "world__position";
/** A call of anything but a constructor. */
const CALL = /\b(?!(?:vec[234]|mat[234]|float)\b)\w+\s*\(/;

const hasAny = (code: string, names: readonly string[]): boolean => namesIn(code).some((name) => names.includes(name));

export function shaderNeedsModel(shader: ShaderCode): boolean {
  const { renderModes } = shader;
  const vertex = shader.stage("vertex").replace(WORLD_POSITION, IN_WORLD).replace(WORLD_DIRECTION, "0.0");
  const isInWorld = renderModes.has("world_vertex_coords");
  if (renderModes.has("vertex_lighting") || renderModes.has("skip_vertex_transform")) return true;
  if (hasAny(vertex + shader.stage("fragment") + shader.stage("light"), PER_MODEL)) return true;
  if (!isInWorld && hasAny(vertex, ATTRIBUTES)) return true;

  // A value that is linear in the world position is interpolated alike over a large face and over many small ones.
  const placed = [IN_WORLD, "VERTEX"];
  for (const { target, value } of assignmentsIn(vertex)) {
    if (target === "VERTEX") return true;
    if (!hasAny(value, placed)) continue;
    if (CALL.test(value) || namesIn(value).filter((name) => placed.includes(name)).length > 1) return true;
    placed.push(target);
  }
  // The position may also decide a branch, or be handed to a function that moves it.
  const rest = assignmentsIn(vertex).reduce((code, { value }) => code.replace(value, ""), vertex);
  return [...rest.matchAll(/\(([^;{]*)\)/g)].some(([, inBrackets]) => hasAny(inBrackets, placed));
}

/** The value of `BaseMaterial3D.ShadingMode` for a material that is lit at its vertices. */
const PER_VERTEX = 2;

/** Takes the properties of a StandardMaterial3D or an ORMMaterial3D. */
export function standardNeedsModel(properties: Fields): boolean {
  const isLocalTriplanar = (map: string): boolean =>
    properties.flag(`${map}_triplanar`) && !properties.flag(`${map}_world_triplanar`);
  return (
    ["billboard_mode", "grow", "fixed_size", "use_point_size"].some((key) => properties.get(key)) ||
    properties.get("shading_mode") === PER_VERTEX ||
    ["uv1", "uv2"].some(isLocalTriplanar)
  );
}
