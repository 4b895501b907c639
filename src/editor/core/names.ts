import { distinctNames, foldName } from "../../base/names.ts";
import type { Editor } from "./editor.ts";

export type Named = readonly { name: string }[];

export const freshName = (wanted: string, among: Named): string =>
  distinctNames(
    [wanted],
    (name) => name,
    among.map(({ name }) => name),
  )[0];

/** For a layer: "Bridges 2", since "Bridges-2" beside a column of heights reads as one. */
export function freshTitle(wanted: string, among: Named): string {
  const taken = new Set(among.map(({ name }) => foldName(name)));
  let title = wanted;
  for (let copy = 2; taken.has(foldName(title)); copy++) title = `${wanted} ${copy}`;
  return title;
}

/** What is wrong with giving one of a list this name, if anything. */
export function nameFault(name: string, current: string, among: Named): string | undefined {
  if (name === "") return "A name cannot be empty.";
  return name !== current && among.some((other) => other.name === name) ? `"${name}" is taken.` : undefined;
}

/** The names that a cell of a 2D level can have. */
export const namedKinds = (editor: Editor): { name: string }[] => [
  ...[...editor.rules.keys()].map((name) => ({ name })),
  ...(editor.project.terrain ?? []),
];
