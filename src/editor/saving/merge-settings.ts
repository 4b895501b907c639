/** Joins two versions of `tilewright.json`, setting by setting. */

import { projectSchema } from "../../formats/project/schema.ts";
import { isRecord } from "../../formats/schema-faults.ts";
import { heightmapsOf } from "../../model/layer-source.ts";
import type { Level } from "../../model/level.ts";
import type { Project } from "../../model/project.ts";
import { is2D, is3D } from "../core/level-kinds.ts";

type Settings = Omit<Project, "levels">;

const same = (one: unknown, other: unknown): boolean => JSON.stringify(one) === JSON.stringify(other);

/**
 * `texts` are those of the earlier version, of mine and of theirs. `prefersTheirs` is asked only where both sides
 * changed one setting. What one side deleted stays if the `changed` levels, which may be the other side's, still use
 * it.
 */
export function mergeSettings(
  texts: readonly (string | undefined)[],
  sides: readonly [mine: Project, theirs: Project],
  changed: readonly Level[],
  prefersTheirs: () => boolean,
): Settings {
  const [base, mine, theirs] = texts.map((text): object => ({ ...JSON.parse(text || "{}"), levels: ["any"] }));
  if (same(mine, theirs)) return sides[0];
  const merged = mergeValues(base, mine, theirs, prefersTheirs);
  const { $schema, format, levels, ...settings } = projectSchema.parse(merged);
  return withWhatIsUsed(settings, changed, sides);
}

/** Objects are merged key by key, and lists of named things, such as the families, name by name. */
function mergeValues(base: unknown, mine: unknown, theirs: unknown, prefersTheirs: () => boolean): unknown {
  if (same(mine, theirs) || same(theirs, base)) return mine;
  if (same(mine, base)) return theirs;
  const isList = [base, mine, theirs].some(Array.isArray);
  const [was, my, their] = [base, mine, theirs].map(
    isList ? byName : (value) => (isRecord(value) ? new Map(Object.entries(value)) : undefined),
  );
  if (!my || !their) return prefersTheirs() ? theirs : mine;
  const entries = [...new Set([...my.keys(), ...their.keys()])]
    .map((key) => [key, mergeValues(was?.get(key), my.get(key), their.get(key), prefersTheirs)] as const)
    .filter(([, value]) => value !== undefined);
  return isList ? entries.map(([, value]) => value) : Object.fromEntries(entries);
}

/** Maps a list by its items' names, or returns nothing if they have none. A list that is left out counts as empty. */
function byName(list: unknown = []): Map<unknown, unknown> | undefined {
  if (!Array.isArray(list) || !list.every((item) => isRecord(item) && (item.name ?? item.kind))) return undefined;
  return new Map(list.map((item) => [item.name ?? item.kind, item]));
}

function withWhatIsUsed(settings: Settings, levels: readonly Level[], sides: readonly Settings[]): Settings {
  /** Returns one of the merged lists, with those items of the two sides added that are used but missing from it. */
  function complete<T extends { name: string } | { kind: string }>(
    listOf: (settings: Settings) => readonly T[] | undefined,
    used: readonly (string | undefined)[],
  ): T[] {
    const nameOf = (item: T): string => ("name" in item ? item.name : item.kind);
    const items = [...(listOf(settings) ?? [])];
    for (const item of sides.flatMap((side) => listOf(side) ?? []))
      if (used.includes(nameOf(item)) && !items.map(nameOf).includes(nameOf(item))) items.push(item);
    return items;
  }
  const [in3D, in2D] = [is3D, is2D].map((isOfKind) => paintedIn(levels.filter(isOfKind)));
  const inStamps = (settings.stamps ?? []).flatMap(({ tiles }) => tiles.map(({ cell }) => cell.family));
  const families = withKnownJoins(complete(({ families }) => families, in3D));
  const rules = complete(({ parts }) => parts?.rules, in2D);
  const parts = settings.parts ?? (rules.length > 0 ? (sides[0].parts ?? sides[1].parts) : undefined);
  return {
    ...settings,
    families,
    terrain: withKnownJoins(complete(({ terrain }) => terrain, in2D)),
    tilesets: complete(({ tilesets }) => tilesets, [...in2D, ...inStamps]),
    parts: parts && { ...parts, rules },
    entities: complete(
      ({ entities }) => entities,
      levels.flatMap(({ layers }) => layers.flatMap(({ entities }) => Array.from(entities, ({ type }) => type))),
    ),
    kits: complete(
      ({ kits }) => kits,
      families.map(({ kit }) => kit),
    ),
    atlases: complete(
      ({ atlases }) => atlases,
      families.map(({ texture }) => texture?.atlas),
    ),
  };
}

/** The families, terrain and kinds of part that some levels hold. */
function paintedIn(levels: readonly Level[]): (string | undefined)[] {
  const names = new Set<string | undefined>();
  for (const layer of levels.flatMap(({ layers }) => layers)) {
    layer.edits.forEachRun((_x, _y, _z, _length, code) => names.add(layer.palette[code]?.family));
    for (const { family } of heightmapsOf(layer)) names.add(family);
  }
  return [...names];
}

const withKnownJoins = <T extends { name: string; joins?: readonly string[] }>(all: readonly T[]): T[] =>
  all.map((each) => ({ ...each, joins: each.joins?.filter((other) => all.some(({ name }) => name === other)) }));
