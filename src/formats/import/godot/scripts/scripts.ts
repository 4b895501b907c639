import { getOrInsert } from "../../../../base/collections.ts";
import { readText } from "../../../../base/files.ts";
import { isImagePath } from "../../../../base/image-formats.ts";
import { MAX_NESTING } from "../../../../base/limits.ts";
import { errorIn, ignoringProblems } from "../../../../base/problem.ts";
import type { GamePaths } from "../game-paths.ts";
import {
  constantOfType,
  GLOBAL_CONSTANTS,
  type Meaning,
  partOf,
  type ScriptType,
  typed,
  UNKNOWN,
} from "./constants.ts";
import { type EnumDeclaration, type Member, parseScript, type ScriptClass } from "./declarations.ts";
import { GLOBAL_ENUMS, isNodeClass, RESOURCE_ENDINGS, VALUE_TYPES } from "./engine-classes.ts";
import { evaluate } from "./expressions.ts";
import { stringOf, type Token } from "./tokens.ts";

/** A class and the scripts that it inherits from, nearest first, and the name of the class that the last one extends. */
export interface Lineage {
  classes: ScriptClass[];
  engineClass: string;
}

const asType = (type: ScriptType): Meaning => ({ type, isType: true });
const classType = (script: ScriptClass): Meaning => asType({ name: script.name ?? "Object", script });

/** The type that `preload` gives, by the file's name. */
function typeOfFile(file: string): string {
  if (isImagePath(file)) return "Texture2D";
  if (/\.(ogg|wav|mp3)$/i.test(file)) return "AudioStream";
  return /\.(t?scn|glb|gltf)$/i.test(file) ? "PackedScene" : "Resource";
}

/** Reads a game's scripts, and finds what the names in them mean. Each script is parsed once. Ask one thing at a time. */
export class Scripts {
  private readonly paths: GamePaths;
  private readonly parsed = new Map<string, Promise<ScriptClass>>();
  private readonly meanings = new Map<object, Meaning>();

  constructor(paths: GamePaths) {
    this.paths = paths;
  }

  open(file: string): Promise<ScriptClass> {
    return getOrInsert(this.parsed, file, async () => parseScript(file, await readText(this.paths.files, file)));
  }

  /** Throws a `ProblemError` if a script that the class extends is missing or damaged. */
  async lineageOf(script: ScriptClass): Promise<Lineage> {
    const classes = [script];
    for (;;) {
      const { type } = await this.baseOf(classes[classes.length - 1]);
      if (!type.script) return { classes, engineClass: type.name };
      if (classes.includes(type.script) || classes.length > MAX_NESTING)
        throw errorIn(script.file, "broken-reference", "the script inherits from itself. Mend it in Godot.");
      classes.push(type.script);
    }
  }

  evaluate(tokens: readonly Token[], script: ScriptClass): Promise<Meaning> {
    return evaluate(tokens, {
      lookUp: (name) => this.lookUp(name, script),
      memberOf: (owner, name) => this.memberOf(owner, name),
      preload: (path) => this.preload(path, script),
    });
  }

  /** A variable's or a constant's type, and the value that it starts with. */
  meaningOf(member: Member, script: ScriptClass): Promise<Meaning> {
    return this.once(member, async () => {
      const given = await this.evaluate(member.value, script);
      if (member.type.length === 0 || given.isType) return given;
      const { type, isType } = await this.evaluate(member.type, script);
      return { type: isType ? type : UNKNOWN.type, value: given.value };
    });
  }

  private baseOf(script: ScriptClass): Promise<Meaning> {
    return this.once(script, async () => {
      const [first, ...rest] = script.base;
      if (!first) return asType({ name: "RefCounted" });
      let base: Meaning;
      if (first.kind === "string")
        base = classType(await this.open(await this.paths.need(script.file, stringOf(first))));
      else if (script.outer) base = await this.lookUp(first.text, script.outer);
      else base = await this.globalName(first.text, script, true);
      for (const { kind, text } of rest) if (kind === "name") base = await this.memberOf(base, text);
      return base;
    });
  }

