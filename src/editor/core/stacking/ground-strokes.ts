/** What painting and erasing ground does to a stack of layers, so that the stroke is what one sees afterwards. */

import { cellKey, to3D, type Vec2 } from "../../../base/space.ts";
import type { Cell } from "../../../model/cell.ts";
import type { Layer } from "../../../model/layer.ts";
import { areJoined, type Terrain } from "../../../model/settings/terrain.ts";
import { FOUR_SIDES } from "../../../resolve/walking/sides.ts";
import type { LayerChange } from "../level-editing.ts";
import { groundColumn, heightOfColumn, type Stratum } from "./ground-column.ts";
import type { TerrainStack } from "./terrain-stack.ts";

/** The layers that a stroke works among. They include one that it may add. */
export interface Strata {
  stack: TerrainStack;
  layers: readonly Layer[];
  /** Heights mean nothing in a side view. */
  hasHeights: boolean;
}

const EIGHT_STEPS = [-1, 0, 1].flatMap((y) => [-1, 0, 1].map((x) => ({ x, y }))).filter(({ x, y }) => x || y);
const around = ([x, y]: Vec2, steps: readonly { x: number; y: number }[]): Vec2[] =>
  steps.map((step) => [x + step.x, y + step.y]);

const implied = (layer: Layer, at: Vec2, cell?: Cell): LayerChange => ({ layer, at: to3D(at), cell, isImplied: true });

function put(layer: Layer, at: Vec2, cell: Cell): LayerChange {
  const there = layer.get2D(...at);
  return { layer, at: to3D(at), cell: there?.family === cell.family ? there : cell };
}

/**
 * Paints ground that has a height of its own, and cuts away the ground that would hide it or hold it higher. An edge of
 * terrain shows what lies beneath, so the lower ground is made to run on for a cell under the higher: that is what
 * gives a river its banks.
 */
export function layGround(strata: Strata, layer: Layer, { name }: Terrain, cells: readonly Vec2[]): LayerChange[] {
  const { stack, layers, hasHeights } = strata;
  const [index, cell] = [layers.indexOf(layer), { family: name }];
  const rise = ({ layer: { height } }: Stratum): number => (hasHeights ? height - layer.height : 0);
  const isInTheWay = (each: Stratum): boolean => each.index > index || rise(each) > 0;
  const isBank = (each: Stratum): boolean => each.index > index && rise(each) >= (each.hasOwnHeight ? 0 : 1);
  const isBed = (each: Stratum): boolean => each.hasOwnHeight && each.index < index && rise(each) <= 0;
  const painted = new Set(cells.map((at) => cellKey(...at)));
  const banks = new Set<number>();
  const changes: LayerChange[] = [];
  for (const at of cells) {
    const column = groundColumn(stack, layers, at);
    changes.push(put(layer, at, cell), ...column.filter(isInTheWay).map((each) => implied(each.layer, at)));
    let needsBed = !column.some(isBed);
    for (const next of around(at, EIGHT_STEPS)) {
      const key = cellKey(...next);
      if (painted.has(key)) continue;
      const beside = groundColumn(stack, layers, next);
      if (!banks.has(key) && !layer.get2D(...next) && beside.some(isBank)) changes.push(implied(layer, next, cell));
      banks.add(key);
      const bed = beside.findLast((each) => each.hasOwnHeight);
      if (needsBed && bed && isBed(bed) && !bed.layer.locked && !bed.layer.get2D(...at)) {
        changes.push(implied(bed.layer, at, { family: bed.terrain.name }));
        needsBed = false;
      }
    }
  }
  return changes;
}

/**
 * Paints ground that lies on whatever is there. Each cell goes to the layer of a hill that it joins, or else to the first
 * of `choices` on which it is seen at the height that the ground has. The last choice must be a layer over all ground.
 */
export function layOnGround(
  strata: Strata,
  choices: readonly Layer[],
  terrain: Terrain,
  cells: readonly Vec2[],
): LayerChange[] {
  const { stack, layers, hasHeights } = strata;
  const hosts = hostsOf(strata, terrain, cells);
  const cell = { family: terrain.name };
  return cells.flatMap((at) => {
    const column = groundColumn(stack, layers, at);
    const suits = (layer: Layer): boolean => {
      const index = layers.indexOf(layer);
      if (column.some((each) => each.hasOwnHeight && each.index >= index)) return false;
      const below = column.filter((each) => each.index < index).map((each) => each.layer.height);
      return !hasHeights || Math.max(layer.height, ...below) === heightOfColumn(column);
    };
    const seen = column.at(-1);
    const layer =
      seen?.terrain === terrain
        ? seen.layer
        : (hosts.get(cellKey(...at)) ?? choices.find(suits) ?? choices[choices.length - 1]);
    const over = column.filter(({ index }) => index > layers.indexOf(layer));
    return [put(layer, at, cell), ...over.map((each) => implied(each.layer, at))];
  });
}

