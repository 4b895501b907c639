import { errorIn, type ProblemError } from "../../../base/problem.ts";

/** One line of an OBJ or MTL file, with its continuations. */
export interface Statement {
  file: string;
  /** The line on which the statement starts, counted from 1. */
  line: number;
  /** The keyword is converted to lower case. */
  keyword: string;
  /** All that follows the keyword. A `#` stays, since names such as "Material #25" hold one. */
  rest: string;
}

export function* statementsOf(file: string, text: string): Generator<Statement> {
  const lines = text.split(/\r\n?|\n/);
  for (let index = 0; index < lines.length; index++) {
    const line = index + 1;
    let whole = lines[index].trim();
    if (whole === "" || whole.startsWith("#")) continue;
    while (whole.endsWith("\\")) whole = `${whole.slice(0, -1)} ${lines[++index] ?? ""}`.trim();
    const [keyword] = whole.split(/\s/, 1);
    if (keyword) yield { file, line, keyword: keyword.toLowerCase(), rest: whole.slice(keyword.length).trim() };
  }
}

export function errorAt({ file, line }: Statement, message: string): ProblemError {
  return errorIn(file, "damaged-file", `line ${line}: ${message}`);
}

/** Splits a statement's arguments into words, up to any comment. */
export function wordsOf({ rest }: Statement): string[] {
  return rest.split("#", 1)[0].match(/\S+/g) ?? [];
}

/** Reads a statement's numbers. `counts` lists how many of them it may have. */
export function numbersOf(statement: Statement, counts: readonly number[]): number[] {
  const numbers = wordsOf(statement).map(Number);
  if (counts.includes(numbers.length) && numbers.map(Math.fround).every(Number.isFinite)) return numbers;
  throw errorAt(
    statement,
    `"${statement.keyword}" needs ${counts.join(" or ")} numbers such as 0.5, not "${statement.rest.slice(0, 60)}". Export the model again.`,
  );
}
