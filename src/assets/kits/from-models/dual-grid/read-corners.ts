/**
 * Recognises dual-grid tiles. Such a tile lies where four cells meet, so each of its corners is painted or not, and its
 * sides change from the one to the other about halfway along.
 */

import { median } from "../../../../base/collections.ts";
import { TURNS } from "../../../../base/space.ts";
import { NE, NW, SE, SW, turnMask } from "../../../../model/mask.ts";
import type { TileModel } from "../../tile-model.ts";
import { type Channel, cornerOf, HEIGHT, PAINT } from "../sides/cues.ts";
import { likenessesAmong } from "../sides/likeness.ts";
import {
  type Appearance,
  CORNER_BITS,
  distance,
  FOUR,
  medianLook,
  sampleAt,
  shareOf,
  stopAt,
  stopsWithin,
  type TileSurvey,
} from "../sides/survey.ts";

/** A tile's painted corners, as the sum of a mask's corner bits. */
export type Corners = number;

export const ALL_CORNERS = NW | NE | SE | SW;

/** The tiles from which, with their turns, every mask is made. */
export const NEEDED: readonly { corners: Corners; name: string }[] = [
  { corners: NW, name: "one corner" },
  { corners: NW | NE, name: "two corners side by side" },
  { corners: NW | NE | SW, name: "three corners" },
  { corners: ALL_CORNERS, name: "all four corners" },
];
export const DIAGONAL = NW | SE;

export const hasTurnOf = (tiles: Iterable<Corners>, wanted: Corners): boolean =>
  [...tiles].some((corners) => TURNS.some((turn) => turnMask(corners, turn) === wanted));

export interface CornerReading {
  /** Models that are not dual-grid tiles are left out. */
  corners: Map<TileModel, Corners>;
  /** The set is flat and has a plain tile of each of its two paints, so either could be the one that is painted. */
  couldBeSwapped: boolean;
}

const INSET = stopAt(0.03);
const ALONG = stopsWithin(0.04, 0.96);

export function readCorners(surveys: ReadonlyMap<TileModel, TileSurvey>): CornerReading | undefined {
  for (const channel of [HEIGHT, PAINT]) {
    const looks = [...surveys.values()].flatMap((tile) => FOUR.map((side) => cornerOf(channel, tile, side, INSET)));
    const [likeness] = likenessesAmong(looks, channel);
    if (!likeness) continue;
    const other = medianLook(looks.filter((look) => distance(look, likeness.sample) > likeness.near));
    // The higher of two surfaces, or the lighter of two paints, is tried first as the one that is painted.
    const [first, second] = [likeness.sample, other].sort((a, b) => Math.max(...b) - Math.max(...a));
    const [one, swapped] = [cornersWith(channel, surveys, first, second), cornersWith(channel, surveys, second, first)];
    const corners = one ?? swapped;
    if (corners) return { corners, couldBeSwapped: channel === PAINT && one !== undefined && swapped !== undefined };
  }
  return undefined;
}

function cornersWith(
  channel: Channel,
  surveys: ReadonlyMap<TileModel, TileSurvey>,
  painted: Appearance,
  bare: Appearance,
): Map<TileModel, Corners> | undefined {
  const isPainted = (look: Appearance): boolean => distance(look, painted) < distance(look, bare);
  const found = new Map<TileModel, Corners>();
  /** How much is painted of each side that has one painted end. */
  const reaches: number[] = [];
  for (const [model, tile] of surveys) {
    const looks = FOUR.map((side) => cornerOf(channel, tile, side, INSET));
    const ends = looks.map(isPainted);
    const shares = FOUR.map((side) =>
      shareOf(ALONG, (stop) => isPainted(channel.at(tile, sampleAt(side, stop, INSET)))),
    );
    const changes = (side: number): boolean => ends[side] !== ends[(side + 1) % 4];
    const isTile = FOUR.every(
      (side) =>
        distance(looks[side], ends[side] ? painted : bare) < distance(painted, bare) / 3 &&
        (!ends[side] || tile.hasSurface(sampleAt(side, INSET, INSET))) &&
        (changes(side) || Math.abs(shares[side] - Number(ends[side])) < 0.2),
    );
    if (!isTile) continue;
    found.set(
      model,
      FOUR.reduce((sum, side) => sum | (ends[side] ? CORNER_BITS[side] : 0), 0),
    );
    reaches.push(...shares.filter((_, side) => changes(side)));
  }
  const tiles = [...found.values()];
  if (found.size < 0.7 * surveys.size || !NEEDED.every(({ corners }) => hasTurnOf(tiles, corners))) return undefined;
  // Where the paint reaches nearly to the far corner, the tiles are ordinary ones with a border.
  const reach = median(reaches);
  const isHalfway = reach > 0.12 && reach < (hasTurnOf(tiles, DIAGONAL) ? 0.88 : 0.72);
  return isHalfway && shareOf(reaches, (each) => Math.abs(each - reach) < 0.15) > 0.8 ? found : undefined;
}
