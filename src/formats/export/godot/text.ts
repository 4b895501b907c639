import { toBase64 } from "../../../base/bytes.ts";
import { getOrInsert } from "../../../base/collections.ts";
import { hashOf } from "../../../base/hash.ts";
import type { Vec2, Vec3 } from "../../../base/space.ts";
import type { Frame } from "../../../model/level.ts";
import { within } from "../../import/affine.ts";
import type { Variant } from "./binary.ts";

/** Properties whose values are already in Godot's syntax. Those that are undefined are left out. */
export type NodeProperties = Record<string, string | undefined>;

/** A Godot string cannot hold NUL, which would end the file. */
const ESCAPES: Record<string, string> = {
  '"': '\\"',
  "\\": "\\\\",
  "\n": "\\n",
  "\r": "\\r",
  "\t": "\\t",
  "\0": "\uFFFD",
};

/** Godot takes a byte order mark off the front of every string, so one that belongs to the text is written twice. */
export const quote = (text: string): string =>
  `"${text.replace(/["\\\n\r\t\0]/g, (char) => ESCAPES[char]).replace(/^\uFEFF/, "$&$&")}"`;

/**
 * Godot reads plain digits as an integer, which must fit in 64 bits, so larger numbers are written with an exponent.
 */
export const number = (value: number): string => (Math.abs(value) < 2 ** 63 ? String(value) : value.toExponential());

/** Writes a number with the nine significant digits that a 32-bit float needs, at most. */
export const real = (value: number): string => number(Number(value.toPrecision(9)));

/** Writes a number that Godot reads as a float even if it is whole. */
export const float = (value: number): string => number(value).replace(/^-?\d+$/, "$&.0");

/** Writes `#rrggbb` or `#rrggbbaa`. */
export function color(hex: string): string {
  const channels = [1, 3, 5, 7].map((at) => Number.parseInt(hex.slice(at, at + 2) || "ff", 16) / 255);
  return `Color(${channels.map(real).join(", ")})`;
}

export const rect2 = ([left, top]: Vec2, [right, bottom]: Vec2): string =>
  `Rect2(${[left, top, right - left, bottom - top].map(real).join(", ")})`;

export const vector2 = (vector: Vec2): string => `Vector2(${vector.map(real).join(", ")})`;
export const vector2i = (vector: Vec2): string => `Vector2i(${vector.join(", ")})`;
export const vector2s = (points: readonly Vec2[]): string =>
  `PackedVector2Array(${points.flat().map(real).join(", ")})`;

export const vector3 = (vector: Vec3): string => `Vector3(${vector.map(real).join(", ")})`;

/**
 * Writes a node's `transform`. If it were written as `position`, an inheriting scene would save it as a change of its
 * own. With a `frame`, the node has that frame's axes, and `at` is measured in it.
 */
export function placedAt(at: Vec3, frame?: Frame): string {
  if (!frame) return `Transform3D(1, 0, 0, 0, 1, 0, 0, 0, 1, ${at.map(real).join(", ")})`;
  const [x, y, z, origin] = within(frame, [[1, 0, 0], [0, 1, 0], [0, 0, 1], at]);
  const rows = [0, 1, 2].flatMap((row) => [x[row], y[row], z[row]]);
  return `Transform3D(${[...rows, ...origin].map(real).join(", ")})`;
}

/** Writes a Dictionary from values that are already in Godot's syntax. Undefined values are left out. */
export function dictionary(entries: NodeProperties): string {
  const lines = Object.entries(entries).flatMap(([key, value]) =>
    value === undefined ? [] : `${quote(key)}: ${value}`,
  );
  return `{\n${lines.join(",\n")}\n}`;
}

/** One `[tag key=value]` heading and the properties under it. */
export function section(tag: string, attributes: NodeProperties, properties: NodeProperties = {}): string {
  const pairs = (from: NodeProperties, equals: string): string[] =>
    Object.entries(from).flatMap(([key, value]) => (value === undefined ? [] : key + equals + value));
  return [`[${[tag, ...pairs(attributes, "=")].join(" ")}]`, ...pairs(properties, " = ")].join("\n");
}

/** Builds a `.tres` file. Other resources are named by relative paths, so that the output can be moved. */
export class ResourceText {
  private readonly externals: string[] = [];
  private readonly internals: string[] = [];

  /** Adds an external resource, and returns the reference to it. */
  external(type: string, path: string, id: string): string {
    this.externals.push(section("ext_resource", { type: quote(type), path: quote(path), id: quote(id) }));
    return `ExtResource(${quote(id)})`;
  }

  internal(type: string, id: string, properties: NodeProperties): string {
    this.internals.push(section("sub_resource", { type: quote(type), id: quote(id) }, properties));
    return `SubResource(${quote(id)})`;
  }

