import * as z from "zod";
import { MAX_HEIGHTS } from "../../model/project.ts";
import {
  ENTERING_BRIDGE,
  LAYOUT_NAMES,
  MATCHINGS,
  ON_BRIDGE,
  TERRAIN_ROLES,
  TERRAIN_SHAPES,
} from "../../model/settings/terrain.ts";
import { name, properties, tileSize } from "./parts-schema.ts";

const place = z.tuple([z.int().min(0), z.int().min(0)], "expected [column, row]");

const variant = z.strictObject({
  tile: place.describe("Its column and row in the image."),
  mask: z.int().min(0).max(255).optional().describe("By default, that of the tile that joins on all sides."),
  weight: z.number().min(0).optional().describe("Its share. The layout's own tile has 1."),
});

const gap = z.tuple([z.int().min(0), z.int().min(0)], "expected [across, down] in pixels");

const markedTile = z.strictObject({
  tile: z.tuple([z.int().min(0), z.int().min(0), z.int().min(0).optional()], "expected [column, row]"),
  mask: z.int().min(0).max(255).describe("The sides and corners at which the terrain goes on."),
  flip: z.int().min(0).max(7).optional().describe("The sum of 1 to mirror x, 2 to mirror y, and 4 to swap them first."),
  weight: z.number().min(0).optional().describe("Its share among the tiles of its mask: 1 by default."),
});

const animation = z.strictObject({
  frames: z.int().min(2).max(256),
  step: place.describe("How many columns and rows each frame lies from the one before."),
  duration: z.number().positive().describe("How long each frame is shown, in milliseconds."),
});

const defaultLayer = z.strictObject({
  name,
  height: z
    .int()
    .min(-MAX_HEIGHTS)
    .max(MAX_HEIGHTS)
    .optional()
    .describe("Without one, it lies on whatever ground is there."),
  order: z.int().optional().describe("Of two grounds at one height, that with the lower order lies beneath."),
});

/** Keys are saved in the order in which they stand here. */
export const terrain = z
  .strictObject({
    name,
    sheet: name.default("").describe("An image, relative to this file."),
    tileset: name.optional().describe("The tileset whose tiles it uses, in place of a sheet."),
    tileSize: tileSize.optional().describe("The size of a tile in the sheet, if it is not the project's."),
    margin: gap.optional().describe("The sheet's pixels before the first tile."),
    spacing: gap.optional().describe("The sheet's pixels between tiles."),
    shape: z.enum(TERRAIN_SHAPES).optional().describe("What the art is drawn as: square by default."),
    cellSize: tileSize.optional().describe("The size of the cell that the art is drawn for, if a tile is larger."),
    layout: z.enum(LAYOUT_NAMES).optional().describe("Worked out from the image when left out."),
    origin: place.optional().describe("The column and row at which the layout starts."),
    innerCorners: place.optional().describe("The column and row of a box-3x3's 2 x 2 tiles around a hole."),
    matching: z.enum(MATCHINGS).optional().describe("Which bits of those masks count: blob by default."),
    animation: animation.optional(),
    paintsTiles: z.boolean().optional().describe("Whether the editor paints it as its tileset's plain tiles."),
    joins: z.array(name).optional().describe("Other terrain that counts as a neighbour in this one's masks."),
    role: z.enum(TERRAIN_ROLES).optional(),
    collision: z.enum(["solid", "none"]).optional(),
    defaultLayer: defaultLayer.optional().describe("Where the editor paints it."),
    shadow: name.optional().describe("For a deck: the terrain that is drawn as its shadow."),
    data: properties
      .refine(
        (data) => !(ENTERING_BRIDGE in data || ON_BRIDGE in data),
        `${ENTERING_BRIDGE} and ${ON_BRIDGE} are set for decks, and cannot be given`,
      )
      .optional()
      .describe("Godot's custom data."),
    variants: z.array(variant).optional(),
    tiles: z.array(markedTile).optional().describe("Each tile with its mask, in place of a layout."),
  })
  .refine(({ sheet, tileset }) => (sheet === "") !== (tileset === undefined), {
    error: 'give either a "sheet" or a "tileset"',
  })
  .refine(({ tileset, tileSize, margin, spacing }) => !(tileset && (tileSize || margin || spacing)), {
    error: 'its tileset says how the sheet is cut, so leave out "tileSize", "margin" and "spacing"',
  })
  .refine(({ tiles, layout, origin, variants }) => !(tiles && (layout || origin || variants)), {
    error: '"tiles" takes the place of "layout", "origin" and "variants", so give one or the other',
  })
  .refine(({ tiles, matching }) => tiles || !matching, { error: '"matching" is only for "tiles"' })
  .refine(({ layout, innerCorners }) => !innerCorners || layout === "box-3x3", {
    error: '"innerCorners" is only for the layout box-3x3',
  })
  .refine(({ role, collision }) => collision !== "solid" || (role !== "deck" && role !== "ramp"), {
    error: "a deck or a ramp is walked on, so it cannot be solid",
  });