/**
 * Tiles join only within a layer. So this finds, by their keys, the cells that belong in the layer of ground that they
 * join, such as a hill's cliffs and stairs: those that touch it, directly or through one another.
 */
function hostsOf({ stack, layers, hasHeights }: Strata, terrain: Terrain, cells: readonly Vec2[]): Map<number, Layer> {
  const found = new Map<number, Layer>();
  const painted = new Set(cells.map((at) => cellKey(...at)));
  // A cliff or a ramp leads up to its hill. Ground that is walked on must stay at the height that it has.
  const mayRise = terrain.collision === "solid" || terrain.role === "ramp";
  const hosts = layers.filter((layer) => layer.visible && stack.isHostOf(layer, terrain));
  for (const host of hosts.reverse().sort((a, b) => b.height - a.height)) {
    const isJoined = (at: Vec2): boolean => {
      const other = stack.groundOf(host.get2D(...at));
      return other === terrain || areJoined(terrain, other);
    };
    const reached: Vec2[] = [];
    const reach = (at: Vec2): void => {
      const key = cellKey(...at);
      if (!painted.has(key) || found.has(key)) return;
      const column = groundColumn(stack, layers, at);
      // A cell that has this terrain already stays on its layer, and so leads no others up to this one.
      const seen = column.at(-1);
      if (seen?.terrain === terrain && seen.layer !== host) return;
      const rise = hasHeights ? host.height - heightOfColumn(column) : 0;
      if (rise < 0 || (rise > 0 && !mayRise)) return;
      found.set(key, host);
      reached.push(at);
    };
    for (const at of cells) if (isJoined(at) || around(at, FOUR_SIDES).some(isJoined)) reach(at);
    for (const at of reached) for (const next of around(at, FOUR_SIDES)) reach(next);
  }
  return found;
}

/** Whether a layer's cell is ground that other ground, with a height of its own, hides. A path does not hide its hill. */
export function isBuried({ stack, layers }: Strata, layer: Layer, at: Vec2): boolean {
  const index = layers.indexOf(layer);
  return (
    stack.groundOf(layer.get2D(...at)) !== undefined &&
    groundColumn(stack, layers, at).some((each) => each.hasOwnHeight && each.index > index)
  );
}

/** Erasing looks this many cells to each side for what closes a gap. */
const WIDEST_GAP = 8;

/**
 * Erases cells of a layer, but not ground that is buried. A stroke that `began` on something that is set into a hill,
 * such as its stairs, erases only that, and closes the gap with what lies on both sides of it.
 */
export function eraseGround(strata: Strata, layer: Layer, cells: readonly Vec2[], began?: Cell): LayerChange[] {
  const { stack } = strata;
  const seen = cells.filter((at) => layer.get2D(...at) && !isBuried(strata, layer, at));
  const inset = stack.hasOwnHeight(began) ? undefined : stack.groundOf(began);
  if (!inset || !stack.isHostOf(layer, inset)) return seen.map((at) => ({ layer, at: to3D(at), cell: undefined }));
  const beyond = ([x, y]: Vec2, right: number, down: number): Terrain | undefined => {
    for (let step = 1; step <= WIDEST_GAP; step++) {
      const other = stack.groundOf(layer.get2D(x + right * step, y + down * step));
      if (other !== inset) return other;
    }
    return undefined;
  };
  const between = (at: Vec2, right: number, down: number): Cell | undefined => {
    const other = beyond(at, right, down);
    const closes = other?.joins?.includes(inset.name) && other.role !== "ramp" && other === beyond(at, -right, -down);
    return other && closes ? { family: other.name } : undefined;
  };
  return seen
    .filter((at) => layer.get2D(...at)?.family === inset.name)
    .map((at) => ({ layer, at: to3D(at), cell: between(at, 1, 0) ?? between(at, 0, 1) }));
}
