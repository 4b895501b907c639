import { MAX_NESTING } from "../../../../base/limits.ts";
import type { Value } from "../values.ts";
import { callEngine, type Meaning, OPERATORS, operate, SIGN_RANK, typed, UNKNOWN } from "./constants.ts";
import { VALUE_TYPES } from "./engine-classes.ts";
import { stringOf, type Token, TokenCursor } from "./tokens.ts";

/** Says what the names in an expression mean. */
export interface Scope {
  lookUp(name: string): Promise<Meaning>;
  memberOf(owner: Meaning, name: string): Promise<Meaning>;
  preload(path: string): Promise<Meaning>;
}

/**
 * Works out an expression or the name of a type, as far as that can be done without running the game. What is not
 * understood is `UNKNOWN`, and never a guess.
 */
export async function evaluate(tokens: readonly Token[], scope: Scope, depth = 0): Promise<Meaning> {
  const cursor = new TokenCursor(tokens);
  const expression = new Expression(cursor, scope, depth);
  const result = await expression.above(0);
  if (cursor.skip("as")) return { type: (await expression.above(0)).type, value: result.value };
  // Of `a if b else c`, only the type is known.
  if (cursor.skip("if")) return { type: result.type };
  return cursor.peek() ? UNKNOWN : result;
}

const STRING_TYPES: Record<string, string | undefined> = { "&": "StringName", "^": "NodePath" };

class Expression {
  private readonly cursor: TokenCursor;
  private readonly scope: Scope;
  private readonly depth: number;

  constructor(cursor: TokenCursor, scope: Scope, depth: number) {
    this.cursor = cursor;
    this.scope = scope;
    this.depth = depth;
  }

  /** Reads on for as long as the operators rank above `rank`. */
  async above(rank: number): Promise<Meaning> {
    const { cursor } = this;
    let left = await this.operand();
    for (;;) {
      const sign = cursor.peek()?.text ?? "";
      const [own = 0] = OPERATORS.get(sign) ?? [];
      if (own <= rank) return left;
      cursor.next();
      left = operate(sign, left, await this.above(own));
    }
  }

  private async operand(): Promise<Meaning> {
    const { cursor } = this;
    let sign = 1;
    while (["-", "+"].includes(cursor.peek()?.text ?? "")) sign *= cursor.next()?.text === "-" ? -1 : 1;
    if (sign < 0) return operate("*", await this.above(SIGN_RANK), typed("int", -1));
    let result = await this.primary();
    for (;;) {
      if (cursor.skip("[")) result = indexed(result, await this.all(cursor.items("]")));
      else if (cursor.skip(".")) result = await this.member(result, cursor.next()?.text ?? "");
      else return result;
    }
  }

  private async member(owner: Meaning, name: string): Promise<Meaning> {
    if (!this.cursor.skip("(")) return this.scope.memberOf(owner, name);
    const args = await this.all(this.cursor.items(")"));
    if (!owner.isType) return UNKNOWN;
    return name === "new" ? { type: owner.type } : (callEngine(`${owner.type.name}.${name}`, args) ?? UNKNOWN);
  }

  private async primary(): Promise<Meaning> {
    const { cursor, scope } = this;
    const token = cursor.next();
    if (!token || this.depth > MAX_NESTING) return UNKNOWN;
    const { kind, text } = token;
    if (kind === "string") return typed(STRING_TYPES[text[0]] ?? "String", stringOf(token));
    if (kind === "number") return typed(/^0x|^[^.e]*$/i.test(text) ? "int" : "float", Number(text.replaceAll("_", "")));
    if (text === "(") return (await this.all(cursor.items(")"))).at(0) ?? UNKNOWN;
    if (text === "[") return typed("Array", knownValues(await this.all(cursor.items("]"))));
    if (text === "{") return typed("Dictionary", await this.entries(cursor.items("}")));
    if (kind !== "name") return UNKNOWN;
    if (!cursor.skip("(")) return scope.lookUp(text);
    const args = await this.all(cursor.items(")"));
    const path = args.at(0)?.value;
    if ((text === "preload" || text === "load") && typeof path === "string") return scope.preload(path);
    return callEngine(text, args) ?? (VALUE_TYPES.includes(text) ? typed(text) : UNKNOWN);
  }

  /** A dictionary's entries are written as `key: value`, or as `name = value`. */
  private async entries(items: readonly Token[][]): Promise<Value | undefined> {
    const entries = new Map<Value, Value>();
    for (const item of items) {
      const cursor = new TokenCursor(item);
      const written = cursor.until(":", "=");
      const isName = cursor.next()?.text === "=";
      const key = isName && written[0]?.kind === "name" ? written[0].text : (await this.all([written]))[0].value;
      const [{ value }] = await this.all([cursor.until()]);
      if (key === undefined || value === undefined) return undefined;
      entries.set(key, value);
    }
    return entries;
  }

  private async all(items: readonly Token[][]): Promise<Meaning[]> {
    const results: Meaning[] = [];
    for (const item of items) results.push(await evaluate(item, this.scope, this.depth + 1));
    return results;
  }
}

function knownValues(items: readonly Meaning[]): Value[] | undefined {
  const values = items.map(({ value }) => value);
  return values.every((value) => value !== undefined) ? values : undefined;
}

/** Square brackets make a typed collection of a type, and take an item from a value. */
function indexed({ isType, type, value }: Meaning, keys: readonly Meaning[]): Meaning {
  if (isType) {
    const name = `${type.name}[${keys.map((key) => key.type.name).join(", ")}]`;
    return { isType, type: { name, item: type.name === "Array" ? keys.at(0)?.type : undefined } };
  }
  const key = keys.at(0)?.value;
  if (value instanceof Map && key !== undefined) return { ...UNKNOWN, value: value.get(key) };
  return {
    type: type.item ?? UNKNOWN.type,
    value: Array.isArray(value) && typeof key === "number" ? value.at(key) : undefined,
  };
}
