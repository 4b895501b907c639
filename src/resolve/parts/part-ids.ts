import { getOrInsert } from "../../base/collections.ts";
import { hashOf } from "../../base/hash.ts";
import { distinctNames, nodeName } from "../../base/names.ts";
import type { Vec2 } from "../../base/space.ts";
import type { Layer } from "../../model/layer.ts";
import type { FoundPart, Part } from "./part.ts";

/**
 * Gives a part the id that also names its node, so that no change to another part renames it. `red_door` at (3, 4) is
 * `RedDoor_3_4`, and a map object is named by its own name or its id.
 */
export function partId({ kind, x, y, object }: Part): string {
  const title = kind.replace(/(?:^|[\s_-]+)(.)/gu, (_, letter: string) => letter.toUpperCase());
  if (!object) return nodeName(`${title}_${x}_${y}`);
  return nodeName(object.name ?? `${title}_${object.id.length > 8 ? hashOf(object.id).toString(36) : object.id}`);
}

/**
 * Pairs each of a layer's parts with a distinct id, in the order given. A part that keeps an id has that, and if it was
 * cut in two, the first piece does. Objects that share a name are numbered in the order of their own ids, so moving one
 * renames none.
 */
export function withIds(parts: readonly FoundPart[]): [FoundPart, string][] {
  const keepers = new Map<string, FoundPart>();
  for (const found of parts) if (found.part.id !== undefined) getOrInsert(keepers, found.part.id, () => found);
  const ids = new Map(Array.from(keepers, ([id, found]) => [found, id]));
  const numberOf = ({ part }: FoundPart): number => Number(part.object?.id) || 0;
  const others = parts.filter((found) => !ids.has(found)).sort((a, b) => numberOf(a) - numberOf(b));
  const distinct = distinctNames(
    others.map(({ part }) => partId(part)),
    String,
    [...keepers.keys()],
  );
  for (const [index, found] of others.entries()) ids.set(found, distinct[index]);
  return parts.map((found) => [found, ids.get(found) as string]);
}

/** Visits the cells of a 2D layer that keep their part's id. Most layers have none, and are not searched. */
export function forEachKeptId(layer: Layer, visit: (id: string, at: Vec2) => void): void {
  if (!layer.palette.some((cell) => cell?.id !== undefined)) return;
  layer.forEach2D((x, y, { id }) => {
    if (id !== undefined) visit(id, [x, y]);
  });
}

export function hasKeptIds(layer: Layer): boolean {
  let isFound = false;
  forEachKeptId(layer, () => {
    isFound = true;
  });
  return isFound;
}
