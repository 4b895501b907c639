/** Where an entity's own picture lies. The editor and every exporter ask here, so they agree. */

import type { AssetStore } from "../../assets/store.ts";
import { flipStep } from "../../assets/tilesets/placement.ts";
import type { Tile } from "../../assets/tilesets/tiles.ts";
import type { Vec2 } from "../../base/space.ts";
import type { EntityPicture } from "../../model/entities/figure.ts";
import { type ImageRegion, type Region, TRANSPOSE } from "../../model/image-region.ts";

export interface PlacedPicture {
  tile: Tile;
  /** What is shown, with each frame's duration in milliseconds. A picture that stands still has one frame. */
  frames: readonly { picture: ImageRegion; duration: number }[];
  /** The box that the flipped picture fills, in pixels from the entity's place. */
  box: Region;
  /** Takes a point of one of the tile's polygons to pixels from the entity's place. */
  pointOf(point: Vec2): Vec2;
}

/** Returns nothing if the tileset lacks the tile, or if its image cannot be read. */
export function placedPicture(
  { tilesets }: Pick<AssetStore, "tilesets">,
  { tileset, tile: id, flip = 0, offset = [0, 0], size: given, region }: EntityPicture,
): PlacedPicture | undefined {
  const tile = tilesets.get(tileset)?.get(id);
  if (!tile?.picture) return undefined;
  const picture = region ? { image: tile.picture.image, region } : tile.picture;
  const [, , width, height] = picture.region;
  const size = given ?? flipStep([width, height], flip & TRANSPOSE);
  return {
    tile,
    frames: (!region && tile.frames) || [{ picture, duration: 0 }],
    box: [...offset, ...size],
    pointOf([x, y]) {
      const [right, down] = flipStep([x / width - 0.5, y / height - 0.5], flip);
      return [offset[0] + (right + 0.5) * size[0], offset[1] + (down + 0.5) * size[1]];
    },
  };
}
