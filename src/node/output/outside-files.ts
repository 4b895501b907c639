import { pathWithin } from "../../base/files.ts";
import { findOnDisk, realLocation } from "../paths.ts";

const locate = async (path: string): Promise<string> => realLocation(await findOnDisk(path));

/**
 * Returns the full paths of the files that, once links are followed, lie in none of the `expected` places. A project
 * from someone else can name any file on the disk, or a link to it, and so have it copied into a game that is then
 * published.
 */
export async function outsideFiles(
  files: readonly string[],
  expected: readonly (string | undefined)[],
): Promise<string[]> {
  const places = await Promise.all(expected.filter((path) => path !== undefined).map(locate));
  const found = new Set(await Promise.all(files.map(locate)));
  return [...found].filter((file) => places.every((place) => pathWithin(place, file) === undefined)).sort();
}
