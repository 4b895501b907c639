import type { Files } from "../../../base/files.ts";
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

/**
 * Reads an OBJ or MTL file. These formats have no set encoding, and older programs on Windows write their own code page.
 * Only names and comments can hold other letters than ASCII's, so the commonest of those pages is a safe guess.
 */
export async function readObjText(files: Files, path: string): Promise<string> {
  const bytes = await files.read(path);
  const encoding = BYTE_ORDER_MARKS.get(`${bytes[0]} ${bytes[1]}`) ?? "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

const BYTE_ORDER_MARKS = new Map([
  ["255 254", "utf-16le"],
  ["254 255", "utf-16be"],
]);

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

/** How C's libraries print a number that is none, such as `nan`, `-nan(ind)`, `inf` and `-1.#IND00`. */
const NOT_A_NUMBER = /(?<=^|\s)[-+]?(nan(\(\w*\))?|inf(inity)?|1\.#(ind|inf|[qs]nan)\d*)(?=\s|$)/gi;

/**
 * Reads the numbers of a normal or a UV, with 0 for each that is none. Exporters write those for faces with no area, and
 * a normal of zeros is replaced by its face's.
 */
export const lenientNumbersOf = (statement: Statement, counts: readonly number[]): number[] =>
  numbersOf({ ...statement, rest: statement.rest.replace(NOT_A_NUMBER, "0") }, counts);

/** Reads a statement's numbers. `counts` lists how many of them it may have. */
export function numbersOf(statement: Statement, counts: readonly number[]): number[] {
  const numbers = wordsOf(statement).map(Number);
  if (counts.includes(numbers.length) && numbers.map(Math.fround).every(Number.isFinite)) return numbers;
  throw errorAt(
    statement,
    `"${statement.keyword}" needs ${counts.join(" or ")} numbers such as 0.5, not "${statement.rest.slice(0, 60)}". Export the model again.`,
  );
}
