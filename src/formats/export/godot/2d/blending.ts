/** Godot's own material can only add. The other blend modes are a shader that reads what lies behind the layer. */

import type { BlendMode } from "../../../../model/tiles/layer-style.ts";
import { quote, type SceneText } from "../text.ts";

const ADD = "1";
/** The `copy_mode` with which a BackBufferCopy takes all that has been drawn before it. */
export const WHOLE_VIEW = "2";

const hardLight = (back: string, own: string): string =>
  `mix(2.0 * ${back} * ${own}, 1.0 - 2.0 * (1.0 - ${back}) * (1.0 - ${own}), step(0.5, ${own}))`;

/** The colour that each mode makes of the one at the `back` and the layer's `own`. */
const FORMULAS: Record<Exclude<BlendMode, "add">, string> = {
  multiply: "back * own",
  screen: "back + own - back * own",
  overlay: hardLight("own", "back"),
  darken: "min(back, own)",
  lighten: "max(back, own)",
  "color-dodge": "min(vec3(1.0), back / max(1.0 - own, 0.0001))",
  "color-burn": "1.0 - min(vec3(1.0), (1.0 - back) / max(own, 0.0001))",
  "hard-light": hardLight("back", "own"),
  "soft-light":
    "back + (2.0 * own - 1.0) * mix(back - back * back, mix(((16.0 * back - 12.0) * back + 4.0) * back, sqrt(back), step(0.25, back)) - back, step(0.5, own))",
  difference: "abs(back - own)",
  exclusion: "back + own - 2.0 * back * own",
};

export const readsBackdrop = (mode: BlendMode | undefined): boolean => mode !== undefined && mode !== "add";

export function blendMaterial(scene: SceneText, mode: BlendMode): string {
  if (mode === "add") return scene.sharedInternal("CanvasItemMaterial", { blend_mode: ADD });
  const code = `shader_type canvas_item;

uniform sampler2D backdrop : hint_screen_texture, filter_nearest;

void fragment() {
	vec4 behind = textureLod(backdrop, SCREEN_UV, 0.0);
	vec3 back = behind.rgb / max(behind.a, 0.0001);
	vec3 own = COLOR.rgb;
	COLOR.rgb = mix(own, ${FORMULAS[mode]}, behind.a);
}
`;
  return scene.sharedInternal("ShaderMaterial", { shader: scene.sharedInternal("Shader", { code: quote(code) }) });
}
