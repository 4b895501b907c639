import { findNodeAtLocation, type Node, parseTree, printParseErrorCode, visit } from "jsonc-parser";
import type * as z from "zod";
import { type Files, readNonEmptyText } from "../../base/files.ts";
import { MAX_NESTING } from "../../base/limits.ts";
import { errorIn, type Problem, ProblemError, problemIn } from "../../base/problem.ts";
import type { ProblemCode } from "../../base/problem-codes.ts";
import { check, isRecord, type JsonPath } from "../schema-faults.ts";
import { NEWEST_FORMAT } from "./format.ts";

const LENIENT = { allowTrailingComma: true };
const MAX_PROBLEMS = 10;

/** A JSON file, comments and trailing commas allowed, that can say on which line each of its values stands. */
export class JsonFile {
  readonly path: string;
  /** The top-level keys with their values, as far as they can be read. */
  readonly top: Record<string, unknown>;
  private readonly text: string;
  private readonly value: unknown;
  private fault: Problem | undefined;
  private tree: Node | undefined;

  static async open(files: Pick<Files, "read">, path: string): Promise<JsonFile> {
    return new JsonFile(path, await readNonEmptyText(files, path));
  }

  private constructor(path: string, text: string) {
    this.path = path;
    this.text = text;
    this.value = this.parse();
    this.top = isRecord(this.value) ? this.value : {};
  }

  has(key: string): boolean {
    return Object.hasOwn(this.top, key);
  }

  /** Throws unless the file is valid JSON, in a format that this version knows. */
  checkReadable(): void {
    const { format } = this.top;
    if (typeof format === "number" && format > NEWEST_FORMAT) {
      throw errorIn(
        this.path,
        "newer-format",
        `it has format ${format}, and this Tilewright reads up to ${NEWEST_FORMAT}. Update Tilewright.`,
      );
    }
    if (this.fault) throw new ProblemError([this.fault]);
  }

  read<T>(schema: z.ZodType<T>): T {
    this.checkReadable();
    const result = check(schema, this.value);
    if ("data" in result) return result.data;
    throw new ProblemError(
      result.faults.slice(0, MAX_PROBLEMS).map(({ path, message }) => this.problem(path, "invalid-value", message)),
    );
  }

  /** Makes an error that names the line of a value or, if the value is missing, the line of what should hold it. */
  problem(path: JsonPath, code: ProblemCode, message: string): Problem {
    this.tree ??= parseTree(this.text, [], LENIENT);
    const keys = path.filter((key) => typeof key !== "symbol");
    for (let depth = keys.length; this.tree && depth > 0; depth--) {
      const node = findNodeAtLocation(this.tree, keys.slice(0, depth));
      if (node) return this.problemAt((node.parent?.type === "property" ? node.parent : node).offset, code, message);
    }
    return this.problemAt(0, code, message);
  }

  /**
   * The `parse` of `jsonc-parser` is not used, since it has no limit on depth, lets a repeated key replace the first,
   * and treats `__proto__` as the prototype.
   */
  private parse(): unknown {
    const open: { items: unknown[]; keys?: Set<string> }[] = [{ items: [] }];
    const add = (value: unknown): void => void open[open.length - 1].items.push(value);
    const note = (offset: number, message: string): void => {
      this.fault ??= this.problemAt(offset, "damaged-file", message);
    };
    const begin = (offset: number, keys?: Set<string>): void => {
      if (open.push({ items: [], keys }) <= MAX_NESTING + 1) return;
      const message = `values are nested past the limit of ${MAX_NESTING} deep. Flatten them.`;
      throw new ProblemError([this.problemAt(offset, "limit-exceeded", message)]);
    };
    const end = (): void => {
      const [{ items, keys }] = open.splice(-1);
      add(keys ? Object.fromEntries([...keys].map((key, index) => [key, items[index]])) : items);
    };
    visit(
      this.text,
      {
        onObjectBegin: (offset) => begin(offset, new Set()),
        onArrayBegin: (offset) => begin(offset),
        onObjectEnd: end,
        onArrayEnd: end,
        onObjectProperty: (key, offset) => {
          const { keys } = open[open.length - 1];
          if (keys?.has(key)) note(offset, `"${key}" is given twice. Merge the two.`);
          keys?.add(key);
        },
        onLiteralValue: (value: unknown, offset) => {
          if (typeof value === "number" && !Number.isFinite(value)) note(offset, "this number is too large.");
          add(value);
        },
        onError: (code, offset, length) => {
          const fault = printParseErrorCode(code).replace(/\B[A-Z]/g, " $&");
          const found = this.text.slice(offset, offset + Math.min(length, 20)).trim();
          note(offset, `this is not valid JSON: ${fault.toLowerCase()} at ${found || "the end"}.`);
        },
      },
      LENIENT,
    );
    return open[0].items[0];
  }

  private problemAt(offset: number, code: ProblemCode, message: string): Problem {
    const line = this.text.slice(0, offset).split(/\r\n?|\n/).length;
    return { ...problemIn(`${this.path}:${line}`, "error", code, message), file: this.path };
  }
}
