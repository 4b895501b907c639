import * as z from "zod";
import { BAKE_SIZES } from "../../model/settings/bake-settings.ts";

const size = z.number().min(BAKE_SIZES.min).max(BAKE_SIZES.max).optional();

export const bake = z.strictObject({
  ao: z.boolean().optional().describe("Bake ambient occlusion into the vertex colours."),
  navmesh: z.boolean().optional().describe("Write the navigation mesh baked."),
  agentRadius: size.describe(
    "Metres that paths keep from walls. By default it suits the agent's height and the cells.",
  ),
  agentHeight: size.describe("Metres of headroom that paths need: the height of the level's player by default."),
  agentClimb: size.describe("The highest step that paths take, in metres: a sixth of the agent's height by default."),
  lightmap: z.boolean().optional().describe("Give every mesh a second UV map for a lightmap."),
  texelSize: size.describe("The side of a lightmap's texel, in metres."),
});
