import { parseXml, XmlElement, XmlError } from "@rgrove/parse-xml";
import { extname } from "pathe";
import type * as z from "zod";
import type { Files } from "../../../base/files.ts";
import { readNonEmptyText } from "../../../base/files.ts";
import { MAX_NESTING } from "../../../base/limits.ts";
import { errorIn } from "../../../base/problem.ts";
import { isRecord } from "../../schema-faults.ts";
import { parseJson, tooDeep, validated } from "../maps/json.ts";

type Kind = "map" | "tileset" | "template" | "world";

const GIVE_INSTEAD = new Map([
  ["world", "A world's file must end in .world, and cannot be a part of another world."],
  ["tileset", "Give Tilewright a map that uses it (.tmx or .tmj)."],
  ["template", "Give Tilewright a map that uses it (.tmx or .tmj)."],
]);

/** Works out what kind of Tiled file this is. Worlds and old JSON files need not have a `type`. */
function kindOf(path: string, value: unknown): unknown {
  if (!isRecord(value)) return undefined;
  if (extname(path).toLowerCase() === ".world") return "world";
  return value.type ?? ("layers" in value ? "map" : "tilewidth" in value ? "tileset" : undefined);
}

/** Reads one of Tiled's files. Whether it is XML or JSON is decided by its content, and not by its extension. */
export async function readTiledFile<T>(files: Files, path: string, kind: Kind, schema: z.ZodType<T>): Promise<T> {
  const text = (await readNonEmptyText(files, path)).trimStart();
  const value = text.startsWith("<") ? fromXml(path, text) : /^[{[]/.test(text) && parseJson(path, text, "Tiled");
  const found = kindOf(path, value);
  if (found === kind) return validated(path, value, schema, "Tiled");
  const advice = kind === "map" && typeof found === "string" && GIVE_INSTEAD.get(found);
  if (advice) throw errorIn(path, "wrong-input", `this is a Tiled ${found}, not a map. ${advice}`);
  throw errorIn(
    path,
    "wrong-input",
    `this is not a Tiled ${kind}. Save one from Tiled${kind === "world" ? "" : ", as XML or JSON"}.`,
  );
}

type Json = Record<string, unknown>;

const LAYER_TAGS = ["layer", "objectgroup", "imagelayer", "group"];

const within = (element: XmlElement | undefined, ...tags: string[]): XmlElement[] =>
  element?.children.filter((child): child is XmlElement => child instanceof XmlElement && tags.includes(child.name)) ??
  [];

const first = (element: XmlElement | undefined, tag: string): XmlElement | undefined => within(element, tag)[0];

const attributesOf = (element: XmlElement | undefined, tag: string): Json[] =>
  within(element, tag).map(({ attributes }) => attributes);

const isDeeper = ({ children }: XmlElement, depth: number): boolean =>
  depth === 0 || children.some((child) => child instanceof XmlElement && isDeeper(child, depth - 1));

function rootOf(file: string, text: string): XmlElement | null {
  try {
    return parseXml(text).root;
  } catch (error) {
    // The parser is recursive, so very deep nesting overflows the stack.
    if (error instanceof RangeError) throw tooDeep(file);
    if (!(error instanceof XmlError)) throw error;
    throw errorIn(
      file,
      "damaged-file",
      `this is not valid XML: ${error.message.split("\n")[0]}. Save it again from Tiled.`,
    );
  }
}

/** Converts the XML of a map, a tileset or a template to the shape of Tiled's JSON. Its `type` is the root's tag. */
export function fromXml(file: string, text: string): Json {
  const root = rootOf(file, text);
  if (!root) return {};
  if (isDeeper(root, MAX_NESTING)) throw tooDeep(file);
  if (root.name === "tileset") return { ...tileset(root), type: root.name };
  const tilesets = within(root, "tileset").map(tileset);
  if (root.name === "template") {
    return { type: root.name, tileset: tilesets[0], object: within(root, "object").map(object)[0] };
  }
  const layers = within(root, ...LAYER_TAGS).map(layer);
  return { ...root.attributes, type: root.name, tilesets, layers, properties: properties(root) };
}

function image(owner: XmlElement): Json {
  const found = first(owner, "image");
  if (!found) return {};
  // An image that is embedded in the file has no source.
  const { source = "", width, height, trans } = found.attributes;
  return { image: source, imagewidth: width, imageheight: height, transparentcolor: trans };
}

function tileset(element: XmlElement): Json {
  return {
    ...element.attributes,
    ...image(element),
    tileoffset: first(element, "tileoffset")?.attributes,
    grid: first(element, "grid")?.attributes,
    transformations: first(element, "transformations")?.attributes,
    properties: properties(element),
    terrains: attributesOf(first(element, "terraintypes"), "terrain"),
    wangsets: within(first(element, "wangsets"), "wangset").map((set) => ({
      ...set.attributes,
      colors: attributesOf(set, "wangcolor"),
      edgecolors: attributesOf(set, "wangedgecolor"),
      cornercolors: attributesOf(set, "wangcornercolor"),
      wangtiles: attributesOf(set, "wangtile"),
    })),
    tiles: within(element, "tile").map((tile) => ({
      ...tile.attributes,
      ...image(tile),
      animation: attributesOf(first(tile, "animation"), "frame"),
      objectgroup: { objects: within(first(tile, "objectgroup"), "object").map(object) },
      properties: properties(tile),
    })),
  };
}

function layer(element: XmlElement): Json {
  const data = first(element, "data");
  const { encoding, compression } = data?.attributes ?? {};
  const cells = (holder: XmlElement): string | number[] =>
    encoding ? holder.text : within(holder, "tile").map(({ attributes }) => Number(attributes.gid ?? 0));
  const chunks = within(data, "chunk").map((chunk) => ({ ...chunk.attributes, data: cells(chunk) }));
  // An empty layer of an infinite map has a size, and neither chunks nor cells.
  const isEmpty = element.document?.root?.attributes.infinite === "1" && !data?.text.trim() && !first(data, "tile");
  return {
    ...element.attributes,
    ...image(element),
    properties: properties(element),
    ...(chunks.length > 0 || isEmpty ? { chunks } : { data: data && cells(data) }),
    type: element.name === "layer" ? "tilelayer" : element.name,
    encoding,
    compression,
    objects: within(element, "object").map(object),
    layers: within(element, ...LAYER_TAGS).map(layer),
  };
}

function object(element: XmlElement): Json {
  const parts = within(element, "polygon", "polyline", "ellipse", "capsule", "text").map((part) => {
    const { points } = part.attributes;
    if (part.name === "text") return [part.name, { ...part.attributes, text: part.text }];
    if (points === undefined) return [part.name, true];
    const pairs = (points.match(/\S+/g) ?? []).map((pair) => pair.split(","));
    return [part.name, pairs.map(([x, y = ""]) => ({ x, y }))];
  });
  return { ...element.attributes, ...Object.fromEntries(parts), properties: properties(element) };
}

const properties = (owner: XmlElement): Json[] => within(first(owner, "properties"), "property").map(property);

/** Unlike JSON, XML gives the types of a class's members, so they stay a list. */
function property(element: XmlElement): Json {
  const { name, type = "string", propertytype, value = element.text } = element.attributes;
  if (type === "class") return { name, type: "members", propertytype, value: properties(element) };
  if (type === "list") return { name, type, value: within(element, "item").map(property) };
  if (type === "bool") return { name, type, value: value === "true" || value === "1" };
  const isNumber = ["int", "float", "object"].includes(type) && Number.isFinite(Number(value));
  return { name, type, value: isNumber ? Number(value) : value };
}
