import { keyedImageName, type Rgba } from "../../../../assets/tilesets/transparency.ts";
import type { Vec2 } from "../../../../base/space.ts";
import type { CompiledLevel2D } from "../../../../compile/level-2d.ts";
import type { AssetReferences } from "../asset-references.ts";

/** Tiles up to this size are taken for pixel art. */
const SMALL = 32;
/** So are larger ones whose images have no more colours than this. */
const FEW_COLOURS = 256;

/** Whether a level's pictures should keep sharp pixels when they are enlarged. */
export function isPixelArt(
  { tileSize, layers }: CompiledLevel2D,
  artSize: Vec2 | undefined,
  links: AssetReferences,
): boolean {
  if (Math.max(...(artSize ?? tileSize)) <= SMALL) return true;
  const images = new Set<string>();
  for (const { tile } of layers.flatMap(({ tiles }) => tiles.used))
    if (tile.picture) images.add(keyedImageName(tile.picture.image, tile.tileset.transparent));
  return images.size > 0 && [...images].every((image) => hasFewColours(links.pixelsOf(image)));
}

function hasFewColours(image: Rgba | undefined): boolean {
  if (!image) return false;
  const [{ data }, colours] = [image, new Set<number>()];
  for (let at = 0; at < data.length && colours.size <= FEW_COLOURS; at += 4)
    if (data[at + 3] > 0) colours.add((data[at] << 24) | (data[at + 1] << 16) | (data[at + 2] << 8) | data[at + 3]);
  return colours.size <= FEW_COLOURS;
}
