import { readdir, readFile, stat } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { join } from "pathe";
import type { OutputFile } from "../base/files.ts";

interface PackageFile extends OutputFile {
  content: Uint8Array[];
}

/** A path within the installed package. */
export const packagePath = (path: string): string => fileURLToPath(new URL(`../../${path}`, import.meta.url));

/** Reads all the files under one of the package's folders, and gives them paths under the folder `into`. */
export async function packageFiles(folder: string, into = ""): Promise<PackageFile[]> {
  const names = (await readdir(packagePath(folder))).sort();
  const found = names.map(async (name): Promise<PackageFile[]> => {
    const [from, path] = [`${folder}/${name}`, join(into, name)];
    const isFolder = (await stat(packagePath(from))).isDirectory();
    return isFolder ? packageFiles(from, path) : [{ path, content: [await readFile(packagePath(from))] }];
  });
  return (await Promise.all(found)).flat();
}
