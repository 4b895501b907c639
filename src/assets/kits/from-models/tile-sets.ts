/** Picks out of a whole pack the groups of models that autotile together. */

import type { Vec3 } from "../../../base/space.ts";
import type { KitSettings } from "../../../model/settings/kit-settings.ts";
import type { TileModel } from "../tile-model.ts";
import { kitFromModels } from "./from-models.ts";
import { isMask, patternsIn } from "./names.ts";

/** Models that autotile together. */
export interface TileSet {
  /** The names of its models. No model is in two sets. */
  models: string[];
  /** The cell that they were made for, in metres. */
  cellSize: Vec3;
  /** The kit to store, which lacks only its name and the pack's path. It takes just these models from the pack. */
  settings: Omit<KitSettings, "name" | "path">;
}

/** Fewer names than this could have masks for numbers by chance. */
const FEWEST_NAMED = 5;

/** Finds the sets of tiles among a pack's models. Thin walls are left out, since they are the pieces of rooms. */
export function findTileSets(models: readonly TileModel[]): TileSet[] {
  return patternsIn(models.map(({ name }) => name)).flatMap(({ numbers }) => {
    const shapes = [...numbers].filter(([, mask]) => isMask(mask)).map(([name, mask]) => ({ name, mask }));
    if (shapes.length < FEWEST_NAMED) return [];
    const settings = { listedModelsOnly: true, shapes };
    const { cellSize } = kitFromModels(models, { name: "", path: "", ...settings }).kit;
    return { models: shapes.map(({ name }) => name), cellSize, settings };
  });
}
