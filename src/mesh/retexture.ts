import { assignSlices, type StraddlingFace, type TileCorner } from "../geometry/assign-slices.ts";
import { type Atlas, centreOf, TILE_MAP } from "../geometry/atlas.ts";
import { atlasMaterial, isTransparent } from "../geometry/material.ts";
import { joinByMaterial, splitSurface } from "./regroup.ts";
import type { Surface } from "./surface.ts";

export const hasFourMaps = ({ uvs }: Surface): boolean => uvs.length > TILE_MAP;

/** Gives an atlas's materials to the surfaces that have four UV maps, and leaves the others as they are. */
export function retexture(
  surfaces: readonly Surface[],
  atlas: Atlas,
): { surfaces: Surface[]; straddling: StraddlingFace[]; slices: Set<number> } {
  const found = joinByMaterial(surfaces.filter(hasFourMaps).map((surface) => inAtlasMaterial(surface, atlas))).map(
    (surface) => ({ surface, ...assignSlices(surface.indices.length / 3, cornersOf(surface), atlas.grid) }),
  );
  const parts = found.flatMap(({ surface, slices }) => splitSurface(surface, (triangle) => slices[triangle]));
  const centred = parts.map(([slice, part]) => {
    const centre = centreOf(slice, atlas.grid);
    return {
      ...part,
      uvs: part.uvs.with(
        TILE_MAP,
        part.uvs[TILE_MAP].map((_, i) => centre[i % 2]),
      ),
    };
  });
  return {
    surfaces: [...joinByMaterial(centred), ...surfaces.filter((surface) => !hasFourMaps(surface))],
    straddling: found.flatMap(({ straddling }) => straddling),
    slices: new Set(parts.map(([slice]) => slice)),
  };
}

/**
 * A transparent material stays transparent, by moving its alpha into the vertices. Any other uses only the atlas's
 * alpha.
 */
function inAtlasMaterial(surface: Surface, atlas: Atlas): Surface {
  const { material: own, positions } = surface;
  const cutout = atlas.slices.some(({ holes }) => holes);
  const blend = isTransparent(own) && !(cutout && own.color[3] === 1);
  const colors = surface.colors ?? (blend ? new Uint16Array((positions.length / 3) * 4).fill(0xffff) : undefined);
  return {
    ...surface,
    material: atlasMaterial(atlas, { cutout, blend, doubleSided: own.doubleSided }),
    colors: colors?.map((value, i) => (i % 4 < 3 ? value : blend ? value * own.color[3] : 0xffff)),
  };
}

const cornersOf =
  ({ indices, positions, uvs }: Surface) =>
  (triangle: number): TileCorner[] =>
    [...indices.subarray(triangle * 3, triangle * 3 + 3)].map((vertex) => ({
      position: [...positions.subarray(vertex * 3, vertex * 3 + 3)],
      u: uvs[TILE_MAP][vertex * 2],
      v: uvs[TILE_MAP][vertex * 2 + 1],
    }));
