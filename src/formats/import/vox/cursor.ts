import { errorIn, type ProblemError } from "../../../base/problem.ts";

export type Attributes = ReadonlyMap<string, string>;

export function damaged(path: string, what: string): ProblemError {
  return errorIn(path, "damaged-file", `${what}, so the file is cut short or damaged. Save it again from MagicaVoxel.`);
}

/** Reads a range of a little-endian file. Every count is checked against the bytes that are left before it is used. */
export class Cursor {
  private readonly path: string;
  private readonly file: Uint8Array;
  private readonly end: number;
  private at: number;

  constructor(path: string, file: Uint8Array, start = 0, end = file.length) {
    this.path = path;
    this.file = file;
    this.at = start;
    this.end = end;
  }

  get done(): boolean {
    return this.at === this.end;
  }

  fault(what: string): ProblemError {
    return damaged(this.path, `at byte ${this.at}, ${what}`);
  }

  bytes(length: number): Uint8Array {
    const left = this.end - this.at;
    if (length < 0 || length > left) throw this.fault(`${length} bytes are called for and ${left} are left`);
    this.at += length;
    return this.file.subarray(this.at - length, this.at);
  }

  /** Skips the next `length` bytes, and returns a separate cursor over them. */
  part(length: number): Cursor {
    this.bytes(length);
    return new Cursor(this.path, this.file, this.at - length, this.at);
  }

  int(): number {
    const [a, b, c, d] = this.bytes(4);
    return a | (b << 8) | (c << 16) | (d << 24);
  }

  text(length = this.int()): string {
    return new TextDecoder().decode(this.bytes(length));
  }

  /** Reads a count, and then that many items. */
  list<T>(item: () => T): T[] {
    const count = this.int();
    if (count < 0 || count > this.end - this.at) throw this.fault(`a list claims ${count} items`);
    return Array.from({ length: count }, item);
  }

  attributes(): Attributes {
    return new Map(this.list(() => [this.text(), this.text()]));
  }
}
