/** What a stroke does for terrain that paints plain tiles: it lays tiles, and refits the tiles around them. */

import { MATCHED } from "../../../assets/terrain/layouts.ts";
import { randomAt } from "../../../base/random.ts";
import { cellKey, to3D, type Vec2 } from "../../../base/space.ts";
import { QUARTERS } from "../../../formats/import/terrain-sheet/quarters.ts";
import type { Cell } from "../../../model/cell.ts";
import type { Layer } from "../../../model/layer.ts";
import { type Mask, reduceMask, SIDES } from "../../../model/mask.ts";
import type { Terrain } from "../../../model/settings/terrain.ts";
import type { GridSpace } from "../../../model/tiles/grid.ts";
import { stepsFrom } from "../../../resolve/2d/terrain-tiler.ts";
import type { LayerChange } from "../level-editing.ts";
import { matchingOf } from "./marking.ts";
import { TileMarks } from "./tile-marks.ts";

export interface TileStroke {
  layer: Layer;
  space: GridSpace;
  seed: number;
  /** The terrain that is painted. There is none in a stroke that erases. */
  terrain: Terrain | undefined;
  /** All terrain whose tiles are refitted where they touch the stroke. */
  all: readonly Terrain[];
}

type CellTest = (at: Vec2) => boolean;

const joins = (one: Terrain, other: Terrain | undefined): boolean =>
  other !== undefined && (one === other || Boolean(one.joins?.includes(other.name)));
const maskIn = (terrain: Terrain, cell: Cell | undefined): Mask | undefined => TileMarks.of(terrain).maskOf(cell);

/** The corners of a cell at which one of the neighbours in a mask touches it. */
const cornersAt = (neighbours: Mask): Mask =>
  QUARTERS.reduce(
    (all, { corner, vertical, horizontal }) => (neighbours & (corner | vertical | horizontal) ? all | corner : all),
    0,
  );

function testFor(cells: readonly Vec2[]): CellTest {
  const keys = new Set(cells.map((at) => cellKey(...at)));
  return (at) => keys.has(cellKey(...at));
}

/** The terrain that a cell shows. A tile of several terrains counts as the first of them that `terrain` joins. */
export function terrainOfTile(all: readonly Terrain[], cell: Cell | undefined, terrain?: Terrain): Terrain | undefined {
  // Among corners, the mask 0 marks the ground that a terrain lies on.
  const owners = all.filter((each) =>
    matchingOf(each) === "corners" ? maskIn(each, cell) : maskIn(each, cell) !== undefined,
  );
  return owners.find((each) => each === terrain) ?? owners.find((each) => terrain && joins(terrain, each)) ?? owners[0];
}

/**
 * Lays or erases some cells' tiles. Only the sides and corners that touch those cells change in the tiles around them, so
 * all else that was drawn by hand stays. A terrain that is matched by corners fills the painted cells, and has its edge in
 * the cells around them.
 */
export function layTerrainTiles(
  { layer, space, seed, terrain, all }: TileStroke,
  cells: readonly Vec2[],
): LayerChange[] {
  const around = ([x, y]: Vec2): Vec2[] => stepsFrom(x, y, space).map(([right, down]) => [x + right, y + down]);
  const neighbours = (at: Vec2, test: CellTest): Mask =>
    around(at).reduce((mask, next, bit) => (test(next) ? mask | (1 << bit) : mask), 0);
  const ringAround = (inner: readonly Vec2[], isInner: CellTest): Vec2[] => [
    ...new Map(
      inner.flatMap((at) => around(at).flatMap((next) => (isInner(next) ? [] : [[cellKey(...next), next] as const]))),
    ).values(),
  ];
  const ownerAt = (at: Vec2): Terrain | undefined => terrainOfTile(all, layer.get2D(...at), terrain);
  const isPainted = testFor(cells);

  const cellFor = (owner: Terrain, mask: Mask, [x, y]: Vec2): Cell | undefined => {
    const [marks, there] = [TileMarks.of(owner), layer.get2D(x, y)];
    if (marks.maskOf(there) === mask) return there;
    return mask === 0 && matchingOf(owner) === "corners" && !marks.has(0)
      ? undefined
      : marks.cellFor(mask, randomAt(x, 0, y, seed));
  };
  /** The mask that a cell would have if only its neighbours counted. */
  const fittingMask = (owner: Terrain, at: Vec2): Mask => {
    const goesOn: CellTest = (next) =>
      isPainted(next) ? joins(owner, terrain) : joins(owner, terrainOfTile(all, layer.get2D(...next), owner));
    return reduceMask(neighbours(at, goesOn)) & MATCHED[matchingOf(owner)];
  };

  const isByCorners = terrain !== undefined && matchingOf(terrain) === "corners";
  const takesEdge = (at: Vec2): boolean => {
    const [cell, owner] = [layer.get2D(...at), ownerAt(at)];
    if (!isByCorners || !cell || maskIn(terrain, cell) !== undefined) return isByCorners;
    return owner !== undefined && matchingOf(owner) === "corners" && !joins(terrain, owner);
  };
  const ring = ringAround(cells, isPainted);
  const edge = ring.filter(takesEdge);
  // No tile shows two terrains' edges, so another terrain has to draw back from the cells that this one's edge takes.
  const isEdge = testFor(edge);
  const isTaken: CellTest = (at) => isPainted(at) || isEdge(at);
  const beyond = ringAround([...cells, ...edge], isTaken);

  const refitted = (at: Vec2): Cell | undefined => {
    const [there, owner] = [layer.get2D(...at), ownerAt(at)];
    const mask = owner && maskIn(owner, there);
    if (!owner || mask === undefined) return there;
    if (matchingOf(owner) === "corners") {
      const touched = cornersAt(neighbours(at, isByCorners && joins(terrain, owner) ? isPainted : isTaken));
      return cellFor(owner, joins(owner, terrain) ? mask | touched : mask & ~touched, at);
    }
    const painted = neighbours(at, isPainted);
    const touched = (painted & SIDES) | cornersAt(painted);
    return cellFor(owner, reduceMask((mask & ~touched) | (fittingMask(owner, at) & touched)), at);
  };
  const laid = (at: Vec2): Cell | undefined => {
    if (terrain) return cellFor(terrain, isByCorners ? MATCHED.corners : fittingMask(terrain, at), at);
    const owner = ownerAt(at);
    return owner && matchingOf(owner) === "corners" ? cellFor(owner, 0, at) : undefined;
  };
  const edged = (at: Vec2): Cell | undefined =>
    terrain && cellFor(terrain, (maskIn(terrain, layer.get2D(...at)) ?? 0) | cornersAt(neighbours(at, isPainted)), at);

  const implied = (at: Vec2, cell: Cell | undefined): LayerChange[] =>
    cell === layer.get2D(...at) ? [] : [{ layer, at: to3D(at), cell, isImplied: true }];
  return [
    ...cells.map((at) => ({ layer, at: to3D(at), cell: laid(at) })),
    ...edge.flatMap((at) => implied(at, edged(at))),
    ...beyond.flatMap((at) => implied(at, refitted(at))),
  ];
}
