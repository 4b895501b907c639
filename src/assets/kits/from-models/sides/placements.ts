/** Lists the ways in which models may lie in their cells, before anything is known of their masks. */

import { getOrInsert, median } from "../../../../base/collections.ts";
import type { Box } from "../../../../base/space.ts";
import { boundsOf, normalOf } from "../../../../geometry/triangle.ts";
import type { TileModel } from "../../tile-model.ts";
import { heightAt } from "../read-mask.ts";
import { type Square, shareOf, survey, type TileSurvey } from "./survey.ts";

/** One guess at the cell, with the square of each model that fits in it. */
export type TilePlacement = Map<TileModel, Square>;

/** A tile may stand this far out of its cell, and touches a side if it ends within `FLUSH` of it. Both are in cells. */
const [OVERHANG, FLUSH] = [0.2, 0.0035];
const AXES = [0, 2];

const boxes = new WeakMap<TileModel, Box>();
export const boxOf = (model: TileModel): Box => getOrInsert(boxes, model, () => boundsOf(model.mesh));
const extentOf = (model: TileModel, axis: number): number => boxOf(model).max[axis] - boxOf(model).min[axis];
const middleOf = (model: TileModel, axis: number): number => (boxOf(model).max[axis] + boxOf(model).min[axis]) / 2;
const spans = (model: TileModel, axis: number, width: number): boolean =>
  Math.abs(extentOf(model, axis) - width) < FLUSH * width;

/** How far a model stands out of each side of a square, in cells. */
function overhangs(model: TileModel, { west, north, width, depth }: Square): number[] {
  const { min, max } = boxOf(model);
  return [(west - min[0]) / width, (max[0] - west) / width - 1, (north - min[2]) / depth, (max[2] - north) / depth - 1];
}

const fits = (model: TileModel, square: Square): boolean => overhangs(model, square).every((by) => by < OVERHANG);

/** Whether a model has a top, and reaches a side of its cell or else stands in the middle as a lone tile does. */
export function couldBeTile(model: TileModel, square: Square): boolean {
  const by = overhangs(model, square);
  const isInPlace =
    by.some((each) => each > -FLUSH) || by.every((each) => each > -0.4 && Math.abs(each - by[0]) < 0.03);
  return isInPlace && model.mesh.some((face) => face.material.doubleSided || normalOf(face)[1] > 0.1);
}

const touches = (placement: TilePlacement): number =>
  [...placement].flatMap(([model, square]) => overhangs(model, square)).filter((by) => Math.abs(by) < FLUSH).length;

/**
 * Whether every model's origin was moved to the middle of its own box, although the boxes differ. A set always has a
 * tile that is lopsided, so such origins say nothing of the cell.
 */
export function hasCentredOrigins(models: readonly TileModel[]): boolean {
  const width = Math.max(...models.flatMap((model) => AXES.map((axis) => extentOf(model, axis))));
  return (
    models.length >= 3 &&
    models.every((model) => AXES.every((axis) => Math.abs(middleOf(model, axis)) < FLUSH * width)) &&
    shareOf(models, (model) => AXES.every((axis) => extentOf(model, axis) > 0.98 * width)) < 0.7
  );
}

/** Returns at most `count` placements, those first in which the most sides of models end at the sides of the cell. */
export function placementsOf(models: readonly TileModel[], count: number): TilePlacement[] {
  const isAway = (model: TileModel): boolean =>
    AXES.some((axis) => Math.abs(middleOf(model, axis)) > 1.3 * Math.max(extentOf(model, 0), extentOf(model, 2)));
  const isSheet = shareOf(models, isAway) > 0.5;
  return (isSheet || hasCentredOrigins(models) ? withoutOrigins(models, isSheet) : aroundOrigins(models))
    .map((placement) => ({ placement, support: touches(placement) }))
    .filter(({ placement, support }) => placement.size > 1 && support >= 4)
    .sort((a, b) => b.support - a.support)
    .slice(0, count)
    .map(({ placement }) => placement);
}

