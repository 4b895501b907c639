import * as z from "zod";
import { isBuiltIn } from "../../assets/kits/families.ts";
import { SIDE_NAMES, WALL_ROLES } from "../../model/room-cell.ts";
import { MODEL_COLLIDERS, MODEL_ROLES } from "../../model/settings/pack-settings.ts";
import { color } from "./entities-schema.ts";
import { name } from "./parts-schema.ts";

export const metres = z.number().min(0.001).max(1000);
export const cellSize = z.tuple([metres, metres, metres], "expected [x, y, z], such as [2, 2, 2]");

const model = z.strictObject({
  name: name.describe("The model's name, or in a folder its file's."),
  role: z.enum(MODEL_ROLES).default("prop"),
  turn: z.literal([0, 1, 2, 3]).optional().describe("Quarter turns clockwise that make it lie as its role asks."),
  pivot: z
    .tuple([z.number(), z.number(), z.number()])
    .optional()
    .describe("The point that is put in place, in metres in the model's own space."),
  weight: z.number().min(0).optional().describe("How often it is chosen among the pieces of its role."),
  collider: z.enum(MODEL_COLLIDERS).optional(),
  moving: z.array(name).optional().describe("The parts, such as a door or a lid, that stay nodes of their own."),
  light: z
    .strictObject({ color, energy: z.number().min(0), range: z.number().min(0.01).describe("In cells.") })
    .optional()
    .describe("A light to add to those that the model has."),
});

export const pack = z.strictObject({
  name: name.refine((text) => !isBuiltIn(text), "that is the name of a built-in kit"),
  path: name.describe("A model file or a folder of them, relative to this one."),
  cellSize: cellSize.describe("The grid that the models were made for, in metres."),
  models: z.array(model).default([]).describe("A model that is not listed is a prop."),
});

const wall = z
  .union([z.enum(WALL_ROLES), z.strictObject({ model: name })], 'expected "wall", "window", "doorway" or {"model"}')
  .optional();

export const room = z.strictObject({
  floor: z
    .union([name, z.literal(false)], "expected a floor's name, or false")
    .optional()
    .describe("A floor that was picked, or false for none."),
  north: wall,
  east: wall,
  south: wall,
  west: wall,
  stairs: z
    .strictObject({ to: z.enum(SIDE_NAMES).describe("The side toward which they rise."), model: name.optional() })
    .optional(),
});
