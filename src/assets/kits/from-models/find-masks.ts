import { errorIn, quoteAll } from "../../../base/problem.ts";
import { ALL_AROUND, type Mask } from "../../../model/mask.ts";
import type { KitSettings } from "../../../model/settings/kit-settings.ts";
import { intoCell, type TileModel } from "../tile-model.ts";
import { type MeasuredCell, measureCell } from "./measure-cell.ts";
import { entryOf, isMask, patternsIn, quoteSome } from "./names.ts";
import { readMask } from "./read-mask.ts";

export interface FoundMasks {
  by: "names" | "geometry" | "the project" | "nothing";
  prefix?: string;
  suffix?: string;
  masks: Map<TileModel, Mask>;
  measured: MeasuredCell;
}

const HOW_TO_SAY = "Name each by its mask, or give the masks in the editor or in the project's list of kits.";

/** Finds each model's mask. The project's settings come first, then the model's name, and last its geometry. */
export function findMasks(
  models: readonly TileModel[],
  settings: KitSettings,
  warn: (message: string) => void,
): FoundMasks {
  const masks = new Map<TileModel, Mask>();
  const listed = models.flatMap((model) => {
    const mask = entryOf(settings, model)?.mask;
    return mask === undefined ? [] : [[model, mask] as const];
  });
  const withListed = (): Map<TileModel, Mask> => new Map([...masks, ...listed]);
  const byKnownMasks = () => ({
    masks: withListed(),
    measured: measureCell(withListed().size > 0 ? [...withListed().keys()] : models, withListed(), settings),
  });
  if (settings.listedOnly) return { by: "the project", ...byKnownMasks() };

  const [pattern, ...rivals] = patternsIn(
    models.map(({ name }) => name),
    settings.prefix,
    settings.suffix,
  );
  if (rivals.length > 0) {
    const sets = quoteAll([pattern, ...rivals].map(({ prefix, suffix }) => `${prefix}<mask>${suffix}`));
    throw errorIn(
      settings.path,
      "several-tile-sets",
      `it holds more than one set of tiles: ${sets}. Choose one with a prefix or suffix.`,
    );
  }
  if (pattern) {
    for (const model of models) {
      const number = pattern.numbers.get(model.name);
      if (number !== undefined && isMask(number)) masks.set(model, number);
      else if (!withListed().has(model))
        warn(
          `"${model.name}" is not named by one of the 47 masks like the others, so it is used only where it is pinned.`,
        );
    }
    return { by: "names", prefix: pattern.prefix, suffix: pattern.suffix, ...byKnownMasks() };
  }

  const measured = measureCell(models, masks, settings);
  const unlisted = models.filter((model) => !withListed().has(model));
  if (models.length === 1) return { by: listed.length > 0 ? "the project" : "nothing", masks: withListed(), measured };
  const guesses = unlisted.map((model) =>
    measured.pivot ? readMask(intoCell(model.mesh, measured.cellBoxOf(model))) : "the models have no origin in common",
  );
  // Square tiles that differ only in their texture, such as roads, would all read as 255, and bevelled ones as 0.
  const isSuspect = (mask: Mask | string): boolean =>
    (mask === ALL_AROUND || mask === 0) &&
    guesses.filter((guess) => guess === mask).length > Math.max(1, models.length / 3);
  const tooManyDoubts =
    guesses.filter((guess) => typeof guess === "string" || isSuspect(guess)).length > guesses.length / 3;
  const doubts = new Map<string, string[]>();
  guesses.forEach((guess, index) => {
    const doubt =
      typeof guess === "number" && tooManyDoubts
        ? "too many of the kit's outlines are unclear, or alike, to trust any"
        : guess;
    if (typeof doubt === "number") masks.set(unlisted[index], doubt);
    else doubts.set(doubt, [...(doubts.get(doubt) ?? []), unlisted[index].name]);
  });
  for (const [doubt, names] of doubts) warn(`the mask of ${quoteSome(names)} is in doubt: ${doubt}. ${HOW_TO_SAY}`);
  if (masks.size === 0 && listed.length > 0) return { by: "the project", ...byKnownMasks() };
  return { by: masks.size > 0 ? "geometry" : "nothing", masks: withListed(), measured };
}
