import { addVec3, type Box, mapVec3, type Vec3 } from "../../../base/space.ts";
import { boundsOf, type Mesh, normalOf } from "../../../geometry/triangle.ts";
import type { Vertex } from "../../../geometry/vertex.ts";
import { E, type Mask, N, S, W } from "../../../model/mask.ts";
import type { KitSettings } from "../../../model/settings/kit-settings.ts";
import type { CellBox, TileModel } from "../tile-model.ts";
import { heightAt } from "./read-mask.ts";

/** For each axis, the mask bits of the cell's low side and high side. */
const SIDE_BITS = [
  [W, E],
  [0, 0],
  [N, S],
];
/** Tiles lower than this fraction of their width, such as roads, are taken to lie on the floor of a cubic cell. */
const THIN_TILE = 0.2;

export const cellHeightFor = (height: number, width: number): number => (height < THIN_TILE * width ? width : height);

/**
 * A tile counts as in place if it is off by no more than `NEAR`, or overhangs a side by no more than `OVERHANG`. Both
 * are in cells.
 */
export const [NEAR, OVERHANG] = [0.02, 0.12];

/**
 * A kit whose surface lies exactly on the cell's floor is lifted by this many cells, to avoid z-fighting with the
 * ground.
 */
const LIFT = 0.005;

function isPaintedOnFloor(mesh: Mesh): boolean {
  const floor = boundsOf(mesh).min[1];
  return mesh.some(
    (triangle) => triangle.corners.every((corner) => corner[1] < floor + 1e-4) && normalOf(triangle)[1] > 0.99,
  );
}

/** Returns how far a kit's models are lifted, in cells. */
export const liftOf = (models: readonly TileModel[]): number =>
  models.some(({ mesh }) => isPaintedOnFloor(mesh)) ? LIFT : 0;

/**
 * Returns the most frequent value, to a thousandth. A tie goes to the one nearest zero, since overhangs make values
 * larger.
 */
export function commonest(values: readonly number[]): number | undefined {
  const votes = (value: number): number => values.filter((other) => Math.abs(other - value) < 1e-3).length;
  return values.toSorted((a, b) => votes(b) - votes(a) || Math.abs(a) - Math.abs(b))[0];
}

/** Rounds a length to a tenth of a millimetre, which removes the error of 32-bit floats. */
export const roundLength = (metres: number): number => Math.round(metres * 1e4) / 1e4 + 0;

/**
 * Returns the height of most of a tile's surface, or of its outline if that is higher. This ignores what stands on the
 * tile, such as a tuft of grass.
 */
export function surfaceHeight(mesh: Mesh): number {
  const { min, max } = boundsOf(mesh);
  const isOnOutline = (corner: Vertex): boolean =>
    [0, 2].some((axis) => corner[axis] === min[axis] || corner[axis] === max[axis]);
  const probes = [
    [0.5, 0.5],
    [0.3, 0.3],
    [0.7, 0.3],
    [0.3, 0.7],
    [0.7, 0.7],
  ];
  const heights = probes.map(([x, z]) =>
    heightAt(mesh, min[0] + (max[0] - min[0]) * x, min[2] + (max[2] - min[2]) * z),
  );
  const middle = heights.sort((a, b) => a - b)[probes.length >> 1];
  return (
    mesh
      .flatMap(({ corners }) => corners.filter(isOnOutline))
      .reduce((top, corner) => Math.max(top, corner[1]), middle) - min[1]
  );
}

/**
 * Returns the height at which a tile's cell starts. That is the kit's common `floor`, unless the tile is more than a
 * cell away from it, or is a whole cell high and so cannot be meant to hang or float. Then it is the tile's own bottom.
 */
export function floorOf(mesh: Mesh, floor: number, height: number): number {
  const foot = boundsOf(mesh).min[1];
  const isWhole = Math.abs(surfaceHeight(mesh) - height) < NEAR * height;
  return Math.abs(foot - floor) > (isWhole ? NEAR : 1 + NEAR) * height ? foot : floor;
}

export interface MeasuredCell {
  /** The tiles whose origin would put them off their cell, or off a side that they join. Their origin is ignored. */
  misplaced: TileModel[];
  size: Vec3;
  /** Where the models' origin lies in the cell, from 0 to 1. It is undefined if they have no origin in common. */
  pivot?: Vec3;
  cellBoxOf(model: TileModel): CellBox;
}

/**
 * Works out the cell's size and pivot from the tiles that fill it from side to side. `masks` holds the masks known so
 * far.
 */
export function measureCell(
  models: readonly TileModel[],
  masks: ReadonlyMap<TileModel, Mask>,
  settings: KitSettings,
): MeasuredCell {
  const found = measure(models, masks);
  if (!settings.cellSize && !settings.pivot) return found;
  if (!found.pivot) return measure(models, masks, settings.cellSize);
  const [size, pivot] = [settings.cellSize ?? found.size, settings.pivot ?? found.pivot];
  const shift = mapVec3((axis) => (found.pivot as Vec3)[axis] * found.size[axis] - pivot[axis] * size[axis]);
  return { ...found, size, pivot, cellBoxOf: (model) => ({ size, min: addVec3(found.cellBoxOf(model).min, shift) }) };
}

