import type { Vec2 } from "../../base/space.ts";
import type { Flip } from "../../model/image-region.ts";
import type { MapObject } from "../../model/map-object.ts";
import type { Properties } from "../../model/properties.ts";
import type { Growth, PartRule } from "../../model/settings/part-rules.ts";

/** One game object of a 2D level. */
export interface Part {
  kind: string;
  /** The anchor: a row's left cell, the lowest of a column or a diagonal, and a rectangle's top left. */
  x: number;
  y: number;
  /** In cells. Of a rectangle, its width. */
  length: number;
  /** Only a rectangle has one. */
  height?: number;
  layer: string;
  /** The rule's, with this part's own on top. */
  properties?: Properties;
  /** Where a Tiled object or an LDtk entity lies, in pixels. */
  object?: Pick<MapObject, "id" | "name" | "position" | "size" | "rotation" | "points">;
}

/** A part, with what drawing it takes. */
export interface FoundPart {
  part: Part;
  /** An object needs none. */
  rule: PartRule | undefined;
  /** Its anchor's top left corner, in pixels of its layer. */
  position: Vec2;
  /** Of a single icon that was mirrored in another editor. */
  flip?: Flip;
  source?: MapObject;
}

/** From one cell of a part to the next. */
export const STEPS: Record<Growth, Vec2> = {
  single: [0, 0],
  row: [1, 0],
  column: [0, -1],
  "up-right": [1, -1],
  "up-left": [-1, -1],
  rectangle: [1, 0],
};

/** From the anchor on; a rectangle's row by row. */
export function cellsOfPart(
  { x, y, length, height = 1 }: Pick<Part, "x" | "y" | "length" | "height">,
  grow: Growth,
): Vec2[] {
  const [right, down] = STEPS[grow];
  const cells: Vec2[] = [];
  for (let row = 0; row < height; row++)
    for (let along = 0; along < length; along++) cells.push([x + along * right, y + along * down + row]);
  return cells;
}

/** Nothing, where neither has any. */
export function mergeProperties(under: Properties | undefined, over: Properties | undefined): Properties | undefined {
  if (!under && !over) return undefined;
  const merged = { ...under, ...over };
  return Object.keys(merged).length > 0 ? merged : undefined;
}
