import type { Level } from "../../../model/level.ts";
import type { Project } from "../../../model/project.ts";

/** Names what a level has that works only if the play script does its part, as in "it knows nothing of doors". */
export function needsOf({ layers, place, environment = {} }: Level, { entities: types = [] }: Project): string[] {
  const baseOf = (type: string): string | undefined => (types.find(({ name }) => name === type) ?? { base: type }).base;
  const used = new Set(layers.flatMap(({ entities }) => Array.from(entities, ({ type }) => type)));
  const bases = Array.from(used, baseOf);
  const needs = {
    doors: bases.includes("door"),
    triggers: bases.includes("trigger"),
    "neighbouring levels": place !== undefined,
    "a level's setting": Object.values(environment).some((value) => value !== undefined),
  };
  return Object.entries(needs).flatMap(([name, isNeeded]) => (isNeeded ? name : []));
}
