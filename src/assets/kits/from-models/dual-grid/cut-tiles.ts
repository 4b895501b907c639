/**
 * Puts a cell's shape together from the four dual-grid tiles at its corners.
 *
 * A mask does not say whether a diagonal neighbour is painted unless both cells beside it are. So at an inner corner,
 * only the middle cell of the three takes its piece from the tile with three corners, and the other two take theirs
 * from an edge tile. {@link canBeCut} checks that those pieces meet.
 */

import type { Vec3 } from "../../../../base/space.ts";
import { clipMesh } from "../../../../geometry/clip.ts";
import type { Mesh } from "../../../../geometry/triangle.ts";
import type { Mask } from "../../../../model/mask.ts";
import { joinQuarters } from "../../quarters.ts";
import { intoCell } from "../../tile-model.ts";
import { heightAt } from "../read-mask.ts";
import { PAINT } from "../sides/cues.ts";
import {
  CORNER_BITS,
  distance,
  FOUR,
  medianLook,
  SIDE_BITS,
  sampleAt,
  shareOf,
  stopsWithin,
  survey,
} from "../sides/survey.ts";
import { ALL_CORNERS, type Corners } from "./read-corners.ts";

/** Gives the tile that has these corners painted, turned as it must be, in a unit cell. */
export type DualTiles = (corners: Corners) => Mesh;

/** The x and z of each corner of a unit cell. */
const PLACES = [
  [0, 0],
  [1, 0],
  [1, 1],
  [0, 1],
];

const bitOf = (corner: number): number => CORNER_BITS[corner % 4];
const allBut = (corner: number): Corners => ALL_CORNERS & ~bitOf(corner);

/** The painted corners of the tile that lies on one corner of a cell. The cell itself is the opposite one. */
export function cornersAt(mask: Mask, corner: number): Corners {
  const [after, before] = [mask & SIDE_BITS[corner], mask & SIDE_BITS[(corner + 3) % 4]];
  return bitOf(corner + 2) | (mask & bitOf(corner)) | (after && bitOf(corner + 1)) | (before && bitOf(corner + 3));
}

function quadrantOf(mesh: Mesh, corner: number): Mesh {
  const [x, z] = PLACES[corner % 4].map((place) => 1 - 2 * place);
  return clipMesh(clipMesh(mesh, [x, 0, 0], x / 2), [0, 0, z], z / 2);
}

/** The height of a tile's top at a point that is measured from its middle toward one of its corners. */
function heightToward(mesh: Mesh, corner: number, [x, z]: readonly number[]): number {
  const [east, south] = PLACES[corner % 4].map((place) => 2 * place - 1);
  return heightAt(mesh, 0.5 + east * x, 0.5 + south * z);
}

/** Surfaces that differ by no more than this many cells meet. */
const STEP = 0.002;
const OUTWARD = Array.from({ length: 16 }, (_, i) => 0.0007 + i * 0.0331);
const CUT_LINES = OUTWARD.flatMap((far) => [
  [0.0005, far],
  [far, 0.0005],
]);
const QUADRANT = OUTWARD.flatMap((x) => OUTWARD.map((z) => [x, z + 0.0003]));

/** The two edge tiles that take the place of the tile with one bare corner, and the corner that each is used for. */
const edgesBeside = (bare: number): { corners: Corners; corner: number }[] =>
  [bare + 1, bare + 3].map((corner) => ({ corners: bitOf(corner) | bitOf(bare + 2), corner }));

/** Whether cells as wide as the tiles can be cut from them, with no crack and with nothing lost or drawn twice. */
export function canBeCut(tiles: DualTiles, isFlat: boolean): boolean {
  const top = heightAt(tiles(ALL_CORNERS), 0.4987, 0.4993);
  return FOUR.every((bare) => {
    const inner = tiles(allBut(bare));
    const meets = edgesBeside(bare).every(({ corners, corner }) => {
      const steps = CUT_LINES.map((at) => heightToward(inner, corner, at) - heightToward(tiles(corners), corner, at));
      // Two edges that reach far into a bare cell would lie one on the other there.
      const overlaps = !isFlat && heightToward(tiles(corners), bare, [0.09, 0.091]) > top - STEP;
      return !overlaps && !steps.some((step) => Math.abs(step) > STEP);
    });
    const withBare = [allBut(bare), bitOf(bare + 1), ...edgesBeside(bare).map(({ corners }) => corners)];
    return meets && (!isFlat || withBare.every((corners) => isPlainAt(tiles(corners), bare)));
  });
}

/** Whether a flat tile's quadrant has only the ground's paint, so that nothing is lost without it. */
function isPlainAt(mesh: Mesh, corner: number): boolean {
  const tile = survey(mesh, { west: 0, north: 0, width: 1, depth: 1, floor: 0 }, [0, 1]);
  const stops = stopsWithin(0, 0.48);
  const paints = stops.flatMap((along) => stops.map((inward) => tile.paint(sampleAt(corner, along, inward))));
  const ground = medianLook(paints);
  return shareOf(paints, (paint) => distance(paint, ground) > 2 * PAINT.match) < 0.02;
}

/** Whether the tile with one bare corner rounds that corner off, by more than the two edges beside it cover. */
function hasFillet(tiles: DualTiles, bare: number): boolean {
  return QUADRANT.some((at) =>
    edgesBeside(bare).every(
      ({ corners }) => heightToward(tiles(allBut(bare)), bare, at) > heightToward(tiles(corners), bare, at) + STEP,
    ),
  );
}

/**
 * Makes a cell as wide as a tile. It takes the quadrants that lie in it and, unless the tiles are flat, whatever
 * reaches from those into a bare cell.
 */
export function cutShape(tiles: DualTiles, mask: Mask, isFlat: boolean): Mesh {
  return joinQuarters(
    FOUR.flatMap((corner) => {
      const corners = cornersAt(mask, corner);
      const own = corner + 2;
      const bare = FOUR.filter((each) => !(corners & bitOf(each)));
      const isTaken = (each: number): boolean => {
        if (bare.length === 1) return hasFillet(tiles, each);
        return bare.length === 3 || each !== corner;
      };
      const pieces = [own, ...(isFlat ? [] : bare.filter(isTaken))].flatMap((each) => quadrantOf(tiles(corners), each));
      const [x, z] = PLACES[corner];
      return intoCell(pieces, { size: [1, 1, 1], min: [0.5 - x, 0, 0.5 - z] });
    }),
  );
}

/** Makes a cell twice as wide as a tile out of four whole tiles, which meet as they were modelled to. */
export function wholeShape(tiles: DualTiles, mask: Mask): Mesh {
  const size: Vec3 = [2, 1, 2];
  return joinQuarters(
    PLACES.flatMap(([x, z], corner) => intoCell(tiles(cornersAt(mask, corner)), { size, min: [-x, 0, -z] })),
  );
}
