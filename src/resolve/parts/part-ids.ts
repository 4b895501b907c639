import { hashOf } from "../../base/hash.ts";
import { distinctNames, nodeName } from "../../base/names.ts";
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
 * Pairs each of a layer's parts with a distinct id, in the order given. Objects that share a name are numbered in the
 * order of their own ids, so moving one renames none.
 */
export function withIds(parts: readonly FoundPart[]): [FoundPart, string][] {
  const numberOf = ({ part }: FoundPart): number => Number(part.object?.id) || 0;
  const inOrder = parts.toSorted((a, b) => numberOf(a) - numberOf(b));
  const distinct = distinctNames(
    inOrder.map(({ part }) => partId(part)),
    String,
  );
  const ids = new Map(inOrder.map((found, index) => [found, distinct[index]]));
  return parts.map((found) => [found, ids.get(found) as string]);
}
