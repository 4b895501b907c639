import { boundsOf } from "../../../geometry/triangle.ts";
import type { ModelPart } from "../../kits/tile-model.ts";
import { best, type DepthMap, INDICES, type Measured, SAMPLES, shareOfSamples, sideView } from "./measure.ts";
import type { WallShape } from "./walls.ts";
import { says, wordsOf } from "./words.ts";

/** A way through a wall. Its size is in metres. */
export interface Passage {
  width: number;
  height: number;
  /** The parts that close it, such as a door. */
  leaves: readonly ModelPart[];
}

/** The rows at a wall's foot that a doorstep may fill. */
const STEP = 2;

/** Finds the largest gap, as shares of the view, that stands on the foot and has wall on both sides. */
function gapIn(view: DepthMap): { width: number; height: number } | undefined {
  const clear = INDICES.map((column) => {
    const blocked = INDICES.findIndex((row) => row >= STEP && view.hits(column, row));
    return blocked < 0 ? SAMPLES : blocked;
  });
  const solid = INDICES.filter((column) => clear[column] === STEP);
  const inner = INDICES.slice(solid[0] ?? SAMPLES, solid.at(-1));
  const gaps = inner.flatMap((from) =>
    inner.slice(inner.indexOf(from)).map((to) => ({
      width: (to - from + 1) / SAMPLES,
      height: Math.min(...clear.slice(from, to + 1)) / SAMPLES,
    })),
  );
  return best(
    gaps.filter(({ width, height }) => width >= 0.12 && height >= 0.35),
    ({ width, height }) => width * height * height,
  );
}

/** Finds the way through a panel, as it is or with some of its parts taken out. */
export function passageOf({ piece, along, length }: WallShape): Passage | undefined {
  const { mesh, parts = [] } = piece.model;
  const without = (leaves: readonly ModelPart[]): Passage[] => {
    const rest = mesh.filter((_, index) => !leaves.some(({ from, to }) => index >= from && index < to));
    const gap = gapIn(sideView(rest, piece.box, along));
    return gap ? [{ width: gap.width * length, height: gap.height * piece.size[1], leaves }] : [];
  };
  // A frame is as tall as the wall or spans the opening, and a leaf lies within both.
  const inner = parts.filter(({ from, to }) => {
    const { min, max } = boundsOf(mesh.slice(from, to));
    return (
      max[along] - min[along] < 0.9 * length && min[along] > piece.box.min[along] && max[along] < piece.box.max[along]
    );
  });
  const named = inner.filter((part) => isNamedMoving(piece, part));
  const found = [[], named, ...inner.map((part) => [part]), inner].flatMap(without);
  const largest = Math.max(...found.map(({ width, height }) => width * height));
  return found.find(({ width, height }) => width * height >= 0.7 * largest);
}

/** Returns the share of a panel that can be seen through and has wall all round it. */
export function holesIn({ piece, along }: WallShape): number {
  const { hits } = piece.side(along);
  const isBetween = (at: number, isSolid: (index: number) => boolean): boolean =>
    INDICES.slice(0, at).some(isSolid) && INDICES.slice(at).some(isSolid);
  return shareOfSamples(
    (column, row) =>
      !hits(column, row) && isBetween(column, (x) => hits(x, row)) && isBetween(row, (y) => hits(column, y)),
  );
}

/** A part's name often starts with its model's, which says nothing about the part. */
function isNamedMoving({ words }: Measured, part: ModelPart): boolean {
  const own = wordsOf(part.name);
  return says(words.every((word, index) => own[index] === word) ? own.slice(words.length) : own, "moving");
}

/** Returns the parts that are named as doors or lids are, or that cover the model and are hinged at their edge. */
export function lidsOf(piece: Measured): ModelPart[] {
  const { model, box, size } = piece;
  return (model.parts ?? []).filter((part) => {
    const { min, max } = boundsOf(model.mesh.slice(part.from, part.to));
    const covers =
      [0, 2].every((axis) => max[axis] - min[axis] >= 0.8 * size[axis]) &&
      min[1] >= box.min[1] + 0.25 * size[1] &&
      max[1] >= box.max[1] - 0.05 * size[1];
    const isHinged = [0, 2].some(
      (axis) => Math.abs(part.origin[axis] - (min[axis] + max[axis]) / 2) >= 0.3 * (max[axis] - min[axis]),
    );
    return isNamedMoving(piece, part) || (covers && isHinged && part.origin[1] > box.min[1]);
  });
}
