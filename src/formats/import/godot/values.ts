import { fromBase64 } from "../../../base/bytes.ts";
import { MAX_NESTING } from "../../../base/limits.ts";
import { errorIn, type ProblemError } from "../../../base/problem.ts";

/**
 * A value that is written like a call, such as `Vector3(1, 2, 3)`. This covers math types, packed arrays other than
 * bytes, and resource references.
 */
export class Constructed {
  readonly type: string;
  readonly args: readonly Value[];

  constructor(type: string, args: readonly Value[]) {
    this.type = type;
    this.args = args;
  }
}

export type Dictionary = Map<Value, Value>;

/** A parsed value. A StringName becomes a string, and a typed array or dictionary becomes a plain one. */
export type Value = null | boolean | number | string | Uint8Array | Constructed | Value[] | Dictionary;

const WORDS = new Map<string, Value>([
  ["true", true],
  ["false", false],
  ["null", null],
  ["nil", null],
  ["inf", Infinity],
  ["-inf", -Infinity],
  ["inf_neg", -Infinity],
  ["nan", Number.NaN],
]);
const ESCAPES: Record<string, string> = { b: "\b", t: "\t", n: "\n", f: "\f", r: "\r" };
const BYTE_ARRAYS = ["PackedByteArray", "PoolByteArray", "ByteArray"];

const NUMBER = /-?\d+(?:\.\d*)?(?:e[+-]?\d+)?/iy;
const WORD = /-?[A-Za-z_]\w*/y;
const STRING_START = /[&^@]?"/y;
const SPACE = 32;

/** Reads the values of Godot's text format. Every fault is a `ProblemError` that gives the line. */
export class ValueReader {
  private readonly file: string;
  private readonly text: string;
  private at = 0;
  private counted = { upTo: 0, line: 1 };

  constructor(file: string, text: string) {
    this.file = file;
    this.text = text.replace(/^\uFEFF/, "").replaceAll("\r\n", "\n");
  }

  get line(): number {
    const { counted, text } = this;
    for (; counted.upTo < this.at; counted.upTo++) if (text[counted.upTo] === "\n") counted.line++;
    return counted.line;
  }

  /** Skips spaces and comments, and returns the next character without consuming it, or "" at the end of the file. */
  peek(): string {
    const { text } = this;
    for (;;) {
      while (text.charCodeAt(this.at) <= SPACE) this.at++;
      if (text[this.at] !== ";") return text.charAt(this.at);
      while (this.at < text.length && text[this.at] !== "\n") this.at++;
    }
  }

  skip(sign: string): boolean {
    if (this.peek() !== sign) return false;
    this.at++;
    return true;
  }

  expect(sign: string): void {
    if (!this.skip(sign)) throw this.expected(`"${sign}"`);
  }

  /** Consumes and returns what a sticky pattern matches next. */
  match(pattern: RegExp): string | undefined {
    this.peek();
    pattern.lastIndex = this.at;
    const found = pattern.exec(this.text)?.[0];
    this.at += found?.length ?? 0;
    return found;
  }

  expected(what: string): ProblemError {
    const next = this.peek();
    return this.fault(`expected ${what}, but ${next ? `found ${JSON.stringify(next)}` : "the file ends"}`);
  }

  value(depth = 0): Value {
    this.checkDepth(depth);
    const number = this.match(NUMBER);
    if (number !== undefined) return Number(number);
    if (this.match(STRING_START)) return this.restOfString();
    if (this.skip("[")) return this.list("]", () => this.value(depth + 1));
    if (this.skip("{")) return new Map(this.list("}", () => this.entry(depth + 1)));
    const word = this.match(WORD);
    if (word === undefined) throw this.expected("a value");
    const known = WORDS.get(word);
    return known === undefined ? this.constructed(word, depth + 1) : known;
  }

  /** Reads a string whose opening quote has already been consumed. A string may span lines. */
  restOfString(): string {
    const { text, at: start } = this;
    let end = start;
    while (end < text.length && text[end] !== '"') end += text[end] === "\\" ? 2 : 1;
    if (end >= text.length) throw this.fault("a string is never closed");
    const string = text.slice(start, end).replace(/\\(u[\da-fA-F]{4}|U[\da-fA-F]{6}|.)/gs, (_, code: string) => {
      if (code.length === 1) return ESCAPES[code] ?? code;
      const point = Number.parseInt(code.slice(1), 16);
      if (point > 0x10ffff) throw this.fault(`\\${code} is no character`);
      return String.fromCodePoint(point);
    });
    this.at = end + 1;
    return string;
  }

  private fault(what: string): ProblemError {
    return errorIn(
      this.file,
      "damaged-file",
      `line ${this.line}: ${what}. Mend the file, or save it again from Godot.`,
    );
  }

  private checkDepth(depth: number): void {
    if (depth > MAX_NESTING) throw this.fault(`values are nested more than ${MAX_NESTING} deep`);
  }

  private list<T>(close: string, item: () => T): T[] {
    const items: T[] = [];
    while (!this.skip(close)) {
      items.push(item());
      if (!this.skip(",") && this.peek() !== close) throw this.expected(`"," or "${close}"`);
    }
    return items;
  }

  private entry(depth: number): [Value, Value] {
    const key = this.value(depth);
    this.expect(":");
    return [key, this.value(depth)];
  }

  private constructed(type: string, depth: number): Value {
    if ((type === "Array" || type === "Dictionary") && this.skip("[")) return this.typedCollection(depth);
    this.expect("(");
    if (type === "Object") {
      const name = this.typeName(depth);
      this.skip(",");
      return new Constructed(type, [name, new Map(this.list(")", () => this.entry(depth)))]);
    }
    const args = this.list(")", () => this.value(depth));
    return BYTE_ARRAYS.includes(type) ? this.bytes(args) : new Constructed(type, args);
  }

  /** Reads a value such as `Array[int]([1, 2])`, whose first bracket has already been consumed. */
  private typedCollection(depth: number): Value {
    this.list("]", () => this.typeName(depth));
    this.expect("(");
    const collection = this.value(depth);
    this.expect(")");
    return collection;
  }

  /** Reads the name of a class, or a reference to a script. */
  private typeName(depth: number): Value {
    this.checkDepth(depth);
    const name = this.match(WORD);
    if (name === undefined) throw this.expected("a type");
    return this.peek() === "(" ? this.constructed(name, depth + 1) : name;
  }

  private bytes(args: Value[]): Uint8Array {
    const [first] = args;
    if (args.length === 1 && typeof first === "string") return this.base64(first);
    const bytes = Uint8Array.from(args, (arg) => (typeof arg === "number" ? arg : 0));
    if (bytes.some((byte, i) => byte !== args[i])) throw this.fault("a byte is not a whole number from 0 to 255");
    return bytes;
  }

  private base64(text: string): Uint8Array {
    try {
      return fromBase64(text);
    } catch {
      throw this.fault("a byte array is not valid base64");
    }
  }
}
