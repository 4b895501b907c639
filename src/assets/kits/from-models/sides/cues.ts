/** The measurements by which the sides of tiles are compared. Any one of them may be what tells a set's sides apart. */

import {
  type Appearance,
  type Heights,
  LAST,
  meanLook,
  medianLook,
  sampleAt,
  shareOf,
  stopAt,
  stopsWithin,
  type TileSurvey,
} from "./survey.ts";

/** How much two looks may differ and still be the same. */
export interface Scale {
  /** A difference this small is rounding. */
  noise: number;
  /** Sides that join differ by no more than this, unless the whole set is rough. */
  match: number;
  /** Open sides differ from joined ones by at least this. */
  contrast: number;
  /** They also differ this many times more than joined sides differ among themselves. */
  gap: number;
}

export interface Channel extends Scale {
  at(tile: TileSurvey, sample: number): Appearance;
}

export const HEIGHT: Channel = {
  at: (tile, sample) => tile.height(sample),
  noise: 6e-4,
  match: 0.02,
  contrast: 0.002,
  gap: 1.8,
};
export const PAINT: Channel = {
  at: (tile, sample) => tile.paint(sample),
  noise: 0.015,
  match: 0.08,
  contrast: 0.06,
  gap: 1.8,
};

export interface Cue extends Scale {
  /** The look of the middle of a side. */
  side(tile: TileSurvey, side: number): Appearance;
  /** The look of the corner at which a side starts. */
  corner(tile: TileSurvey, side: number): Appearance;
  /** A cue without this looks from the side. It is then a single number, which is lower where a tile joins. */
  fromAbove?: {
    /** The look of the middle of a side, but farther in. */
    inward(tile: TileSurvey, side: number): Appearance;
    /** The looks from the corner at a side's start (0) or end (1) to its middle. */
    half(tile: TileSurvey, side: number, end: number): Appearance[];
  };
}

/** The narrow stretch passes between wide borders. The wide one takes in a pair of rails, and evens out a texture. */
export const [NARROW, WIDE] = [stopsWithin(0.42, 0.58), stopsWithin(0.22, 0.78)];

/** A wall, a kerb or a painted line may lie some way in from the edge. These are in cells. */
const INSETS = [0, 0.03, 0.07, 0.11, 0.17];
const INWARD = stopAt(0.27);
const FIFTHS = [0, 0.1, 0.2, 0.3, 0.4].map((from) => stopsWithin(from, from + 0.1));

export const stretchOf = (
  channel: Channel,
  tile: TileSurvey,
  side: number,
  along: readonly number[],
  inset = 0,
): Appearance => meanLook(along.map((stop) => channel.at(tile, sampleAt(side, stop, inset))));

export const cornerOf = (channel: Channel, tile: TileSurvey, side: number, inset = 0): Appearance =>
  // Paint is taken from several samples, since one texel says little. A bevel is deepest at the very corner.
  meanLook(
    (channel === PAINT ? [0, 1, 2] : [0]).flatMap((step) => [
      channel.at(tile, sampleAt(side, inset + step, inset)),
      channel.at(tile, sampleAt(side, inset, inset + step)),
    ]),
  );

function topCue(channel: Channel, along: readonly number[], inset: number, average = meanLook): Cue {
  const lookOf = (tile: TileSurvey, side: number, stops: readonly number[], at: number): Appearance =>
    average(stops.map((stop) => channel.at(tile, sampleAt(side, stop, at))));
  return {
    ...channel,
    // Away from the edge tiles need not match, so pebbles and weeds divide their sides by chance.
    gap: inset === 0 ? channel.gap : 2 * channel.gap,
    side: (tile, side) => lookOf(tile, side, along, inset),
    corner: (tile, side) => cornerOf(channel, tile, side, inset),
    fromAbove: {
      inward: (tile, side) => lookOf(tile, side, along, INWARD),
      half: (tile, side, end) =>
        FIFTHS.filter(([first]) => first >= inset).map((stops) =>
          lookOf(tile, side, end === 0 ? stops : stops.map((stop) => LAST - stop), inset),
        ),
    },
  };
}

/** Heights and paint as seen from above, with those nearest the edge first. */
export const TOP_CUES: Cue[] = [
  ...INSETS.map(stopAt).flatMap((inset) =>
    [HEIGHT, PAINT].flatMap((channel) => [NARROW, WIDE].map((along) => topCue(channel, along, inset))),
  ),
  // A median overlooks a dashed line or a slat that reaches only some of the joined sides.
  ...[HEIGHT, PAINT].map((channel) => topCue(channel, NARROW, 0, medianLook)),
];

/** The cue that is the share of a side's elevation where the nearest face passes a test. */
function elevationCue(heights: Heights, counts: (standsOut: number) => boolean): Cue {
  const share = (tile: TileSurvey, side: number, along: readonly number[]): Appearance =>
    meanLook(along.map((stop) => [shareOf(tile.elevation(heights, side, stop), counts)]));
  return {
    noise: 0.01,
    match: 0.05,
    contrast: 0.06,
    gap: 4,
    side: (tile, side) => share(tile, side, WIDE),
    corner: (tile, side) => meanLook([share(tile, side, [0]), share(tile, (side + 3) % 4, [LAST])]),
  };
}

/** A side that joins is cut off flat, while an open one may have bricks, a plinth or a lip. */
export const RELIEF = elevationCue("own", (standsOut) => standsOut > -Infinity && Math.abs(standsOut) > 0.004);

/** These serve tiles whose tops are all alike. The second finds walls under a ceiling, and walls of no thickness. */
export const SIDE_CUES: Cue[] = [RELIEF, elevationCue("shared", (standsOut) => standsOut > -Infinity)];