  private async lookUp(name: string, script: ScriptClass): Promise<Meaning> {
    if (VALUE_TYPES.includes(name)) return asType({ name });
    for (let each: ScriptClass | undefined = script; each; each = each.outer) {
      const found = each.name === name ? classType(each) : await this.declared(name, each);
      if (found) return found;
    }
    return GLOBAL_CONSTANTS.get(name) ?? (await ignoringProblems(this.globalName(name, script))) ?? UNKNOWN;
  }

  /** A name that no script of the game has taken is the engine's. */
  private async globalName(name: string, { file }: ScriptClass, isBase = false): Promise<Meaning> {
    if (GLOBAL_ENUMS.includes(name)) return asType({ name: "int" });
    if (isNodeClass(name) || ["RefCounted", "Object"].includes(name) || RESOURCE_ENDINGS.has(name))
      return asType({ name });
    const found = await this.paths.scriptOfClass(file, name, isBase);
    if (found) return classType(await this.open(found));
    // Such as KEY_SPACE. The engine's constants are whole numbers, but their values are not known here.
    return /^[A-Z]+_[A-Z\d_]+$/.test(name) ? typed("int") : asType({ name });
  }

  /** Finds what a class, or one that it inherits from, declares under a name. */
  private async declared(name: string, script: ScriptClass): Promise<Meaning | undefined> {
    const isIt = (each: { name?: string }): boolean => each.name === name;
    for (const each of (await ignoringProblems(this.lineageOf(script)))?.classes ?? [script]) {
      const member = each.constants.find(isIt) ?? each.variables.find(isIt);
      if (member) return this.meaningOf(member, each);
      const inner = each.classes.find(isIt);
      if (inner) return classType(inner);
      const declaration = each.enums.find((one) => isIt(one) || (!one.name && one.items.some(isIt)));
      if (!declaration) continue;
      const whole = await this.enumOf(declaration, each);
      return declaration.name ? whole : typed("int", whole.type.members?.get(name));
    }
    return undefined;
  }

  private enumOf(declaration: EnumDeclaration, script: ScriptClass): Promise<Meaning> {
    return this.once(declaration, async () => {
      const members = new Map<string, number>();
      const result = asType({ name: "int", members });
      // An item's value may name the items before it.
      this.meanings.set(declaration, result);
      let next = 0;
      for (const { name, value } of declaration.items) {
        const { value: number } = await evaluate(value, {
          lookUp: async (each) => (members.has(each) ? typed("int", members.get(each)) : this.lookUp(each, script)),
          memberOf: (owner, each) => this.memberOf(owner, each),
          preload: async () => UNKNOWN,
        });
        if (typeof number === "number") next = number;
        else if (value.length > 0) return asType({ name: "int" });
        members.set(name, next++);
      }
      return result;
    });
  }

  private async memberOf(owner: Meaning, name: string): Promise<Meaning> {
    const { type, isType, value } = owner;
    if (!isType) return value instanceof Map ? { ...UNKNOWN, value: value.get(name) } : partOf(owner, name);
    if (type.name === "int") return { type, value: type.members?.get(name) };
    const found = type.script && (await this.declared(name, type.script));
    if (found) return found;
    if (VALUE_TYPES.includes(type.name) && type.name !== "Variant") return constantOfType(type.name, name);
    // What is left is one of the engine's enums, such as Tween.EaseType, or a constant, such as Tween.EASE_IN.
    if (/^[A-Z][A-Z\d]*[a-z]/.test(name)) return asType({ name: "int" });
    return isNodeClass(type.name) && /^[A-Z]/.test(name) ? typed("int") : UNKNOWN;
  }

  private async preload(path: string, script: ScriptClass): Promise<Meaning> {
    const file = await this.paths.find(script.file, path);
    if (!file?.endsWith(".gd")) return typed(typeOfFile(file ?? path), file && (await this.paths.nameOf(file)));
    const loaded = await ignoringProblems(this.open(file));
    return loaded ? classType(loaded) : UNKNOWN;
  }

  /** Works something out once. Meanwhile it is unknown, which ends a definition that leads back to itself. */
  private async once(key: object, work: () => Promise<Meaning>): Promise<Meaning> {
    const known = this.meanings.get(key);
    if (known) return known;
    this.meanings.set(key, UNKNOWN);
    try {
      const meaning = await work();
      this.meanings.set(key, meaning);
      return meaning;
    } catch (error) {
      this.meanings.delete(key);
      throw error;
    }
  }
}
