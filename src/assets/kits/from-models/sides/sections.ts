/**
 * Checks masks by the one thing that every set must do: tiles that join have the same cross-section where they meet.
 * This weeds out the models that merely happen to be as high as the set at the middle of a side.
 */

import { median } from "../../../../base/collections.ts";
import type { Mask } from "../../../../model/mask.ts";
import type { TileModel } from "../../tile-model.ts";
import {
  type Appearance,
  CORNER_BITS,
  distance,
  FOUR,
  LAST,
  MIDDLE,
  medianLook,
  SIDE_BITS,
  sampleAt,
  shareOf,
  stopsWithin,
  type TileSurvey,
} from "./survey.ts";

/** The heights from a corner to the middle of a side. They are undefined where there is no surface. */
type HalfSection = (number | undefined)[];

const HALF = stopsWithin(0.04, 0.5);

/** Heights that differ by less than this many cells meet. */
const STEP = 0.025;

function halfSection(tile: TileSurvey, side: number, end: number, inset: number): HalfSection {
  return HALF.map((stop) => {
    const sample = sampleAt(side, end === 0 ? stop : LAST - stop, inset);
    return tile.hasSurface(sample) ? tile.height(sample)[0] : undefined;
  });
}

const typicalOf = (sections: readonly HalfSection[]): HalfSection =>
  HALF.map((_, i) => {
    const height = median(sections.map((section) => section[i] ?? -Infinity));
    return height > -Infinity ? height : undefined;
  });

/** The share of two sections in which they differ. Where neither has a surface does not count, but for a margin. */
function misfit(a: HalfSection, b: HalfSection): number {
  const steps = a.flatMap((height, i) =>
    (height ?? b[i]) === undefined ? [] : Math.abs((height ?? Infinity) - (b[i] ?? Infinity)),
  );
  return steps.filter((step) => step > STEP).length / (steps.length + 3);
}

/** Returns the tiles that would not meet the others with the masks that they were given. */
export function misfitsAmong(
  surveys: ReadonlyMap<TileModel, TileSurvey>,
  masks: ReadonlyMap<TileModel, Mask | string>,
): Set<TileModel> {
  const tiles = [...surveys].flatMap(([model, survey]) => {
    const mask = masks.get(model);
    return typeof mask === "number" ? { model, survey, mask } : [];
  });
  const halves = tiles.flatMap(({ model, survey, mask }) =>
    FOUR.filter((side) => mask & SIDE_BITS[side]).flatMap((side) =>
      [0, 1].map((end) => ({
        model,
        isFilled: (mask & CORNER_BITS[(side + end) % 4]) !== 0,
        section: halfSection(survey, side, end, 0),
      })),
    ),
  );
  const bordered = typicalOf(halves.filter(({ isFilled }) => !isFilled).map(({ section }) => section));
  const filled = typicalOf(halves.filter(({ isFilled }) => isFilled).map(({ section }) => section));
  const [one, other] = [filled, bordered].map((section) => section.at(-1));
  const isOneSurface = one === undefined || other === undefined || Math.abs(one - other) <= STEP;
  const misfits = halves.filter(({ isFilled, section }) =>
    isFilled ? !isOneSurface || misfit(section, filled) > 0.3 : misfit(section, bordered) > 0.3,
  );
  // A lone tile has no joined side, but has much the same section through its middle.
  const strays = tiles.filter(({ survey, mask }) => {
    const fits = (side: number): boolean => misfit(halfSection(survey, side, 0, MIDDLE), bordered) <= 0.35;
    return mask === 0 && shareOf(FOUR, fits) < 0.75;
  });
  return new Set([...misfits, ...strays].map(({ model }) => model));
}

/** Lamp posts and weeds may spoil this share of the places around a set's tiles. */
const MOST_SPOILT = 0.04;

/**
 * Whether the masks explain what a cue sees all the way around the tiles: a border along each open side, none toward a
 * filled corner, and the same section toward every other. Bumps and blotches that fall by chance fail this.
 */
export function isExplained(
  tiles: readonly { survey: TileSurvey; mask: Mask }[],
  half: (tile: TileSurvey, side: number, end: number) => Appearance[],
  joined: Appearance,
  open: Appearance,
): boolean {
  const halves = tiles.flatMap(({ survey, mask }) =>
    FOUR.flatMap((side) =>
      [0, 1].map((end) => ({
        looks: half(survey, side, end),
        state: mask & CORNER_BITS[(side + end) % 4] ? "filled" : mask & SIDE_BITS[side] ? "bordered" : "open",
      })),
    ),
  );
  const bordered = halves.filter(({ state }) => state === "bordered").map(({ looks }) => looks);
  const section = (bordered[0] ?? []).map((_, i) => medianLook(bordered.map((looks) => looks[i])));
  const contrast = Math.max(...[joined, ...section].map((look) => distance(look, open)));
  const spoilt = halves.flatMap(({ state, looks }) =>
    looks.map((look, i) => {
      // An open side may look like anything but a joined one.
      if (state === "open") return distance(look, open) > contrast / 3 && distance(look, joined) < contrast * (2 / 3);
      return distance(look, state === "filled" ? joined : section[i]) > contrast / 3;
    }),
  );
  return shareOf(spoilt, Boolean) <= MOST_SPOILT;
}
