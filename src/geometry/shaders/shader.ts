import { NOISE } from "./noise.ts";

/**
 * @internal A shader of the built-in kits. It is written once, in the part of GLSL that Godot's shading language and
 * three.js share, and each engine wraps it in a shader of its own. All lengths are in cells, all directions are in the
 * world's space, and all colours are linear.
 *
 * It is also translated for WebGPU, which knows numbers, vectors, matrices, `if`, `?:` and a `for` that counts up by one.
 * It knows no structs, arrays, macros or global constants.
 *
 * `vertex` and `fragment` are lists of statements, with no `return`. They can read the material's parameters, and these:
 *
 * | variable         | is                                                                        |
 * | ---------------- | ------------------------------------------------------------------------- |
 * | `vec3 position`  | The place in the world. In `fragment`, it is where `vertex` moved it from. |
 * | `vec3 normal`    | The unit normal. In `fragment`, it is on the side that is seen.           |
 * | `vec4 color`     | The vertex colour. Its alpha is free for the shader's own use.            |
 * | `vec2 uv`        | The first UV map, or zeros                                                |
 * | `float time`     | Seconds, which start again from zero each hour                            |
 * | `vec3 cell_size` | The size of a cell, in metres                                             |
 * | `vec3 eye`       | The place of the camera, in `fragment` only                               |
 * | `float facing`   | 1 on a front face and -1 on a back face, in `fragment` only               |
 */
export interface BuiltInShader {
  /** No other shader has this name. */
  name: string;
  /**
   * Functions for both stages. They see only their arguments, take no `out` arguments, and end with their only
   * `return`. Those of `NOISE` are always there.
   */
  functions?: string;
  /** It sets `vec3 offset`, by which the vertex and its shadow move. */
  vertex?: string;
  /**
   * It may change `vec3 albedo`, which starts as the vertex colour, `float alpha`, which starts as 1, `normal`,
   * `float roughness` and `vec3 emission`. The material's own colour is multiplied in afterwards.
   *
   * With a transparent material it may call `vec3 behind(vec2 shift)`, which gives the place of the opaque surface that
   * is seen through the pixel. `shift` looks that far aside, in widths and heights of the view.
   */
  fragment?: string;
}

/** @internal A `float`, or a vector of two to four. */
export type ShaderValue = number | readonly number[];

/** @internal A shader, with the values that one material gives to its uniforms. */
export interface Shading {
  shader: BuiltInShader;
  parameters?: Readonly<Record<string, ShaderValue>>;
}

/** @internal */
export const glslTypeOf = (value: ShaderValue): string => (typeof value === "number" ? "float" : `vec${value.length}`);

/** @internal Whether the code uses a variable or a function of that name. */
export const mentions = (code: string | undefined, name: string): boolean =>
  new RegExp(`\\b${name}\\b`).test(code?.replace(/\/\/.*/g, "") ?? "");

/** @internal All the functions that a shader's stages can call. */
export const functionsOf = ({ functions = "" }: BuiltInShader): string =>
  `${NOISE.trim()}\n\n${functions.trim()}`.trim();

/** @internal The declarations of a material's parameters. */
export const uniformsOf = ({ parameters = {} }: Shading): string[] =>
  Object.entries(parameters).map(([name, value]) => `uniform ${glslTypeOf(value)} ${name};`);
