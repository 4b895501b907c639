/** Picks out of a whole pack the groups of models that autotile together. */

import { getOrInsert, median } from "../../../base/collections.ts";
import type { Vec3 } from "../../../base/space.ts";
import { SIDES } from "../../../model/mask.ts";
import type { KitSettings } from "../../../model/settings/kit-settings.ts";
import { isDiagonalModel } from "../diagonals/diagonal-kit.ts";
import type { TileModel } from "../tile-model.ts";
import { cornerNames } from "./dual-grid/from-dual-grid.ts";
import { DIAGONAL, hasTurnOf, readCorners } from "./dual-grid/read-corners.ts";
import { withoutUnusedCorners } from "./geometry-masks.ts";
import { isMask, patternsIn } from "./names.ts";
import { kitOrStandIn } from "./project-kits.ts";
import { compareSides, kindsOf } from "./sides/compare-sides.ts";
import { cornerOf, HEIGHT, NARROW, PAINT, stretchOf } from "./sides/cues.ts";
import { boxOf, couldBeTile, placementsOf, surveyAll, type TilePlacement } from "./sides/placements.ts";
import { bestFirst, type PlacedReading } from "./sides/read-sides.ts";
import {
  type Appearance,
  distance,
  FOUR,
  MIDDLE,
  SIDE_BITS,
  sampleAt,
  shareOf,
  stopsWithin,
  type TileSurvey,
} from "./sides/survey.ts";
import { isSlopeModel } from "./slope-models.ts";

/** Models that autotile together. */
export interface TileSet {
  /** The names of its models. No model is in two sets. */
  models: string[];
  /** The cell that they were made for, in metres. */
  cellSize: Vec3;
  /** The kit to store, which lacks only its name and the pack's path. It takes just these models from the pack. */
  settings: Omit<KitSettings, "name" | "path">;
}

type SetSettings = TileSet["settings"];

/** Fewer names than this could have masks for numbers by chance. */
const FEWEST_NAMED = 5;
const CELLS_TRIED = 12;

/** Finds the sets of tiles among a pack's models. Thin walls are left out, since they are the pieces of rooms. */
export function findTileSets(pack: readonly TileModel[]): TileSet[] {
  const models = pack.filter(({ mesh }) => mesh.length > 0);
  const level = models.filter((model) => !isSlopeModel(model));
  const named = namedSets(level, [...models.filter(isSlopeModel), ...level.filter(isDiagonalModel)]);
  const rest = level.filter(({ name }) => !named.some(({ shapes }) => shapes.some((shape) => shape.name === name)));
  const placements = placementsOf(rest, CELLS_TRIED).map(withoutProps);
  const taken = new Set<string>();
  return [...named, ...placements.flatMap(dualSets), ...sideSets(placements)].flatMap((found) => {
    const names = found.shapes.map(({ name }) => name);
    if (names.some((name) => taken.has(name))) return [];
    const settings = { listedModelsOnly: true, ...found };
    // Models that make no kit, such as four of five quarters, are no set.
    const kit = kitOrStandIn({ models, problems: [] }, { name: "", path: "", ...settings }).found?.kit;
    if (!kit) return [];
    for (const name of names) taken.add(name);
    return { models: names, cellSize: kit.cellSize, settings };
  });
}

/**
 * Names that hold masks say more than geometry can, since they also tell sets of one shape apart. A set takes the
 * slopes and diagonals whose names start as its own do.
 */
function namedSets(models: readonly TileModel[], extras: readonly TileModel[]): SetSettings[] {
  return patternsIn(models.map(({ name }) => name)).flatMap(({ numbers, prefix }) => {
    const shapes = [...numbers].filter(([, mask]) => isMask(mask)).map(([name, mask]) => ({ name, mask }));
    const own = extras.flatMap(({ name }) => (name.startsWith(prefix) ? { name } : []));
    return new Set(shapes.map(({ mask }) => mask)).size < FEWEST_NAMED ? [] : { shapes: [...shapes, ...own] };
  });
}

const withoutProps = (placement: TilePlacement): TilePlacement =>
  new Map([...placement].filter(([model, square]) => couldBeTile(model, square)));

/** The height and the paint of a place on a tile. */
type Spot = readonly [height: Appearance, paint: Appearance];

