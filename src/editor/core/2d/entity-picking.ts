/** Finds the entities of a 2D level that the mouse points at. Only those near it are looked at. */

import type { Vec2 } from "../../../base/space.ts";
import type { Layer } from "../../../model/layer.ts";
import { isDecoration } from "../../../resolve/parts/part.ts";
import type { EditContext } from "../context.ts";
import { middleOfPart, middleOfShape } from "./entity-shapes.ts";
import { partEntitiesAt } from "./part-entities.ts";
import type { PlacedEntities, PlacedShape } from "./placed-entities.ts";
import { type CellRect, growRect, moveRect, rectAround, rectHas } from "./rect.ts";

/** Says how far parallax has moved a layer on the plane. */
type ShiftOf = (layer: Layer) => Vec2;
const UNSHIFTED: ShiftOf = () => [0, 0];

/** How far a point is from a line through one point or more. */
export function distanceToLine([x, y]: Vec2, line: readonly Vec2[]): number {
  return line.reduce((least, [toX, toY], index) => {
    const [fromX, fromY] = line[Math.max(index - 1, 0)];
    const [across, down] = [toX - fromX, toY - fromY];
    const along = ((x - fromX) * across + (y - fromY) * down) / (across ** 2 + down ** 2 || 1);
    const share = Math.min(Math.max(along, 0), 1);
    return Math.min(least, Math.hypot(x - fromX - share * across, y - fromY - share * down));
  }, Infinity);
}

/** Whether a point lies in a polygon, which it does if a ray from it crosses an odd number of sides. */
function isInside([x, y]: Vec2, corners: readonly Vec2[]): boolean {
  const crossed = corners.filter(([fromX, fromY], index) => {
    const [toX, toY] = corners[(index + 1) % corners.length];
    return fromY > y !== toY > y && x < fromX + ((y - fromY) * (toX - fromX)) / (toY - fromY);
  });
  return crossed.length % 2 === 1;
}

function areaAround(corners: readonly Vec2[]): number {
  const [left, top, right, bottom] = rectAround(corners);
  return (right - left) * (bottom - top);
}

/**
 * The id of the entity at a point. `reach` is how many cells from an icon's middle it is hit. Icons come first, and then
 * sprites, lines, parts and volumes, so that a small thing can be taken from inside a large one. Decoration, and what is
 * on a locked layer, can only be picked as a reference's target.
 */
export function entityAt(
  context: EditContext,
  placed: PlacedEntities,
  point: Vec2,
  reach: number,
  shiftOf: ShiftOf = UNSHIFTED,
): string | undefined {
  const isPicking = context.entities.pending.value?.kind === "pick";
  const layers = context.document.shownLayers.filter(({ locked }) => isPicking || !locked);
  const on = (layer: Layer): Vec2 => [point[0] - shiftOf(layer)[0], point[1] - shiftOf(layer)[1]];
  const near = layers.flatMap((layer) =>
    placed.all.within(growRect(rectAround([on(layer)]), reach)).filter((shape) => shape.layer === layer),
  );
  const best = (measure: (shape: PlacedShape, at: Vec2) => number, limit = Number.MAX_VALUE): string | undefined =>
    near
      .map((shape) => ({ id: shape.entity.id, size: measure(shape, on(shape.layer)) }))
      .filter(({ size }) => size <= limit)
      .sort((a, b) => a.size - b.size)
      .at(0)?.id;
  const areaIfInside = (corners: readonly Vec2[], at: Vec2): number =>
    isInside(at, corners) ? areaAround(corners) : Infinity;
  const part = (): string | undefined =>
    layers
      .flatMap((layer) =>
        partEntitiesAt(context, placed.grids.ofCells(layer).cellAt(on(layer))).filter((each) => each.layer === layer),
      )
      .findLast(({ part }) => isPicking || (part && !isDecoration(part)))?.entity.id;
  return (
    best((shape, at) => (shape.frame.length > 0 ? Infinity : distanceToLine(at, [shape.at])), reach) ??
    best(({ frame }, at) => areaIfInside(frame, at)) ??
    best((shape, at) => Math.min(...[[shape.at], ...shape.lines].map((line) => distanceToLine(at, line))), reach / 2) ??
    part() ??
    best(({ volume }, at) => areaIfInside(volume, at))
  );
}

/** The ids of the entities whose middles lie in a rectangle, without decoration and those on locked layers. */
export function entitiesIn(
  { entityIndex, document }: EditContext,
  placed: PlacedEntities,
  rect: CellRect,
  shiftOf: ShiftOf = UNSHIFTED,
): string[] {
  return document.editableLayers.flatMap((layer) => {
    const [area, grid] = [moveRect(rect, [-shiftOf(layer)[0], -shiftOf(layer)[1]]), placed.grids.ofCells(layer)];
    const parts = entityIndex.shown.filter(
      ({ part }) => part && !isDecoration(part) && rectHas(area, middleOfPart(part, grid)),
    );
    const others = placed.all.within(area).filter((shape) => rectHas(area, middleOfShape(shape)));
    return [...others, ...parts].flatMap((each) => (each.layer === layer ? each.entity.id : []));
  });
}
