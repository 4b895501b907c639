import type { BuiltInShader } from "../../../geometry/shaders/shader.ts";

/** Varies the colour over the ground, at no cost in triangles. */
export const GROUND_SHADER: BuiltInShader = {
  name: "ground",
  fragment: `
float patches = value_noise(position.xz * 0.23) * 0.65 + value_noise(position.xz * 0.9) * 0.35;
albedo *= 1.0 + (patches - 0.5) * variation * max(normal.y, 0.0);`,
};
