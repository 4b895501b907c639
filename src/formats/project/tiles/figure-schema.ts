/** The schemas of what a 2D entity shows by itself. Keys are saved in the order in which they stand here. */

import * as z from "zod";
import { OUTLINE_KINDS, TEXT_ALIGNS, VERTICAL_ALIGNS } from "../../../model/entities/figure.ts";
import { name, region } from "../parts-schema.ts";

const count = z.int().min(0);
const pair = z.tuple([z.number(), z.number()], "expected [x, y] in pixels");
const flag = z.boolean().optional();

export const picture = z.strictObject({
  tileset: name,
  tile: z.tuple([count, count, count.optional()], "expected [column, row]"),
  flip: count
    .max(7)
    .optional()
    .describe("1 from left to right, plus 2 from top to bottom, plus 4 to swap x and y first."),
  offset: pair.optional().describe("Its top left corner, in pixels from the entity's place."),
  size: pair.optional().describe("The size that it is stretched to, in pixels."),
  opacity: z.number().min(0).max(1).optional(),
  tint: z
    .string()
    .regex(/^#[0-9a-fA-F]{6}$/, "expected a colour such as #ffcc00")
    .optional(),
  region: region.optional().describe("A part of the tile's image that is shown in place of the tile."),
  borders: z
    .tuple([count, count, count, count], "expected [left, top, right, bottom] in pixels")
    .optional()
    .describe("Its corners keep their size, and the rest is repeated."),
});

export const label = z.strictObject({
  text: z.string(),
  size: pair.describe("The box that holds the text, in pixels."),
  font: name.optional().describe("One of the system's fonts."),
  fontSize: count.min(1).optional().describe("In pixels: 16 by default."),
  color: z
    .string()
    .regex(/^#([0-9a-fA-F]{2}){3,4}$/, "expected a colour such as #ffcc00 or #ffcc0080")
    .optional(),
  bold: flag,
  italic: flag,
  underline: flag,
  strikeout: flag,
  wrap: flag,
  align: z.enum(TEXT_ALIGNS).optional(),
  verticalAlign: z.enum(VERTICAL_ALIGNS).optional(),
});

export const shape = z.strictObject({
  kind: z.enum(OUTLINE_KINDS),
  size: pair.optional().describe('In pixels. Without it, the field "size" gives it in cells.'),
  points: z.array(pair).optional().describe('In pixels. Without them, the field "points" gives them in cells.'),
  opacity: z.number().min(0).max(1).optional().describe("How opaque Tiled draws it."),
});

export const figure = {
  picture: picture.optional().describe("A tile that the entity shows."),
  label: label.optional().describe("Text that the entity shows."),
  shape: shape.optional().describe("The entity's outline."),
  order: z.number().optional().describe("A layer's entities are drawn from the lowest number up."),
};
