/** Finds the entities of a 2D level that the mouse points at. Only those near it are looked at. */

import type { Vec2 } from "../../../base/space.ts";
import { isDecoration } from "../../../resolve/parts/part.ts";
import type { EditContext } from "../context.ts";
import { middleOfPart, middleOfShape } from "./entity-shapes.ts";
import { partEntitiesAt } from "./part-entities.ts";
import type { PlacedEntities, PlacedShape } from "./placed-entities.ts";
import { type CellRect, growRect, rectAround, rectHas } from "./rect.ts";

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

/** Whether a point lies in a convex polygon, whichever way round that goes. */
function isInside([x, y]: Vec2, corners: readonly Vec2[]): boolean {
  const sides = corners.map(([fromX, fromY], index) => {
    const [toX, toY] = corners[(index + 1) % corners.length];
    return Math.sign((toX - fromX) * (y - fromY) - (toY - fromY) * (x - fromX));
  });
  return sides.includes(1) !== sides.includes(-1);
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
export function entityAt(context: EditContext, placed: PlacedEntities, at: Vec2, reach: number): string | undefined {
  const isPicking = context.entities.pending.value?.kind === "pick";
  const near = placed.all.within(growRect(rectAround([at]), reach)).filter(({ layer }) => isPicking || !layer.locked);
  const best = (measure: (shape: PlacedShape) => number, limit = Number.MAX_VALUE): string | undefined =>
    near
      .filter((shape) => measure(shape) <= limit)
      .sort((a, b) => measure(a) - measure(b))
      .at(0)?.entity.id;
  const areaIfInside = (corners: readonly Vec2[]): number => (isInside(at, corners) ? areaAround(corners) : Infinity);
  const part = (): string | undefined =>
    partEntitiesAt(context, [Math.floor(at[0]), Math.floor(at[1])]).find(
      ({ layer, part }) => isPicking || (!layer.locked && part && !isDecoration(part)),
    )?.entity.id;
  return (
    best((shape) => (shape.sprites.length > 0 ? Infinity : distanceToLine(at, [shape.at])), reach) ??
    best(({ frame }) => areaIfInside(frame)) ??
    best((shape) => Math.min(...[[shape.at], ...shape.lines].map((line) => distanceToLine(at, line))), reach / 2) ??
    part() ??
    best(({ volume }) => areaIfInside(volume))
  );
}

/** The ids of the entities whose middles lie in a rectangle, without decoration and those on locked layers. */
export function entitiesIn({ entityIndex }: EditContext, placed: PlacedEntities, rect: CellRect): string[] {
  const parts = entityIndex.shown.filter(
    ({ part }) => part && !isDecoration(part) && rectHas(rect, middleOfPart(part)),
  );
  const others = placed.all.within(rect).filter((shape) => rectHas(rect, middleOfShape(shape)));
  return [...others, ...parts].flatMap(({ layer, entity }) => (layer.locked ? [] : entity.id));
}
