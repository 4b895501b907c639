import * as z from "zod";
import { MAX_COORDINATE } from "../../base/space.ts";
import { ID_ADVICE, ID_PATTERN } from "../../model/entities/entity.ts";
import { readValue, wantedBy } from "../../model/entities/field-values.ts";
import { BUILT_IN_TYPES, FIELD_TYPES, type FieldDefinition, type ValueType } from "../../model/entities/fields.ts";
import type { PropertyValue } from "../../model/properties.ts";
import { name, properties, standIn } from "./parts-schema.ts";
import { figure } from "./tiles/figure-schema.ts";

export const color = z.string().regex(/^#[0-9a-fA-F]{6}$/, "expected a colour such as #ffcc00");

const number = z.number().min(-MAX_COORDINATE).max(MAX_COORDINATE);
export const point3D = z.tuple([number, number, number], "expected [x, y, z]");
export const point2D = z.tuple([number, number], "expected [x, y]");

const valueType = {
  type: z.enum(FIELD_TYPES),
  min: z.number().optional(),
  max: z.number().optional(),
  step: z.number().positive().optional(),
  options: z.array(name).optional().describe("The names that an enum can have."),
  values: z.array(z.int()).optional().describe("The number that the game is given for each option."),
  size: z.literal([2, 3, 4]).optional().describe("How many numbers a vector has."),
  whole: z.boolean().optional().describe("Whether a vector's numbers are whole."),
  endings: z.array(name).optional().describe("The endings that a file may have, such as .ogg."),
};

/** Says what is wrong with a field's settings taken together, if anything is. */
function faultOf(field: ValueType & Partial<FieldDefinition>): string | undefined {
  const { type, options = [], values = options, min = -Infinity, max = Infinity, of, default: value } = field;
  if (type === "enum" && options.length === 0) return 'an enum needs "options", such as ["red", "blue"]';
  if (values.length !== options.length) return 'give as many "values" as "options"';
  if (min > max) return '"min" is above "max"';
  if (value !== undefined && (["2d", "3d"] as const).every((kind) => readValue(field, value, kind) === undefined))
    return `the default must be ${wantedBy(field, "3d")}`;
  return of && faultOf(of);
}

export const field = z
  .strictObject({
    name,
    ...valueType,
    of: z.strictObject(valueType).optional().describe("What a list holds."),
    default: (z.unknown() as z.ZodType<PropertyValue>).optional(),
    group: name.optional().describe("The heading under which the editor shows it."),
    doc: z.string().optional(),
  })
  .superRefine((value, context) => {
    const message = faultOf(value);
    if (message) context.addIssue({ code: "custom", message, input: value });
  });

export const entityType = z
  .strictObject({
    name,
    scene: name
      .optional()
      .describe("A Godot scene, relative to this file or as res://. Its @export variables are fields."),
    base: z.enum(BUILT_IN_TYPES).optional().describe("A built-in type that this one is, with more fields."),
    fields: z.array(field).optional().describe("Fields that no script declares."),
    standIn: standIn.optional(),
    color: color.optional().describe("Its colour in the editor."),
  })
  .refine(({ scene, base }) => !scene || !base, { error: 'a type has a "scene" or a "base", but not both' });

const entity = {
  id: z
    .string()
    .refine((id) => ID_PATTERN.test(id), ID_ADVICE)
    .describe("Unique in the level. It names the entity's node."),
  type: name,
  fields: properties.optional(),
};

export const entity3D = z.strictObject({
  ...entity,
  at: point3D.describe("In cells."),
  rotation: point3D.optional().describe("Godot's rotation_degrees."),
  scale: point3D.optional(),
});

export const entity2D = z.strictObject({
  ...entity,
  at: point2D.describe("In cells."),
  rotation: z
    .union([number, z.tuple([number])], "expected an angle in degrees")
    .optional()
    .describe("Degrees clockwise."),
  scale: point2D.optional(),
  ...figure,
});

const energy = z.number().min(0).max(100);

export const environment = z
  .strictObject({
    sea: z.boolean(),
    sky: z.boolean().describe("False makes the level indoors, where there is by default no sea and no sun."),
    sunBearing: z.number().min(0).max(360).describe("Degrees clockwise from north."),
    sunHeight: z.number().min(0).max(90).describe("Degrees above the horizon."),
    sunColor: color,
    sunEnergy: energy,
    ambientColor: color,
    ambientEnergy: energy,
    playerHeight: z.number().min(0.001).max(1000).describe("The starter player's, in metres."),
    background: color.describe("The colour behind a 2D level."),
  })
  .partial();
