/** Joins the project that was made of a map to the open one. Nothing that the open project has is changed. */

import { withoutUndefined } from "../../base/collections.ts";
import { distinctNames, foldName } from "../../base/names.ts";
import type { Vec2, Vec3 } from "../../base/space.ts";
import { boundsOfLevel } from "../../compile/world.ts";
import { mapReferences } from "../../model/entities/references.ts";
import type { Layer } from "../../model/layer.ts";
import type { Level } from "../../model/level.ts";
import { imagesOf, type Project, tileSizeOf } from "../../model/project.ts";
import type { Properties } from "../../model/properties.ts";
import { type Named, unusedLevelFile } from "../core/named-lists.ts";
import { layersOfKind } from "../core/rename-and-delete.ts";

/** How many cells lie between the levels that the world map has and a world that is added to it. */
const WORLD_GAP = 8;

/** The names that imported things of one kind get. */
class NewNames {
  private readonly taken: Set<string>;
  private readonly given = new Map<string, string>();

  constructor(taken: readonly string[]) {
    this.taken = new Set(taken.map(foldName));
  }

  of(name: string): string {
    return this.given.get(name) ?? name;
  }

  /**
   * Returns the project's list with the imported items, each under the first of `name`, `name-2` and so on that is free. An
   * item that the project has just so, as when two maps share a tileset, is not added again.
   */
  join<T extends Named[number]>(own: readonly T[] = [], imported: readonly T[] = []): T[] | undefined {
    const all = [...own];
    for (const item of imported) {
      const isAt = (name: string): boolean =>
        own.some((each) => JSON.stringify(each) === JSON.stringify({ ...item, name }));
      let name = item.name;
      for (let copy = 2; this.taken.has(foldName(name)) && !isAt(name); copy++) name = `${item.name}-${copy}`;
      if (!isAt(name)) all.push({ ...item, name });
      this.taken.add(foldName(name));
      this.given.set(item.name, name);
    }
    return all.length > 0 ? all : undefined;
  }
}

const namesIn = (list: Named = []): string[] => list.map(({ name }) => name);

/** Tilesets, terrain and part rules share one set of names. */
function joinTiles(project: Project, imported: Project, tileSize: Vec2 | undefined): [Partial<Project>, NewNames] {
  const [ownRules, newRules] = [project, imported].map(({ parts }) =>
    parts?.rules.map(({ kind, ...rest }) => ({ name: kind, ...rest })),
  );
  const names = new NewNames([project.tilesets, project.terrain, ownRules].flatMap(namesIn));
  const tilesets = names.join(project.tilesets, imported.tilesets);
  const rules = names.join(ownRules, newRules)?.map(({ name, ...rest }) => ({ kind: name, ...rest }));
  const newTerrain = imported.terrain?.map((each) =>
    each.tileset ? { ...each, tileset: names.of(each.tileset) } : { ...each, tileSize: each.tileSize ?? tileSize },
  );
  const terrain = names
    .join(project.terrain, newTerrain)
    ?.map((each) =>
      project.terrain?.includes(each) ? each : { ...each, joins: each.joins?.map((name) => names.of(name)) },
    );
  return [{ tilesets, terrain, parts: rules && { ...project.parts, rules } }, names];
}

/** Levels' places and sizes are in the project's cells. A world goes to the right of the levels that have a place already. */
function placed(project: Project, imported: Project, projectTileSize: Vec2): Level[] {
  const tileSize = tileSizeOf(imported);
  const [across, down] = tileSize.map((side, axis) => side / projectTileSize[axis]);
  const edges = (owner: Project, side: "min" | "max"): number[] =>
    owner.levels.flatMap((level) =>
      level.kind === "2d" && level.place ? level.place[0] + (boundsOfLevel(level, owner)?.[side][0] ?? 0) : [],
    );
  const [rights, left] = [edges(project, "max"), Math.min(...edges(imported, "min")) * across];
  const shift = rights.length > 0 ? Math.ceil(Math.max(...rights) + WORLD_GAP - left) : 0;
  return imported.levels.map(({ place, size, grid, ...level }) => ({
    ...level,
    ...withoutUndefined({
      place: place && ([place[0] * across + shift, 0, place[2] * down] as Vec3),
      size: size && ([size[0] * across, size[1] * down] as Vec2),
      grid: across === 1 && down === 1 ? grid : { ...grid, tileSize: grid?.tileSize ?? tileSize },
    }),
  }));
}

/** The `imported` project's layers are changed and taken over. No level gets a file whose name is `onDisk`. */
export function withImportedLevels(project: Project, imported: Project, onDisk: readonly string[]): Project {
  const has2DArt =
    imagesOf(project).length > 0 ||
    layersOfKind(project, "2d").some(({ count, entities }) => count + entities.size > 0);
  const { tileSize } = has2DArt ? project : imported;
  const isSameSize = String(tileSizeOf({ tileSize })) === String(tileSizeOf(imported));
  const [tiles, tileNames] = joinTiles(project, imported, isSameSize ? undefined : tileSizeOf(imported));

  // A type that is declared would take the place of a built-in one that the project uses.
  const placedTypes = project.levels.flatMap(({ layers }) =>
    layers.flatMap(({ entities }) => [...entities].map(({ type }) => type)),
  );
  const typeNames = new NewNames([...namesIn(project.entities), ...placedTypes]);
  const entities = typeNames.join(project.entities, imported.entities);
  const fieldNames = new NewNames(namesIn(project.levelFields));
  const levelFields = fieldNames.join(project.levelFields, imported.levelFields);
  const wanted = namesIn(imported.levels);
  const levelNames = distinctNames(wanted, String, namesIn(project.levels));

  const redirected = (fields: Properties | undefined): Properties | undefined =>
    mapReferences(fields, (to) =>
      to.level === undefined ? to : { ...to, level: levelNames[wanted.indexOf(to.level)] },
    );
  const renameIn = (layer: Layer): void => {
    for (const [code, cell] of layer.palette.entries())
      if (cell) layer.redefine(code, { ...cell, family: tileNames.of(cell.family) });
    for (const { type, picture, fields, ...entity } of [...layer.entities])
      layer.entities.set({
        ...entity,
        type: typeNames.of(type),
        fields: redirected(fields),
        ...(picture && { picture: { ...picture, tileset: tileNames.of(picture.tileset) } }),
      });
  };
  const levels = [...project.levels];
  for (const [index, level] of placed(project, imported, tileSizeOf({ tileSize })).entries()) {
    const name = levelNames[index];
    const fields = Object.entries(redirected(level.fields) ?? {}).map(([key, value]) => [fieldNames.of(key), value]);
    const file = unusedLevelFile(name, [...onDisk, ...levels.map((each) => each.file)]);
    level.layers.forEach(renameIn);
    levels.push({ ...level, name, file, ...(level.fields && { fields: Object.fromEntries(fields) }) });
  }
  return { ...project, ...withoutUndefined({ ...tiles, tileSize, entities, levelFields }), levels };
}
