import type { Vec2 } from "../../base/space.ts";
import type { Region } from "../image-region.ts";
import type { Properties } from "../properties.ts";
import type { Grid } from "./grid.ts";

/**
 * The order in which a layer's tiles are drawn, which shows where they overlap. Rows go right, and then down, by default.
 * `columns` is Godot's own order, in which the cells of each quadrant are drawn column by column.
 */
export const DRAW_ORDERS = ["right-down", "right-up", "left-down", "left-up", "columns"] as const;
export type DrawOrder = (typeof DRAW_ORDERS)[number];

/** How a layer's colours are combined with those behind it. The names are those of CSS, but for `add`. */
export const BLEND_MODES = [
  "add",
  "multiply",
  "screen",
  "overlay",
  "darken",
  "lighten",
  "color-dodge",
  "color-burn",
  "hard-light",
  "soft-light",
  "difference",
  "exclusion",
] as const;
export type BlendMode = (typeof BLEND_MODES)[number];

/** A picture that a layer shows behind its cells, with its top left corner at the layer's offset. */
export interface LayerImage {
  /** The path is relative to the project's folder. */
  path: string;
  /** The part of the image that is shown, if that is not all. The image is repeated where this reaches beyond it. */
  region?: Region;
  repeatX?: boolean;
  repeatY?: boolean;
  /** A colour, written as `#rrggbb`, that stands for transparency. */
  transparent?: string;
}

/** How a layer of a 2D level is drawn. A style is never changed: a changed copy replaces it. */
export interface LayerStyle {
  /** The size of this layer's cells, in pixels, if it is not the level's. */
  readonly tileSize?: Vec2;
  /** The shape of this layer's cells, if it is not the level's. */
  readonly grid?: Omit<Grid, "tileSize">;
  /** Moves the layer, in pixels. */
  readonly offset?: Vec2;
  /** All that the layer holds is scaled, then turned clockwise by this many degrees, and then moved. */
  readonly scale?: Vec2;
  readonly rotation?: number;
  /** From 0 to 1. */
  readonly opacity?: number;
  /** A colour, written as `#rrggbb`, that is multiplied into all that the layer shows. */
  readonly tint?: string;
  readonly blend?: BlendMode;
  /** How far the layer moves with the camera: 1 is with the level, and 0 is not at all. */
  readonly parallax?: Vec2;
  /** A layer with parallax lies at its offset when the middle of the view is on this pixel, which is (0, 0) by default. */
  readonly parallaxOrigin?: Vec2;
  /** With `corner`, parallax follows the top left corner of the view, as Godot's own nodes do, and has no origin. */
  readonly parallaxFrom?: "corner";
  /** Whether its tiles and entities are drawn in the order of their y, together with the bodies in the level. */
  readonly ySort?: boolean;
  /** Whether its tiles are drawn in the order of their y among themselves, but not with anything else. */
  readonly sortsAlone?: boolean;
  /** How many pixels lower all of its tiles stand when they are sorted by y. */
  readonly ySortOrigin?: number;
  readonly zIndex?: number;
  readonly drawOrder?: DrawOrder;
  /** The side of the squares of cells that Godot draws together. It is 16 by default. */
  readonly quadrantSize?: number;
  /** Whether its pictures are filtered, which suits painted art. By default that follows from the level's art. */
  readonly smooth?: boolean;
  /** The Godot material that draws it. */
  readonly material?: string;
  /** Set this to false for a layer whose tiles are only drawn, such as a backdrop. */
  readonly collides?: boolean;
  readonly image?: LayerImage;
  /** The colour, written as `#rrggbb`, in which Tiled draws the shapes of its entities. */
  readonly shapeColor?: string;
  /** Custom data for the game, which is written as the layer's metadata. */
  readonly data?: Properties;
  /** The names of the custom data that are floats even where they are whole. */
  readonly floats?: readonly string[];
}

export const hasParallax = ({ parallax }: LayerStyle): boolean => parallax?.some((factor) => factor !== 1) ?? false;
