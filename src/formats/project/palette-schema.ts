import * as z from "zod";
import { COLOR_NAMES, PALETTE_NAMES } from "../../model/settings/palette-settings.ts";
import { color } from "./entities-schema.ts";

/** The settings of a project, or of a family, that choose the colours of the meadow kits. */
export const paletteSettings = {
  palette: z
    .enum(PALETTE_NAMES)
    .optional()
    .describe("The colours and the plants of the meadow kits. A family that names none has its project's."),
  colors: z
    .strictObject(Object.fromEntries(COLOR_NAMES.map((name) => [name, color.optional()])))
    .optional()
    .describe("Colours in place of single ones of the palette."),
};
