/** Reads the masks of a kit's models from their geometry, and weighs that against what the project says. */

import { ALL_AROUND, type Mask, reduceMask, SIDES } from "../../../model/mask.ts";
import type { KitSettings } from "../../../model/settings/kit-settings.ts";
import { intoCell, type TileModel } from "../tile-model.ts";
import { measureCell } from "./measure-cell.ts";
import { readMask } from "./read-mask.ts";
import { hasInnerCorner, kindsOf, NOT_OF_THE_SET } from "./sides/compare-sides.ts";
import { hasCentredOrigins, placementsOf, type TilePlacement } from "./sides/placements.ts";
import { readSides } from "./sides/read-sides.ts";

/** Each model's mask, or the reason why it is unclear. */
export type Guesses = Map<TileModel, Mask | string>;

/** How many guesses at a kit's cell are tried. */
const CELLS_TRIED = 6;

/** Returns the guesses at where a kit's models lie in their cells. There is only one if the project gives the cell. */
export function kitPlacements(models: readonly TileModel[], settings: KitSettings): TilePlacement[] {
  const guessed = placementsOf(models, CELLS_TRIED);
  const { cellSize, pivot } = settings;
  if (!cellSize && !pivot) return guessed;
  const measured = measureCell(models, new Map(), settings);
  if (!measured.pivot) return guessed;
  const given: TilePlacement = new Map(
    models.map((model) => {
      const { min, size } = measured.cellBoxOf(model);
      return [model, { west: min[0], north: min[2], width: size[0], depth: size[2], floor: 0 }];
    }),
  );
  return [given, ...guessed];
}

const mapGuesses = (guesses: Guesses, change: (mask: Mask) => Mask | string): Guesses =>
  new Map([...guesses].map(([model, guess]) => [model, typeof guess === "number" ? change(guess) : guess]));

/** A set in which no tile has an inner corner joins by its sides only. */
export const withoutUnusedCorners = (guesses: Guesses): Guesses =>
  [...guesses.values()].some(hasInnerCorner) ? guesses : mapGuesses(guesses, (mask) => mask & SIDES);

/**
 * Reads each model by itself, as a top that drops away at its open sides. This also serves sets that are too small to
 * compare, or whose tiles differ in height.
 */
function readEachAlone(models: readonly TileModel[], settings: KitSettings): Guesses {
  const measured = measureCell(models, new Map(), settings);
  const hasOrigins = measured.pivot && !hasCentredOrigins(models);
  const guesses: Guesses = new Map(
    models.map((model) => [
      model,
      hasOrigins ? readMask(intoCell(model.mesh, measured.cellBoxOf(model))) : "the models have no origin in common",
    ]),
  );
  const all = [...guesses.values()];
  // Tiles that differ in anything but their outline would all read as 255, and props as 0.
  const isSuspect = (mask: Mask | string): boolean =>
    (mask === ALL_AROUND || mask === 0) &&
    all.filter((guess) => guess === mask).length > Math.max(1, models.length / 3);
  if (all.filter((guess) => typeof guess === "string" || isSuspect(guess)).length <= all.length / 3) return guesses;
  const doubt = hasOrigins ? "nothing in the tiles' shapes or paint tells joined sides from open ones" : all[0];
  return new Map(models.map((model) => [model, doubt]));
}

const disagreements = (a: ReadonlyMap<TileModel, Mask | string>, b: Guesses, bits: number): number =>
  [...a].filter(([model, mask]) => {
    const other = b.get(model);
    return typeof mask === "number" && typeof other === "number" && (mask ^ other) & bits;
  }).length;

/** Where the two ways of reading agree, each settles what the other could not. Read alone, any prop is a lone tile. */
function combined(alone: Guesses, compared: Guesses = new Map()): Guesses {
  return new Map(
    [...alone].map(([model, guess]) => {
      const other = compared.get(model);
      return [model, typeof other === "number" || (guess === 0 && other === NOT_OF_THE_SET) ? other : guess];
    }),
  );
}

export function masksFromGeometry(
  models: readonly TileModel[],
  placements: readonly TilePlacement[],
  listed: ReadonlyMap<TileModel, Mask>,
  settings: KitSettings,
): { guesses: Guesses; isCompared: boolean } {
  const alone = readEachAlone(models, settings);
  const compared = readSides(placements);
  const isCompared =
    compared !== undefined && (kindsOf(alone.values()).size === 0 || disagreements(compared, alone, ALL_AROUND) > 0);
  const guesses = isCompared ? withoutUnusedCorners(compared) : combined(alone, compared);

  // A few corrections leave the rest standing. Many show that the geometry was misunderstood.
  if (disagreements(listed, guesses, SIDES) > Math.max(1, models.length / 3))
    return {
      guesses: mapGuesses(guesses, () => "the geometry contradicts the masks that the project gives"),
      isCompared,
    };
  const masks = [...listed.values()];
  const isListedBySides =
    listed.size > models.length / 2 &&
    kindsOf(masks).size >= 3 &&
    masks.every((mask) => (mask & SIDES) === mask) &&
    masks.some((mask) => reduceMask(mask | ~SIDES) !== mask) &&
    disagreements(listed, guesses, ~SIDES) > 0;
  return { guesses: isListedBySides ? mapGuesses(guesses, (mask) => mask & SIDES) : guesses, isCompared };
}
