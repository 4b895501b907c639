import { median } from "../../../base/collections.ts";
import { mapVec3, TURNS, type Turn, type Vec3 } from "../../../base/space.ts";
import {
  type Across,
  best,
  footOf,
  heightOf,
  INDICES,
  isNear,
  type Measured,
  otherAxis,
  SAMPLES,
  sampleAt,
  shareOfSamples,
  sum,
} from "./measure.ts";

/** The cross-section of a model just inside one side of its box, where it would meet the next wall. */
export interface WallEnd {
  /** The coordinate of its centre line. */
  middle: number;
  thickness: number;
  meanThickness: number;
  height: number;
  /** The share of that height that is solid. */
  fill: number;
}

/** Sides are numbered like turns: north is 0 and east is 1. */
const axisOfSide = (side: Turn): Across => (side % 2 === 0 ? 2 : 0);
const isFarSide = (side: Turn): boolean => side === 1 || side === 2;

function endOf(piece: Measured, side: Turn, inset = 0): WallEnd {
  const along = axisOfSide(side);
  const view = piece.side(along);
  const column = isFarSide(side) ? SAMPLES - 1 - inset : inset;
  const rows = INDICES.filter((row) => view.hits(column, row));
  if (rows.length === 0)
    return { middle: piece.middle[otherAxis(along)], thickness: 0, meanThickness: 0, height: 0, fill: 0 };
  const widths = rows.map((row) => view.high(column, row) - view.low(column, row));
  const top = Math.max(...rows) + 1;
  return {
    middle: median(rows.map((row) => (view.high(column, row) + view.low(column, row)) / 2)),
    thickness: Math.max(...widths),
    meanThickness: sum(widths) / rows.length,
    height: piece.box.min[1] + (top / SAMPLES) * piece.size[1] - footOf(piece),
    fill: rows.length / top,
  };
}

/** A model seen as a straight wall, whether or not it is one. */
export interface WallShape {
  piece: Measured;
  along: Across;
  length: number;
  height: number;
  /** Its taller end comes first. */
  ends: readonly [WallEnd, WallEnd];
  turn: Turn;
  pivot: Vec3;
}

/** Bricks that interlock with the next wall's leave an end ragged for up to this many samples. */
const RAGGED = 4;

function solidEndOf(piece: Measured, side: Turn): WallEnd {
  const [outer, inner] = [endOf(piece, side), endOf(piece, side, RAGGED)];
  return outer.fill < 0.85 && inner.fill >= 0.85 && outer.height >= 0.7 * inner.height ? inner : outer;
}

export function panelOf(piece: Measured): WallShape {
  const along = piece.size[0] >= piece.size[2] ? 0 : 2;
  const [a, b] =
    along === 0 ? [solidEndOf(piece, 3), solidEndOf(piece, 1)] : [solidEndOf(piece, 0), solidEndOf(piece, 2)];
  const ends = a.height * a.fill >= b.height * b.fill ? ([a, b] as const) : ([b, a] as const);
  return {
    piece,
    along,
    length: piece.size[along],
    height: heightOf(piece),
    ends,
    turn: along === 0 ? 0 : 1,
    pivot: mapVec3((axis) => (axis === 1 ? footOf(piece) : axis === along ? piece.middle[axis] : ends[0].middle)),
  };
}

/** Whether a wall fits a length. It may overlap the next one a little. */
export const fitsLength = (wall: number, length: number): boolean => wall >= 0.9 * length && wall <= 1.15 * length;

/** Whether a panel is thin, and upright at both ends, so that a row of them would make a wall. */
export function isWholePanel({ piece, along, length, height, ends }: WallShape): boolean {
  return (
    height >= 0.15 * length &&
    piece.size[otherAxis(along)] <= 0.7 * length &&
    Math.abs(ends[0].middle - ends[1].middle) <= 0.05 * length &&
    ends.every((end) => end.fill >= 0.85 && end.height >= 0.75 * height)
  );
}

