import { median } from "../../../base/collections.ts";
import type { Turn, Vec3 } from "../../../base/space.ts";
import type { ModelRole } from "../../../model/settings/pack-settings.ts";
import type { ModelPart } from "../../kits/tile-model.ts";
import { type FloorShape, fitsGrid } from "./floors.ts";
import { footOf, heightOf, isNear, type Measured, otherAxis, SAMPLES, shareOfSamples } from "./measure.ts";
import { holesIn, lidsOf, passageOf } from "./openings.ts";
import { flightOf, isClimbable } from "./stairs.ts";
import { findJoint, fitsLength, isWholePanel, type WallEnd, type WallShape } from "./walls.ts";
import { says, saysFurnishing } from "./words.ts";

/** A model with the role that it fits. */
export interface Sorted {
  piece: Measured;
  role: ModelRole;
  turn?: Turn;
  pivot?: Vec3;
  moving?: readonly ModelPart[];
  /** How much of the grid it takes, in cells. Only pieces that take the same are mixed. */
  span?: number;
  /** How far it is from a plain, whole piece of its role that fits the grid. It is 0 for one that is just that. */
  flaws?: number;
  /** Whether it would spoil a room, so that it is not used unasked even if there is no other. */
  isUnfit?: boolean;
}

/** Gives each model the first role that it fits. What fits none is a prop. */
export function sortIntoRoles(panels: readonly WallShape[], floors: readonly FloorShape[], grid: Vec3): Sorted[] {
  const [cell, storey] = grid;
  const whole = panels.filter(
    (panel) => isWholePanel(panel) && fitsLength(panel.length, cell) && isNear(panel.height, storey, 0.1),
  );
  const main = whole.filter(({ piece }) => !saysFurnishing(piece.words, "wall"));
  const walls = new Map(panels.map((panel) => [panel, asWall(panel, main, grid)]));
  const ends = panels.flatMap((panel) => (walls.get(panel) && fitsLength(panel.length, cell) ? panel.ends[0] : []));
  return panels.map((panel) => {
    const { piece } = panel;
    const slab = floors.find((floor) => floor.piece === piece);
    return (
      asJoint(piece, ends, grid) ??
      walls.get(panel) ??
      (slab && asFloor(slab, cell)) ??
      asStairs(piece, grid) ??
      asPost(piece, grid, main.length > 0) ?? { piece, role: "prop", moving: lidsOf(piece) }
    );
  });
}

function asFloor(slab: FloorShape, cell: number): Sorted | undefined {
  const { piece, pivot, sides, depth, relief, level } = slab;
  if (!fitsGrid(slab, cell)) return undefined;
  const span = (sides[0] * sides[1]) / cell ** 2;
  const misfit = Math.abs(Math.log2(span)) * (span > 1.1 ? 0.5 : 0.1);
  const flaws = misfit + relief + 2 * (1 - level) + Math.max(0, depth - 0.13);
  return { piece, role: "floor", pivot, span, flaws, moving: lidsOf(piece), isUnfit: level < 0.6 || relief > 0.25 };
}

