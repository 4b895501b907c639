import { errorIn, type ProblemError } from "../../../../base/problem.ts";

/** A byte order mark at the start of a string belongs to its text. */
const UTF8 = new TextDecoder("utf-8", { ignoreBOM: true });

/** Reads the numbers and strings of a binary resource. Every count is checked against the bytes that are left. */
export class ByteReader {
  readonly file: string;
  at = 0;
  littleEndian = true;
  private readonly all: Uint8Array;
  private readonly view: DataView;

  constructor(file: string, bytes: Uint8Array) {
    this.file = file;
    this.all = bytes;
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  fault(what: string): ProblemError {
    return errorIn(this.file, "damaged-file", `${what}, so it is cut short or damaged. Save it again from Godot.`);
  }

  bytes(length: number): Uint8Array {
    return this.all.subarray(this.take(length), this.at);
  }

  uint16(): number {
    return this.view.getUint16(this.take(2), this.littleEndian);
  }

  uint32(): number {
    return this.view.getUint32(this.take(4), this.littleEndian);
  }

  int32(): number {
    return this.uint32() | 0;
  }

  int64(): bigint {
    return this.view.getBigInt64(this.take(8), this.littleEndian);
  }

  float32(): number {
    return this.view.getFloat32(this.take(4), this.littleEndian);
  }

  float64(): number {
    return this.view.getFloat64(this.take(8), this.littleEndian);
  }

  /** A string is stored as its length and its UTF-8 bytes, of which the last is a zero. */
  string(length = this.uint32()): string {
    return UTF8.decode(this.bytes(length).subarray(0, -1));
  }

  /** Reads a count, unless it is given, and then that many items. */
  list<T>(item: (index: number) => T, length = this.uint32()): T[] {
    if (length > this.all.length - this.at) throw this.fault(`a list claims ${length} items`);
    return Array.from({ length }, (_, index) => item(index));
  }

  /** Moves past some bytes, and returns where they start. */
  private take(length: number): number {
    if (this.at < 0 || this.at + length > this.all.length) throw this.fault("the file ends too soon");
    this.at += length;
    return this.at - length;
  }
}
