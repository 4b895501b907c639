/** Says which version of the project format a project needs for what it uses. */

import type { Layer } from "../model/layer.ts";
import type { Level } from "../model/level.ts";
import type { Project } from "../model/project.ts";
import { bakeSettingsOf } from "../model/settings/bake-settings.ts";
import { gameSettingsOf } from "../model/settings/family-settings.ts";
import { paletteSettingsOf } from "../model/settings/palette-settings.ts";
import { hasFormat2Tiles, isSolidTerrain, type Terrain } from "../model/settings/terrain.ts";
import { hasKeptIds } from "../resolve/parts/part-ids.ts";

type Format = 1 | 2;

const hasKeys = (object: object = {}): boolean => Object.values(object).some((value) => value !== undefined);

/** The palette may list cells that are no longer painted, so it only says whether a search is needed. */
function hasNewCells({ palette, edits }: Layer): boolean {
  const isNew = palette.map((cell) => (cell?.room ?? cell?.tile ?? cell?.slope) !== undefined);
  let isFound = false;
  if (isNew.includes(true))
    edits.forEachRun((_x, _y, _z, _length, code) => {
      isFound ||= isNew[code] === true;
    });
  return isFound;
}

/** A file is written in the oldest format that can hold it, so that older releases open it for as long as they can. */
export function levelFormat({ fields, place, size, infinite, frame, grid, environment, layers }: Level): Format {
  const hasNewContents = layers.some(
    (layer) => layer.entities.size > 0 || hasKeptIds(layer) || hasKeys(layer.style) || hasNewCells(layer),
  );
  return place ||
    size ||
    infinite ||
    frame ||
    hasKeys(grid) ||
    hasKeys(fields) ||
    hasKeys(environment) ||
    hasNewContents
    ? 2
    : 1;
}

/**
 * The terrain that is solid only by default, in a side view where other terrain is set to be solid. In format 1 such
 * terrain is a backdrop that bodies pass: that format's editor could not save "none", and its default was not solid.
 */
export function defaultsBesideSolids({ terrain = [], levels }: Project): Terrain[] {
  const sideViews = levels.filter((level) => level.kind === "2d" && level.view === "side");
  const mixed = sideViews.flatMap(({ layers }) => {
    const painted = terrain.filter(({ name }) => layers.some((layer) => layer.holds(({ family }) => family === name)));
    return painted.some(({ collision }) => collision === "solid") ? painted : [];
  });
  return mixed.filter((each) => each.collision === undefined && isSolidTerrain(each, "side"));
}

/** The project's file has the newest format of all its files. */
export function projectFormat(project: Project): Format {
  const { entities = [], levelFields = [], packs = [], tilesets = [], families, levels, export: target } = project;
  const isNew =
    entities.length + levelFields.length + packs.length + tilesets.length > 0 ||
    target?.play ||
    target?.instancing === false ||
    project.terrain?.some(({ defaultLayer, shadow }) => defaultLayer ?? shadow) ||
    project.parts?.rules.some(
      ({ footprint, standIn, iconImage, tileSize }) => footprint ?? standIn ?? iconImage ?? tileSize,
    ) ||
    project.terrain?.some(hasFormat2Tiles) ||
    defaultsBesideSolids(project).length > 0 ||
    [project, ...families].some((each) => hasKeys(paletteSettingsOf(each))) ||
    families.some(({ diagonals, followsRamps }) => diagonals || followsRamps !== undefined) ||
    hasKeys(bakeSettingsOf(project)) ||
    families.some((family) => family.blocksNavigation !== undefined || hasKeys(gameSettingsOf(family))) ||
    project.kits?.some(
      ({ listedModelsOnly, dualGrid, makeMissing, asModelled, shapes }) =>
        hasKeys({ listedModelsOnly, dualGrid, makeMissing, asModelled }) || shapes.some(({ corners }) => corners),
    ) ||
    levels.some((level) => levelFormat(level) > 1);
  return isNew ? 2 : 1;
}
