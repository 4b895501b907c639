import { createHash } from "node:crypto";
import { type BigIntStats, createReadStream } from "node:fs";
import { readFile, stat } from "node:fs/promises";
import { getOrInsert } from "../../base/collections.ts";
import type { OutputFile } from "../../base/files.ts";
import { ifPresent } from "../system-errors.ts";

const TEXT = /\.(tscn|tres|gd|gdshader|gdshaderinc|cs|svg|json|py)$/i;

const PIECE = 2 ** 20;

const hashed = new WeakMap<object, string>();

/** Hashes a file's content. Line endings in text files are ignored, since Git may change them on Windows. */
export function fingerprint(path: string, content: OutputFile["content"]): string {
  const hash = createHash("sha1");
  const ofText = (text: string): string => hash.update(text.replaceAll("\r\n", "\n")).digest("hex");
  if (typeof content === "string") return ofText(content);
  return getOrInsert(hashed, content, () => {
    if (TEXT.test(path)) return ofText(Buffer.concat(content).toString());
    for (const piece of content) hash.update(piece);
    return hash.digest("hex");
  });
}

/** Computes the `fingerprint` of a file on disk. A large file is streamed, since a GLB may not fit in one buffer. */
async function fingerprintOnDisk(path: string, size: number): Promise<string> {
  if (size <= PIECE) return fingerprint(path, [await readFile(path)]);
  const hash = createHash("sha1");
  const isText = TEXT.test(path);
  const options = { encoding: isText ? "utf8" : undefined, highWaterMark: PIECE } as const;
  let carried = "";
  for await (const piece of createReadStream(path, options)) {
    if (isText) {
      // A CRLF may be split between two pieces, so a final CR waits for the next piece.
      const text: string = (carried + piece).replaceAll("\r\n", "\n");
      carried = text.endsWith("\r") ? "\r" : "";
      hash.update(text.slice(0, text.length - carried.length));
    } else hash.update(piece);
  }
  return hash.update(carried).digest("hex");
}

const statsOf = (path: string): Promise<BigIntStats | undefined> =>
  ifPresent(path, (file) => stat(file, { bigint: true }));

const stampOf = (stats: BigIntStats | undefined): string | undefined =>
  stats && `${stats.ino} ${stats.size} ${stats.mtimeNs} ${stats.ctimeNs}`;

/** Caches the fingerprints of files on disk. A file is read again only when its inode, size or timestamps change. */
export class Fingerprints {
  private readonly known = new Map<string, { stamp: string | undefined; print: string | undefined }>();

  /** Returns a file's fingerprint, or undefined if there is no such file. */
  async of(path: string): Promise<string | undefined> {
    const stats = await statsOf(path);
    const stamp = stampOf(stats);
    if (stamp !== this.known.get(path)?.stamp) {
      const print = await ifPresent(path, (file) => fingerprintOnDisk(file, Number(stats?.size ?? 0)));
      this.known.set(path, { stamp, print });
    }
    return this.known.get(path)?.print;
  }

  /** Records the fingerprint of a file that has just been written, so that it need not be read back. */
  async note(path: string, content: OutputFile["content"]): Promise<void> {
    this.known.set(path, { stamp: stampOf(await statsOf(path)), print: fingerprint(path, content) });
  }
}
