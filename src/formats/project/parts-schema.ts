import * as z from "zod";
import type { Properties } from "../../model/properties.ts";
import { GROWTHS, MAX_FOOTPRINT, PART_COLLISIONS } from "../../model/settings/part-rules.ts";
import { STAND_IN_ROLES } from "../../model/settings/stand-in.ts";
import { isRecord } from "../schema-faults.ts";

export const name = z.string().min(1);
const pixels = z.int().min(1).max(16384);

export const tileSize = z.tuple([pixels, pixels], "expected [width, height] in pixels, such as [16, 16]");
/** The value is taken as it was parsed, since zod's schema for a record drops a key called `__proto__`. */
export const properties = z
  .unknown()
  .refine((value): value is Properties => isRecord(value) && !("" in value), {
    error: 'expected names with values, such as { "speed": 4 }',
    abort: true,
  })
  .meta({ type: "object", propertyNames: { minLength: 1 } });

export const region = z.tuple(
  [z.int().min(0), z.int().min(0), pixels, pixels],
  "expected [x, y, width, height] in pixels",
);

const sprite = z.strictObject({
  sheet: name.describe("An image, relative to this file."),
  region,
  start: region.optional().describe("The cap at the anchor."),
  end: region.optional().describe("The cap at the far end."),
  flipH: z.boolean().optional(),
  flipV: z.boolean().optional(),
});

export const standIn = z
  .strictObject({
    role: z.enum(STAND_IN_ROLES).optional().describe("Without one, the scene's own static bodies are collided with."),
    travel: name.optional().describe("The field that says where it moves: a vector, or a list of points."),
    inPixels: z.boolean().optional().describe("That vector and the field speed are in pixels, and not in cells."),
  })
  .describe("What the scene does when a side view is played in the editor.");

const cells = z.int().min(1).max(MAX_FOOTPRINT);
const footprint = z
  .tuple([cells, cells], "expected [width, depth] in cells, such as [3, 2]")
  .refine(([width]) => width % 2 === 1, "a part stands in the middle of its footprint, so the width must be odd");

const rule = z
  .strictObject({
    kind: name,
    icon: z.int().min(0).optional().describe("Its number in the icon sheet, counted across and then down from 0."),
    iconImage: z
      .strictObject({ sheet: name.describe("An image, relative to this file."), region: region.optional() })
      .optional()
      .describe("What the editor shows in place of the numbered icon."),
    grow: z.enum(GROWTHS).default("single").describe("How equal icons join into one part."),
    ignore: z.boolean().optional().describe("Its icons are no parts at all."),
    scene: name.optional().describe("A Godot scene, relative to this file or as res://."),
    lengthProperty: name.optional().describe("The scene's property that is given the length."),
    heightProperty: name.optional().describe("The scene's property that is given a rectangle's height."),
    properties: properties.optional().describe("Given to every part of this kind."),
    sprite: sprite.optional(),
    preview: sprite.optional().describe("What the editor draws in place of the scene."),
    tileSize: tileSize.optional().describe("The pixels a cell that its art was made for, if not those of all rules."),
    standIn: standIn.optional(),
    collision: z.enum(PART_COLLISIONS).optional(),
    footprint: footprint.optional().describe("How many cells wide and deep a solid part of one cell stands."),
  })
  .refine(({ scene, sprite, collision }) => !scene || (!sprite && !collision), {
    error: 'a scene brings its own look and collision, so leave out "sprite" and "collision"',
  })
  .refine(({ scene, preview }) => scene || !preview, {
    error: 'a "preview" stands in for a scene, and this rule has none. Call it "sprite"',
  });

export const partRules = z.strictObject({
  icons: name.optional().describe("The icon sheet, PNG or SVG, relative to this file."),
  columns: z.int().min(1).optional().describe("How many icons wide it is."),
  tileSize: tileSize.optional().describe("The pixels a cell that the sprites and scenes were made for."),
  rules: z.array(rule, 'expected a list of rules, such as [{ "kind": "lift", "icon": 11, "grow": "column" }]'),
});
