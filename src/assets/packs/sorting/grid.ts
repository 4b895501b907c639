import { median } from "../../../base/collections.ts";
import type { Vec3 } from "../../../base/space.ts";
import { type FloorShape, fitsGrid } from "./floors.ts";
import { best, isNear, type Measured, sum } from "./measure.ts";
import { holesIn, passageOf } from "./openings.ts";
import { flightOf, isClimbable } from "./stairs.ts";
import { fitsLength, isWholePanel, type WallShape } from "./walls.ts";
import { says, saysFurnishing } from "./words.ts";

/** Leaves one of each set of models that differ only in their paint, so that twenty banners count as one. */
function distinct<T extends { piece: Measured }>(items: readonly T[]): T[] {
  const key = ({ piece }: T): string => `${piece.model.mesh.length} ${piece.size.toSorted()}`;
  return [...new Map(items.map((item) => [key(item), item])).values()];
}

const sideOf = ({ sides }: FloorShape): number => Math.max(...sides);

/** Finds the size that most of a pack's walls share. Floors of that size, doorways, windows and names all speak for it. */
function wallGrid(panels: readonly WallShape[], floors: readonly FloorShape[]): Vec3 | undefined {
  const walls = distinct(panels.filter((panel) => isWholePanel(panel) && !saysFurnishing(panel.piece.words, "wall")));
  const isPierced = new Set(walls.filter((wall) => passageOf(wall) || holesIn(wall) > 0.02));
  const sizes = walls.map(({ length, height }) => {
    const alike = walls.filter((wall) => isNear(wall.length, length, 0.03) && isNear(wall.height, height, 0.03));
    const isNamed = alike.some(({ piece }) => says(piece.words, "wall"));
    const hasOpenings = alike.some((wall) => isPierced.has(wall)) && alike.some((wall) => !isPierced.has(wall));
    // A wall that is a little longer than the floor overlaps the next one.
    const floor = floors.find((each) => fitsLength(length, sideOf(each)));
    const cell = floor ? sideOf(floor) : length;
    const fit = floor ? 2 : alike.length > 1 && floors.some((each) => fitsGrid(each, length)) ? 1 : 0;
    const evidence = (isNamed ? 3 : 0) + (hasOpenings ? 2 : 0) + fit;
    return {
      size: [cell, height, cell] as const,
      evidence,
      score: evidence * alike.length * Math.sqrt(length * height),
    };
  });
  return best(
    sizes.filter(({ evidence }) => evidence > 0),
    ({ score }) => score,
  )?.size;
}

/** Without walls, the cell is the size of most floors, and a storey is as high as the stairs. */
function floorGrid(pieces: readonly Measured[], floors: readonly FloorShape[]): Vec3 | undefined {
  const squares = distinct(floors.filter(({ sides }) => isNear(sides[0], sides[1], 0.03)));
  const votes = (slab: FloorShape): number =>
    sum(
      squares.map((each) => (isNear(sideOf(each), sideOf(slab), 0.03) ? (says(each.piece.words, "floor") ? 2 : 1) : 0)),
    );
  const commonest = best(
    squares.filter((slab) => votes(slab) >= 2),
    (slab) => votes(slab) * Math.sqrt(sideOf(slab)),
  );
  if (!commonest) return undefined;
  const cell = median(squares.map(sideOf).filter((side) => isNear(side, sideOf(commonest), 0.03)));
  const rises = risesOf(pieces, [cell, cell, cell]);
  return [cell, rises.length > 0 ? Math.max(...rises) : cell, cell];
}

const risesOf = (pieces: readonly Measured[], grid: Vec3): number[] =>
  pieces.flatMap((piece) => {
    const flight = flightOf(piece);
    return !says(piece.words, "furnishing") && isClimbable(flight, grid, says(piece.words, "stairs"))
      ? flight.rise
      : [];
  });

/** Finds the grid that a pack was made for. A pack of nothing but props has none. */
export function findGrid(panels: readonly WallShape[], floors: readonly FloorShape[]): Vec3 | undefined {
  const pieces = panels.map(({ piece }) => piece);
  const grid = wallGrid(panels, floors);
  if (!grid) return floorGrid(pieces, floors);
  // Walls may end below the surface of the floor that lies on them, but stairs reach it.
  const [cell, height] = grid;
  const rises = risesOf(pieces, grid).filter((rise) => rise >= 0.995 * height && rise <= 1.1 * height);
  return [cell, rises.length > 0 ? Math.max(height, Math.min(...rises)) : height, cell];
}
