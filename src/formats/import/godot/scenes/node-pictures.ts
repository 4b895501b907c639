import { extname } from "pathe";
import type { SceneSprite } from "../../../../assets/game-scene.ts";
import { getOrInsert } from "../../../../base/collections.ts";
import type { Vec2 } from "../../../../base/space.ts";
import type { Region } from "../../../../model/image-region.ts";
import { sizedInPixels } from "../../svg-size.ts";
import type { Fields } from "../fields.ts";
import type { Resources } from "../resources.ts";
import { colorText } from "../scripts/colors.ts";
import { type ResourceReference, referenceIn, type TreeNode } from "./tree-node.ts";

/** A part of an image. */
interface TexturePart extends Pick<SceneSprite, "image" | "region"> {
  file: string;
  imageSize: Vec2;
}

/** What a sprite or a plain shape shows. */
export interface NodePicture extends TexturePart {
  /** Where the top left corner lies in the node's own pixels, before any flip. */
  corner: Vec2;
}

const MIME_TYPES = new Map([
  [".png", "image/png"],
  [".jpg", "image/jpeg"],
  [".jpeg", "image/jpeg"],
  [".webp", "image/webp"],
  [".svg", "image/svg+xml"],
]);

/** How many textures may lie within one another, which also ends one that lies within itself. */
const MAX_TEXTURE_DEPTH = 8;

/** Reads the pictures of sprites, in 2D and in 3D. Each image file is read once. */
export class NodePictures {
  private readonly resources: Resources;
  private readonly images = new Map<string, Promise<TexturePart>>();

  constructor(resources: Resources) {
    this.resources = resources;
  }

  async of(node: TreeNode): Promise<NodePicture | undefined> {
    const { type, properties } = node;
    if (type === "Polygon2D" || type === "ColorRect") return shapePicture(node);
    if (!/^(Sprite|(Animated)?Sprite[23]D)$/.test(type)) return undefined;
    const reference = type.startsWith("Animated") ? await this.frameOf(node) : node.reference("texture");
    const texture = await this.texture(reference);
    if (!texture) return undefined;
    const region = shownRegion(texture.region, properties);
    const offset = properties.vec2("offset", [0, 0]);
    const shift = properties.flag("centered", true) ? 0.5 : 0;
    return { ...texture, region, corner: [offset[0] - region[2] * shift, offset[1] - region[3] * shift] };
  }

  /** The width of any texture in pixels, including one that Godot draws itself. */
  async widthOf(reference: ResourceReference): Promise<number> {
    const texture = await this.texture(reference);
    if (texture) return texture.region[2];
    return (await this.resources.follow(reference.document, reference.value)).properties.number("width", 64);
  }

  private async texture(reference: ResourceReference | undefined, depth = 0): Promise<TexturePart | undefined> {
    if (!reference || depth > MAX_TEXTURE_DEPTH) return undefined;
    const file = await this.resources.fileOf(reference.document, reference.value);
    const mimeType = file && MIME_TYPES.get(extname(file).toLowerCase());
    if (mimeType) return getOrInsert(this.images, file, () => this.image(file, mimeType));
    const resource = await this.resources.follow(reference.document, reference.value);
    const inner = referenceIn(resource, resource.type === "AtlasTexture" ? "atlas" : "diffuse_texture");
    const whole = await this.texture(inner, depth + 1);
    return (
      whole && { ...whole, region: partOfRegion(whole.region, resource.properties.numbers("region", [0, 0, 0, 0])) }
    );
  }

  private async image(file: string, mimeType: string): Promise<TexturePart> {
    const { files } = this.resources;
    const [{ width, height }, bytes] = [await files.readImage(file), await files.read(file)];
    const image = { mimeType, bytes: mimeType === "image/svg+xml" ? sizedInPixels(bytes) : bytes };
    return { file, image, imageSize: [width, height], region: [0, 0, width, height] };
  }

  /** The frame that an animated sprite shows before it plays. */
  private async frameOf(node: TreeNode): Promise<ResourceReference | undefined> {
    const reference = node.reference("sprite_frames");
    if (!reference) return undefined;
    const { document, properties } = await this.resources.follow(reference.document, reference.value);
    const animations = properties.list("animations").map((each) => properties.dictionary("animations", each));
    const name = node.properties.string("animation", "default");
    const frames = (animations.find((each) => each.get("name") === name) ?? animations.at(0))?.list("frames");
    const frame = frames?.at(node.properties.number("frame", 0));
    const value = frame instanceof Map ? frame.get("texture") : frame;
    return value ? { document, value } : undefined;
  }
}

/** A side of 0 means all of that side. */
const partOfRegion = (whole: Region, [x, y, width, height]: readonly number[]): Region => [
  whole[0] + x,
  whole[1] + y,
  width || whole[2],
  height || whole[3],
];

function shownRegion(texture: Region, sprite: Fields): Region {
  const isCropped = sprite.flag("region_enabled");
  const whole = isCropped ? partOfRegion(texture, sprite.numbers("region_rect", [0, 0, 0, 0])) : texture;
  const [columns, rows] = ["hframes", "vframes"].map((key) => Math.max(1, sprite.number(key, 1)));
  const [frame, width, height] = [sprite.number("frame", 0) % (columns * rows), whole[2] / columns, whole[3] / rows];
  return partOfRegion(whole, [(frame % columns) * width, Math.floor(frame / columns) * height, width, height]);
}

/** A polygon or a rectangle of one colour, such as stands in for art that is not drawn yet, is shown as an SVG. */
function shapePicture({ type, properties }: TreeNode): NodePicture | undefined {
  const [left, top, right, bottom] = ["left", "top", "right", "bottom"].map((side) =>
    type === "ColorRect" ? properties.number(`offset_${side}`, 0) : 0,
  );
  const points =
    type === "ColorRect" ? [left, top, right, top, right, bottom, left, bottom] : properties.packed("polygon", 2);
  const [xs, ys] = [0, 1].map((axis) => points.filter((_, index) => index % 2 === axis));
  const [x, y] = [xs, ys].map((all) => Math.floor(Math.min(...all)));
  const [width, height] = [Math.ceil(Math.max(...xs)) - x, Math.ceil(Math.max(...ys)) - y];
  if (!(width > 0 && height > 0)) return undefined;
  const fill = colorText(properties.numbers("color", [1, 1, 1, 1]));
  const size = `width="${width}" height="${height}" viewBox="${x} ${y} ${width} ${height}"`;
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" ${size}><polygon points="${points.join(" ")}" fill="${fill}"/></svg>`;
  const image = { mimeType: "image/svg+xml", bytes: new TextEncoder().encode(svg) };
  const offset = properties.vec2("offset", [0, 0]);
  return {
    file: "",
    image,
    imageSize: [width, height],
    region: [0, 0, width, height],
    corner: [x + offset[0], y + offset[1]],
  };
}
