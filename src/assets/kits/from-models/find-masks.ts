import { errorIn, type Problem, problemIn, quoteAll } from "../../../base/problem.ts";
import type { Mask } from "../../../model/mask.ts";
import type { KitSettings } from "../../../model/settings/kit-settings.ts";
import type { TileModel } from "../tile-model.ts";
import { masksFromGeometry } from "./geometry-masks.ts";
import { type MeasuredCell, measureCell } from "./measure-cell.ts";
import { entryOf, isMask, type Pattern, patternsIn, quoteSome } from "./names.ts";
import type { TilePlacement } from "./sides/placements.ts";

export interface FoundMasks {
  by: "names" | "geometry" | "the project" | "nothing";
  prefix?: string;
  suffix?: string;
  masks: Map<TileModel, Mask>;
  measured: MeasuredCell;
  /** Why each model that should have a mask has none, by its name. */
  unclear: Map<string, string>;
}

const HOW_TO_SAY =
  "In the editor's kit dialog, click the sides that join. Or name each by its mask, or give the masks in the project's list of kits.";

/** Returns one warning for each reason why masks are unclear. */
export function doubtsAbout(path: string, unclear: ReadonlyMap<string, string>): Problem[] {
  return [...new Set(unclear.values())].map((doubt) => {
    const names = [...unclear.keys()].filter((name) => unclear.get(name) === doubt);
    return problemIn(
      path,
      "warning",
      "doubtful-kit",
      `the mask of ${quoteSome(names)} is in doubt: ${doubt}. ${HOW_TO_SAY}`,
    );
  });
}

/** Returns the pattern by which the models' names hold masks, if they do. */
export function namingOf(models: readonly TileModel[], settings: KitSettings): Pattern | undefined {
  if (settings.listedOnly) return undefined;
  const [pattern, ...rivals] = patternsIn(
    models.map(({ name }) => name),
    settings.prefix,
    settings.suffix,
  );
  if (rivals.length === 0) return pattern;
  const sets = quoteAll([pattern, ...rivals].map(({ prefix, suffix }) => `${prefix}<mask>${suffix}`));
  throw errorIn(
    settings.path,
    "several-tile-sets",
    `it holds more than one set of tiles: ${sets}. Choose one with a prefix or suffix.`,
  );
}

/** Finds each model's mask. The project's settings come first, then the model's name, and last its geometry. */
export function findMasks(
  models: readonly TileModel[],
  placements: () => TilePlacement[],
  settings: KitSettings,
  warn: (message: string) => void,
): FoundMasks {
  const listed = new Map(
    models.flatMap((model) => {
      const mask = entryOf(settings, model)?.mask;
      return mask === undefined ? [] : [[model, mask] as const];
    }),
  );
  const unlisted = models.filter((model) => !listed.has(model));
  const unclear = new Map<string, string>();
  const withListed = (found: Iterable<readonly [TileModel, Mask]>) => {
    const masks = new Map([...found, ...listed]);
    return { masks, unclear, measured: measureCell(masks.size > 0 ? [...masks.keys()] : models, masks, settings) };
  };
  if (settings.listedOnly) return { by: "the project", ...withListed([]) };

  const pattern = namingOf(models, settings);
  if (pattern) {
    const named = models.flatMap((model) => {
      const number = pattern.numbers.get(model.name);
      if (number !== undefined && isMask(number)) return [[model, number] as const];
      if (!listed.has(model))
        warn(
          `"${model.name}" is not named by one of the 47 masks like the others, so it is used only where it is pinned.`,
        );
      return [];
    });
    return { by: "names", prefix: pattern.prefix, suffix: pattern.suffix, ...withListed(named) };
  }

  if (models.length === 1) {
    const measured = measureCell(models, new Map(), settings);
    return { by: listed.size > 0 ? "the project" : "nothing", masks: listed, measured, unclear };
  }
  if (unlisted.length === 0) return { by: "the project", ...withListed([]) };

  const { guesses, isCompared } = masksFromGeometry(models, placements(), listed, settings);
  const read = new Map<TileModel, Mask>();
  for (const model of unlisted) {
    const guess = guesses.get(model) ?? "it does not fit in the cell that the others share";
    // A weight of 0 says that the model is not meant to be autotiled.
    if (typeof guess === "number") read.set(model, guess);
    else if (entryOf(settings, model)?.weight !== 0) unclear.set(model.name, guess);
  }
  if (read.size === 0) return { by: listed.size > 0 ? "the project" : "nothing", ...withListed([]) };
  if (isCompared) return { by: "geometry", ...withListed(read) };
  return { by: "geometry", ...withListed(read), measured: measureCell(models, new Map(), settings) };
}