function asWall(panel: WallShape, main: readonly WallShape[], [cell, storey]: Vec3): Sorted | undefined {
  const { piece, along, length, height, ends, turn, pivot } = panel;
  const { words } = piece;
  const span = [1, 0.5, 2].find((cells) => fitsLength(length, cells * cell));
  if (!span || saysFurnishing(words, "wall", "barrier") || says(words, "stairs")) return undefined;
  const isNamed = says(words, "wall", "barrier", "doorway", "window");
  const depth = piece.size[otherAxis(along)];
  const thickness = median(main.map((wall) => wall.ends[0].thickness)) ?? 0;
  const isFull = isNear(height, storey, 0.1);
  const isThin =
    ends[0].thickness <= 1.3 * thickness + 0.02 * cell && depth <= (isFull ? 1.8 : 1.3) * thickness + 0.05 * cell;
  const standsAlike = main.some((wall) => Math.abs(wall.pivot[1] - pivot[1]) <= 0.02 * storey);
  const isUpright = ends[0].height >= 0.7 * height && ends[0].fill >= (isFull ? 0.85 : 0.3);
  const fits = isNamed
    ? (isThin || depth <= 0.4 * length) &&
      height >= 0.1 * storey &&
      (isUpright || (span === 1 && (standsAlike || isFull)))
    : isThin &&
      isUpright &&
      (isFull || (standsAlike && height >= 0.2 * storey && isNear(ends[1].height, ends[0].height, 0.4)));
  if (!fits) return undefined;

  const view = piece.side(along);
  const passage = isFull || says(words, "doorway") ? passageOf(panel) : undefined;
  const holes = holesIn(panel);
  const role = says(words, "damaged")
    ? "wall"
    : passage || (says(words, "doorway") && holes === 0 && !says(words, "window"))
      ? "doorway"
      : says(words, "window") || (isFull && holes > 0.01)
        ? says(words, "doorway")
          ? "doorway"
          : "window"
        : "wall";
  const lopsided = shareOfSamples((x, y) => view.hits(x, y) !== view.hits(SAMPLES - 1 - x, y));
  const bulk = Math.max(0, depth - thickness) / cell;
  const open = 1 - view.coverage();
  const lack = { wall: 4 * open, doorway: passage ? 0.2 * open : 2, window: holes > 0.01 ? 0.2 * open : 1 }[role];
  return {
    piece,
    role,
    turn,
    pivot,
    span,
    moving: passage?.leaves ?? lidsOf(piece),
    flaws: lack + 4 * lopsided + 2 * bulk + 4 * Math.abs(height / storey - 1),
    isUnfit: main.length > 0 && (!isFull || ends[1].height < 0.7 * height || span > 1 || (span < 1 && role !== "wall")),
  };
}

function asJoint(piece: Measured, walls: readonly WallEnd[], [cell, storey]: Vec3): Sorted | undefined {
  const joint = saysFurnishing(piece.words, "wall", "barrier") ? undefined : findJoint(piece, walls, cell);
  if (!joint) return undefined;
  const { role, turn, pivot } = joint;
  const arm = Math.max(...joint.arms) / cell;
  const open = 2 - piece.side(0).coverage() - piece.side(2).coverage();
  // Arms that reach past the middle of a cell's edge would overlap those of the next joint.
  const isUnfit = arm > 0.56 || joint.ends.some(({ height }) => !isNear(height, storey, 0.1));
  return { piece, role, turn, pivot, span: 2 * arm, flaws: 2 * open + Math.abs(arm - 0.5), isUnfit };
}

function asStairs(piece: Measured, grid: Vec3): Sorted | undefined {
  const flight = flightOf(piece);
  if (saysFurnishing(piece.words, "stairs") || !isClimbable(flight, grid, says(piece.words, "stairs")))
    return undefined;
  const { turn, pivot, width, run, rise, evenness } = flight;
  const misfit = (metres: number): number => Math.abs(metres / grid[0] - Math.max(1, Math.round(metres / grid[0])));
  const flaws =
    2 * Math.abs(width / grid[0] - 1) + misfit(run) + 2 * Math.abs(Math.log2(rise / grid[1])) + 0.5 * (1 - evenness);
  return { piece, role: "stairs", turn, pivot, span: (width * run) / grid[0] ** 2, flaws };
}

function asPost(piece: Measured, [cell, storey]: Vec3, hasWalls: boolean): Sorted | undefined {
  const { size, words } = piece;
  const [narrow, wide] = [Math.min(size[0], size[2]), Math.max(size[0], size[2])];
  const height = heightOf(piece);
  const isFull = height >= 0.95 * storey && height <= 1.15 * storey;
  const isShaft = (): boolean => Math.min(piece.side(0).coverage(), piece.side(2).coverage()) >= 0.55;
  const fits = says(words, "post") || (isFull && narrow >= 0.85 * wide && !says(words, "furnishing") && isShaft());
  if (!hasWalls || !fits || wide > 0.65 * cell || height < wide) return undefined;
  const flaws = 4 * (1 - narrow / wide) + Math.abs(height / storey - 1);
  return {
    piece,
    role: "post",
    pivot: postPivot(piece),
    span: wide / cell,
    flaws,
    isUnfit: !isFull || (says(words, "wall") && !says(words, "post")),
  };
}

export const postPivot = (piece: Measured): Vec3 => [piece.middle[0], footOf(piece), piece.middle[2]];
