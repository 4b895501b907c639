import type { Vec2 } from "../../../base/space.ts";
import type { Layer } from "../../../model/layer.ts";
import { plainLook, type TmjLayerLook, tidy } from "./json.ts";
import { tmjProperties } from "./properties.ts";
import type { TileGroupLook } from "./tile-layers.ts";

/** The red, green, blue and alpha of a colour, from 0 to 1. */
const channelsOf = (color = "#ffffff"): number[] =>
  [1, 3, 5, 7].map((at) => Number.parseInt(color.slice(at, at + 2) || "ff", 16) / 255);

const unless = (usual: number, value: number): number | undefined => (tidy(value) === usual ? undefined : tidy(value));

/** How one of Tiled's layers is drawn, given the level's layer that it comes from. `shift` moves it further. */
export function layerLook(name: string, { style, height }: Layer, group: TileGroupLook, shift: Vec2): TmjLayerLook {
  const { offset = [0, 0], opacity = 1, parallax = [1, 1], ySort, collides, data } = style;
  const [offsetx, offsety] = [0, 1].map((axis) => unless(0, offset[axis] + (group.offset?.[axis] ?? 0) + shift[axis]));
  const [red, green, blue, alpha] = channelsOf(style.tint).map((share, index) => share * channelsOf(group.tint)[index]);
  const tint = [red, green, blue]
    .map((share) =>
      Math.round(share * 255)
        .toString(16)
        .padStart(2, "0"),
    )
    .join("");
  return {
    ...plainLook(name),
    opacity: tidy(opacity * alpha),
    offsetx,
    offsety,
    parallaxx: unless(1, parallax[0]),
    parallaxy: unless(1, parallax[1]),
    tintcolor: tint === "ffffff" ? undefined : `#${tint}`,
    properties: tmjProperties({
      ...(height !== 0 && { height }),
      ...(group.deckNumber && { deck: group.deckNumber }),
      ...(ySort && { ySort }),
      ...(collides === false && { collides }),
      ...data,
    }),
  };
}
