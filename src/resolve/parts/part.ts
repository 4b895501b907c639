import type { Vec2 } from "../../base/space.ts";
import type { Flip } from "../../model/image-region.ts";
import type { MapObject, SourceObject } from "../../model/map-object.ts";
import type { Properties } from "../../model/properties.ts";
import { footprintOf, type Growth, type PartRule } from "../../model/settings/part-rules.ts";

/** One game object of a 2D level. */
export interface Part {
  kind: string;
  /** The id by which references know it. It is left out if the part is simply named by its kind and its place. */
  id?: string;
  /**
   * The anchor is the left cell of a row, the lowest cell of a column or a diagonal, or the top left cell of a
   * rectangle.
   */
  x: number;
  y: number;
  /** The length in cells. For a rectangle, this is its width. */
  length: number;
  /** Only a rectangle has a height. */
  height?: number;
  layer: string;
  /** The rule's properties, overridden by this part's own. */
  properties?: Properties;
  /** Where a Tiled object or an LDtk entity lies, in pixels. */
  object?: Pick<SourceObject, "id" | "name" | "position" | "size" | "rotation" | "points">;
}

/** A part, with everything that is needed to draw it. */
export interface FoundPart {
  part: Part;
  /** A part that comes from a map's object may have no rule. */
  rule: PartRule | undefined;
  /** The top left corner of the anchor cell, in the layer's pixels. */
  position: Vec2;
  /** How the icon was mirrored in another editor. Only a part that grows as `single` has this. */
  flip?: Flip;
  /** @internal The object of another editor's map that it comes from. */
  source?: MapObject;
}

/** The step from one cell of a part to the next, for each way of growing. */
export const GROWTH_STEPS: Record<Growth, Vec2> = {
  single: [0, 0],
  row: [1, 0],
  column: [0, -1],
  "up-right": [1, -1],
  "up-left": [-1, -1],
  rectangle: [1, 0],
};

/** Lists a part's cells, starting at the anchor. A rectangle's are listed row by row. */
export function cellsOfPart(
  { x, y, length, height = 1 }: Pick<Part, "x" | "y" | "length" | "height">,
  grow: Growth,
): Vec2[] {
  const [right, down] = GROWTH_STEPS[grow];
  const cells: Vec2[] = [];
  for (let row = 0; row < height; row++)
    for (let along = 0; along < length; along++) cells.push([x + along * right, y + along * down + row]);
  return cells;
}

/** Merges two sets of properties, of which `over` wins. Returns nothing if the result is empty. */
export function mergeProperties(under: Properties | undefined, over: Properties | undefined): Properties | undefined {
  if (!under && !over) return undefined;
  const merged = { ...under, ...over };
  return Object.keys(merged).length > 0 ? merged : undefined;
}

/** Whether a part is only something to look at or to stand on: a sprite that has no properties and no id of its own. */
export const isDecoration = (found: FoundPart): boolean =>
  found.rule?.sprite !== undefined && !found.source && !found.part.properties && found.part.id === undefined;

/** Whether a part is filler: decoration that fills one cell of the art, so that it can be a tile. */
export function isFiller(found: FoundPart, art: Vec2): boolean {
  const region = found.rule?.sprite?.region;
  const isOneCell = found.rule?.grow === "single" && !footprintOf(found.rule);
  return isDecoration(found) && isOneCell && region?.[2] === art[0] && region[3] === art[1];
}
