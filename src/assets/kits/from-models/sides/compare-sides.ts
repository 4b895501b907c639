/**
 * Reads masks by comparing the tiles' sides with one another. Sides that join must look alike, or they would not meet,
 * so a set's sides fall into those alike and the rest. Which of the two join is told by the corners: a border runs the
 * whole length of an open side, so a corner between an open side and a joined one looks like the open one.
 */

import { getOrInsert, median } from "../../../../base/collections.ts";
import { TURNS } from "../../../../base/space.ts";
import { E, type Mask, N, reduceMask, SIDES, turnMask, W } from "../../../../model/mask.ts";
import type { TileModel } from "../../tile-model.ts";
import { type Cue, HEIGHT, NARROW, PAINT, RELIEF, SIDE_CUES, stretchOf, TOP_CUES, WIDE } from "./cues.ts";
import { type Likeness, likenessesAmong } from "./likeness.ts";
import { isExplained, misfitsAmong } from "./sections.ts";
import {
  type Appearance,
  CORNER_BITS,
  distance,
  FOUR,
  MIDDLE,
  medianLook,
  nearest,
  SIDE_BITS,
  sampleAt,
  shareOf,
  stopAt,
  stopsWithin,
  type TileSurvey,
} from "./survey.ts";

const SIDE_NAMES = ["north", "east", "south", "west"];
const CORNER_NAMES = ["north-west", "north-east", "south-east", "south-west"];

export const NOT_OF_THE_SET = "it does not look like one of the set";

export interface Reading {
  /** Each model's mask, or the reason why it is unclear. */
  masks: Map<TileModel, Mask | string>;
  /** This grows with the number of tiles that are clear, and with the kinds of tile among them. */
  score: number;
  /** How far the joined sides are from being clean cuts. It is near 0 if the cell was guessed rightly. */
  unevenness: number;
}

/** A tile as one cue measures it. */
interface Measured {
  model: TileModel;
  survey: TileSurvey;
  sides: Appearance[];
  corners: Appearance[];
}

const unturned = (mask: Mask): Mask => Math.min(...TURNS.map((turn) => turnMask(mask, turn)));

/** The different ways in which masks join by their sides, whatever their turn. There are at most six. */
export const kindsOf = (masks: Iterable<Mask | string>): Set<Mask> =>
  new Set([...masks].flatMap((mask) => (typeof mask === "string" ? [] : unturned(mask & SIDES))));

export const hasInnerCorner = (mask: Mask | string): boolean =>
  typeof mask === "number" && mask !== reduceMask(mask | ~SIDES);

/** Returns the masks of a set of tiles, or undefined if nothing tells their sides apart as a set's are. */
export function compareSides(surveys: ReadonlyMap<TileModel, TileSurvey>): Reading | undefined {
  const readWith = (cues: readonly Cue[]): Reading | undefined =>
    agreedBy(cues.flatMap((cue) => bestOf(readingsBy(cue, surveys)) ?? []));
  return readWith(TOP_CUES) ?? readWith(SIDE_CUES);
}

const bestOf = (readings: readonly Reading[]): Reading | undefined => readings.toSorted((a, b) => b.score - a.score)[0];

/** Returns the best reading, less the masks that others nearly as good dispute. */
function agreedBy(readings: readonly Reading[]): Reading | undefined {
  const best = bestOf(readings);
  if (!best) return undefined;
  const rivals = readings.filter(({ score }) => score >= 0.85 * best.score);
  const masks = [...best.masks].map(([model, mask]): [TileModel, Mask | string] => {
    const votes = rivals.map((rival) => rival.masks.get(model)).filter((vote) => typeof vote === "number");
    const isDisputed = typeof mask === "number" && shareOf(votes, (vote) => ((vote ^ mask) & SIDES) !== 0) > 1 / 3;
    return [model, isDisputed ? "the heights and the paint near its sides disagree about which of them join" : mask];
  });
  return { ...best, masks: new Map(masks) };
}

/** A tile of a pack is compared in many groups, but measured only once. */
const measured = new WeakMap<TileSurvey, Map<Cue, Measured>>();

const measure = (cue: Cue, model: TileModel, survey: TileSurvey): Measured =>
  getOrInsert(
    getOrInsert(measured, survey, () => new Map()),
    cue,
    () => ({
      model,
      survey,
      sides: FOUR.map((side) => cue.side(survey, side)),
      corners: FOUR.map((side) => cue.corner(survey, side)),
    }),
  );

const SAMPLES_TRIED = 8;

function readingsBy(cue: Cue, surveys: ReadonlyMap<TileModel, TileSurvey>): Reading[] {
  const tiles = [...surveys].map(([model, survey]) => measure(cue, model, survey));
  const looks = tiles.flatMap(({ sides }) => sides);
  return likenessesAmong(looks, cue)
    .slice(0, SAMPLES_TRIED)
    .flatMap((joined) => readingWith(cue, tiles, joined) ?? []);
}

