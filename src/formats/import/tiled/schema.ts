/**
 * The schema of the parts of Tiled's JSON that are read. XML is converted to the same shape, so a number may come as
 * text.
 */
import * as z from "zod";
import { isRecord } from "../../schema-faults.ts";

const fromText = (value: unknown): unknown => (typeof value === "string" && value.trim() ? Number(value) : value);

const number = z.preprocess(fromText, z.number());
const whole = z.preprocess(fromText, z.int());
const count = z.preprocess(fromText, z.int().min(0));
const side = z.preprocess(fromText, z.int().min(1));
const flag = z.union([z.boolean(), z.stringbool()]);
const point = z.object({ x: number.default(0), y: number.default(0) });

/** Before Tiled 1.2, what is now a list was an object whose keys were the names or the ids. */
const listOf = <T>(item: z.ZodType<T>, entry: (key: string, value: unknown) => unknown) =>
  z.preprocess(
    (list) => (isRecord(list) ? Object.entries(list).map(([key, value]) => entry(key, value)) : (list ?? [])),
    z.array(item),
  );

const text = z.string().optional();
/** XML writes a list of numbers as text, with nothing for one that is not set. */
const numbers = z.preprocess(
  (list) => (typeof list === "string" ? list.split(",").map((each) => (each.trim() ? Number(each) : -1)) : list),
  z.array(z.number()),
);

const property = z.object({ name: z.string(), type: text, propertytype: text, value: z.unknown().optional() });
const properties = listOf(property, (name, value) => ({ name, value })).default([]);

/** Only Tiled 1.9 writes `class`. All other versions write `type`. */
const classed = { type: z.string().optional(), class: z.string().optional() };

const object = z
  .object({
    ...classed,
    id: count,
    name: z.string(),
    template: z.string(),
    gid: z.preprocess(fromText, z.uint32()),
    x: number,
    y: number,
    width: number,
    height: number,
    rotation: number,
    opacity: number,
    visible: flag,
    ellipse: flag,
    capsule: flag,
    polygon: z.array(point),
    polyline: z.array(point),
    text: z.object({
      text: z.string().default(""),
      fontfamily: text,
      pixelsize: whole.optional(),
      color: text,
      wrap: flag.optional(),
      bold: flag.optional(),
      italic: flag.optional(),
      underline: flag.optional(),
      strikeout: flag.optional(),
      halign: text,
      valign: text,
    }),
  })
  .partial()
  .extend({ properties });

const imaged = { image: z.string().optional(), imagewidth: count.optional(), imageheight: count.optional() };

const tile = z.object({
  ...classed,
  ...imaged,
  id: count,
  x: count.default(0),
  y: count.default(0),
  width: count.optional(),
  height: count.optional(),
  probability: z.preprocess(fromText, z.number().min(0)).optional(),
  animation: z.array(z.object({ tileid: count.default(0), duration: number.default(0) })).default([]),
  objectgroup: z.object({ objects: z.array(object).optional() }).optional(),
  terrain: numbers.optional(),
  properties,
});

const named = z.array(z.object({ name: z.string().default("") })).default([]);

const wangSet = z.object({
  name: z.string().default(""),
  type: z.enum(["corner", "edge", "mixed"]).catch("mixed"),
  colors: named,
  // Before Tiled 1.5, sides and corners each had their own colours, and a tile could be listed again with flips.
  edgecolors: named,
  cornercolors: named,
  wangtiles: z
    .array(
      z
        .object({ tileid: count, wangid: numbers, hflip: flag, vflip: flag, dflip: flag })
        .partial({ hflip: true, vflip: true, dflip: true }),
    )
    .default([]),
});

export const tilesetSchema = z.object({
  ...imaged,
  name: z.string().default(""),
  tilewidth: count.default(0),
  tileheight: count.default(0),
  margin: count.default(0),
  spacing: count.default(0),
  columns: count.optional(),
  tilecount: count.optional(),
  objectalignment: z.string().default("unspecified"),
  transparentcolor: z.string().optional(),
  tileoffset: point.optional(),
  tilerendersize: z.string().default("tile"),
  fillmode: z.string().default("stretch"),
  grid: z.object({ orientation: text, width: count.optional(), height: count.optional() }).optional(),
  transformations: z.object({ hflip: flag, vflip: flag, rotate: flag }).partial().optional(),
  class: text,
  properties,
  wangsets: z.array(wangSet).default([]),
  terrains: named,
  tiles: listOf(tile, (id, value) => (isRecord(value) ? { ...value, id } : value)).default([]),
});

