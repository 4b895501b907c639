import * as z from "zod";
import { ENTERING_BRIDGE, LAYOUT_NAMES, ON_BRIDGE, TERRAIN_ROLES } from "../../model/settings/terrain.ts";
import { name, properties } from "./parts-schema.ts";

const place = z.tuple([z.int().min(0), z.int().min(0)], "expected [column, row]");

const variant = z.strictObject({
  tile: place.describe("Its column and row in the image."),
  mask: z.int().min(0).max(255).optional().describe("By default, that of the tile that joins on all sides."),
  weight: z.number().min(0).optional().describe("Its share. The layout's own tile has 1."),
});

export const terrain = z
  .strictObject({
    name,
    sheet: name.describe("An image, relative to this file."),
    layout: z.enum(LAYOUT_NAMES).optional().describe("Worked out from the image when left out."),
    origin: place.optional().describe("The column and row at which the layout starts."),
    variants: z.array(variant).optional(),
    joins: z.array(name).optional().describe("Other terrain that counts as a neighbour in this one's masks."),
    role: z.enum(TERRAIN_ROLES).optional(),
    collision: z.enum(["solid", "none"]).optional(),
    data: properties
      .refine(
        (data) => !(ENTERING_BRIDGE in data || ON_BRIDGE in data),
        `${ENTERING_BRIDGE} and ${ON_BRIDGE} are set for decks, and cannot be given`,
      )
      .optional()
      .describe("Godot's custom data."),
  })
  .refine(({ role, collision }) => collision !== "solid" || (role !== "deck" && role !== "ramp"), {
    error: "a deck or a ramp is walked on, so it cannot be solid",
  });
