import * as z from "zod";
import { isBuiltIn } from "../../assets/kits/families.ts";
import { TIERS } from "../../assets/kits/shape-rules.ts";
import { MAX_COORDINATE } from "../../base/space.ts";
import { dot } from "../../geometry/vector.ts";
import { SLOPE_RUNS } from "../../model/cell.ts";
import type { Entity } from "../../model/entities/entity.ts";
import { VIEWS } from "../../model/level.ts";
import { BLOB_MASKS } from "../../model/mask.ts";
import { COLLISIONS, DEFAULT_CHUNK_SIZE, DEFAULT_HEIGHTS, MAX_HEIGHTS } from "../../model/project.ts";
import { FILTERS, MAX_SLICES } from "../../model/settings/atlas-settings.ts";
import { CORNERS } from "../../model/settings/kit-settings.ts";
import { COLLISION_LAYERS } from "../../model/settings/terrain.ts";
import { bake } from "./bake-schema.ts";
import { color, entity2D, entity3D, entityType, environment, field, point2D, point3D } from "./entities-schema.ts";
import { familyGameSettings } from "./family-schema.ts";
import { FORMATS } from "./format.ts";
import { cellSize, metres, pack, room } from "./packs-schema.ts";
import { paletteSettings } from "./palette-schema.ts";
import { name, partRules, properties, tileSize } from "./parts-schema.ts";
import { terrain } from "./terrain-schema.ts";
import type { TileRow } from "./tiles/rows.ts";
import { grid, layerStyle, tileRows, tileset } from "./tiles/schema.ts";
import { stamp } from "./tiles/stamps.ts";

const coordinate = z.int().min(-MAX_COORDINATE).max(MAX_COORDINATE);
const position = z.tuple([coordinate, coordinate, coordinate], "expected [x, y, z]");
const header = {
  $schema: z.string().optional(),
  format: z.literal(FORMATS).describe("The version of this file's format."),
};

export const sliceGrid = z
  .tuple([z.int().min(1), z.int().min(1)], "expected [columns, rows], such as [4, 4]")
  .refine(([columns, rows]) => columns * rows <= MAX_SLICES, `the limit is ${MAX_SLICES} slices`);

const atlas = z.strictObject({
  name,
  image: name.describe("One image, or a folder of images to pack, relative to this file."),
  slices: sliceGrid.optional().describe("Columns and rows. A folder remembers its own."),
  normal: name.optional().describe("An image with the same grid, or a folder with the same names."),
  roughness: name.optional().describe("An image with the same grid, or a folder with the same names."),
  filter: z.enum(FILTERS).optional(),
  cutout: z.boolean().optional().describe("Draw nothing where alpha is under a half."),
});

const slice = z.union([z.int().min(0), name], "expected a slice's number, or an image's name").optional();

const texture = z.strictObject({
  atlas: name,
  top: slice,
  sides: slice,
  bottom: slice,
  size: metres.optional().describe("Metres a repeat: 1 by default."),
  kitColors: z.boolean().optional().describe("Multiply the named slices by the kit's colours."),
});

const family = z.strictObject({
  name,
  kit: name
    .default("meadow")
    .describe(
      "One of the project's kits, a path, or a built-in kit such as meadow/grass. Plain meadow or cube picks by the family's name.",
    ),
  joins: z.array(name).default([]).describe("Other families that count as neighbours in this one's masks."),
  collision: z.enum(COLLISIONS).optional().describe("The kit's own when left out."),
  ...paletteSettings,
  tint: color.optional().describe("Multiplied into the kit's colours."),
  texture: texture.optional().describe("Slices of an atlas. With none named, the kit's own UV maps choose."),
  data: properties.optional().describe("Custom data: metadata in Godot, and extras in glTF."),
  diagonals: z.boolean().optional().describe("Whether an outline that goes in steps becomes a diagonal line."),
  followsRamps: z
    .boolean()
    .optional()
    .describe("Whether scenery comes down onto a ramp or stairs. When left out, it does if it has no collision."),
  blocksNavigation: z
    .boolean()
    .optional()
    .describe("Whether navigation goes around an area. The kit's own when left out."),
  ...familyGameSettings,
});

