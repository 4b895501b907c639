import type { Terrain } from "../../../model/settings/terrain.ts";
import { block, entries, inline, list } from "../json-text.ts";
import { terrain as schema } from "../terrain-schema.ts";
import { inOrder } from "./write.ts";

/** A terrain takes one line, unless it lists its tiles, which then get a line each. */
export function terrainText({ tiles, ...terrain }: Terrain): string {
  const { sheet, joins, role, variants, animation, defaultLayer: layer } = terrain;
  const settings = inOrder(schema, {
    ...terrain,
    sheet: sheet || undefined,
    joins: joins?.length ? joins : undefined,
    role: role === "ground" ? undefined : role,
    animation: animation && { frames: animation.frames, step: animation.step, duration: animation.duration },
    defaultLayer: layer && { name: layer.name, height: layer.height, order: layer.order },
    variants: variants?.length ? variants.map(({ tile, mask, weight }) => ({ tile, mask, weight })) : undefined,
  });
  if (!tiles) return inline(settings);
  const lines = tiles.map(({ tile, mask, flip, weight }) => inline({ tile, mask, flip, weight }));
  return block("{", [...entries(settings), list("tiles", lines)], "}");
}
