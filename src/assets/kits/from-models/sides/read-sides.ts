import type { TileModel } from "../../tile-model.ts";
import { compareSides, type Reading } from "./compare-sides.ts";
import { surveyAll, type TilePlacement } from "./placements.ts";

export interface PlacedReading extends Reading {
  placement: TilePlacement;
}

const widthOf = ({ placement }: PlacedReading): number =>
  Math.max(...[...placement.values()].map(({ width }) => width));

/**
 * Orders readings, best first. A set that is read in too wide or too narrow a cell can come out as its own opposite,
 * with the open sides taken for joined ones. Its joined sides are then no clean cuts.
 */
export function bestFirst<R extends PlacedReading>(readings: readonly R[]): R[] {
  const isOutdone = (reading: R): boolean =>
    readings.some(
      (other) =>
        other.score >= 0.7 * reading.score &&
        other.unevenness < reading.unevenness - 0.005 &&
        [...other.masks].some(
          ([model, mask]) => typeof mask === "number" && typeof reading.masks.get(model) === "number",
        ),
    );
  return readings.filter((reading) => !isOutdone(reading)).sort((a, b) => b.score - a.score || widthOf(b) - widthOf(a));
}

/** Compares the models' sides in each guess at their cell, and returns the masks of the best. */
export function readSides(placements: readonly TilePlacement[]): Map<TileModel, number | string> | undefined {
  const readings = placements.flatMap((placement) => {
    const reading = compareSides(surveyAll(placement));
    return reading ? { ...reading, placement } : [];
  });
  return bestFirst(readings)[0]?.masks;
}
