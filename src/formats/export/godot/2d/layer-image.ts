import { keyedImageName } from "../../../../assets/tilesets/transparency.ts";
import type { Vec2 } from "../../../../base/space.ts";
import type { CompiledLevel2D } from "../../../../compile/level-2d.ts";
import type { LayerImage, LayerStyle } from "../../../../model/tiles/layer-style.ts";
import type { AssetReferences } from "../asset-references.ts";
import { type NodeProperties, rect2, type SceneText } from "../text.ts";
import { vectorUnless } from "../values.ts";

/** How many pixels a repeated image reaches beyond all that a camera within the level can bring into view's centre. */
const BEYOND = 8192;
const REPEAT = "2";

/** The properties of the Sprite2D that shows a layer's image. */
export function layerImageProperties(
  scene: SceneText,
  links: AssetReferences,
  { path, region, repeatX, repeatY, transparent }: LayerImage,
  { offset = [0, 0], parallax = [1, 1], scale = [1, 1] }: LayerStyle,
  [min, max]: CompiledLevel2D["bounds"],
): NodeProperties {
  const image = keyedImageName(path, transparent);
  const plain = { texture: links.link(scene, "Texture2D", image), centered: "false" };
  const whole = links.sizeOf(image);
  if (!(region || (whole && (repeatX || repeatY)))) return plain;
  const [x, y, ...size] = region ?? [0, 0, ...(whole as Vec2)];
  const [[left, right], [top, bottom]] = [repeatX, repeatY].map((repeats, axis) => {
    if (!repeats) return [0, size[axis]];
    const period = size[axis] * (scale[axis] || 1);
    const ends = [min[axis], max[axis]].map((end) => (end * parallax[axis] - offset[axis]) / period);
    const more = BEYOND / Math.abs(period);
    return [Math.floor(Math.min(...ends) - more), Math.ceil(Math.max(...ends) + more)].map((end) => end * size[axis]);
  });
  const isBeyond = whole && (Math.min(x + left, y + top) < 0 || x + right > whole[0] || y + bottom > whole[1]);
  return {
    texture_repeat: isBeyond ? REPEAT : undefined,
    ...plain,
    offset: vectorUnless(0, [left, top]),
    region_enabled: "true",
    region_rect: rect2([x + left, y + top], [x + right, y + bottom]),
  };
}
