/** The schemas of tilesets, grids and the styles of layers. Keys are saved in the order in which they stand here. */

import * as z from "zod";
import { MAX_COORDINATE } from "../../../base/space.ts";
import { GRID_LAYOUTS, GRID_SHAPES } from "../../../model/tiles/grid.ts";
import { BLEND_MODES, DRAW_ORDERS } from "../../../model/tiles/layer-style.ts";
import { DATA_TYPES, type DataType, TILE_ANCHORS, TILE_FITS } from "../../../model/tiles/tileset.ts";
import { color } from "../entities-schema.ts";
import { name, properties, region, tileSize } from "../parts-schema.ts";
import { TILE_LIST } from "./rows.ts";

const count = z.int().min(0).max(MAX_COORDINATE);
const gap = z.tuple([count, count], "expected [across, down] in pixels");
const pair = z.tuple([z.number(), z.number()], "expected [x, y]");
const tileId = z.tuple([count, count, count.optional()], "expected [column, row]");
const zIndex = z.int().min(-4096).max(4096).describe("Godot's z_index.");
const floats = z.array(name).optional().describe("The custom data that are floats even where they are whole.");
const points = z.array(pair).min(3).describe("In pixels from the top left corner of the tile's picture.");
const polygons = z.array(
  z.strictObject({ points, layers: z.uint32().optional().describe("Its layers, as Godot's bits: 1 by default.") }),
);
const material = name.optional().describe("The Godot material that draws it.");

export const tileCollider = z.strictObject({
  points,
  oneWay: z.boolean().optional().describe("Bodies pass through it from below."),
  layers: z.uint32().optional().describe("Its collision layers, as Godot's bits: 1 by default."),
  friction: z.number().optional().describe("It is 1 by default. One below zero is Godot's rough."),
  bounce: z.number().optional().describe("It is 0 by default. One below zero is Godot's absorbent."),
  velocity: pair.optional().describe("How fast it carries what stands on it, in pixels a second."),
});

