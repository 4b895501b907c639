import { createHash } from "node:crypto";
import type { BigIntStats } from "node:fs";
import { createReadStream } from "node:fs";
import { readdir, readFile, stat } from "node:fs/promises";
import { join } from "pathe";
import { getOrInsert } from "../../base/collections.ts";
import type { OutputFile } from "../../base/files.ts";
import { ifPresent, textIfPresent } from "../system-errors.ts";

/**
 * Each scene or GLB has a hidden manifest beside it, which records the files that Tilewright wrote for it. That is how
 * a later build tells its own files from those that a person made or edited.
 */
export interface Manifest {
  /**
   * For each path, the fingerprint of what Tilewright wrote there. While a file is being replaced, both versions are
   * listed.
   */
  files: Map<string, string[]>;
  /** The project file that lists the scene's level, relative to the manifest's folder. */
  owner?: string;
}

export const manifestPath = (folder: string, main: string): string => join(folder, `.${main}.tilewright`);

/** Lists the scenes in a folder that have a manifest, by their names without `.tscn`. */
export async function builtScenesIn(folder: string): Promise<string[]> {
  const names = (await ifPresent(folder, (path) => readdir(path))) ?? [];
  return names.sort().flatMap((name) => /^\.(.+)\.tscn\.tilewright$/.exec(name)?.[1] ?? []);
}

/**
 * Reads a manifest. Malformed lines and paths that leave the folder are skipped, so those files count as someone
 * else's.
 */
export async function readManifest(path: string): Promise<Manifest> {
  const files: Manifest["files"] = new Map();
  const text = (await textIfPresent(path)) ?? "";
  for (const [, hash, file] of text.matchAll(/^([0-9a-f]{40}) {2}(.+)$/gm)) {
    if (!file.split(/[\\/]/).includes("..")) files.set(file, [...(files.get(file) ?? []), hash]);
  }
  return { files, owner: /^project {2}(.+)$/m.exec(text)?.[1] };
}

export function manifestText({ files, owner }: Manifest): string {
  const lines = [...files]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .flatMap(([file, hashes]) => [...new Set(hashes)].map((hash) => `${hash}  ${file}`));
  return [
    "# What Tilewright wrote here, so that it never replaces anything else. Keep it with the output.",
    ...(owner === undefined ? [] : [`project  ${owner}`]),
    ...lines,
    "",
  ].join("\n");
}

const TEXT = /\.(tscn|tres|gd|gdshader|gdshaderinc|cs|svg|json|tmj|world|py)$/i;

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
  private readonly known = new Map<string, { stamp: string | undefined; hash: string | undefined }>();

  /** Returns a file's fingerprint, or undefined if there is no such file. */
  async of(path: string): Promise<string | undefined> {
    const stats = await statsOf(path);
    const stamp = stampOf(stats);
    if (stamp !== this.known.get(path)?.stamp) {
      const hash = await ifPresent(path, (file) => fingerprintOnDisk(file, Number(stats?.size ?? 0)));
      this.known.set(path, { stamp, hash });
    }
    return this.known.get(path)?.hash;
  }

  /** Records the fingerprint of a file that has just been written, so that it need not be read back. */
  async note(path: string, content: OutputFile["content"]): Promise<void> {
    this.known.set(path, { stamp: stampOf(await statsOf(path)), hash: fingerprint(path, content) });
  }
}
