import { median } from "../../../base/collections.ts";
import { TURNS, type Turn, type Vec3 } from "../../../base/space.ts";
import { best, footOf, INDICES, type Measured, SAMPLES, shareOfSamples, sum } from "./measure.ts";

/** A model seen as a flight of stairs, whether or not it is one. */
export interface Climb {
  turn: Turn;
  pivot: Vec3;
  width: number;
  run: number;
  /** The height of the top step above the foot. Rails may be higher. */
  rise: number;
  /** The height of the tallest step, as a share of the rise. */
  tallestStep: number;
  /** How closely the climb follows a straight line, from -1 to 1. */
  steadiness: number;
  /** The share of the middle half of its width that climbs alike. It is low for stairs that turn a corner. */
  evenness: number;
}

function flightAt(piece: Measured, turn: Turn): Climb {
  const { high } = piece.plan();
  const foot = footOf(piece);
  const last = SAMPLES - 1;
  // Stairs that need no turn rise to the north, and those that need one turn rise to the west.
  const heightAt = (lane: number, step: number): number =>
    Math.max(0, [high(lane, last - step), high(last - step, lane), high(lane, step), high(step, lane)][turn] - foot);
  const profile = INDICES.map((step) => median(INDICES.map((lane) => heightAt(lane, step))));
  const rise = Math.max(...profile);
  const mean = sum(profile) / SAMPLES;
  const [heights, steps] = [profile.map((height) => height - mean), INDICES.map((step) => step - last / 2)];
  const spread = Math.hypot(...heights) * Math.hypot(...steps);
  return {
    turn,
    pivot: [piece.middle[0], foot, piece.middle[2]],
    width: piece.size[turn % 2 === 0 ? 0 : 2],
    run: piece.size[turn % 2 === 0 ? 2 : 0],
    rise,
    tallestStep: Math.max(...profile.map((height, step) => height - (profile[step - 1] ?? 0))) / rise,
    steadiness: spread > 1e-6 * rise ? sum(heights.map((height, step) => height * steps[step])) / spread : 0,
    evenness: shareOfSamples(
      (lane, step) => Math.abs(heightAt(SAMPLES / 4 + (lane >> 1), step) - profile[step]) <= 0.06 * rise,
    ),
  };
}

/** Returns the flight in the direction in which a model climbs most steadily. */
export function flightOf(piece: Measured): Climb {
  return best(
    TURNS.map((turn) => flightAt(piece, turn)),
    ({ steadiness }) => steadiness,
  ) as Climb;
}

/** Whether a flight climbs straight, from the floor, and is large enough to be part of a building. */
export function isClimbable(flight: Climb, [cell, storey]: Vec3, isNamed: boolean): boolean {
  const { width, run, rise, tallestStep, steadiness, evenness } = flight;
  return (
    steadiness >= (isNamed ? 0.75 : 0.85) &&
    evenness >= 0.85 &&
    tallestStep <= 0.55 &&
    rise >= (isNamed ? 0.1 : 0.24) * storey &&
    Math.min(width, run) >= (isNamed ? 0.2 : 0.4) * cell
  );
}
