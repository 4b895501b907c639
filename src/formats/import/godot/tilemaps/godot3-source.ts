/** Reads the tiles of a Godot 3 TileSet, each as a source, which is what Godot 4 makes of them. */

import { getOrInsert } from "../../../../base/collections.ts";
import { ignoringProblems } from "../../../../base/problem.ts";
import type { Vec2 } from "../../../../base/space.ts";
import type { Region } from "../../../../model/image-region.ts";
import type { TileCollider, TileId, TilePolygon } from "../../../../model/tiles/tileset.ts";
import type { Fields } from "../fields.ts";
import type { Resource } from "../resources.ts";
import { Constructed, type Value } from "../values.ts";
import { NO_NORMAL_MAPS, textureFile } from "./texture-file.ts";
import { flipOfBits } from "./tile-cells.ts";
import { tintOf } from "./tile-data.ts";
import { godot3Outline, moved, navigationOf, occluderOf } from "./tile-shapes.ts";
import {
  regionInSheet,
  type SheetLayout,
  type SourceReader,
  type SourceTile,
  type TileSource,
  type TileTerrain,
  unless,
} from "./tile-source.ts";

/** Lists the tile ids of a Godot 3 TileSet. The list is empty for a Godot 4 TileSet. */
export function godot3Ids(tileSet: Fields): number[] {
  return [...new Set(tileSet.keys().flatMap((key) => /^\d+(?=\/)/.exec(key) ?? []))].map(Number);
}

export const isGodot3Single = (tileSet: Fields, id: number): boolean =>
  tileSet.number(`${id}/tile_mode`, Number(tileSet.flag(`${id}/is_autotile`))) === 0;

/** What a single tile has, or one subtile of an autotile or an atlas. */
interface Subtile {
  at: Vec2;
  collision: TileCollider[];
  navigation: TilePolygon[];
  occluders: TilePolygon[];
  zIndex?: number;
  weight?: number;
  terrain?: TileTerrain;
}

const AUTOTILE = 1;
/** For each of an autotile's bitmask modes, 2 x 2, 3 x 3 minimal and 3 x 3, the mode of a terrain set. */
const TERRAIN_MODES = [1, 0, 0];
/** The bits of a subtile's bitmask, in reading order. The fifth is its middle. */
const BITS = ["top_left_corner", "top_side", "top_right_corner", "left_side", ""].concat([
  "right_side",
  "bottom_left_corner",
  "bottom_side",
  "bottom_right_corner",
]);

/** When Godot 4 opens such a tile, it makes an alternative for each flip, numbered by the flip's bits. */
export async function godot3Source(reader: SourceReader, tileSet: Resource, id: number): Promise<TileSource> {
  const { properties, document } = tileSet;
  const name = properties.string(`${id}/name`, "");
  const isSingle = isGodot3Single(properties, id);
  const texture = await reader.attempt("tiles have no picture", () =>
    textureFile(reader, document, properties.get(`${id}/texture`) ?? null),
  );
  const [x, y, width, height] = properties.numbers(`${id}/region`, [0, 0, 0, 0]);
  const margin: Vec2 = [x + (texture?.corner[0] ?? 0), y + (texture?.corner[1] ?? 0)];
  const gap = properties.number(`${id}/autotile/spacing`, 0);
  const layout: SheetLayout | undefined = isSingle
    ? undefined
    : { tileSize: properties.vec2(`${id}/autotile/tile_size`, [64, 64]), margin, spacing: [gap, gap] };
  const wholeRegion = async (): Promise<Region | undefined> => {
    if (width > 0 && height > 0) return [...margin, width, height];
    const image = texture && (await reader.resources.files.readImage(texture.image));
    return image && [...margin, image.width, image.height];
  };
  const whole = isSingle ? await ignoringProblems(wholeRegion()) : undefined;
  const subtiles = await subtilesOf(reader, tileSet, id, isSingle);
  const material = await reader.material(document, properties.get(`${id}/material`));
  if (properties.has(`${id}/normal_map`)) reader.faults.add(NO_NORMAL_MAPS);
  const tile = ([column, row, alternative = 0]: TileId): SourceTile => {
    const at: Vec2 = isSingle ? [0, 0] : [column, row];
    const { collision, navigation, occluders, zIndex = 0, weight = 1, terrain } = subtiles.get(String(at)) ?? {};
    const traits = {
      tint: tintOf(properties, `${id}/modulate`),
      material,
      zIndex: unless(properties.number(`${id}/z_index`, 0) + zIndex, 0),
      weight: unless(weight, 1),
      collision: moved(collision, (point) => point),
      navigation: moved(navigation, (point) => point),
      occluders: moved(occluders, (point) => point),
    };
    return {
      known: isSingle ? { id, ...(name && { label: name }) } : { at },
      region: layout ? regionInSheet(layout, at) : whole,
      picture: {},
      traits,
      flip: flipOfBits(alternative),
      terrain,
      textureOffset: properties.vec2(`${id}/tex_offset`, [0, 0]),
    };
  };
  const ids = isSingle ? [[0, 0] as const] : [...subtiles.values()].map(({ at }) => at);
  const terrainMode = TERRAIN_MODES[properties.number(`${id}/autotile/bitmask_mode`, 0)];
  return { name, image: texture?.image, layout, isSingle, isSheet: !isSingle, terrainMode, ids, tile };
}

