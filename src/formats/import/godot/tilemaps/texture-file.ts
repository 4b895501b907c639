import { errorIn } from "../../../../base/problem.ts";
import type { Vec2 } from "../../../../base/space.ts";
import type { Document } from "../document.ts";
import { hasBinaryEnding, isTextResource } from "../paths.ts";
import type { Value } from "../values.ts";
import type { SourceReader } from "./tile-source.ts";

/** For each type of texture that wraps another, the property that holds the wrapped texture. */
const WRAPPERS = new Map([
  ["CanvasTexture", "diffuse_texture"],
  ["AtlasTexture", "atlas"],
]);
const MAX_WRAPPERS = 4;

export const NO_NORMAL_MAPS = "the normal maps of tiles are not carried over. Give the layer a material that has them.";

/** Finds the image file behind a texture, and the pixel of that image at which the texture starts. */
export async function textureFile(
  reader: SourceReader,
  document: Document,
  texture: Value,
  depth = 0,
): Promise<{ image: string; corner: Vec2 }> {
  const { resources } = reader;
  if (texture === null)
    throw errorIn(document.file, "broken-reference", "there is no texture. Give the tiles one in Godot.");
  const file = await resources.fileOf(document, texture);
  if (file && !isTextResource(file) && !hasBinaryEnding(file)) return { image: file, corner: [0, 0] };
  const wrapper = await resources.follow(document, texture);
  const key = WRAPPERS.get(wrapper.type);
  if (!key || depth === MAX_WRAPPERS) {
    throw errorIn(
      document.file,
      "unsupported-feature",
      `the texture is a ${wrapper.type}, not an image file. Save it as PNG, and use that.`,
    );
  }
  if (wrapper.properties.has("normal_texture")) reader.faults.add(NO_NORMAL_MAPS);
  const { image, corner } = await textureFile(reader, wrapper.document, wrapper.properties.get(key) ?? null, depth + 1);
  const [x, y] = wrapper.properties.numbers("region", [0, 0, 0, 0]);
  return { image, corner: [corner[0] + x, corner[1] + y] };
}
