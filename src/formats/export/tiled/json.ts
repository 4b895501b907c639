/** The parts of Tiled's JSON format that are written. A key whose value is undefined is left out of the file. */

import type { PropertyValue } from "../../../model/properties.ts";

export interface TmjValue {
  type: "bool" | "int" | "float" | "string" | "color" | "file" | "object" | "class" | "list";
  value: PropertyValue | TmjValue[];
}

export interface TmjProperty extends TmjValue {
  name: string;
}

export interface TmjPoint {
  x: number;
  y: number;
}

/** An object with no `gid`, no points and none of the shapes' flags is a rectangle. */
export interface TmjObject extends TmjPoint {
  id: number;
  name: string;
  type: string;
  width: number;
  height: number;
  rotation: number;
  visible: boolean;
  opacity?: number;
  gid?: number;
  point?: true;
  ellipse?: true;
  capsule?: true;
  polygon?: TmjPoint[];
  polyline?: TmjPoint[];
  text?: Record<string, string | number | boolean | undefined>;
  properties?: TmjProperty[];
}

/** What all kinds of layer have. */
export interface TmjLayerLook extends TmjPoint {
  name: string;
  visible: boolean;
  opacity: number;
  offsetx?: number;
  offsety?: number;
  parallaxx?: number;
  parallaxy?: number;
  tintcolor?: string;
  color?: string;
  mode?: string;
  class?: string;
  properties?: TmjProperty[];
}

export interface TmjChunk extends TmjPoint {
  width: number;
  height: number;
  data: number[];
}

export type TmjLayer = TmjLayerLook &
  (
    | { type: "tilelayer"; width: number; height: number; data: number[] }
    | { type: "tilelayer"; width: number; height: number; startx: number; starty: number; chunks: TmjChunk[] }
    | { type: "objectgroup"; draworder: "index"; objects: TmjObject[] }
    | ({ type: "imagelayer"; repeatx?: boolean; repeaty?: boolean } & TmjImage)
  );

export interface TmjImage {
  image: string;
  imagewidth?: number;
  imageheight?: number;
}

/** In a collection of images, a tile has an image, and may use only a part of it. */
export interface TmjTile extends Partial<TmjImage>, Partial<TmjPoint> {
  id: number;
  width?: number;
  height?: number;
  type?: string;
  probability?: number;
  animation?: { tileid: number; duration: number }[];
  objectgroup?: TmjLayer;
  properties?: TmjProperty[];
}

export interface TmjTileset extends Partial<TmjImage> {
  firstgid: number;
  name: string;
  tilewidth: number;
  tileheight: number;
  margin: number;
  spacing: number;
  columns: number;
  tilecount: number;
  class?: string;
  transparentcolor?: string;
  tileoffset?: TmjPoint;
  tilerendersize?: "grid";
  fillmode?: "preserve-aspect-fit";
  properties?: TmjProperty[];
  tiles?: TmjTile[];
}

/** Drops the noise that sums of fractions leave, and the sign of zero. */
export const tidy = (value: number): number => Math.round(value * 1e6) / 1e6 + 0;

export const tmjPoint = ([x, y]: readonly number[]): TmjPoint => ({ x: tidy(x), y: tidy(y) });

/** Fills in the keys that Tiled writes for every object, since some loaders expect them. */
export const tmjObject = (given: Partial<TmjObject> & Pick<TmjObject, "id" | "x" | "y">): TmjObject => ({
  ...{ id: given.id, name: "", type: "", x: 0, y: 0, width: 0, height: 0, rotation: 0, visible: true },
  ...given,
});

export const plainLook = (name: string): TmjLayerLook => ({ name, x: 0, y: 0, visible: true, opacity: 1 });

export const objectLayer = (look: TmjLayerLook, objects: TmjObject[]): TmjLayer => ({
  type: "objectgroup",
  ...look,
  draworder: "index",
  objects,
});

/** The keys whose items get a line each. */
const LISTS = ["layers", "tilesets", "tiles", "objects", "chunks", "data", "maps"];

/** Writes JSON that compares well in version control, with a line for each row of cells, each object and each tile. */
export function tmjText(value: object, indent = ""): string {
  const entries = Object.entries(value).filter(([, each]) => each !== undefined);
  if (!entries.some(([key]) => LISTS.includes(key))) return JSON.stringify(value);
  const [inner, innermost] = [`${indent}  `, `${indent}    `];
  const { width } = value as TmjChunk;
  const rowsOf = (data: number[]): string[] =>
    Array.from({ length: data.length / width }, (_, y) => data.slice(y * width, (y + 1) * width).join());
  const lines = entries.map(([key, each]) => {
    if (!LISTS.includes(key) || each.length === 0) return `"${key}": ${JSON.stringify(each)}`;
    const items = key === "data" ? rowsOf(each) : each.map((item: object) => tmjText(item, innermost));
    return `"${key}": [\n${innermost}${items.join(`,\n${innermost}`)}\n${inner}]`;
  });
  return `{\n${inner}${lines.join(`,\n${inner}`)}\n${indent}}`;
}
