import type { Vec2 } from "../../../base/space.ts";
import type { Layer } from "../../../model/layer.ts";
import { plainLook, type TmjLayerLook, tidy } from "./json.ts";
import type { TileGroupLook } from "./layer-drafts.ts";
import { classAndProperties } from "./properties.ts";

const unless = (usual: number, value: number): number | undefined => (tidy(value) === usual ? undefined : tidy(value));

/**
 * How one of Tiled's layers is drawn, given the level's layer that it comes from. `shift` moves it further. A map has one
 * parallax origin, so the offset of a layer that has another makes up the difference.
 */
export function layerLook(
  name: string,
  { style, height }: Layer,
  group: TileGroupLook,
  shift: Vec2,
  mapOrigin: Vec2 = [0, 0],
): TmjLayerLook {
  const { offset = [0, 0], opacity = 1, parallax = [1, 1], parallaxOrigin = [0, 0], ySort, collides, data } = style;
  const [offsetx, offsety] = [0, 1].map((axis) => {
    const forOrigin = (1 - parallax[axis]) * (mapOrigin[axis] - parallaxOrigin[axis]);
    return unless(0, offset[axis] + (group.offset?.[axis] ?? 0) + shift[axis] + forOrigin);
  });
  return {
    ...plainLook(name),
    opacity: tidy(opacity),
    offsetx,
    offsety,
    parallaxx: unless(1, parallax[0]),
    parallaxy: unless(1, parallax[1]),
    tintcolor: style.tint,
    color: style.shapeColor,
    mode: style.blend,
    ...classAndProperties(
      {
        ...(height !== 0 && { height }),
        ...(group.deckNumber && { deck: group.deckNumber }),
        ...(ySort && { ySort }),
        ...(collides === false && { collides }),
        ...data,
      },
      style.floats,
    ),
  };
}