export const tileSettings = z.strictObject({
  tile: tileId.describe("Its column and row. A third number names an alternative."),
  image: name.optional().describe("Its own image, in a tileset that has no sheet."),
  region: region.optional().describe("The part of that image that is used."),
  span: z
    .tuple([count.min(1), count.min(1)])
    .optional()
    .describe("How many columns and rows of the sheet it covers."),
  scene: name.optional().describe("A Godot scene that is placed in each of its cells."),
  offset: pair.optional().describe("Moves its picture, in pixels."),
  rotation: z.number().optional().describe("Turns it clockwise about its centre, in degrees."),
  tint: z
    .string()
    .regex(/^#([0-9a-fA-F]{2}){3,4}$/, "expected a colour such as #ffcc00 or #ffcc0080")
    .optional(),
  material,
  ySortOrigin: z.int().optional().describe("How many pixels below the middle of its cell it stands."),
  zIndex: zIndex.optional(),
  weight: z.number().min(0).optional().describe("Its share when tiles are painted at random: 1 by default."),
  data: properties.optional().describe("Godot's custom data."),
  animation: z
    .array(z.strictObject({ tile: tileId, duration: z.number().positive().describe("In milliseconds.") }))
    .optional(),
  randomStart: z.boolean().optional().describe("Each cell starts the animation at a time of its own."),
  collision: z.array(tileCollider).optional(),
  navigation: polygons.optional(),
  occluders: polygons.optional().describe("The outlines that cast shadows."),
});

export const tileset = z.strictObject({
  name,
  sheet: name.optional().describe("An image, relative to this file. Without one, each tile has its own."),
  tileSize,
  margin: gap.optional().describe("The pixels before the first tile."),
  spacing: gap.optional().describe("The pixels between tiles."),
  anchor: z
    .enum(TILE_ANCHORS)
    .optional()
    .describe("Where a picture meets a cell of another size: bottom-left by default."),
  offset: pair.optional().describe("Moves every picture, in pixels."),
  transparent: color.optional().describe("The colour that stands for transparency."),
  fit: z.enum(TILE_FITS).optional().describe("How pictures are scaled to their cells. By default they are not."),
  data: properties.optional().describe("Custom data of the tileset as a whole."),
  floats,
  dataTypes: z
    .record(z.string(), z.enum(Object.keys(DATA_TYPES) as DataType[]))
    .optional()
    .describe("The Godot types of the custom data whose values do not show them."),
  tiles: z.array(tileSettings).optional().describe("The tiles that have settings."),
});

export const grid = z.strictObject({
  shape: z.enum(GRID_SHAPES).optional(),
  tileSize: tileSize.optional().describe("The box around a cell, if it is not the project's tile size."),
  stagger: z.enum(["rows", "columns"]).optional().describe("What is shifted in a staggered or hexagonal grid."),
  layout: z.enum(GRID_LAYOUTS).optional().describe("How its cells are numbered: odd by default."),
  side: z.number().min(0).optional().describe("The length of a hexagon's two sides that cross its row, in pixels."),
  skew: pair.optional().describe("How far an oblique grid's rows and columns are moved, in pixels."),
  origin: pair.optional().describe("Moves the whole grid, in pixels."),
});

export const layerImage = z.strictObject({
  path: name.describe("An image, relative to the project file."),
  region: z
    .tuple([z.number(), z.number(), z.number().min(0), z.number().min(0)], "expected [x, y, width, height]")
    .optional()
    .describe("The part that is shown. The image is repeated where that reaches beyond it."),
  repeatX: z.boolean().optional(),
  repeatY: z.boolean().optional(),
  transparent: color.optional().describe("The colour that stands for transparency."),
});

export const layerStyle = z.strictObject({
  tileSize: tileSize.optional().describe("The size of its cells, if it is not the level's."),
  grid: grid.omit({ tileSize: true }).optional().describe("The shape of its cells, if it is not the level's."),
  offset: pair.optional().describe("Moves it, in pixels."),
  scale: pair.optional().describe("Scales all that it holds."),
  rotation: z.number().optional().describe("Turns all that it holds clockwise, in degrees."),
  opacity: z.number().min(0).max(1).optional(),
  tint: color.optional(),
  blend: z.enum(BLEND_MODES).optional().describe("How its colours are combined with those behind it."),
  parallax: pair.optional().describe("How far it moves with the camera: 1 is with the level, and 0 is not at all."),
  parallaxOrigin: pair.optional().describe("It lies at its offset when the middle of the view is on this pixel."),
  parallaxFrom: z.literal("corner").optional().describe("Parallax follows the view's top left corner, as in Godot."),
  ySort: z.boolean().optional().describe("Its tiles and entities are drawn in the order of their y."),
  sortsAlone: z.boolean().optional().describe("Its tiles are drawn in the order of their y, apart from all else."),
  ySortOrigin: z.int().optional().describe("How many pixels lower its tiles stand when they are sorted."),
  zIndex: zIndex.optional(),
  drawOrder: z.enum(DRAW_ORDERS).optional().describe("The order in which its tiles overlap."),
  quadrantSize: count.min(1).optional().describe("The side of the squares of cells that Godot draws together."),
  smooth: z.boolean().optional().describe("Whether its pictures are filtered."),
  material,
  collides: z.boolean().optional().describe("False for a layer whose tiles are only drawn."),
  image: layerImage.optional().describe("A picture behind its cells."),
  shapeColor: color.optional().describe("The colour in which Tiled draws the shapes of its entities."),
  data: properties.optional().describe("The layer's metadata in Godot."),
  floats,
});

const coordinate = z.int().min(-MAX_COORDINATE).max(MAX_COORDINATE);
const tileList = z.string().regex(TILE_LIST, 'expected tiles such as "0,0 1,0*3 2,0h"');

export const tileRows = z
  .array(z.tuple([coordinate, coordinate, name, tileList], "expected [x, y, tileset, tiles]"))
  .describe(
    "Rows of tiles going right: x, y, the tileset, and each tile's column and row. h, v and t flip, and *n repeats.",
  );