function measure(models: readonly TileModel[], masks: ReadonlyMap<TileModel, Mask>, cellSize?: Vec3): MeasuredCell {
  const boxes = new Map(models.map((model) => [model, boundsOf(model.mesh)]));
  const all = [...boxes.values()];
  const extent = ({ min, max }: Box, axis: number): number => max[axis] - min[axis];
  const joined = (axis: number, end: number): Box[] =>
    models.flatMap((model) => ((masks.get(model) ?? 0) & SIDE_BITS[axis][end] ? (boxes.get(model) as Box) : []));
  const spanning = (axis: number): Box[] => joined(axis, 0).filter((box) => joined(axis, 1).includes(box));

  const extents = all.flatMap((box) => [extent(box, 0), extent(box, 2)]);
  const widest = commonest(extents.filter((each) => each >= 0.8 * Math.max(...extents))) ?? 1;
  const [alongX, alongZ] = [0, 2].map((axis) => commonest(spanning(axis).map((box) => extent(box, axis))));
  const [width, depth] = [alongX ?? alongZ ?? widest, alongZ ?? alongX ?? widest];
  const height = commonest(models.map(({ mesh }) => surfaceHeight(mesh))) ?? 0;
  const size = cellSize ?? mapVec3((axis) => roundLength([width, cellHeightFor(height, width), depth][axis]));

  /** Lists where the cell starts along an axis, according to each tile that reveals it. */
  const starts = (axis: number): number[] => {
    if (axis === 1) return all.map(({ min }) => min[1]);
    const fromJoinedSides = [
      ...joined(axis, 0).map(({ min }) => min[axis]),
      ...joined(axis, 1).map(({ max }) => max[axis] - size[axis]),
    ];
    return fromJoinedSides.length > 0
      ? fromJoinedSides
      : all.filter((box) => Math.abs(extent(box, axis) - size[axis]) < 1e-3).map(({ min }) => min[axis]);
  };
  const lift = liftOf(models) * size[1];
  const floor = commonest(starts(1)) ?? -size[1] / 2;
  // Tiles with no thickness that lie one cell above their origin are the cell's top.
  const isTop = height === 0 && Math.abs(floor - size[1]) < 1e-4;
  const start = mapVec3((axis) =>
    roundLength(axis === 1 ? (isTop ? 0 : floor - lift) : (commonest(starts(axis)) ?? -size[axis] / 2)),
  );
  const agrees = (axis: number): boolean =>
    starts(axis).filter((each) => Math.abs(each - start[axis]) < 0.06 * size[axis]).length >= 0.6 * starts(axis).length;
  const isNear = (box: Box, axis: number): boolean =>
    Math.abs((box.min[axis] + box.max[axis] - size[axis]) / 2 - start[axis]) < size[axis];
  const shared = [0, 2].every(
    (axis) => agrees(axis) && all.filter((box) => isNear(box, axis)).length >= 0.6 * all.length,
  );

  /**
   * Places a tile without using its origin: it lies against the side that it joins, or else in the middle of the cell.
   */
  const bySides = (model: TileModel): Vec3 => {
    const { min, max } = boxes.get(model) ?? boundsOf(model.mesh);
    return mapVec3((axis) => {
      if (axis === 1) return floorOf(model.mesh, start[1], size[1]);
      const [low, high] = SIDE_BITS[axis].map((bit) => ((masks.get(model) ?? 0) & bit) !== 0);
      return low === high ? (min[axis] + max[axis] - size[axis]) / 2 : low ? min[axis] : max[axis] - size[axis];
    });
  };
  const isMisplaced = (model: TileModel): boolean => {
    const box = boxes.get(model) ?? boundsOf(model.mesh);
    const misses = (axis: number, end: number): boolean => {
      const beyond = (end ? box.max[axis] - size[axis] - start[axis] : start[axis] - box.min[axis]) / size[axis];
      return ((masks.get(model) ?? 0) & SIDE_BITS[axis][end]) !== 0 && (beyond < -NEAR || beyond > OVERHANG);
    };
    return (
      bySides(model)[1] !== start[1] || [0, 2].some((axis) => !isNear(box, axis) || misses(axis, 0) || misses(axis, 1))
    );
  };

  return {
    size,
    pivot: shared ? mapVec3((axis) => roundLength(-start[axis] / size[axis])) : undefined,
    misplaced: shared ? models.filter(isMisplaced) : [],
    cellBoxOf: (model) => ({ size, min: shared && !isMisplaced(model) ? start : bySides(model) }),
  };
}
