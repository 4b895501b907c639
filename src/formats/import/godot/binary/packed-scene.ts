/** Unpacks a binary scene, whose nodes and connections are rows of numbers that point into lists of names and values. */

import { childPath, type NodeProperties, quote, section } from "../../../export/godot/text.ts";
import { Constructed, type Value, ValueReader } from "../values.ts";
import type { ByteReader } from "./byte-reader.ts";
import { type StoredValue, textOf } from "./variants.ts";

/**
 * This bit of an index is a flag. On a node it says that the index is into the paths, on a scene that it is only a
 * placeholder, and on a property that its NodePath stands for the node itself.
 */
const FLAG = 2 ** 30;
/** This stands for the type of a node that comes from another scene, and for a parent that was not saved. */
const NONE = 2 ** 31 - 1;
/** The number of a node's name has, above these bits, one more than the node's place among its siblings. */
const NAME_BITS = 18;
/** The flags of a connection for which a text scene names none. */
const PERSIST = 2;
const VERSION_WITH_UNBINDS = 3;

/** A property's name is quoted if it has a sign that would end it, or one beyond ASCII. */
export const propertyName = (name: string): string =>
  /^[!-~]+$/.test(name) && !/[="[\];]/.test(name) ? name : quote(name);

export class SceneBundle {
  private readonly reader: ByteReader;
  private readonly bundle: Map<string, StoredValue>;
  private readonly names: string[];
  private readonly values: StoredValue[];
  /** Since Godot 4.6, each node has a number by which it is still found after it is renamed. */
  private readonly ids: readonly Value[];
  /** The paths of nodes that lie in other scenes. */
  private readonly outerPaths: string[];
  /** The paths of the nodes that have been unpacked so far. */
  private readonly ownPaths: string[] = [];

  /** `bundle` is the property `_bundled` of the PackedScene. `reader` only names the file in errors. */
  constructor(reader: ByteReader, bundle: StoredValue | undefined) {
    this.reader = reader;
    this.bundle = bundle instanceof Map ? bundle : new Map();
    const values = this.bundle.get(quote("variants"));
    this.values = Array.isArray(values) ? values : [];
    this.names = this.list("names").map(String);
    this.ids = this.list("node_ids");
    this.outerPaths = this.paths("node_paths");
  }

  /** Returns the scene's sections, as a text scene has them. */
  sections(): string[] {
    return [
      ...this.rows("nodes", (next) => this.node(next)),
      ...this.rows("conns", (next) => this.connection(next)),
      ...this.paths("editable_instances").map((path) => section("editable", { path: quote(path) })),
    ];
  }

  private node(next: () => number): string {
    const [parent, , type, name, instance] = [next(), next(), next(), next(), next()];
    const properties: NodeProperties = {};
    const nodeProperties: string[] = [];
    for (let left = next(); left > 0; left--) {
      const key = next();
      properties[propertyName(this.name(key % FLAG))] = this.value(next());
      if (key >= FLAG) nodeProperties.push(this.name(key % FLAG));
    }
    const groups: string[] = [];
    for (let left = next(); left > 0; left--) groups.push(quote(this.name(next())));

    const ownName = this.name(name % 2 ** NAME_BITS);
    const above = parent < 0 || parent === NONE ? undefined : this.path(parent);
    const base = above === undefined ? this.parsed("base_scene") : null;
    const scene = typeof base === "number" ? base : instance;
    const id = this.ids[this.ownPaths.length];
    this.ownPaths.push(above === undefined ? "." : childPath(above, ownName));
    const attributes = {
      name: quote(ownName),
      type: type === NONE ? undefined : quote(this.name(type)),
      parent: above && quote(above),
      parent_id_path: parent >= FLAG && parent !== NONE ? this.idPath(parent) : undefined,
      index: name >> NAME_BITS > 0 ? quote(String((name >> NAME_BITS) - 1)) : undefined,
      unique_id: id ? String(id) : undefined,
      node_paths: nodeProperties.length > 0 ? `PackedStringArray(${nodeProperties.map(quote).join(", ")})` : undefined,
      groups: groups.length > 0 ? `[${groups.join(", ")}]` : undefined,
      [scene >= FLAG ? "instance_placeholder" : "instance"]: scene < 0 ? undefined : this.value(scene % FLAG),
    };
    return section("node", attributes, properties);
  }

  private connection(next: () => number): string {
    const [from, to, signal, method, flags] = [next(), next(), next(), next(), next()];
    const binds: string[] = [];
    for (let left = next(); left > 0; left--) binds.push(this.value(next()));
    const unbinds = Number(this.parsed("version")) >= VERSION_WITH_UNBINDS ? next() : 0;
    return section("connection", {
      signal: quote(this.name(signal)),
      from: quote(this.path(from)),
      to: quote(this.path(to)),
      method: quote(this.name(method)),
      flags: flags === PERSIST ? undefined : String(flags),
      unbinds: unbinds > 0 ? String(unbinds) : undefined,
      binds: binds.length > 0 ? `[${binds.join(", ")}]` : undefined,
    });
  }

  /** Reads rows from a list of numbers, until the list ends. */
  private rows(key: string, row: (next: () => number) => string): string[] {
    const numbers = this.list(key).map(Number);
    const rows: string[] = [];
    let at = 0;
    while (at < numbers.length) rows.push(row(() => this.pick(numbers, at++)));
    return rows;
  }

  private name(index: number): string {
    return this.pick(this.names, index);
  }

  private value(index: number): string {
    return textOf(this.pick(this.values, index));
  }

  private path(index: number): string {
    return this.pick(index >= FLAG ? this.outerPaths : this.ownPaths, index % FLAG).replace(/^\.\//, "");
  }

  /** The ids of the nodes along a path that leads into another scene. */
  private idPath(index: number): string | undefined {
    const paths = this.bundle.get(quote("id_paths"));
    const path = Array.isArray(paths) ? paths.at(index % FLAG) : undefined;
    return typeof path === "string" && !path.endsWith("()") ? path : undefined;
  }

  private pick<T>(list: readonly T[], index: number): T {
    if (list[index] === undefined) throw this.reader.fault("the scene's nodes refer to something that it lacks");
    return list[index];
  }

  private paths(key: string): string[] {
    return this.list(key).map((path) => String(path instanceof Constructed ? path.args[0] : path));
  }

  private list(key: string): readonly Value[] {
    const value = this.parsed(key);
    return value instanceof Constructed ? value.args : Array.isArray(value) ? value : [];
  }

  private parsed(key: string): Value {
    return new ValueReader(this.reader.file, textOf(this.bundle.get(quote(key)) ?? "null")).value();
  }
}