/** A model seen as the place where walls meet. */
export interface Joint {
  role: "corner" | "junction" | "crossing";
  turn: Turn;
  pivot: Vec3;
  /** How far each arm reaches from the pivot. */
  arms: readonly number[];
  /** How far the model reaches from the pivot on the sides that have no arm. */
  backs: readonly number[];
  ends: readonly WallEnd[];
}

/** The sides that each joint has arms on, once it is turned. */
const ARMS: Record<Joint["role"], readonly Turn[]> = { crossing: [0, 1, 2, 3], junction: [1, 2, 3], corner: [1, 2] };

function jointsOf(piece: Measured, role: Joint["role"]): Joint[] {
  const ends = TURNS.map((side) => endOf(piece, side));
  return (role === "crossing" ? TURNS.slice(0, 1) : TURNS).map((turn) => {
    const sides = TURNS.filter((side) => ARMS[role].includes(((side + turn) % 4) as Turn));
    // An arm along one axis has its centre line at the pivot's place on the other.
    const centre = (axis: number): number =>
      median(sides.filter((side) => axisOfSide(side) !== axis).map((side) => ends[side].middle));
    const pivot: Vec3 = [centre(0), footOf(piece), centre(2)];
    const reach = (side: Turn): number =>
      Math.abs(piece.box[isFarSide(side) ? "max" : "min"][axisOfSide(side)] - pivot[axisOfSide(side)]);
    return {
      role,
      turn,
      pivot,
      arms: sides.map(reach),
      backs: TURNS.filter((side) => !sides.includes(side)).map(reach),
      ends: sides.map((side) => ends[side]),
    };
  });
}

/** How unlike the ends of the pack's walls a joint's ends are, in metres. */
const mismatch = ({ ends }: Joint, walls: readonly WallEnd[]): number =>
  sum(
    ends.map((end) =>
      Math.min(
        ...walls.map((wall) => Math.abs(end.meanThickness - wall.meanThickness) + Math.abs(end.height - wall.height)),
      ),
    ),
  );

/** Finds the joint that a model is: its arms are equally long, and end as the pack's walls do. One of three or four may slope away. */
export function findJoint(piece: Measured, walls: readonly WallEnd[], cell: number): Joint | undefined {
  const meetsWall = (end: WallEnd): boolean =>
    walls.some(
      (wall) =>
        isNear(end.height, wall.height, 0.08) &&
        Math.abs(end.fill - wall.fill) <= 0.25 &&
        Math.abs(end.thickness - wall.thickness) <= 0.2 * wall.thickness + 0.01 * cell,
    );
  const isSound = (joint: Joint): boolean => {
    const arm = Math.min(...joint.arms);
    const thickness = Math.max(...joint.ends.map((end) => end.thickness));
    const isOffArms = (x: number, z: number): boolean =>
      Math.min(Math.abs(sampleAt(piece, 0, x) - joint.pivot[0]), Math.abs(sampleAt(piece, 2, z) - joint.pivot[2])) >
      0.6 * thickness + 0.02 * cell;
    return (
      joint.ends.filter(meetsWall).length >= Math.max(2, joint.ends.length - 1) &&
      arm >= Math.max(0.2 * cell, 0.7 * thickness) &&
      joint.arms.every((each) => each <= Math.min(1.15 * arm, 1.06 * cell)) &&
      joint.backs.every((back) => back <= 0.75 * arm) &&
      shareOfSamples((x, z) => piece.plan().hits(x, z) && isOffArms(x, z)) <= (joint.role === "corner" ? 0.25 : 0.06)
    );
  };
  for (const role of ["crossing", "junction", "corner"] as const) {
    const found = best(jointsOf(piece, role).filter(isSound), (joint) => -mismatch(joint, walls));
    if (found) return found;
  }
  return undefined;
}

/** Returns the likeliest way for a model to lie as a joint, however little it looks like one. */
export function likeliestJoint(piece: Measured, role: Joint["role"]): Joint {
  const score = ({ arms, backs, ends }: Joint): number =>
    sum(arms) - sum(backs) + sum(ends.map(({ height, thickness }) => height - thickness));
  return best(jointsOf(piece, role), score) as Joint;
}
