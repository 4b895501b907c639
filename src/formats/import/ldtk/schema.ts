/**
 * The schema of the parts of LDtk's JSON that are read. Optional fields are missing from the files of older versions.
 */
import * as z from "zod";

const pair = z.tuple([z.number(), z.number()]);
const count = z.int().min(0);
const side = z.int().min(1);
const color = z
  .string()
  .regex(/^#[\da-f]{6}$/i)
  .toLowerCase()
  .optional()
  .catch(undefined);

const tile = z.object({ px: pair, src: pair, f: count.default(0), t: count.optional(), a: z.number().default(1) });

const fieldInstances = z
  .array(z.object({ __identifier: z.string(), __type: z.string().default(""), __value: z.json().default(null) }))
  .default([]);

const entity = z.object({
  __identifier: z.string(),
  __pivot: pair.optional(),
  __tile: z
    .union([
      z.object({ tilesetUid: z.int(), x: z.number(), y: z.number(), w: z.number(), h: z.number() }),
      z
        .object({ tilesetUid: z.int(), srcRect: z.tuple([z.number(), z.number(), z.number(), z.number()]) })
        .transform(({ tilesetUid, srcRect: [x, y, w, h] }) => ({ tilesetUid, x, y, w, h })),
    ])
    .nullish(),
  iid: z.string().optional(),
  defUid: z.int().optional(),
  px: pair,
  width: z.number().optional(),
  height: z.number().optional(),
  fieldInstances,
});

const layer = z.object({
  __identifier: z.string(),
  __type: z.enum(["IntGrid", "Entities", "Tiles", "AutoLayer"]),
  __cWid: count,
  __cHei: count,
  __gridSize: side,
  __opacity: z.number().default(1),
  __pxTotalOffsetX: z.number().default(0),
  __pxTotalOffsetY: z.number().default(0),
  __tilesetDefUid: z.int().nullish(),
  __tilesetRelPath: z.string().nullish(),
  layerDefUid: z.int(),
  visible: z.boolean().default(true),
  intGridCsv: z.array(count).optional(),
  /** Versions before 0.8 use this in place of `intGridCsv`, and count its values from 0. */
  intGrid: z.array(z.object({ coordId: count, v: z.int().min(-1) })).nullish(),
  gridTiles: z.array(tile).default([]),
  autoLayerTiles: z.array(tile).default([]),
  entityInstances: z.array(entity).default([]),
});

export const levelSchema = z.object({
  identifier: z.string(),
  iid: z.string().optional(),
  worldX: z.number().default(0),
  worldY: z.number().default(0),
  worldDepth: z.number().default(0),
  pxWid: z.number().min(0).default(0),
  pxHei: z.number().min(0).default(0),
  fieldInstances,
  __bgColor: color,
  bgRelPath: z.string().nullish(),
  bgPos: z.string().nullish(),
  bgPivotX: z.number().default(0.5),
  bgPivotY: z.number().default(0.5),
  __bgPos: z
    .object({ topLeftPx: pair, scale: pair, cropRect: z.tuple([z.number(), z.number(), z.number(), z.number()]) })
    .nullish(),
  externalRelPath: z.string().nullish(),
  layerInstances: z.array(layer).nullable(),
});

const layerDefinition = z.object({
  uid: z.int(),
  identifier: z.string(),
  parallaxFactorX: z.number().default(0),
  parallaxFactorY: z.number().default(0),
  parallaxScaling: z.boolean().default(true),
  tilePivotX: z.number().default(0),
  tilePivotY: z.number().default(0),
  tilesetDefUid: z.int().nullish(),
  autoTilesetDefUid: z.int().nullish(),
  intGridValues: z.array(z.object({ value: count.optional(), identifier: z.string().nullish(), color })).default([]),
});

const tilesetDefinition = z.object({
  uid: z.int(),
  identifier: z.string(),
  relPath: z.string().nullish(),
  pxWid: count.optional(),
  tileGridSize: side,
  spacing: count.default(0),
  padding: count.default(0),
  embedAtlas: z.string().nullish(),
  customData: z.array(z.object({ tileId: count, data: z.string() })).default([]),
  enumTags: z.array(z.object({ enumValueId: z.string(), tileIds: z.array(count) })).default([]),
});

const entityDefinition = z.object({
  uid: z.int(),
  width: z.number().default(0),
  height: z.number().default(0),
  pivotX: z.number().default(0),
  pivotY: z.number().default(0),
  renderMode: z.string().optional(),
  tileRenderMode: z.string().optional(),
  tileOpacity: z.number().min(0).default(1),
  /** Up, right, down and left. */
  nineSliceBorders: z.array(count).default([]),
});

const enums = z.array(z.object({ identifier: z.string(), values: z.array(z.object({ id: z.string() })) })).default([]);

/** A project that has only one world keeps that world's settings and levels at its own top. */
const world = z.object({ worldLayout: z.string().nullish(), levels: z.array(levelSchema).default([]) });

export const projectSchema = z.object({
  defs: z.object({
    layers: z.array(layerDefinition).default([]),
    tilesets: z.array(tilesetDefinition).default([]),
    entities: z.array(entityDefinition).default([]),
    enums,
    externalEnums: enums,
  }),
  ...world.shape,
  worlds: z.array(world.extend({ identifier: z.string() })).default([]),
});

export type LdtkEntity = z.output<typeof entity>;
export type LdtkLayer = z.output<typeof layer>;
export type LdtkLevel = z.output<typeof levelSchema>;
export type LdtkTileset = z.output<typeof tilesetDefinition>;
export type Definitions = z.output<typeof projectSchema>["defs"];
export type LdtkField = z.output<typeof fieldInstances>[number];
export type LdtkWorld = z.output<typeof world>;
