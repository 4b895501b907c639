import * as z from "zod";
import { MAX_SCATTER, SHADOWS } from "../../model/settings/family-settings.ts";
import { COLLISION_LAYERS } from "../../model/settings/terrain.ts";
import { name } from "./parts-schema.ts";

const layers = z.array(z.int().min(1).max(COLLISION_LAYERS), "expected a list of layer numbers, such as [1, 3]");

const physicsValues = z.strictObject({
  friction: z.number().min(0).optional(),
  bounce: z.number().min(0).optional(),
  rough: z.boolean().optional(),
  absorbent: z.boolean().optional(),
});

const scatter = z.strictObject({
  turn: z.number().min(0).max(MAX_SCATTER.turn).optional().describe("Degrees either way."),
  scale: z.number().min(0).max(MAX_SCATTER.scale).optional().describe("A share of the model's size, either way."),
  offset: z.number().min(0).max(MAX_SCATTER.offset).optional().describe("Cells from the middle of the cell."),
});

/** The settings of a family that say how the game draws it, and what it collides with. */
export const familyGameSettings = {
  material: name
    .optional()
    .describe("A Godot material in place of all the kit's own: a res:// path, or one relative to this file."),
  materials: z
    .record(z.string(), name)
    .optional()
    .describe("Godot materials for single materials of the kit, by the names of those."),
  merge: z.boolean().optional().describe("With false, each cell is drawn whole, as an instance of its model."),
  scatter: scatter
    .optional()
    .describe("Turns, scales and moves each cell by chance. The family is then instanced, unless merge is true."),
  visible: z.boolean().optional().describe("With false, the family collides but is not drawn in the game."),
  shadows: z.enum(SHADOWS).optional().describe("On when left out, unless the family is entirely transparent."),
  collisionLayers: layers.optional().describe("The collision layers that it is on: [1] by default."),
  collisionMask: layers.optional().describe("The collision layers that it looks for: [1] by default."),
  physicsMaterial: z
    .union([name, physicsValues], 'expected a path, or {"friction", "bounce", "rough", "absorbent"}')
    .optional()
    .describe("The path of a PhysicsMaterial of the game, or the values for a new one."),
};