const shape = z.strictObject({
  name: name.describe("The model's name, or in a folder its file's."),
  mask: z.literal(BLOB_MASKS, "expected one of the 47 masks, in which a corner needs both sides next to it").optional(),
  quarter: z.enum(["outer", "north", "west", "inner", "fill"]).optional(),
  corners: z.array(z.enum(CORNERS)).optional().describe("The painted corners of a dual-grid tile."),
  tier: z.enum(TIERS).optional(),
  weight: z.number().min(0).optional(),
  collider: name.optional().describe("box, slope, or the name of another of the kit's models."),
});

const kit = z.strictObject({
  name: name.refine((text) => !isBuiltIn(text), "that is the name of a built-in kit"),
  path: name.describe("A model file or a folder of them, relative to this one."),
  prefix: z.string().optional(),
  suffix: z.string().optional(),
  cellSize: cellSize.optional(),
  pivot: z
    .tuple([z.number(), z.number(), z.number()])
    .optional()
    .describe("Where the models' origin is in the cell, from 0 to 1."),
  role: z.enum(["ground", "slope", "scenery"]).optional(),
  sidesOnly: z.boolean().optional(),
  listedOnly: z.boolean().optional().describe("No mask is taken from a name or from geometry."),
  listedModelsOnly: z.boolean().optional().describe("The kit takes only the models listed in shapes."),
  dualGrid: z.boolean().optional().describe("The models are dual-grid tiles. Their geometry tells when left out."),
  makeMissing: z.boolean().optional().describe("Cut the shapes that a sides-only kit lacks from its straight piece."),
  asModelled: z.boolean().optional().describe("Only the listed models, each placed about the pivot as a GridMap does."),
  shapes: z.array(shape).default([]),
});

export const projectSchema = z
  .strictObject({
    ...header,
    cellSize: cellSize.default([1, 1, 1]).describe("Metres a cell, along x, y and z."),
    chunkSize: z
      .int()
      .min(16)
      .max(256)
      .multipleOf(16)
      .default(DEFAULT_CHUNK_SIZE)
      .describe("Columns along a chunk's side."),
    export: z
      .strictObject({
        to: name.describe("A folder for Godot, or a .glb file, relative to this one."),
        onSave: z.boolean().default(false),
        colliders: z.boolean().default(false).describe("Add collision nodes to a GLB."),
        instancing: z.boolean().optional().describe("With false, a GLB has copies in place of instances."),
        play: z.boolean().optional().describe("Add the play scenes even in a Godot project of your own."),
      })
      .optional()
      .describe("Where the editor exports to."),
    bake: bake.optional().describe("The ambient occlusion, the navigation mesh and the lightmap's UVs of 3D levels."),
    ...paletteSettings,
    tileSize: tileSize.optional().describe("Pixels a cell in 2D levels: [16, 16] by default."),
    families: z.array(family).default([]).describe("What is painted in 3D levels."),
    terrain: z.array(terrain).optional().describe("The autotiled families of 2D levels."),
    tilesets: z.array(tileset).optional().describe("The tiles that are painted one by one in 2D levels."),
    stamps: z.array(stamp).optional().describe("The patterns of tiles that were saved in the editor."),
    railLayer: z
      .int()
      .min(2)
      .max(COLLISION_LAYERS)
      .optional()
      .describe("The collision layer of the lowest decks' rails: 8 by default."),
    parts: partRules.optional().describe("The icons that are painted in 2D levels, and what they become."),
    entities: z.array(entityType).optional().describe("The types of entity, beside the built-in ones."),
    levelFields: z.array(field).optional().describe("The fields that every level has, such as its music."),
    kits: z.array(kit).optional().describe("Kits made from model files."),
    packs: z.array(pack).optional().describe("Sets of models, for rooms and as props."),
    atlases: z.array(atlas).optional().describe("Tiling textures, each set drawn as one texture array."),
    levels: z
      .array(name, "expected a list of one level file or more")
      .min(1)
      .describe("The level files, relative to this one."),
  })
  .meta({ title: "Tilewright project" });

const heightmap = z.strictObject({
  image: name.describe("An image or a folder of images, relative to the project file."),
  family: name,
  heights: z.int().min(1).max(MAX_HEIGHTS).default(DEFAULT_HEIGHTS).describe("How many cells high white is."),
  offset: position.default([0, 0, 0]).describe("The cell at the foot of the top left pixel."),
  channels: z.boolean().default(false).describe("Red is the height, green the facing and blue the fill."),
});

