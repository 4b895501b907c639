/** Checks that no schema can make: that names are given once, and that those referred to exist. */

import { isBuiltIn, loadedFamily } from "../../assets/kits/families.ts";
import { type Problem, problemsOf, quoteAll } from "../../base/problem.ts";
import { suggest } from "../../base/suggest.ts";
import type { Family, Project } from "../../model/project.ts";
import type { PartRules } from "../../model/settings/part-rules.ts";
import { tileKey } from "../../model/tiles/tileset.ts";
import type { JsonPath } from "../schema-faults.ts";
import type { JsonFile } from "./json.ts";

export const namesOf = (all: readonly { name: string }[] = []): string[] => all.map(({ name }) => name);

/** Reports the first name that is repeated in the list at `at`. Entries that are null are skipped. Lists that share their names also share `seen`. */
export function duplicateNameProblems(
  json: JsonFile,
  at: JsonPath,
  what: string,
  names: readonly (string | null)[],
  seen = new Set<string>(),
): Problem[] {
  const index = names.findIndex((name) => name !== null && seen.size === seen.add(name).size);
  if (index < 0) return [];
  return [
    json.problem(
      [...at, index],
      "duplicate-name",
      `the ${what} "${names[index]}" is there already. Rename or remove one.`,
    ),
  ];
}

export function unknownNameProblems(
  json: JsonFile,
  at: JsonPath,
  what: string,
  name: string,
  names: readonly string[],
): Problem[] {
  if (names.includes(name)) return [];
  const advice = suggest(name, names, `The project has ${quoteAll(names) || "none"}.`);
  return [json.problem(at, "unknown-name", `there is no ${what} "${name}". ${advice}`)];
}

export function checkProject(json: JsonFile, project: Omit<Project, "levels">): Problem[] {
  const { families, parts } = project;
  const [names, kits, packs, atlases] = [families, project.kits, project.packs, project.atlases].map(namesOf);
  return [
    ...duplicateNameProblems(json, ["families"], "family", names),
    ...families.flatMap((family, index) => {
      const { joins, texture } = family;
      const at = ["families", index];
      return [
        ...checkKit(json, [...at, "kit"], family, [...kits, ...packs]),
        ...joins.flatMap((name, place) => unknownNameProblems(json, [...at, "joins", place], "family", name, names)),
        ...(texture ? unknownNameProblems(json, [...at, "texture", "atlas"], "atlas", texture.atlas, atlases) : []),
      ];
    }),
    ...checkRules(json, ["parts"], parts),
    ...checkTerrain(json, project),
    ...checkTilesets(json, project),
    ...duplicateNameProblems(json, ["entities"], "entity type", namesOf(project.entities)),
    ...(project.entities ?? []).flatMap(({ fields }, index) =>
      duplicateNameProblems(json, ["entities", index, "fields"], "field", namesOf(fields)),
    ),
    ...duplicateNameProblems(json, ["levelFields"], "field", namesOf(project.levelFields)),
    ...duplicateNameProblems(json, ["kits"], "kit", kits),
    ...duplicateNameProblems(json, ["packs"], "kit or pack", packs, new Set(kits)),
    ...duplicateNameProblems(json, ["atlases"], "atlas", atlases),
  ];
}

export function checkRules(json: JsonFile, at: JsonPath, parts: PartRules | undefined): Problem[] {
  const rules = parts?.rules ?? [];
  const kinds = rules.map(({ kind }) => kind);
  const shared = rules.flatMap(({ icon }, index) => {
    const first = rules.findIndex((other) => other.icon === icon);
    if (icon === undefined || first === index) return [];
    const message = `icon ${icon} is "${kinds[first]}" already. Give this rule another.`;
    return json.problem([...at, "rules", index, "icon"], "duplicate-name", message);
  });
  return [...duplicateNameProblems(json, [...at, "rules"], "kind", kinds), ...shared];
}

function checkTerrain(json: JsonFile, { terrain = [], tilesets, parts }: Omit<Project, "levels">): Problem[] {
  const names = namesOf(terrain);
  return [
    ...duplicateNameProblems(json, ["terrain"], "terrain", names),
    ...terrain.flatMap(({ name, tileset, joins = [], shadow }, index) => [
      ...(shadow ? unknownNameProblems(json, ["terrain", index, "shadow"], "terrain", shadow, names) : []),
      ...(tileset
        ? unknownNameProblems(json, ["terrain", index, "tileset"], "tileset", tileset, namesOf(tilesets))
        : []),
      ...joins.flatMap((other, at) =>
        unknownNameProblems(json, ["terrain", index, "joins", at], "terrain", other, names),
      ),
      ...(parts?.rules.some(({ kind }) => kind === name)
        ? [json.problem(["terrain", index, "name"], "duplicate-name", `"${name}" is also a kind of part. Rename one.`)]
        : []),
    ]),
  ];
}

function checkTilesets(
  json: JsonFile,
  { tilesets = [], stamps = [], terrain, parts }: Omit<Project, "levels">,
): Problem[] {
  const taken = new Set([...namesOf(terrain), ...(parts?.rules ?? []).map(({ kind }) => kind)]);
  return [
    ...duplicateNameProblems(json, ["tilesets"], "tileset, terrain or kind of part", namesOf(tilesets), taken),
    ...tilesets.flatMap(({ tiles = [] }, index) =>
      duplicateNameProblems(
        json,
        ["tilesets", index, "tiles"],
        "tile",
        tiles.map(({ tile }) => tileKey(tile)),
      ),
    ),
    ...duplicateNameProblems(json, ["stamps"], "stamp", namesOf(stamps)),
    ...stamps.flatMap(({ tiles }, index) =>
      [...new Set(tiles.map(({ cell }) => cell.family))].flatMap((name) =>
        unknownNameProblems(json, ["stamps", index, "tiles"], "tileset", name, namesOf(tilesets)),
      ),
    ),
  ];
}

function checkKit(json: JsonFile, at: JsonPath, family: Family, kits: readonly string[]): Problem[] {
  const isPath = /[./\\]/.test(family.kit) && !isBuiltIn(family.kit);
  try {
    if (!isPath && !kits.includes(family.kit)) loadedFamily(family);
    return [];
  } catch (error) {
    return problemsOf(error).map(({ message }) => json.problem(at, "unknown-name", message));
  }
}
