/** The slope shapes that a kit can have, and their names. */

import { TURNS, type Turn } from "../../base/space.ts";
import { SLOPE_RUNS } from "../../model/cell.ts";
import { type Incline, turnIncline } from "./incline.ts";

/**
 * Each name with its incline. `slope_2of4` is the second cell from the foot of a slope that is four long, and rises
 * northward. An outer corner has only its north-west corner high, and an inner one only its south-east corner low.
 */
export const NAMED_INCLINES: ReadonlyMap<string, Incline> = new Map(
  SLOPE_RUNS.flatMap((run) =>
    Array.from({ length: run }, (_, step): [string, Incline][] => {
      const [name, low, high] = [`slope_${step + 1}of${run}`, step / run, (step + 1) / run];
      return [
        [name, [high, high, low, low]],
        [`${name}_outer`, [high, low, low, low]],
        [`${name}_inner`, [high, high, low, high]],
      ];
    }).flat(),
  ),
);

/** The one of {@link NAMED_INCLINES} that a model's name holds, in any case and with any text around it. */
export function slopeNameIn(modelName: string): string | undefined {
  const [, step, run, corner] =
    /slope[_ -]?(\d)[_ -]?of[_ -]?(\d)(?!\d)(?:[_ -]?(outer|inner))?/i.exec(modelName) ?? [];
  const name = `slope_${step}of${run}${corner ? `_${corner.toLowerCase()}` : ""}`;
  return NAMED_INCLINES.has(name) ? name : undefined;
}

/** The turn that takes one incline to another, if any does. */
export const turnBetween = (from: Incline, to: Incline): Turn | undefined =>
  TURNS.find((turn) => turnIncline(from, turn).every((height, corner) => height === to[corner]));

/** Names an incline at any turn. One that no kit can have a shape for is just a `slope`. */
export function nameOfIncline(incline: Incline): string {
  for (const [name, named] of NAMED_INCLINES) if (turnBetween(named, incline) !== undefined) return name;
  return "slope";
}
