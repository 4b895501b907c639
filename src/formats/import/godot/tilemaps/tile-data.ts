/** Reads a Godot 4 TileData: all that a tile or an alternative has besides its picture. */

import { flipStep } from "../../../../assets/tilesets/placement.ts";
import { withoutUndefined } from "../../../../base/collections.ts";
import type { Vec2 } from "../../../../base/space.ts";
import type { Properties, PropertyValue } from "../../../../model/properties.ts";
import {
  DATA_TYPES,
  type DataType,
  type TileCollider,
  type TilePolygon,
  type Tileset,
} from "../../../../model/tiles/tileset.ts";
import type { Document } from "../document.ts";
import type { Fields } from "../fields.ts";
import type { Resource } from "../resources.ts";
import { pointsIn } from "../scenes/node-colliders.ts";
import { colorText } from "../scripts/colors.ts";
import { Constructed, type Value } from "../values.ts";
import { flipOfBits, undoneFlip } from "./tile-cells.ts";
import { moved, navigationOf, occluderOf, surfaceOf } from "./tile-shapes.ts";
import { ifAny, type SourceReader, type SourceTile, unless } from "./tile-source.ts";

export const WHITE = [1, 1, 1, 1];

export const tintOf = (fields: Fields, key: string): string | undefined =>
  unless(colorText(fields.numbers(key, WHITE)), "#ffffff");

/** `data` has the properties of one tile, which is written in `document` and whose picture is of this `size`. */
export async function readTileData(
  reader: SourceReader,
  tileSet: Resource,
  { properties: data, document }: Pick<Resource, "properties" | "document">,
  size: Vec2,
): Promise<Pick<SourceTile, "traits" | "flip" | "terrain">> {
  const bit = (key: string): number => Number(data.flag(key));
  const flip = flipOfBits(bit("flip_h") + 2 * bit("flip_v") + 4 * bit("transpose"));
  const origin = data.vec2("texture_origin", data.vec2("texture_offset", [0, 0]));
  // Godot's flips turn only the picture. Ours turn all of the tile, so the rest is turned back first.
  const offset = flipStep([0 - origin[0], 0 - origin[1]], undoneFlip(flip));
  const intoPicture = (point: Vec2): Vec2 => {
    const [x, y] = flipStep(point, undoneFlip(flip));
    return [x - offset[0] + size[0] / 2, y - offset[1] + size[1] / 2];
  };
  const polygons = async (pattern: RegExp, layersKey: string, read: (each: Resource) => Vec2[][]) => {
    const all: TilePolygon[] = [];
    for (const [key, layer] of matches(data, pattern)) {
      const layers = unless(tileSet.properties.number(`${layer}/${layersKey}`, 1) >>> 0, 1);
      const found = await reader.attempt("a tile's polygon is left out", async () =>
        read(await reader.resources.follow(document, data.get(key) ?? null)),
      );
      all.push(...(found ?? []).map((points) => ({ points, ...(layers !== undefined && { layers }) })));
    }
    return moved(all, intoPicture);
  };
  const traits = {
    offset: unless(offset, [0, 0]),
    tint: tintOf(data, "modulate"),
    material: await reader.material(document, data.get("material")),
    ySortOrigin: unless(data.number("y_sort_origin", 0), 0),
    zIndex: unless(data.number("z_index", 0), 0),
    weight: unless(data.number("probability", 1), 1),
    data: await customData(reader, tileSet.properties, data, document),
    collision: moved(await collidersOf(reader, tileSet, data), intoPicture),
    navigation: await polygons(/^(navigation_layer_\d+)\/polygon$/, "layers", navigationOf),
    occluders: await polygons(/^(occlusion_layer_\d+)\/(?:polygon_\d+\/)?polygon$/, "light_mask", (each) => [
      occluderOf(each),
    ]),
  };
  const peers = matches(data, /^terrains_peering_bit\/(\w+)$/).map(([key, side]) => [side, data.number(key)] as const);
  const set = data.number("terrain_set", -1);
  const terrain = set < 0 ? undefined : { set, centre: data.number("terrain", -1), peers: new Map(peers) };
  return { traits, flip, terrain };
}

