import {
  DEFAULT_FONT_SIZE,
  type EntityLabel,
  TEXT_ALIGNS,
  VERTICAL_ALIGNS,
} from "../../../../model/entities/figure.ts";
import { color, float, type NodeProperties, quote, type SceneText } from "../text.ts";

const WRAP = { off: "0", words: "3" };
const IGNORE_MOUSE = "2";
const BOLD = "700";

/** The type and the properties of the node that shows an entity's text. Only a RichTextLabel can draw lines on text. */
export function labelNode(scene: SceneText, label: EntityLabel): [type: string, properties: NodeProperties] {
  const {
    text,
    size,
    font = "sans-serif",
    fontSize = DEFAULT_FONT_SIZE,
    align = "left",
    verticalAlign = "top",
  } = label;
  const systemFont = scene.sharedInternal("SystemFont", {
    font_names: `PackedStringArray(${quote(font)})`,
    font_italic: label.italic ? "true" : undefined,
    font_weight: label.bold ? BOLD : undefined,
  });
  const ink = color(label.color ?? "#000000");
  const box = {
    offset_right: float(size[0]),
    offset_bottom: float(size[1]),
    mouse_filter: IGNORE_MOUSE,
    horizontal_alignment: String(TEXT_ALIGNS.indexOf(align)),
    vertical_alignment: String(VERTICAL_ALIGNS.indexOf(verticalAlign)),
    autowrap_mode: label.wrap ? WRAP.words : WRAP.off,
  };
  const tags = [...(label.underline ? ["u"] : []), ...(label.strikeout ? ["s"] : [])];
  if (tags.length === 0) {
    const settings = { line_spacing: "0.0", font: systemFont, font_size: String(fontSize), font_color: ink };
    return ["Label", { ...box, text: quote(text), label_settings: scene.sharedInternal("LabelSettings", settings) }];
  }
  const marked = tags.reduce((inner, tag) => `[${tag}]${inner}[/${tag}]`, text.replaceAll("[", "[lb]"));
  return [
    "RichTextLabel",
    {
      ...box,
      "theme_override_colors/default_color": ink,
      "theme_override_fonts/normal_font": systemFont,
      "theme_override_font_sizes/normal_font_size": String(fontSize),
      bbcode_enabled: "true",
      text: quote(marked),
      scroll_active: "false",
    },
  ];
}
