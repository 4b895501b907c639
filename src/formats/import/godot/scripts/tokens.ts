import { errorIn } from "../../../../base/problem.ts";

export interface Token {
  kind: "name" | "annotation" | "number" | "string" | "sign";
  /** The token as it is written. */
  text: string;
  /** Where it starts in the source. */
  at: number;
}

/** A line of GDScript, together with the lines that a backslash or an open bracket joins to it. */
export interface ScriptLine {
  indent: number;
  tokens: Token[];
  /** The text of the `##` comments right above the line, and of the one at its end. */
  docAbove: string[];
  docAfter?: string;
}

const QUOTED = ['"""', "'''", '"', "'"].map((quote) => String.raw`${quote}(?:\\[^]|[^\\])*?${quote}`).join("|");

const TOKEN = new RegExp(
  [
    String.raw`(?<newline>\n)`,
    String.raw`(?<space>[^\S\n]+|\\\r?\n)`,
    String.raw`(?<comment>#[^\n]*)`,
    `(?<string>[&^r]?(?:${QUOTED}))`,
    String.raw`(?<number>0[xX][\da-fA-F_]+|0[bB][01_]+|(?:\d[\d_]*(?:\.(?!\.)[\d_]*)?|\.\d[\d_]*)(?:[eE][+-]?\d+)?)`,
    String.raw`(?<annotation>@\w+)`,
    String.raw`(?<name>[\p{ID_Start}_]\p{ID_Continue}*)`,
    String.raw`(?<sign>\*\*|<<|>>|->|[=!<>]=|[^])`,
  ].join("|"),
  "gu",
);

const KINDS = ["name", "annotation", "number", "string", "sign"] as const;

/** Gives 1 for a token that opens a bracket, -1 for one that closes it, and otherwise 0. */
export const bracketStep = ({ text }: Token): number =>
  Number(["(", "[", "{"].includes(text)) - Number([")", "]", "}"].includes(text));

/** Splits GDScript into lines of tokens. A string or a bracket that is never closed is a `ProblemError`. */
export function scriptLines(file: string, source: string): ScriptLine[] {
  const fault = (at: number, what: string): Error =>
    errorIn(file, "damaged-file", `line ${source.slice(0, at).split("\n").length}: ${what}. Mend the script in Godot.`);
  if (source.includes("\r") && !source.includes("\n"))
    throw fault(0, "its lines end in a carriage return alone, which Godot does not read");
  const lines: ScriptLine[] = [];
  const brackets: Token[] = [];
  let line: ScriptLine = { indent: 0, tokens: [], docAbove: [] };
  for (const { 0: text, index: at, groups = {} } of source.matchAll(TOKEN)) {
    const kind = KINDS.find((each) => groups[each] !== undefined);
    if (kind) {
      const token = { kind, text, at };
      if (text === '"' || text === "'") throw fault(at, "a string is never closed");
      if (bracketStep(token) > 0) brackets.push(token);
      else if (bracketStep(token) < 0) brackets.pop();
      if (line.tokens.push(token) === 1) lines.push(line);
    } else if (groups.space && line.tokens.length === 0) line.indent += text.replace("\uFEFF", "").length;
    else if (text.startsWith("##") && brackets.length === 0) line.docAfter = text.replace(/^#+/, "").trim();
    else if (groups.newline && brackets.length === 0) {
      const { tokens, docAbove, docAfter } = line;
      const isOnlyDoc = tokens.length === 0 && docAfter !== undefined;
      line = { indent: 0, tokens: [], docAbove: isOnlyDoc ? [...docAbove, docAfter] : [] };
    }
  }
  if (brackets.length > 0) throw fault(brackets[0].at, `a "${brackets[0].text}" is never closed`);
  return lines;
}

const ESCAPES: Record<string, string> = { a: "\x07", b: "\b", f: "\f", n: "\n", r: "\r", t: "\t", v: "\v", "\n": "" };

/** The text that a string token stands for. */
export function stringOf({ text }: Token): string {
  const quoted = text.replace(/^[&^r]/, "").replaceAll("\r\n", "\n");
  const quotes = /^("""|''')/.test(quoted) ? 3 : 1;
  const inner = quoted.slice(quotes, -quotes);
  if (text.startsWith("r")) return inner;
  return inner.replace(/\\(u[\da-fA-F]{4}|U(?:0[\da-fA-F]|10)[\da-fA-F]{4}|.)/gs, (_, code: string) =>
    code.length > 1 ? String.fromCodePoint(Number.parseInt(code.slice(1), 16)) : (ESCAPES[code] ?? code),
  );
}

/** Steps through some tokens. */
export class TokenCursor {
  private readonly tokens: readonly Token[];
  private at = 0;

  constructor(tokens: readonly Token[]) {
    this.tokens = tokens;
  }

  peek(): Token | undefined {
    return this.tokens[this.at];
  }

  next(): Token | undefined {
    return this.tokens[this.at++];
  }

  skip(text: string): boolean {
    return this.peek()?.text === text && this.next() !== undefined;
  }

  /** Takes the tokens before the first of `ends` that is outside all brackets. */
  until(...ends: string[]): Token[] {
    const start = this.at;
    let depth = 0;
    for (let token = this.peek(); token && (depth > 0 || !ends.includes(token.text)); token = this.peek()) {
      depth += bracketStep(token);
      this.at++;
    }
    return this.tokens.slice(start, this.at);
  }

  /** Takes the items of a list whose opening bracket has been skipped, and its closing bracket. */
  items(close: string): Token[][] {
    const items: Token[][] = [];
    while (this.peek() && !this.skip(close)) {
      items.push(this.until(",", close));
      this.skip(",");
    }
    return items;
  }
}