const matches = (data: Fields, pattern: RegExp): RegExpExecArray[] =>
  data
    .keys()
    .filter((key) => data.has(key))
    .map((key) => pattern.exec(key))
    .filter((match) => match !== null);

async function collidersOf(reader: SourceReader, tileSet: Resource, data: Fields): Promise<TileCollider[]> {
  const colliders: TileCollider[] = [];
  for (const [key, layer, polygon] of matches(data, /^(physics_layer_\d+)\/(polygon_\d+)\/points$/)) {
    const reference = tileSet.properties.get(`${layer}/physics_material`);
    const material =
      reference === undefined
        ? undefined
        : await reader.attempt("a physics material is left out", () =>
            reader.resources.follow(tileSet.document, reference),
          );
    /** Godot's physics takes a number below zero for a material that is rough or absorbent. */
    const signed = (name: string, usual: number, flag: string): number =>
      material ? material.properties.number(name, usual) * (material.properties.flag(flag) ? -1 : 1) + 0 : usual;
    const layers = tileSet.properties.number(`${layer}/collision_layer`, 1);
    if (data.number(`${layer}/angular_velocity`, 0) !== 0)
      reader.faults.add("the angular velocity of tiles is not carried over. Make those tiles scenes.");
    colliders.push({
      points: pointsIn(data, key),
      ...withoutUndefined({
        oneWay: data.flag(`${layer}/${polygon}/one_way`) || undefined,
        ...surfaceOf(layers, signed("friction", 1, "rough"), signed("bounce", 0, "absorbent")),
        velocity: unless(data.vec2(`${layer}/linear_velocity`, [0, 0]), [0, 0]),
      }),
    });
  }
  return colliders;
}

const FLOAT = 3;

const dataNameOf = (tileSet: Fields, layer: string): string =>
  tileSet.string(`custom_data_layer_${layer}/name`, "") || `custom_data_${layer}`;

/** What a tileset has to say of a TileSet's custom data layers, for their values to keep their types. */
export function dataTypesOf(tileSet: Fields): Pick<Tileset, "floats" | "dataTypes"> {
  const layers = matches(tileSet, /^custom_data_layer_(\d+)\/type$/).map(([key, layer]) => ({
    name: dataNameOf(tileSet, layer),
    type: tileSet.number(key),
  }));
  const named = layers.flatMap(({ name, type }) =>
    Object.entries(DATA_TYPES).flatMap(([each, number]) => (number === type ? [[name, each as DataType]] : [])),
  );
  return withoutUndefined({
    floats: ifAny(layers.flatMap(({ name, type }) => (type === FLOAT ? name : []))),
    dataTypes: named.length > 0 ? Object.fromEntries(named) : undefined,
  });
}

async function customData(
  reader: SourceReader,
  tileSet: Fields,
  data: Fields,
  document: Document,
): Promise<Properties | undefined> {
  const entries: [string, PropertyValue][] = [];
  for (const [key, layer] of matches(data, /^custom_data_(\d+)$/)) {
    const name = dataNameOf(tileSet, layer);
    const value = data.get(key) ?? null;
    if (value instanceof Constructed && value.type.endsWith("Resource")) {
      reader.faults.add(`the custom data "${name}" is a resource, and is carried over only as its file's path.`);
      const file = await reader.attempt(`"${name}" is left out`, () => reader.resources.fileOf(document, value));
      if (file !== undefined) entries.push([name, await reader.resources.paths.nameOf(file)]);
    } else entries.push([name, plainValue(value)]);
  }
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

/** A value as JSON holds it. A vector has named parts, and a colour is text. */
export function plainValue(value: Value): PropertyValue {
  if (typeof value === "number") return Number.isFinite(value) ? value : null;
  if (value === null || typeof value !== "object") return value;
  if (value instanceof Map) return Object.fromEntries([...value].map(([key, each]) => [key, plainValue(each)]));
  if (!(value instanceof Constructed)) return Array.from<Value, PropertyValue>(value, plainValue);
  const parts = value.args.map(plainValue);
  if (value.type === "Color") return colorText(parts.map(Number));
  if (/^Vector\di?$/.test(value.type)) return Object.fromEntries(parts.map((part, axis) => ["xyzw"[axis], part]));
  return value.type === "NodePath" ? (parts[0] ?? "") : parts;
}