const cell = z.union(
  [
    name.describe("A family."),
    z.strictObject({
      family: name,
      turn: z.literal([0, 1, 2, 3]).optional().describe("Quarter turns clockwise from north."),
      shape: name.optional().describe("The name of a pinned shape."),
      slope: z.literal(SLOPE_RUNS).optional().describe("Makes ground slope: over how many cells it rises by one."),
      room: room.optional().describe("The walls, the stairs and the floor of a room's cell."),
    }),
    z.null().describe("Erases a heightmap's cell."),
  ],
  'expected a family\'s name, null, or {"family", "turn" (0 to 3), "shape", "slope" (1, 2 or 4), "room"}',
);

const layerSettings = { name, visible: z.boolean().default(true), locked: z.boolean().default(false) };

const layer = z.strictObject({
  ...layerSettings,
  heightmaps: z.array(heightmap).default([]),
  cells: z
    .array(z.tuple([coordinate, coordinate, coordinate, z.int().min(1), cell], "expected [x, y, z, length, cell]"))
    .default([])
    .describe("Runs of equal cells going east: x, y, z, length, cell. They lie on top of the heightmaps."),
  entities: z.array(entity3D).default([]),
});

const levelSettings = {
  ...header,
  name,
  seed: z.int32().default(0).describe("With a cell's position, it decides among variants."),
  environment: environment.optional().describe("The sea, the sky and the light."),
  fields: properties.optional().describe("The level's values for the project's levelFields."),
};

const extent = z.number().positive().max(MAX_COORDINATE);
const PLACE = "Where the level's origin lies on the world map, in cells.";

export const level3DSchema = z.strictObject({
  ...levelSettings,
  spawn: position.optional().describe("The cell in which the player starts."),
  place: point3D.optional().describe(PLACE),
  frame: z
    .tuple([point3D, point3D, point3D, point3D], "expected three axes and an origin")
    .refine(
      (columns) =>
        [0, 1, 2].every((a) => [0, 1, 2].every((b) => Math.abs(dot(columns[a], columns[b]) - Number(a === b)) < 1e-3)),
      "expected axes that are 1 long, and at right angles",
    )
    .optional()
    .describe("Turns and moves all that is built: the directions of x, y and z, and the origin in metres."),
  layers: z.array(layer),
});

const cell2D = z.union(
  [
    name.describe("A family."),
    z.strictObject({
      family: name,
      id: entity2D.shape.id.optional().describe("The id that this cell's part keeps wherever it goes."),
      properties: properties.optional().describe("Of this cell's part."),
      entrance: z.boolean().optional().describe("A deck that is entered from land of any height."),
    }),
  ],
  'expected a family\'s name, or {"family", "properties", "entrance"}',
);

const layer2D = z.strictObject({
  ...layerSettings,
  height: z.int().min(-MAX_HEIGHTS).max(MAX_HEIGHTS).default(0).describe("How high its ground and its decks lie."),
  style: layerStyle.default({}).describe("How it is drawn."),
  tiles: tileRows.default([]),
  cells: z
    .array(z.tuple([coordinate, coordinate, z.int().min(1), cell2D], "expected [x, y, length, cell]"))
    .default([])
    .describe("Runs of equal cells going right: x, y, length, cell."),
  entities: z.array(entity2D).default([]),
});

export const level2DSchema = z.strictObject({
  ...levelSettings,
  view: z.enum(VIEWS).describe("Makes the level 2D, and says how it is seen."),
  grid: grid.optional().describe("The shape and the size of its cells."),
  spawn: z
    .tuple([coordinate, coordinate], "expected [x, y]")
    .optional()
    .describe("The cell in which the player starts."),
  place: point2D.optional().describe(PLACE),
  size: z
    .tuple([extent, extent], "expected [columns, rows]")
    .optional()
    .describe("The cells that it covers from (0, 0), even where nothing is painted."),
  infinite: z.boolean().optional().describe("Whether a Tiled map of it is infinite."),
  layers: z.array(layer2D),
});

export const levelSchema = z.union([level3DSchema, level2DSchema]).meta({ title: "Tilewright level" });

export const partsFileSchema = z
  .strictObject({ ...header, format: header.format.optional(), ...partRules.shape })
  .meta({ title: "Tilewright part rules" });

export type StoredLayer = Omit<z.output<typeof layer>, "entities"> & { entities: Entity[]; tiles?: TileRow[] };