  /** Returns the text of the whole file. Format 4, which needs Godot 4.3 or later, may hold bytes as base64. */
  resource(type: string, properties: NodeProperties, format: 3 | 4 = 3): string {
    const heading = section("gd_resource", { type: quote(type), format: String(format) });
    return this.file(heading, [section("resource", {}, properties)]);
  }

  protected file(heading: string, body: readonly string[]): string {
    return `${[heading, this.externals.join("\n"), ...this.internals, ...body].filter(Boolean).join("\n\n")}\n`;
  }
}

/** The path of a node from the root, given its parent's. */
export const childPath = (parent: string, name: string): string => (parent === "." ? name : `${parent}/${name}`);

/** Builds a `.tscn` file. */
export class SceneText extends ResourceText {
  /**
   * Where the root's children lie, unless they are given a transform. It is not the root's own transform, which placing
   * the scene in another would replace.
   */
  frame: Frame | undefined;
  private readonly nodes: string[] = [];
  private readonly connections: string[] = [];
  private readonly shared = new Map<string, string>();
  private readonly format: 3 | 4;

  constructor(format: 3 | 4 = 3) {
    super();
    this.format = format;
  }

  /**
   * Adds a node, and returns the `parent` path for its children. `parent` is "." for a child of the root, and undefined
   * for the root itself.
   */
  node(
    name: string,
    type: string,
    parent: string | undefined,
    properties: NodeProperties = {},
    group?: string,
  ): string {
    const groups = group && `[${quote(group)}]`;
    const attributes = { name: quote(name), type: quote(type), parent: parent && quote(parent), groups };
    const placed = parent === "." && this.frame && { transform: placedAt([0, 0, 0], this.frame) };
    this.nodes.push(section("node", attributes, { ...placed, ...properties }));
    return parent === undefined ? "." : childPath(parent, name);
  }

  /** `nodePaths` names the properties whose NodePaths Godot turns into the nodes themselves. */
  instance(
    name: string,
    scene: string,
    parent: string,
    properties: NodeProperties = {},
    nodePaths: readonly string[] = [],
  ): void {
    const node_paths = nodePaths.length > 0 ? `PackedStringArray(${nodePaths.map(quote).join(", ")})` : undefined;
    const attributes = { name: quote(name), parent: quote(parent), node_paths, instance: scene };
    this.nodes.push(section("node", attributes, properties));
  }

  /** Adds an internal resource unless there is an equal one. Its id follows from its content, so no other changes it. */
  sharedInternal(type: string, properties: NodeProperties): string {
    const content = section(type, {}, properties);
    const hashes = [content, `${content}.${content}`].map((text) => hashOf(text).toString(36));
    return getOrInsert(this.shared, content, () => this.internal(type, [type, ...hashes].join("_"), properties));
  }

  /** Connects a node's signal to one of its own methods. */
  connect(path: string, signal: string, method: string): void {
    const node = quote(path);
    this.connections.push(
      section("connection", { signal: quote(signal), from: node, to: node, method: quote(method) }),
    );
  }

  override toString(): string {
    return this.file(section("gd_scene", { format: String(this.format) }), [...this.nodes, ...this.connections]);
  }
}

/** Writes a value as it appears in a text resource of format 4. */
export function variantText(value: Variant): string {
  if (typeof value === "number") return String(value);
  if (value instanceof Uint8Array) return `PackedByteArray("${toBase64(value)}")`;
  if (Array.isArray(value)) return `[${value.map(variantText).join(", ")}]`;
  if ("dictionary" in value) return dictionary(variantProperties(value.dictionary));
  if ("vector2i" in value) return `Vector2i(${value.vector2i.join(", ")})`;
  if ("aabb" in value) return `AABB(${value.aabb.map(real).join(", ")})`;
  return `PackedVector3Array(${Array.from(value.vector3s, real).join(", ")})`;
}

export function variantProperties(entries: Record<string, Variant | undefined>): NodeProperties {
  return Object.fromEntries(
    Object.entries(entries).map(([key, value]) => [key, value === undefined ? undefined : variantText(value)]),
  );
}

/** Rounding keeps the last bits of a sine, which differ between systems, out of the file. */
export const rounded = (value: number): string => real(Math.round(value * 1e9) / 1e9);

/** Writes three axes and an origin. */
export function transform3D([x, y, z, origin]: readonly [Vec3, Vec3, Vec3, Vec3]): string {
  const numbers = [...[0, 1, 2].flatMap((row) => [x[row], y[row], z[row]]), ...origin];
  return `Transform3D(${numbers.map(rounded).join(", ")})`;
}
