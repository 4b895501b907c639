/** The stamps that are drawn from a picture: the icons of the built-in types, and labels. */

import { signal } from "@preact/signals";
import { Box, Flashlight, type LucideIcon, TriangleAlert } from "lucide-preact";
import { h, render } from "preact";
import { CanvasTexture, LinearFilter, SRGBColorSpace, type Texture, Vector2 } from "three";
import { getOrInsert } from "../../../base/collections.ts";
import { TYPE_ICONS } from "../../entities/built-in-icons.ts";
import { blankCanvas } from "../../ui/canvas.ts";
import type { Stamp } from "./marks.ts";
import { LABEL, markMaterial } from "./shaders.ts";
import { iconStamp, ORDER, POINT, QUAD } from "./stamps.ts";

/** This goes up when an icon or a scene's texture has been decoded, which happens a moment after it is first drawn. */
export const decodedPictures = signal(0);

export function announceDecoded(): void {
  decodedPictures.value = decodedPictures.peek() + 1;
}

const GLYPHS = {
  ...TYPE_ICONS,
  spot: Flashlight,
  scene: Box,
  unknown: TriangleAlert,
} satisfies Record<string, LucideIcon>;

export type GlyphName = keyof typeof GLYPHS;

const [ICON_PIXELS, GLYPH_PIXELS] = [128, 80];

function glyphTexture(name: GlyphName): Texture {
  const pen = blankCanvas([ICON_PIXELS, ICON_PIXELS]);
  const texture = new CanvasTexture(pen.canvas);
  const holder = document.createElement("div");
  render(h(GLYPHS[name], { size: GLYPH_PIXELS, strokeWidth: 2.5 }), holder);
  const image = new Image();
  image.addEventListener("load", () => {
    pen.drawImage(image, (ICON_PIXELS - GLYPH_PIXELS) / 2, (ICON_PIXELS - GLYPH_PIXELS) / 2);
    texture.needsUpdate = true;
    announceDecoded();
  });
  image.src = `data:image/svg+xml,${encodeURIComponent(holder.innerHTML)}`;
  return texture;
}

const icons = new Map<GlyphName, Stamp>();

export const iconOf = (name: GlyphName): Stamp => getOrInsert(icons, name, () => iconStamp(glyphTexture(name)));

const FONT = "600 12px Inter, system-ui, sans-serif";
const LABEL_HEIGHT = 20;
/** Faint labels are left out where a cell is fewer pixels wide than this. */
const CROWDED = 14;
const LONGEST_LABEL = 40;
/** When there are more labels than this, they are forgotten. One that is still shown is uploaded again. */
const MOST_LABELS = 200;

/** A label lies on its point, strongly or faintly, or below and to the right of it, where the gizmo seldom is. */
type LabelStyle = "strong" | "faint" | "beside";

const labels = new Map<string, { stamp: Stamp; picture: Texture }>();

function labelPicture(text: string): { picture: Texture; size: Vector2 } {
  const measure = Object.assign(blankCanvas([1, 1]), { font: FONT });
  const size = new Vector2(2 * Math.ceil(measure.measureText(text).width / 2) + 14, LABEL_HEIGHT);
  const ratio = Math.min(Math.ceil(devicePixelRatio), 2);
  const pen = blankCanvas([size.x * ratio, size.y * ratio]);
  pen.scale(ratio, ratio);
  Object.assign(pen, { font: FONT, textAlign: "center", textBaseline: "middle", fillStyle: "#171a21e6" });
  pen.roundRect(0, 0, size.x, size.y, 6);
  pen.fill();
  pen.fillStyle = "#fff";
  pen.fillText(text, size.x / 2, size.y / 2 + 0.5);
  const sharp = { colorSpace: SRGBColorSpace, generateMipmaps: false, minFilter: LinearFilter };
  return { picture: Object.assign(new CanvasTexture(pen.canvas), sharp), size };
}

export function labelOf(text: string, style: LabelStyle): Stamp {
  if (labels.size > MOST_LABELS) {
    for (const { picture } of labels.values()) picture.dispose();
    labels.clear();
  }
  return getOrInsert(labels, `${style} ${text}`, () => {
    const letters = [...text];
    const values = labelPicture(letters.length > LONGEST_LABEL ? `${letters.slice(0, LONGEST_LABEL).join("")}…` : text);
    const isFaint = style === "faint";
    const material = markMaterial(
      LABEL,
      { depth: "on top", opacity: isFaint ? 0.7 : 1, canBeQuiet: isFaint },
      {
        ...values,
        least: isFaint ? CROWDED : 0,
        shift: style === "beside" ? new Vector2(values.size.x / 2 + 6, -34) : new Vector2(),
      },
    );
    const order = isFaint ? ORDER.dot : ORDER.label;
    return { picture: values.picture, stamp: { bounds: POINT, parts: [{ geometry: QUAD, material, order }] } };
  }).stamp;
}
