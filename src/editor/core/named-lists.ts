/** Helpers for the lists of named things that a project has, such as its families, layers and levels. */
import { distinctNames, fileStem, foldName } from "../../base/names.ts";

export type Named = readonly { name: string }[];

export const unusedName = (wanted: string, among: Named): string =>
  distinctNames(
    [wanted],
    (name) => name,
    among.map(({ name }) => name),
  )[0];

/** Gives a layer a name such as "Bridges 2". "Bridges-2" would read as a height in the list of layers. */
export function unusedLayerName(wanted: string, among: Named): string {
  const taken = new Set(among.map(({ name }) => foldName(name)));
  let title = wanted;
  for (let copy = 2; taken.has(foldName(title)); copy++) title = `${wanted} ${copy}`;
  return title;
}

/** Says what is wrong with giving this name to one item of a list, if anything is. */
export function nameError(name: string, current: string, among: Named): string | undefined {
  if (name === "") return "A name cannot be empty.";
  return name !== current && among.some((other) => other.name === name) ? `"${name}" is taken.` : undefined;
}

/** A copy of a list in which one item has moved by some places. */
export function moved<T>(list: readonly T[], item: T, by: number): T[] {
  const to = Math.max(0, list.indexOf(item) + by);
  return list.filter((other) => other !== item).toSpliced(to, 0, item);
}

/** The name of a level's file without its ending. */
export const levelStem = (file: string): string => file.replace(/(\.level)?\.json$/i, "");

/** A name for a level's file that is none of those that are `taken`. */
export const unusedLevelFile = (wanted: string, taken: readonly string[]): string =>
  `${distinctNames([wanted], fileStem, taken.map(levelStem))[0]}.level.json`;
