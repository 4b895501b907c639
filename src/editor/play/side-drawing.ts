/** Draws what moves while a side view is played. */

import { getOrInsert } from "../../base/collections.ts";
import { cellKey, type Vec2 } from "../../base/space.ts";
import type { Layer } from "../../model/layer.ts";
import { cellsOfPart } from "../../resolve/parts/part.ts";
import { pixelOf, shifted } from "../2d/drawing/cell-canvas.ts";
import type { FrameToDraw } from "../2d/drawing/ghost.ts";
import { drawTileColliders } from "../2d/drawing/overlays/tile-colliders.ts";
import type { LeftOut } from "../2d/drawing/scene.ts";
import { type CellRect, transformedRect } from "../core/2d/rect.ts";
import { type Actor, obstaclesOf } from "../core/play-2d/actors.ts";
import type { Runner } from "../core/play-2d/runner.ts";
import type { Stage } from "../core/play-2d/stage.ts";
import { showsColliders } from "../workspace/overlays.ts";

/** The player of an exported level, in a row of frames. */
const FRAMES = Object.assign(new Image(), { src: new URL("../../../godot/side/player.png", import.meta.url).href });
const FRAME = 16;
const [STAND, RUN, RISE, FALL] = [0, 2, 4, 5];
/** The picture of a lift's car reaches this far below its floor, in cells. */
const UNDER_FLOOR = 0.375;

/** The cells of a part that move or go with it. Of a lift, that is only the car. */
function cellsOf({ of: { part }, role }: Actor): Vec2[] {
  const cells = part?.rule ? cellsOfPart(part.part, part.rule.grow) : [];
  return role === "lift" ? cells.slice(0, 1) : cells;
}

/** What the level's own picture leaves out, since these actors move or are gone. */
export function leftOutOf(actors: readonly Actor[]): LeftOut {
  const cells = new Map<Layer, Set<number>>();
  for (const actor of actors)
    for (const at of cellsOf(actor)) getOrInsert(cells, actor.of.layer, () => new Set()).add(cellKey(...at));
  return { cells, entities: new Set(actors.map(({ of }) => of.entity.id)) };
}

export function drawMovers({ target, targetOf, painter, scene, time }: FrameToDraw, stage: Stage): void {
  const [width, height] = stage.level.tileSize;
  for (const actor of stage.movers) {
    const { layer, entity, part } = actor.of;
    const [right, down] = actor.shuttle?.offset ?? [0, 0];
    const step: Vec2 = [right / width, down / height + (actor.role === "lift" ? UNDER_FLOOR : 0)];
    const { images } = painter.looksOf(scene, layer).art;
    const grown = scene.layers.get(layer)?.grown ?? new Map();
    const drawCell = (at: Vec2, by: Vec2): void =>
      painter.icons.draw(shifted(targetOf(layer), by), images, at, entity.type, grown);
    // A piece of the shaft takes the place that the car has left.
    if (actor.role === "lift" && part && part.part.length > 2) drawCell([part.part.x, part.part.y - 1], [0, 1]);
    for (const at of cellsOf(actor)) drawCell(at, step);
    const shape = scene.entities.art.get(entity.id);
    if (shape) painter.figures.draw(shifted(target, step), shape, time);
  }
}

/**
 * Draws the colliders of scenes, which the level's own overlay does not have. One that moves and has no picture is always
 * drawn, since it would otherwise carry the player unseen.
 */
export function drawSceneColliders({ target, painter, scene }: FrameToDraw, stage: Stage, inView: CellRect): void {
  const [width, height] = stage.level.tileSize;
  const isShown = ({ of: { part, entity }, shuttle }: Actor): boolean =>
    showsColliders.value ? !part?.rule?.collision : Boolean(shuttle && !part && !scene.entities.art.get(entity.id));
  const actors = stage.actorsIn(transformedRect([width, 0, 0, height, 0, 0], inView)).filter(isShown);
  const colliders = actors.flatMap(obstaclesOf).map(({ points, oneWay }) => ({
    points: points.map(([x, y]): Vec2 => [x / width, y / height]),
    oneWay,
  }));
  drawTileColliders(target, colliders, painter.ratio);
}

export interface Gait {
  /** It is -1 for left, and 1 for right. */
  facing: number;
  /** Counts the frames of the run. It is 0 while the player stands. */
  stride: number;
}

export function drawRunner({ target, scene }: FrameToDraw, runner: Runner, { facing, stride }: Gait): void {
  const { unit } = scene.grids;
  const { context } = target;
  const side = Math.min(...target.cell);
  const inAir = runner.velocity[1] < 0 ? RISE : FALL;
  const frame = !runner.floor ? inAir : stride > 0 ? RUN + (Math.floor(stride) % 2) : STAND;
  const [x, y] = pixelOf(target, [runner.feet[0] / unit[0], runner.feet[1] / unit[1]]).map(Math.round);
  context.save();
  context.imageSmoothingEnabled = false;
  context.translate(x, y - side);
  context.scale(facing, 1);
  context.drawImage(FRAMES, frame * FRAME, 0, FRAME, FRAME, -side >> 1, 0, side, side);
  context.restore();
}
