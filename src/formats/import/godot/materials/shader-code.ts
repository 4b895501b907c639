/** Reads as much of Godot's shading language as it takes to tell what a shader looks like. No shader is compiled. */

import { readText } from "../../../../base/files.ts";
import { errorIn } from "../../../../base/problem.ts";
import type { Resources } from "../resources.ts";

export interface Uniform {
  type: string;
  /** Such as `source_color` and `filter_nearest`. */
  hints: string[];
  /** The numbers of its default value, as they are written. */
  value: number[];
}

/** A statement such as `ALBEDO.rg *= shade`. A declaration with a value is one too. */
export interface Assignment {
  target: string;
  /** All that follows the equals sign. */
  value: string;
}

const COMMENT = /"[^"\n]*"|\/\/.*|\/\*[\s\S]*?\*\//g;
const INCLUDE = /^[ \t]*#include\s+"([^"\n]+)"/gm;
const UNIFORM = /\buniform\s+(?:(?:lowp|mediump|highp)\s+)?(\w+)\s+(\w+)\s*(?::([^=;]*))?(?:=([^;]*))?;/g;
const FUNCTION = /\b\w+\s+(\w+)\s*\([^()]*\)\s*\{/g;
const MACRO = /^[ \t]*#define\s+(\w+)((?:\\\r?\n|.)*)/gm;
const ASSIGNMENT = /\b([A-Za-z_]\w*)(?:\s*\.\w+|\s*\[[^\]]*\])*\s*[-+*/]?=(?!=)([^;]*)/g;
const NAME = /(?<![\w.])[A-Za-z_]\w*/g;
const NUMBER = /(?<![\w.])-?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?/gi;

/** Lists the variables, functions and macros that some code names, in order. */
export const namesIn = (code: string): string[] => code.match(NAME) ?? [];

export const numbersIn = (code: string): number[] => (code.match(NUMBER) ?? []).map(Number);

export const assignmentsIn = (code: string): Assignment[] =>
  Array.from(code.matchAll(ASSIGNMENT), ([, target, value]) => ({ target, value: value.trim() }));

/** Returns a shader's code without its comments, and with the files that it includes in their places. */
export async function withIncludes(
  resources: Resources,
  file: string,
  source: string,
  included = new Set<string>(),
): Promise<string> {
  const code = source.replace(COMMENT, (text) => (text.startsWith('"') ? text : " "));
  const texts: string[] = [];
  for (const [, path] of code.matchAll(INCLUDE)) {
    const found = await resources.paths.find(file, path);
    if (!found) throw errorIn(file, "missing-file", `it includes ${path}, which is not there. Restore it.`);
    const isNew = included.size < included.add(found).size;
    texts.push(isNew ? await withIncludes(resources, found, await readText(resources.files, found), included) : "");
  }
  return code.replace(INCLUDE, () => texts.shift() as string);
}

/** The parts of a shader whose comments have been removed. Both branches of an `#if` count. */
export class ShaderCode {
  /** Such as `spatial`. */
  readonly type: string | undefined;
  readonly renderModes: ReadonlySet<string>;
  readonly uniforms = new Map<string, Uniform>();
  /** The body of each function and macro. */
  private readonly bodies = new Map<string, string>();

  constructor(code: string) {
    this.type = /\bshader_type\s+(\w+)/.exec(code)?.[1];
    this.renderModes = new Set([...code.matchAll(/\brender_mode\b([^;]*)/g)].flatMap(([, modes]) => namesIn(modes)));
    for (const [, type, name, hints = "", value = ""] of code.matchAll(UNIFORM))
      this.uniforms.set(name, { type, hints: namesIn(hints), value: numbersIn(value) });
    const add = (name: string, body: string): void =>
      void this.bodies.set(name, `${this.bodies.get(name) ?? ""}${body};`);
    for (const { 0: start, 1: name, index } of code.matchAll(FUNCTION))
      if (name !== "if") add(name, blockFrom(code, index + start.length));
    for (const [, name, body] of code.matchAll(MACRO)) add(name, body);
  }

  /** Returns the code of a function such as `vertex`, followed by that of the functions and macros that it uses. */
  stage(name: string): string {
    const used = new Set([name]);
    for (const each of used) for (const other of namesIn(this.bodies.get(each) ?? "")) used.add(other);
    return [...used].flatMap((each) => this.bodies.get(each) ?? []).join("\n");
  }

  /** Lists the names that a variable's value is worked out from, in a stage. The nearest come first. */
  sourcesOf(variable: string, stage: string): string[] {
    const assignments = assignmentsIn(this.stage(stage));
    const sources = new Set([variable]);
    for (const name of sources) {
      const values = assignments.flatMap(({ target, value }) => (target === name ? value : []));
      for (const other of [...values, this.bodies.get(name) ?? ""].flatMap(namesIn)) sources.add(other);
    }
    return [...sources].slice(1);
  }
}

/** Returns the code from `start` up to the brace that closes the block that it lies in. */
function blockFrom(code: string, start: number): string {
  let depth = 1;
  for (let at = start; at < code.length; at++) {
    if (code[at] === "{") depth++;
    else if (code[at] === "}" && --depth === 0) return code.slice(start, at);
  }
  return code.slice(start);
}