const tilesetUse = tilesetSchema.extend({ firstgid: side, source: z.string().optional() });

/** Layer data is base64 text, CSV text or a list of numbers. The list is long, so it is checked only as it is read. */
const data = z.union([z.string(), z.custom<unknown[]>(Array.isArray)]);
const area = { x: whole.default(0), y: whole.default(0), width: count.default(0), height: count.default(0) };
const chunk = z.object({ ...area, data: data.optional() });

const ungroupedLayer = z.object({
  ...chunk.shape,
  type: z.enum(["tilelayer", "objectgroup", "imagelayer", "group"]),
  name: z.string().default(""),
  // These are whole cells for a tile layer, but an old image layer has pixels here, which may be fractional.
  x: number.default(0),
  y: number.default(0),
  class: text,
  properties,
  image: text,
  transparentcolor: text,
  repeatx: flag.default(false),
  repeaty: flag.default(false),
  locked: flag.default(false),
  visible: flag.default(true),
  opacity: number.default(1),
  offsetx: number.default(0),
  offsety: number.default(0),
  parallaxx: number.default(1),
  parallaxy: number.default(1),
  tintcolor: text,
  color: text,
  mode: z.string().default("normal"),
  encoding: z.enum(["csv", "base64"]).optional(),
  compression: z.enum(["", "gzip", "zlib", "zstd"]).default(""),
  chunks: z.array(chunk).optional(),
  draworder: z.string().default("topdown"),
  objects: z.array(object).default([]),
});

export interface TiledLayer extends z.output<typeof ungroupedLayer> {
  layers?: TiledLayer[];
}

const layer: z.ZodType<TiledLayer> = ungroupedLayer.extend({ layers: z.lazy(() => z.array(layer)).optional() });

export const mapSchema = z.object({
  orientation: z.string().default("orthogonal"),
  tilewidth: side,
  tileheight: side,
  width: count.default(0),
  height: count.default(0),
  infinite: flag.default(false),
  class: text,
  renderorder: text,
  backgroundcolor: text,
  staggeraxis: text,
  staggerindex: text,
  hexsidelength: count.default(0),
  skewx: number.default(0),
  skewy: number.default(0),
  parallaxoriginx: number.default(0),
  parallaxoriginy: number.default(0),
  properties,
  tilesets: z.array(tilesetUse).default([]),
  layers: z.array(layer),
});

export const templateSchema = z.object({ object, tileset: tilesetUse.optional() });

const member = property
  .extend({ propertyType: text })
  .transform(({ propertyType, ...rest }): TiledProperty => ({ propertytype: propertyType, ...rest }));

export const projectSchema = z.object({
  propertyTypes: z.array(z.object({ name: z.string(), type: text, members: z.array(member).default([]) })).default([]),
});

const step = z.int().default(1);

export const worldSchema = z.object({
  maps: z.array(point.extend({ fileName: z.string(), width: count.default(0), height: count.default(0) })).default([]),
  patterns: z
    .array(
      z.object({
        regexp: z.string(),
        multiplierX: step,
        multiplierY: step,
        offsetX: whole.default(0),
        offsetY: whole.default(0),
        mapWidth: count.optional(),
        mapHeight: count.optional(),
      }),
    )
    .default([]),
});

export type TiledMap = z.output<typeof mapSchema>;
export type TiledWorld = z.output<typeof worldSchema>;
export type TiledProperty = z.output<typeof property>;
export type TiledObject = z.output<typeof object>;
export type TiledTile = z.output<typeof tile>;
export type TiledTileset = z.output<typeof tilesetSchema>;
export type TilesetUse = z.output<typeof tilesetUse>;
export type TiledChunk = z.output<typeof chunk>;