/** The origin is at the middle of the cell or at a corner, or else the cell is the outline of a square model. */
function aroundOrigins(models: readonly TileModel[]): TilePlacement[] {
  const squares = new Map<string, Square>();
  const add = (west: number, north: number, width: number): void => {
    const key = [west / width, north / width, Math.log(width)].map((each) => Math.round(each / FLUSH)).join();
    if (width > 0 && !squares.has(key)) squares.set(key, { west, north, width, depth: width, floor: 0 });
  };
  for (const model of models) {
    const { min, max } = boxOf(model);
    // A tile that overhangs two sides of a cell is square too, but only a little off its centre.
    const offCentre = Math.max(...AXES.map((axis) => Math.abs(middleOf(model, axis)))) / extentOf(model, 0);
    if (spans(model, 2, extentOf(model, 0)) && offCentre > OVERHANG / 3) add(min[0], min[2], extentOf(model, 0));
    for (const reach of AXES.flatMap((axis) => [Math.abs(min[axis]), Math.abs(max[axis])])) {
      add(-reach, -reach, 2 * reach);
      const [west, north] = AXES.map((axis) => (middleOf(model, axis) < 0 ? -reach : 0));
      if (fits(model, { west, north, width: reach, depth: reach, floor: 0 })) add(west, north, reach);
    }
  }
  return [...squares.values()].map(
    (square) => new Map(models.filter((model) => fits(model, square)).map((model) => [model, square])),
  );
}

/** Each model is placed by the rows and columns of the sheet that it lies on, or else by its own shape. */
function withoutOrigins(models: readonly TileModel[], isSheet: boolean): TilePlacement[] {
  const extents = models.flatMap((model) => AXES.map((axis) => extentOf(model, axis)));
  const widths = extents.filter(
    (width, index) => width > 0 && extents.findIndex((other) => Math.abs(other - width) < FLUSH * width) === index,
  );
  return widths.map((width) => {
    const tiles = models.filter((model) => AXES.every((axis) => extentOf(model, axis) < (1 + 2 * OVERHANG) * width));
    const lines = AXES.map((axis) => (isSheet ? linesOfSheet(tiles, axis, width) : undefined));
    return new Map(
      tiles.flatMap((model) => {
        const [west, north] = AXES.map((axis, i) => lines[i]?.(model) ?? startByShape(model, axis, width));
        if (west === undefined || north === undefined) return [];
        return [[model, { west, north, width, depth: width, floor: isSheet ? 0 : boxOf(model).min[1] }] as const];
      }),
    );
  });
}

/** If the cells are evenly spaced along an axis, returns a function that gives the start of a model's cell. */
function linesOfSheet(
  models: readonly TileModel[],
  axis: number,
  width: number,
): ((model: TileModel) => number) | undefined {
  const starts = models.filter((model) => spans(model, axis, width)).map((model) => boxOf(model).min[axis]);
  if (starts.length === 0) return undefined;
  const gaps = starts.map((start) => Math.abs(start - starts[0])).filter((gap) => gap > width / 2);
  const pitches = gaps.length > 0 ? [1, 2, 3, 4, 5, 6].map((cells) => Math.min(...gaps) / cells) : [1e3 * width];
  return pitches
    .filter((pitch) => pitch > 0.99 * width)
    .map((pitch) => (model: TileModel) => {
      return starts[0] + pitch * Math.round((middleOf(model, axis) - width / 2 - starts[0]) / pitch);
    })
    .find((startOf) =>
      models.every((model) => {
        const slack = Math.abs(extentOf(model, axis) - width) / 2 + FLUSH * width;
        return Math.abs(middleOf(model, axis) - width / 2 - startOf(model)) <= slack;
      }),
    );
}

/** A tile that does not span its cell lies against the one side up to which its top runs level, or else in the middle. */
function startByShape(model: TileModel, axis: number, width: number): number | undefined {
  const { min, max } = boxOf(model);
  if (spans(model, axis, width)) return min[axis];
  const heightOn = (place: number): number =>
    heightAt(model.mesh, axis === 0 ? place : middleOf(model, 0), axis === 2 ? place : middleOf(model, 2));
  const [low, high] = [min[axis] + FLUSH * width, max[axis] - FLUSH * width].map(
    (place) => Math.abs(heightOn(place) - heightOn(middleOf(model, axis))) < 0.02 * width,
  );
  if (low && high) return undefined;
  return low ? min[axis] : high ? max[axis] - width : middleOf(model, axis) - width / 2;
}

const surveyed = new WeakMap<TilePlacement, Map<TileModel, TileSurvey>>();

/** Surveys the models of a placement, once, over the heights that most of them have. */
export const surveyAll = (placement: TilePlacement): Map<TileModel, TileSurvey> =>
  getOrInsert(surveyed, placement, () => surveyEach(placement));

function surveyEach(placement: TilePlacement): Map<TileModel, TileSurvey> {
  const ends = (end: keyof Box): number[] =>
    [...placement].map(([model, { floor, width }]) => (boxOf(model)[end][1] - floor) / width);
  const span = [Math.min(...ends("min")), median(ends("max"))] as const;
  return new Map([...placement].map(([model, square]) => [model, survey(model.mesh, square, span)]));
}
