import { readdir } from "node:fs/promises";
import { join } from "pathe";
import { ifPresent, textIfPresent } from "../system-errors.ts";

/** Each scene or GLB has a hidden manifest beside it, which lists it and the files that it needs. */
export interface Manifest {
  /** By path: the fingerprints of what Tilewright wrote there. There are two while a file is being replaced. */
  files: Map<string, string[]>;
  /** The file of the project that has the scene's level, by its path from the manifest's folder. */
  owner?: string;
}

export const manifestPath = (folder: string, main: string): string => join(folder, `.${main}.tilewright`);

/** The names, without `.tscn`, of the scenes in a folder that have a manifest. */
export async function builtScenesIn(folder: string): Promise<string[]> {
  const names = (await ifPresent(folder, (path) => readdir(path))) ?? [];
  return names.sort().flatMap((name) => /^\.(.+)\.tscn\.tilewright$/.exec(name)?.[1] ?? []);
}

/** Lines that make no sense are passed over, as are paths that leave the folder: such files count as someone else's. */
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
