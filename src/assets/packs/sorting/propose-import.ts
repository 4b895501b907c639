import { median } from "../../../base/collections.ts";
import { distinctNames } from "../../../base/names.ts";
import { problemsOf } from "../../../base/problem.ts";
import type { KitSettings } from "../../../model/settings/kit-settings.ts";
import type { ModelRole } from "../../../model/settings/pack-settings.ts";
import { kitFromModels } from "../../kits/from-models/from-models.ts";
import { isSlopeModel } from "../../kits/from-models/slope-models.ts";
import { findTileSets } from "../../kits/from-models/tile-sets.ts";
import { MIN_SET, type TileModel } from "../../kits/tile-model.ts";
import { isNear, measure } from "./measure.ts";
import { type PackProposal, proposePack, settingsInRole } from "./propose-pack.ts";
import { wordsOf } from "./words.ts";

/** A kit that takes some of a pack's models, and so shares the pack's path. */
export type SetSettings = Omit<KitSettings, "path">;

export interface ImportProposal extends PackProposal {
  /** The autotiling sets. Their models are props of the pack as well, so that they can still be placed freely. */
  sets: SetSettings[];
}

/** Returns the models that a pack has, under the names that it gives them. */
export function packedAs(given: readonly TileModel[]): TileModel[] {
  const names = distinctNames(
    given.map(({ name }) => name),
    (name) => name || "unnamed",
  );
  return given.flatMap((model, index) => {
    if (model.mesh.length === 0) return [];
    return model.name === names[index] ? model : { ...model, name: names[index] };
  });
}

/** Sorts a pack's models into autotiling sets, the pieces of rooms, and props. */
export function proposeImport(given: readonly TileModel[]): ImportProposal {
  const models = packedAs(given);
  const found = findTileSets(models);
  const inSets = new Set(found.flatMap((set) => set.models));
  const rest = proposePack(models.filter(({ name }) => !inSets.has(name)));
  const byName = new Map(rest.models.map((settings) => [settings.name, settings]));
  const names = distinctNames(
    found.map((set) => sharedWords(set.models)),
    (name) => name || "tiles",
  );
  const hasPieces = rest.models.some(({ role }) => role !== "prop");
  return {
    cellSize: hasPieces || found.length === 0 ? rest.cellSize : found[0].cellSize,
    models: models.map((model) => byName.get(model.name) ?? settingsInRole(model, "prop")),
    sets: found.map(({ settings }, index) => ({ ...settings, name: names[index] })),
  };
}

/** Returns the words that most of some names have in common, such as `road`. */
export function sharedWords(names: readonly string[]): string {
  const words = names.map(wordsOf);
  const isShared = (word: string): boolean =>
    !/^\d/.test(word) && words.filter((each) => each.includes(word)).length >= 0.7 * names.length;
  return [...new Set(words.flat())].filter(isShared).join(" ");
}

/** Models are one kit if this share of them are its tiles. */
const MOST = 0.75;

/** Whether some models are the tiles of one autotiling kit, even if their masks are unclear, rather than a pack. */
export function isOneKit(given: readonly TileModel[], proposal: ImportProposal): boolean {
  const models = packedAs(given).filter((model) => !isSlopeModel(model));
  if (models.length <= 1) return true;
  const has = (wanted: ModelRole): boolean =>
    proposal.models.some((model) => model.role === wanted && model.weight !== 0 && !isSlopeModel(model));
  if (proposal.sets.some(({ shapes }) => shapes.length >= MOST * models.length)) return true;
  if (proposal.sets.length > 1 || (has("floor") && has("wall"))) return false;
  try {
    const { kit } = kitFromModels(models, { name: "", path: "", shapes: [] });
    // A kit that is put together from quarters or corners has more shapes than models.
    const tiles = kit.shapes.filter(({ mask }) => mask !== undefined).length;
    if (tiles >= MOST * models.length) return true;
  } catch (error) {
    // A kit that lacks one of its five quarters is told so.
    return problemsOf(error).some(({ code }) => code === "missing-quarter") && models.length <= MIN_SET;
  }
  const sizes = models.map((model) => measure(model).size);
  const [width, height] = [0, 1].map((axis) => median(sizes.map((size) => size[axis])));
  const isTileSized = ([x, y, z]: readonly number[]): boolean =>
    isNear(x, width, 0.3) && isNear(z, width, 0.3) && Math.abs(y - height) <= 0.25 * width;
  return proposal.sets.length === 0 && sizes.filter(isTileSized).length >= 0.9 * models.length;
}