const spotAt = (tile: TileSurvey, side: number, inset: number): Spot => [
  stretchOf(HEIGHT, tile, side, NARROW, inset),
  stretchOf(PAINT, tile, side, NARROW, inset),
];

const isSameSpot = (a: Spot, b: Spot, slack = 1): boolean =>
  distance(a[0], b[0]) <= slack * HEIGHT.match && distance(a[1], b[1]) <= slack * 1.5 * PAINT.match;

/**
 * Groups the tiles by each spot that at least three of them have. A group also takes the tiles that have that spot in
 * their middle, as a set's lone tile does. Equal groups are given once.
 */
function groupsBy(placement: TilePlacement, spotsOf: (tile: TileSurvey) => Spot[]): Map<TileModel, TileSurvey>[] {
  const tiles = [...surveyAll(placement)].map(([model, tile], index) => ({
    entry: [model, tile] as const,
    index,
    spots: spotsOf(tile),
    middles: FOUR.map((side) => spotAt(tile, side, MIDDLE)),
  }));
  const groups = new Map<string, Map<TileModel, TileSurvey>>();
  const seeds: Spot[] = [];
  for (const seed of tiles.flatMap(({ spots }) => spots)) {
    if (seeds.some((other) => isSameSpot(other, seed, 1 / 3))) continue;
    seeds.push(seed);
    const has = (spots: readonly Spot[]): boolean => spots.some((spot) => isSameSpot(spot, seed));
    if (tiles.filter(({ spots }) => has(spots)).length < 3) continue;
    const group = tiles.filter(({ spots, middles }) => has(spots) || has(middles));
    getOrInsert(groups, group.map(({ index }) => index).join(), () => new Map(group.map(({ entry }) => entry)));
  }
  return [...groups.values()];
}

/** A set must have its diagonal tile here, since a flight of stairs with its corners has the other four. */
function dualSets(placement: TilePlacement): SetSettings[] {
  const cornersOf = (tile: TileSurvey): Spot[] =>
    FOUR.filter((side) => tile.hasSurface(sampleAt(side, 2, 2))).map((side) => [
      cornerOf(HEIGHT, tile, side, 2),
      cornerOf(PAINT, tile, side, 2),
    ]);
  return groupsBy(placement, cornersOf)
    .flatMap((group) => readCorners(group) ?? [])
    .filter(({ corners }) => hasTurnOf(corners.values(), DIAGONAL))
    .map(({ corners }) => ({ shapes: [...corners].map(([{ name }, each]) => ({ name, corners: cornerNames(each) })) }));
}

function sideSets(placements: readonly TilePlacement[]): SetSettings[] {
  const spotsOf = (tile: TileSurvey): Spot[] =>
    FOUR.filter((side) => tile.hasSurface(sampleAt(side, MIDDLE, 0))).map((side) => spotAt(tile, side, 0));
  const readings = placements.flatMap((placement) =>
    groupsBy(placement, spotsOf).flatMap((group) => {
      const reading = compareSides(group);
      return reading && kindsOf(reading.masks.values()).size >= 3 ? { ...reading, placement, group } : [];
    }),
  );
  return bestFirst(readings).flatMap((reading) => {
    if (isThinWall(reading, reading.group)) return [];
    const shapes = [...withoutUnusedCorners(reading.masks)].flatMap(([{ name }, mask]) =>
      typeof mask === "number" ? { name, mask } : [],
    );
    const lacksSome = shapes.every(({ mask }) => (mask & SIDES) === mask) && kindsOf(reading.masks.values()).size < 6;
    return lacksSome ? { makeMissing: true, shapes } : { shapes };
  });
}

/** Whether the joined sides show something narrow and upright, with no ground beside it. */
function isThinWall({ masks, placement }: PlacedReading, surveys: ReadonlyMap<TileModel, TileSurvey>): boolean {
  const sections = [...surveys].flatMap(([model, tile]) => {
    const mask = masks.get(model);
    const height = (boxOf(model).max[1] - boxOf(model).min[1]) / (placement.get(model)?.width ?? 1);
    return FOUR.filter((side) => typeof mask === "number" && mask & SIDE_BITS[side]).map((side) => ({
      height,
      width: shareOf(stopsWithin(0.04, 0.96), (stop) => tile.hasSurface(sampleAt(side, stop, 0))),
    }));
  });
  const width = median(sections.map((section) => section.width));
  return width < 0.45 && median(sections.map(({ height }) => height)) > width;
}
