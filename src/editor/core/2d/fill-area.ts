/** The cells that the fill tool covers in a 2D level. */

import { lazy } from "../../../base/collections.ts";
import { type Box, joinBoxes, type Vec2 } from "../../../base/space.ts";
import type { Layer } from "../../../model/layer.ts";
import { gridSpaceOf } from "../../../model/project.ts";
import type { ProjectDocument } from "../document.ts";
import { isSideView } from "../level-kinds.ts";
import { flood } from "../tools/flood-fill.ts";
import { neighboursOn } from "./grids/cell-paths.ts";
import { rectHas, rectOfBox } from "./rect.ts";

/** A fill goes on to what a cell looks like, which is an empty text where there is nothing. */
export type CellLook = (at: Vec2) => string;

/** A smaller fill than this many cells does not ask how far the level reaches, since that takes time in a large one. */
const SMALL_FILL = 1024;

const lookOn =
  (layers: readonly Layer[]): CellLook =>
  (at) => {
    const names = layers.map((layer) => {
      const cell = layer.get2D(...at);
      return cell?.tile ? `${cell.family} ${cell.tile}` : cell?.family;
    });
    return names.some(Boolean) ? names.join("\n") : "";
  };

/**
 * The joined cells that look as `start` does, by default on its own layer. An empty area must be enclosed, in that way
 * or else by all visible layers together. In a side view, a hollow that is open above fills up to the row of `start`.
 */
export function joinedArea(
  { project, level, shownLayers }: ProjectDocument,
  layer: Layer,
  start: Vec2,
  own = lookOn([layer]),
): Vec2[] | "too large" | "not enclosed" {
  const neighbours = neighboursOn(gridSpaceOf(project, level, layer));
  const painted = lazy(() =>
    [layer, ...shownLayers].flatMap((each) => [...each.bricks()]).reduce<Box | undefined>(joinBoxes, undefined),
  );
  const isInLevel = (at: Vec2): boolean => {
    const bounds = painted();
    return bounds !== undefined && rectHas(rectOfBox(bounds), at);
  };
  const floodBy = (lookOf: CellLook, top: number): Vec2[] | undefined => {
    const look = lookOf(start);
    let [leaks, count] = [false, 0];
    const joins = (at: Vec2): boolean => {
      const isInside = !leaks && at[1] >= top && lookOf(at) === look;
      leaks ||= isInside && look === "" && ++count > SMALL_FILL && !isInLevel(at);
      return isInside;
    };
    const cells = flood(start, joins, neighbours);
    return leaks ? undefined : cells;
  };
  if (own(start) !== "") return floodBy(own, -Infinity) ?? "too large";
  const enclosedBelow = (top: number): Vec2[] | undefined => floodBy(own, top) ?? floodBy(lookOn(shownLayers), top);
  return enclosedBelow(-Infinity) ?? (isSideView(level) ? enclosedBelow(start[1]) : undefined) ?? "not enclosed";
}
