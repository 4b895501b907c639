/**
 * What an entity of a 2D level shows by itself, whatever its type: a picture, text, or an outline. Lengths are in pixels from
 * the entity's place, and turn and scale with it.
 */

import type { Vec2 } from "../../base/space.ts";
import type { Flip, Region } from "../image-region.ts";
import type { Properties } from "../properties.ts";
import type { TileId } from "../tiles/tileset.ts";

/** A tileset's tile, with its animation and its colliders. The offsets and the anchor of the tileset do not apply. */
export interface EntityPicture {
  readonly tileset: string;
  readonly tile: TileId;
  readonly flip?: Flip;
  /** Where the picture's top left corner lies. */
  readonly offset?: Vec2;
  /** The size that the picture is stretched to. It keeps its own by default. */
  readonly size?: Vec2;
  /** From 0 to 1. */
  readonly opacity?: number;
  /** A colour, written as `#rrggbb`, that is multiplied into the picture. */
  readonly tint?: string;
  /** A part of the tile's image that is shown in place of the tile. */
  readonly region?: Region;
  /** With borders, even of 0, the picture is not stretched: its corners keep their size, and the rest is repeated. */
  readonly borders?: readonly [left: number, top: number, right: number, bottom: number];
}

export const TEXT_ALIGNS = ["left", "centre", "right", "justify"] as const;
export const VERTICAL_ALIGNS = ["top", "centre", "bottom"] as const;
export const DEFAULT_FONT_SIZE = 16;

/** Text in a box whose top left corner is the entity's place. It is black, and starts in that corner, by default. */
export interface EntityLabel {
  readonly text: string;
  readonly size: Vec2;
  /** The name of one of the system's fonts. */
  readonly font?: string;
  readonly fontSize?: number;
  /** It is written as `#rrggbb` or `#rrggbbaa`. */
  readonly color?: string;
  readonly bold?: boolean;
  readonly italic?: boolean;
  readonly underline?: boolean;
  readonly strikeout?: boolean;
  readonly wrap?: boolean;
  readonly align?: (typeof TEXT_ALIGNS)[number];
  readonly verticalAlign?: (typeof VERTICAL_ALIGNS)[number];
}

/** The first three fill a box whose top left corner is the entity's place. The other two run through points. */
export const OUTLINE_KINDS = ["rectangle", "ellipse", "capsule", "polygon", "polyline"] as const;
export type OutlineKind = (typeof OUTLINE_KINDS)[number];

/**
 * A shape's size or points are usually in the entity's field `size` or `points`, in cells, where the editor's handles reach
 * them. They are given here only if the entity's type has no such field, or uses it for something else.
 */
export interface EntityShape {
  readonly kind: OutlineKind;
  readonly size?: Vec2;
  readonly points?: readonly Vec2[];
  /** How opaque Tiled draws it, from 0 to 1. A game does not draw it at all. */
  readonly opacity?: number;
}

export interface EntityFigure {
  readonly picture?: EntityPicture;
  readonly label?: EntityLabel;
  readonly shape?: EntityShape;
  /** Entities of one layer are drawn from the lowest number up, and those that have none are drawn last. */
  readonly order?: number;
}

type Shaped = Pick<EntityFigure, "shape"> & { fields?: Properties };

/** @internal The name of the field that holds the size or the points of an entity's shape, if one does. */
export function shapeField({ shape }: Shaped): "size" | "points" | undefined {
  const name = shape?.kind === "polygon" || shape?.kind === "polyline" ? "points" : "size";
  return shape && !shape[name] ? name : undefined;
}

const isPair = (value: unknown): value is Vec2 =>
  Array.isArray(value) && value.length === 2 && value.every((part) => typeof part === "number");

/** @internal An entity's shape with its size or its points in pixels. `cell` is the size of the level's cells. */
export function shapeOf(entity: Shaped, cell: Vec2): EntityShape | undefined {
  const [{ shape, fields }, name] = [entity, shapeField(entity)];
  if (!shape || !name) return shape;
  const value: unknown = fields?.[name];
  const inPixels = ([x, y]: Vec2): Vec2 => [x * cell[0], y * cell[1]];
  if (name === "size") return isPair(value) ? { ...shape, size: inPixels(value) } : undefined;
  return Array.isArray(value) && value.every(isPair) ? { ...shape, points: value.map(inPixels) } : undefined;
}
