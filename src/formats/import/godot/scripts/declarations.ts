import { MAX_NESTING } from "../../../../base/limits.ts";
import { type ScriptLine, scriptLines, type Token, TokenCursor } from "./tokens.ts";

export interface Annotation {
  /** The name has no `@`. */
  name: string;
  args: Token[][];
}

/** A variable or a constant. Its type and its value are empty where the script leaves them out. */
export interface Member {
  name: string;
  type: Token[];
  value: Token[];
  /** Those since the last declaration, so a group's annotation is with the group's first variable. */
  annotations: Annotation[];
  doc: string[];
}

export interface EnumDeclaration {
  /** The items of an enum without a name are constants of its class. */
  name?: string;
  items: { name: string; value: Token[] }[];
}

/** What a script, or a class within one, declares. Nothing in it has been looked up or worked out. */
export interface ScriptClass {
  /** The file from which its paths start. For a script that is built into a scene, that is the scene. */
  file: string;
  name?: string;
  outer?: ScriptClass;
  /** What follows `extends`. */
  base: Token[];
  variables: Member[];
  constants: Member[];
  enums: EnumDeclaration[];
  classes: ScriptClass[];
  /** Whether it accepts properties that are none of its variables, through `_set`. */
  acceptsAny: boolean;
}

const GROUPING = /^export_(category|group|subgroup)$/;

/** Reads the declarations of a GDScript file. The bodies of functions, setters and getters are passed over. */
export function parseScript(file: string, source: string): ScriptClass {
  return new ClassParser(file).parse(scriptLines(file, source), 0);
}

class ClassParser {
  private readonly result: ScriptClass;
  private annotations: Annotation[] = [];
  private doc: string[] = [];

  constructor(file: string, name?: string, outer?: ScriptClass, base: Token[] = []) {
    this.result = { file, name, outer, base, variables: [], constants: [], enums: [], classes: [], acceptsAny: false };
  }

  parse(lines: readonly ScriptLine[], depth: number): ScriptClass {
    for (let index = 0; index < lines.length && depth < MAX_NESTING; ) {
      const line = lines[index];
      const start = ++index;
      while (lines[index]?.indent > line.indent) index++;
      const doc = line.docAfter === undefined ? line.docAbove : [line.docAfter];
      if (doc.length > 0) this.doc = doc;
      const cursor = new TokenCursor(line.tokens);
      while (cursor.peek()) this.statement(cursor, lines.slice(start, index), depth);
    }
    return this.result;
  }

  private statement(cursor: TokenCursor, body: readonly ScriptLine[], depth: number): void {
    const { result } = this;
    const { kind, text } = cursor.next() as Token;
    if (kind === "annotation") {
      this.annotations.push({ name: text.slice(1), args: cursor.skip("(") ? cursor.items(")") : [] });
      if (GROUPING.test(text.slice(1))) this.doc = [];
      return;
    }
    if (text === "class_name") result.name = cursor.next()?.text;
    else if (text === "extends") result.base = cursor.until(";", "class_name");
    else if (text === "var") result.variables.push(this.member(cursor));
    else if (text === "const") result.constants.push(this.member(cursor));
    else if (text === "enum") result.enums.push(enumAt(cursor));
    else if (text === "class") {
      const name = cursor.next()?.text;
      const base = cursor.skip("extends") ? cursor.until(":") : [];
      result.classes.push(new ClassParser(result.file, name, result, base).parse(body, depth + 1));
      cursor.until();
    } else if (text !== ";") {
      // `export` without its `@` is Godot 3's, which is not read.
      if (text === "export" || (text === "func" && cursor.skip("_set"))) result.acceptsAny = true;
      cursor.until();
    }
    this.annotations = text === "var" ? [] : this.annotations.filter(({ name }) => GROUPING.test(name));
    this.doc = [];
  }

  /** Reads `name: Type = value`, and passes over a setter or a getter after it. */
  private member(cursor: TokenCursor): Member {
    const name = cursor.next()?.text ?? "";
    const type = cursor.skip(":") ? cursor.until("=", ":", ";", "set", "get") : [];
    const hasAccessor = ["set", "get"].includes(cursor.peek()?.text ?? "");
    const value = !hasAccessor && cursor.skip("=") ? cursor.until(":", ";") : [];
    if (!cursor.skip(";")) cursor.until();
    return { name, type, value, annotations: this.annotations, doc: this.doc };
  }
}

function enumAt(cursor: TokenCursor): EnumDeclaration {
  const name = cursor.until("{").at(0)?.text;
  cursor.skip("{");
  const items = cursor.items("}").filter(({ length }) => length > 0);
  return { name, items: items.map(([{ text }, , ...value]) => ({ name: text, value })) };
}
