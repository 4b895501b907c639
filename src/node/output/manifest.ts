import { readdir } from "node:fs/promises";
import { join } from "pathe";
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