/** Reads the tiles on the supposition that the sides like one sample are those that join, unless that makes no set. */
function readingWith(cue: Cue, tiles: readonly Measured[], joined: Likeness): Reading | undefined {
  const isJoined = (look: Appearance): boolean => distance(look, joined.sample) <= joined.near;
  const isOpen = (look: Appearance): boolean => distance(look, joined.sample) >= joined.far;
  const members = tiles.filter(({ sides }) => sides.some(isJoined));
  const sides = members.flatMap((tile) => tile.sides.map((look, side) => ({ tile, survey: tile.survey, side, look })));
  const [joins, opens] = [isJoined, isOpen].map((test) => sides.filter(({ look }) => test(look)));
  if (opens.length === 0) return undefined;
  const open = medianLook(opens.map(({ look }) => look));
  const leansOpen = (look: Appearance): boolean => distance(look, open) < distance(look, joined.sample);
  const reachesEdge = ({ survey, side }: (typeof sides)[number]): boolean =>
    WIDE.some((stop) => survey.hasSurface(sampleAt(side, stop, 0)));
  if (shareOf(joins, reachesEdge) < 0.9) return undefined;

  /** The corners at which a border ends against a joined side. */
  const borderEnds = sides
    .filter(({ tile, side, look: after }) => {
      const before = tile.sides[(side + 3) % 4];
      return (isJoined(before) && isOpen(after)) || (isOpen(before) && isJoined(after));
    })
    .map(({ tile, side }) => tile.corners[side]);
  const { fromAbove } = cue;
  const isSet = fromAbove
    ? shareOf(borderEnds, (look) => isOpen(look) || leansOpen(look)) >= 0.8 &&
      shareOf(joins, ({ survey, side }) => !leansOpen(fromAbove.inward(survey, side))) >= 0.7
    : joined.sample[0] < open[0] && (cue !== RELIEF || joined.sample[0] < cue.match);
  if (!isSet) return undefined;

  const isBorder = (corner: Appearance): boolean =>
    distance(corner, open) <= joined.near ||
    (isOpen(corner) && (leansOpen(corner) || nearest(corner, borderEnds) <= joined.near));
  const maskOf = ({ sides: looks, corners }: Measured): Mask | string => {
    const unclear = looks.findIndex((look) => !isJoined(look) && !isOpen(look));
    if (unclear >= 0) return `its ${SIDE_NAMES[unclear]} side is like neither the joined sides nor the open ones`;
    let mask = FOUR.reduce((sum, side) => sum | (isJoined(looks[side]) ? SIDE_BITS[side] : 0), 0);
    for (const corner of FOUR) {
      if (reduceMask(mask | CORNER_BITS[corner]) === mask || isBorder(corners[corner])) continue;
      if (distance(corners[corner], joined.sample) > Math.max(joined.near, joined.contrast / 3))
        return `its ${CORNER_NAMES[corner]} corner is neither filled nor like the set's border`;
      mask |= CORNER_BITS[corner];
    }
    return mask;
  };
  // Any prop has four sides that do not join. The set's lone tile also has the set's border around the set's middle.
  const openLooks = opens.map(({ look }) => look);
  const isLoneTile = ({ survey, sides: looks }: Measured): boolean =>
    looks.every((look) => nearest(look, openLooks) <= joined.contrast / 2) &&
    hasMiddleOf(survey, members) &&
    !(fromAbove && isBlank(survey));
  const masks = new Map(
    tiles.map((tile) => {
      const mask = maskOf(tile);
      return [tile.model, mask === 0 && !isLoneTile(tile) ? NOT_OF_THE_SET : mask];
    }),
  );

  // A set has a piece whose border runs straight. With a bend that is enough, but fewer kinds could be chance.
  const hasEnoughKinds = (): boolean => {
    const kinds = kindsOf(masks.values());
    if (!kinds.has(W | E) && !kinds.has(N | W | E)) return false;
    return kinds.has(N | W) ? kinds.size >= 3 || (fromAbove !== undefined && kinds.has(W | E)) : kinds.size >= 4;
  };
  if (!hasEnoughKinds()) return undefined;
  const surveys = new Map(tiles.map(({ model, survey }) => [model, survey]));
  for (const model of misfitsAmong(surveys, masks)) masks.set(model, "it would not meet the other tiles");
  if (!hasEnoughKinds() || shareOf(members, ({ model }) => typeof masks.get(model) === "number") < 0.6)
    return undefined;

  const read = tiles.flatMap(({ model, survey }) => {
    const mask = masks.get(model);
    return typeof mask === "number" ? { survey, mask } : [];
  });
  if (fromAbove && !isExplained(read, fromAbove.half, joined.sample, open)) return undefined;

  const clear = read.map(({ mask }) => mask);
  const kinds = kindsOf(clear);
  return {
    masks,
    score: clear.filter((mask) => mask !== 0).length + 2 * kinds.size + (clear.some(hasInnerCorner) ? 0.5 : 0),
    unevenness: median(joins.map(({ survey, side }) => unevennessOf(survey, side))),
  };
}

function unevennessOf(tile: TileSurvey, side: number): number {
  const [edge, within] = [0, stopAt(0.07)].map((inset) => stretchOf(HEIGHT, tile, side, NARROW, inset));
  return distance(edge, within) + 0.1 * RELIEF.side(tile, side)[0];
}

const HUB = stopsWithin(0.46, 0.54).flatMap((x, _, stops) => stops.map((z) => sampleAt(0, x, z)));

/** Whether much of a tile's middle has a height and a paint that the middle of one of the others has. */
function hasMiddleOf(tile: TileSurvey, others: readonly Measured[]): boolean {
  const isFound = (sample: number): boolean =>
    others.some(({ survey }) =>
      [HEIGHT, PAINT].every(({ at, match }) => distance(at(tile, sample), at(survey, sample)) <= 2 * match),
    );
  return shareOf(HUB, (sample) => tile.hasSurface(sample) && isFound(sample)) > 0.15;
}

/** Whether a tile is the same from its middle out to every side, as a plain pavement among roads is. */
function isBlank(tile: TileSurvey): boolean {
  return FOUR.every((side) =>
    stopsWithin(0, 0.5).every((inset) =>
      [HEIGHT, PAINT].every(
        ({ at, contrast }) =>
          distance(at(tile, sampleAt(side, MIDDLE, inset)), at(tile, sampleAt(0, MIDDLE, MIDDLE))) < contrast,
      ),
    ),
  );
}
