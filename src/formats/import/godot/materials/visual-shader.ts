import type { Resource, Resources } from "../resources.ts";

/** The ports of each stage's output node that matter to a likeness or to merging, by their numbers. */
const OUTPUTS: Record<string, Record<number, string | undefined>> = {
  vertex: { 0: "VERTEX", 1: "NORMAL", 2: "TANGENT", 3: "BINORMAL", 10: "MODELVIEW_MATRIX" },
  fragment: { 0: "ALBEDO", 1: "ALPHA", 5: "EMISSION", 9: "NORMAL_MAP", 19: "ALPHA_SCISSOR_THRESHOLD" },
};
const OUTPUT_NODE = 0;
const CULL_MODES = ["cull_back", "cull_front", "cull_disabled"];
const BLEND_MODES = ["blend_mix", "blend_add", "blend_sub", "blend_mul", "blend_premul_alpha"];

/**
 * Outlines a VisualShader, which is saved as a graph, in the shading language. The outline says only which inputs and
 * parameters each output is made of. It is not a shader that would compile.
 */
export async function visualShaderCode({ properties, document }: Resource, resources: Resources): Promise<string> {
  const flags = properties.keys().filter((key) => key.startsWith("flags/") && properties.flag(key));
  const modes = [
    ...flags.map((key) => key.slice("flags/".length)),
    CULL_MODES[properties.number("modes/cull", 0)],
    BLEND_MODES[properties.number("modes/blend", 0)],
  ];
  const type = properties.number("mode", 0) === 0 ? "spatial" : "canvas_item";
  const lines = [`shader_type ${type};`, `render_mode ${modes.join(", ")};`];
  for (const [stage, outputs] of Object.entries(OUTPUTS)) {
    const statements: string[] = [];
    const links = properties.packed(`nodes/${stage}/connections`, 4);
    for (let at = 0; at < links.length; at += 4) {
      const [from, , to, port] = links.slice(at, at + 4);
      const reference = properties.get(`nodes/${stage}/${from}/node`);
      const node = reference === undefined ? undefined : await resources.follow(document, reference);
      const source = (node && sourceOf(node, `${stage}_constant${from}`, lines)) ?? `node${from}`;
      const target = to === OUTPUT_NODE ? (outputs[port] ?? "other") : `node${to}`;
      // A parameter may take inputs of its own, which are followed too.
      statements.push(`${target} = mixed(${source}, node${from});`);
    }
    lines.push(`void ${stage}() { ${statements.join(" ")} }`);
  }
  return lines.join("\n");
}

/** Returns the name that stands for an input, a parameter or a colour, and adds any declaration of it to `lines`. */
function sourceOf({ type, properties }: Resource, unusedName: string, lines: string[]): string | undefined {
  if (type === "VisualShaderNodeInput") return properties.string("input_name", "").toUpperCase();
  const name = properties.string("parameter_name", unusedName);
  if (type === "VisualShaderNodeTexture2DParameter") lines.push(`uniform sampler2D ${name};`);
  else if (type === "VisualShaderNodeColorParameter" || type === "VisualShaderNodeColorConstant") {
    const color = properties.numbers(type.endsWith("Constant") ? "constant" : "default_value", [1, 1, 1, 1]);
    lines.push(`uniform vec4 ${name} : source_color = vec4(${color.join(", ")});`);
  } else return undefined;
  return name;
}
