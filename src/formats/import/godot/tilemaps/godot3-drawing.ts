/** In Godot 3, the TileMap node says where a picture lies in its cell, and what its shapes collide with. */

import { flipStep } from "../../../../assets/tilesets/placement.ts";
import { withoutUndefined } from "../../../../base/collections.ts";
import type { Vec2 } from "../../../../base/space.ts";
import { FLIP_H, FLIP_V, type Flip, TRANSPOSE } from "../../../../model/image-region.ts";
import type { TileAnchor, TilePolygon } from "../../../../model/tiles/tileset.ts";
import type { TileTraits } from "../../maps/tileset-draft.ts";
import type { Fields } from "../fields.ts";
import { undoneFlip } from "./tile-cells.ts";
import { moved, surfaceOf } from "./tile-shapes.ts";
import { type SourceTile, unless } from "./tile-source.ts";

const [CENTRE, BOTTOM_LEFT] = [1, 2];

export const godot3Anchor = (node: Fields): TileAnchor => (node.flag("centered_textures") ? "centre" : "top-left");

/** How many pixels below the middle of its cell a tile stands, in a map that is sorted by y. */
export function godot3SortOrigin(node: Fields): number {
  const origin = node.number("cell_tile_origin", 0);
  const half = Math.round(node.vec2("cell_size", [64, 64])[1] / 2);
  return origin === CENTRE ? 0 : origin === BOTTOM_LEFT ? half : -half;
}

/** The top left corner of a flipped picture, from that of its cell. */
function cornerOf(node: Fields, size: Vec2, textureOffset: Vec2, flip: Flip): Vec2 {
  const cell = node.vec2("cell_size", [64, 64]);
  const [x, y] = flipStep(textureOffset, flip);
  if (node.flag("centered_textures")) {
    const [width, height] = flipStep(size, flip & TRANSPOSE);
    return [x + (cell[0] - width) / 2, y + (cell[1] - height) / 2];
  }
  if (!node.flag("compatibility_mode")) return [x, y];
  // Before 3.2, a picture that is not square was turned about the square at its top left corner.
  const [h, v, t] = [FLIP_H, FLIP_V, TRANSPOSE].map((bit) => Boolean(flip & bit));
  const [wider, taller] = [size[0] - size[1], size[1] - size[0]].map((more) => Math.max(0, more));
  const turned: Vec2 = [(v && (h || t)) || (h && !t) ? wider : 0, (h && (v || t)) || (v && !t) ? taller : 0];
  const origin = node.number("cell_tile_origin", 0);
  const bottom: Vec2 = t ? [cell[0], 0] : [0, cell[1]];
  const start: Vec2 = origin === CENTRE ? [cell[0] / 2, cell[1] / 2] : origin === BOTTOM_LEFT ? bottom : [0, 0];
  const [[right, down], [left, top]] = [flipStep(turned, flip), flipStep(start, flip & ~TRANSPOSE)];
  return [x + right + left, y + down + top];
}

/** The traits with which a tile is drawn as this node draws it with this flip, in a tileset that has this anchor. */
export function godot3Traits(node: Fields, tile: SourceTile, flip: Flip, anchor: TileAnchor, cell: Vec2): TileTraits {
  const { traits, region: [, , width, height] = [0, 0, ...cell], textureOffset = [0, 0] } = tile;
  const corner = cornerOf(node, [width, height], textureOffset, flip);
  const shown = flipStep([width, height], flip & TRANSPOSE);
  const [right, down] = corner.map((start, axis) => start + (shown[axis] - cell[axis]) / 2);
  const surface = withoutUndefined(
    surfaceOf(
      node.number("collision_layer", 1),
      node.number("collision_friction", 1),
      node.number("collision_bounce", 0),
    ),
  );
  const placed = <T extends TilePolygon>(polygons: readonly T[] | undefined, more: Partial<T>): T[] | undefined =>
    moved(
      polygons?.map((polygon) => ({ ...polygon, ...more })),
      ([x, y]) => [x - textureOffset[0], y - textureOffset[1]],
    );
  const layers = (key: string): Partial<TilePolygon> => withoutUndefined({ layers: unless(node.number(key, 1), 1) });
  return {
    ...traits,
    offset: unless(anchor === "centre" ? flipStep([right, down], undoneFlip(flip)) : corner, [0, 0]),
    collision: placed(traits.collision, surface),
    navigation: placed(traits.navigation, layers("navigation_layers")),
    occluders: placed(traits.occluders, layers("occluder_light_mask")),
  };
}