/** The keys are the subtiles' coordinates. A single tile is at (0, 0). */
async function subtilesOf(
  reader: SourceReader,
  { properties, document }: Resource,
  id: number,
  isSingle: boolean,
): Promise<Map<string, Subtile>> {
  const subtiles = new Map<string, Subtile>();
  const subtile = (at: Vec2): Subtile =>
    getOrInsert(subtiles, String(at), () => ({ at, collision: [], navigation: [], occluders: [] }));
  const follow = <T>(reference: Value | undefined, read: (shape: Resource) => T): Promise<T | undefined> | undefined =>
    reference instanceof Constructed
      ? reader.attempt("a tile's shape is left out", async () =>
          read(await reader.resources.follow(document, reference)),
        )
      : undefined;

  // The oldest files have only one shape, in properties of the tile itself.
  const lone = properties.named(
    ["shape", "shape_transform", "one_way"],
    ["shape", "shape_transform", "shape_one_way"].map((key) => properties.get(`${id}/${key}`) ?? null),
  );
  const listed = properties
    .list(`${id}/shapes`)
    .map((each) => (each instanceof Map ? properties.dictionary("shapes", each) : properties.named(["shape"], [each])));
  for (const shape of properties.has(`${id}/shapes`) ? listed : [lone]) {
    const [xx, xy, yx, yy, left, top] = shape.numbers("shape_transform", [1, 0, 0, 1, 0, 0]);
    const outline = (await follow(shape.get("shape"), godot3Outline)) ?? [];
    const points = outline.map(([x, y]): Vec2 => [x * xx + y * yx + left, x * xy + y * yy + top]);
    const { collision } = subtile(isSingle ? [0, 0] : shape.vec2("autotile_coord", [0, 0]));
    collision.push({ points, ...(shape.flag("one_way") && { oneWay: true }) });
  }

  for (const [list, own, map, read] of [
    ["navigation", "navigation", "navpoly_map", navigationOf],
    ["occluders", "occluder", "occluder_map", (each: Resource) => [occluderOf(each)]],
  ] as const) {
    const [right, down] = properties.vec2(`${id}/${own}_offset`, [0, 0]);
    const references: [Vec2, Value | undefined][] = isSingle
      ? [[[0, 0], properties.get(`${id}/${own}`)]]
      : bySubtile(properties, `${id}/autotile/${map}`);
    for (const [at, reference] of references)
      for (const points of (await follow(reference, read)) ?? [])
        subtile(at)[list].push({ points: points.map(([x, y]) => [x + right, y + down]) });
  }

  for (const [setting, key] of [
    ["zIndex", "z_index_map"],
    ["weight", "priority_map"],
  ] as const) {
    for (const each of isSingle ? [] : properties.list(`${id}/autotile/${key}`)) {
      const [column, row, value] = properties.named([key], [each]).vec3(key, [0, 0, 0]);
      subtile([column, row])[setting] = value;
    }
  }

  if (properties.number(`${id}/tile_mode`, AUTOTILE) === AUTOTILE && !isSingle) {
    for (const [at, flags] of bySubtile(properties, `${id}/autotile/bitmask_flags`)) {
      const peers = BITS.filter((_, bit) => (Number(flags) >> bit) & 1).map((name) => [name, 0] as const);
      subtile(at).terrain = { set: 0, centre: 0, peers: new Map(peers) };
    }
  }
  return subtiles;
}

/** Reads an array in which each subtile's coordinates are followed by its value. */
function bySubtile(properties: Fields, key: string): [Vec2, Value | undefined][] {
  return properties
    .list(key)
    .flatMap((each, index, all): [Vec2, Value | undefined][] =>
      index % 2 === 0 ? [[properties.named([key], [each]).vec2(key, [0, 0]), all[index + 1]]] : [],
    );
}
