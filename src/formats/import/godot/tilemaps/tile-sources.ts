/** Reads how tiles look, from the sources of a Godot 4 TileSet or the tiles of a Godot 3 TileSet. */

import { basename, extname } from "pathe";
import { getOrInsert } from "../../../../base/collections.ts";
import { ignoringProblems } from "../../../../base/problem.ts";
import type { Vec2 } from "../../../../base/space.ts";
import type { Flip, ImageRegion } from "../../../../model/image-region.ts";
import type { MapTile } from "../../../../model/map-tile.ts";
import type { UnsupportedFeature } from "../../maps/context.ts";
import type { Document } from "../document.ts";
import type { Fields } from "../fields.ts";
import type { Resource, Resources } from "../resources.ts";
import { Constructed, type Value } from "../values.ts";
import { textureFile } from "./texture-file.ts";
import { flipOfBits, type StoredCell } from "./tile-cells.ts";

interface TileLook extends Pick<MapTile, "id" | "at" | "label"> {
  /** The tile's region within the source's texture. */
  place?: Omit<ImageRegion, "image">;
  /** The flip that is built into the alternative tile, as opposed to the cell's flip. */
  flip?: Flip;
  unsupported: UnsupportedFeature[];
}

export interface TileSource {
  name: string;
  /** The file in which the reference to the texture is looked up. */
  document: Document;
  texture?: Value;
  /**
   * Whether this is a Godot 3 single tile. It has no atlas coordinates, and its cells may hold any value in their
   * place.
   */
  isSingle?: boolean;
  look(cell: StoredCell): Promise<TileLook>;
}

/** Whether a value is anything but zero, false or empty. */
function isSet(value: Value | undefined): boolean {
  if (Array.isArray(value)) return value.length > 0;
  return value instanceof Constructed && !value.type.endsWith("Resource") ? value.args.some(isSet) : Boolean(value);
}

/** Lists the unsupported features that are switched on by those of `keys` that start with `prefix`. */
function unsupportedUnder(
  fields: Fields,
  keys: string[],
  prefix: string,
  kinds: readonly [RegExp, UnsupportedFeature][],
): UnsupportedFeature[] {
  return keys.flatMap((key) => {
    if (!key.startsWith(prefix)) return [];
    const rest = key.slice(prefix.length);
    if (rest === "modulate") return fields.numbers(key, [1, 1, 1, 1]).some((part) => part !== 1) ? ["tint"] : [];
    return kinds.filter(([pattern]) => pattern.test(rest) && isSet(fields.get(key))).map(([, feature]) => feature);
  });
}

const GODOT4_UNSUPPORTED: readonly [RegExp, UnsupportedFeature][] = [
  [/^physics_layer_\d+\/polygon_\d+\/points$/, "collision"],
  [/^(navigation_layer|occlusion_layer|custom_data)_/, "tileData"],
  [/^texture_(origin|offset)$/, "tileOffset"],
  [/^material$/, "material"],
  [/^z_index$/, "order"],
];

const GODOT3_UNSUPPORTED: readonly [RegExp, UnsupportedFeature][] = [
  [/^shapes?$/, "collision"],
  [/^(navigation|occluder|autotile\/(navpoly|occluder)_map)$/, "tileData"],
  [/^tex_offset$/, "tileOffset"],
  [/^(material|normal_map)$/, "material"],
  [/^(z_index|autotile\/z_index_map)$/, "order"],
];

function placeInGrid(corner: Vec2, size: Vec2, spacing: Vec2, at: Vec2, span: Vec2 = [1, 1]): TileLook["place"] {
  const start = (axis: number): number => corner[axis] + at[axis] * (size[axis] + spacing[axis]);
  const length = (axis: number): number => span[axis] * (size[axis] + spacing[axis]) - spacing[axis];
  return { region: [start(0), start(1), length(0), length(1)], ...(spacing.some(Boolean) && { spacing }) };
}

export function godot4Source(resources: Resources, { type, properties, document }: Resource): TileSource {
  const name = properties.string("resource_name", "");
  if (type === "TileSetScenesCollectionSource") {
    const look = async ({ alternative: id }: StoredCell): Promise<TileLook> => {
      const file = await ignoringProblems(resources.fileOf(document, properties.get(`scenes/${id}/scene`) ?? null));
      return { id, ...(file && { label: basename(file, extname(file)) }), unsupported: ["scenes"] };
    };
    return { name, document, look };
  }
  const corner = properties.vec2("margins", [0, 0]);
  const size = properties.vec2("texture_region_size", [16, 16]);
  const spacing = properties.vec2("separation", [0, 0]);
  const keysByTile = new Map<string, string[]>();
  for (const key of properties.keys()) getOrInsert(keysByTile, key.split("/")[0], () => []).push(key);
  const look = async ({ at, alternative }: StoredCell): Promise<TileLook> => {
    const tile = at.join(":");
    const variant = `${tile}/${alternative}`;
    if (!properties.has(variant)) return { at, unsupported: ["unknownTile"] };
    const bit = (key: string): number => Number(properties.flag(`${variant}/${key}`));
    const unsupported = unsupportedUnder(properties, keysByTile.get(tile) ?? [], `${variant}/`, GODOT4_UNSUPPORTED);
    if (properties.has(`${tile}/animation_frame_1/duration`)) unsupported.push("animation");
    const place = placeInGrid(corner, size, spacing, at, properties.vec2(`${tile}/size_in_atlas`, [1, 1]));
    return { at, place, flip: flipOfBits(bit("flip_h") + 2 * bit("flip_v") + 4 * bit("transpose")), unsupported };
  };
  return { name, document, texture: properties.get("texture") ?? null, look };
}

/** Lists the tile ids of a Godot 3 TileSet. The list is empty for a Godot 4 TileSet. */
export function godot3Ids(tileSet: Fields): number[] {
  return [...new Set(tileSet.keys().flatMap((key) => /^\d+(?=\/)/.exec(key) ?? []))].map(Number);
}

export const isGodot3Single = (tileSet: Fields, id: number): boolean =>
  tileSet.number(`${id}/tile_mode`, Number(tileSet.flag(`${id}/is_autotile`))) === 0;

/**
 * Reads a Godot 3 tile as a source. When Godot 4 opens such a tile, it makes an alternative for each flip, numbered by
 * the flip's bits.
 */
export function godot3Source(resources: Resources, { properties, document }: Resource, id: number): TileSource {
  const name = properties.string(`${id}/name`, "");
  const texture = properties.get(`${id}/texture`) ?? null;
  const [x, y, width, height] = properties.numbers(`${id}/region`, [0, 0, 0, 0]);
  const isSingle = isGodot3Single(properties, id);
  const unsupported = unsupportedUnder(properties, properties.keys(), `${id}/`, GODOT3_UNSUPPORTED);
  const singlePlace = async (): Promise<TileLook["place"]> => {
    if (width > 0 && height > 0) return { region: [x, y, width, height] };
    const image = await resources.files.readImage((await textureFile(resources, document, texture)).image);
    return { region: [0, 0, image.width, image.height] };
  };
  const look = async ({ at, alternative }: StoredCell): Promise<TileLook> => {
    const flip = flipOfBits(alternative);
    if (isSingle)
      return { id, ...(name && { label: name }), place: await ignoringProblems(singlePlace()), flip, unsupported };
    const gap = properties.number(`${id}/autotile/spacing`, 0);
    const size = properties.vec2(`${id}/autotile/tile_size`, [64, 64]);
    return { at, place: placeInGrid([x, y], size, [gap, gap], at), flip, unsupported };
  };
  return { name, document, texture, isSingle, look };
}
