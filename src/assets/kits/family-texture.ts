import type { Vec3 } from "../../base/space.ts";
import { assignSlices, type StraddlingFace } from "../../geometry/assign-slices.ts";
import { type Atlas, centreOf, findSlice, SCALE_MAP, TILE_MAP } from "../../geometry/atlas.ts";
import { type Color, multiplyColors, WHITE } from "../../geometry/color.ts";
import { atlasMaterial, isTransparent, type Material } from "../../geometry/material.ts";
import { DOWNWARD, projectionFor, UPWARD } from "../../geometry/projection.ts";
import { solidsOf } from "../../geometry/solids.ts";
import { type Mesh, normalOf, type Triangle } from "../../geometry/triangle.ts";
import { normalize } from "../../geometry/vector.ts";
import { COLOR, PROJECTION, UV, type Vertex } from "../../geometry/vertex.ts";
import type { Facing, FamilyTexture } from "../../model/settings/atlas-settings.ts";

/** A family's texture, with its atlas at hand. */
export interface LoadedTexture {
  atlas: Atlas;
  /** The slice for each facing. It is left out if the kit's own UV maps choose the slices. */
  slices?: Record<Facing, number>;
  size: number;
  kitColors: boolean;
}

/**
 * Looks up the slices that a family names. Slice 0 stands in for one that the atlas lacks, which `textureProblems`
 * reports.
 */
export function textureOf(
  { top, sides, bottom, size = 1, kitColors = false }: FamilyTexture,
  atlas: Atlas,
): LoadedTexture {
  const wall = sides ?? top ?? bottom;
  if (wall === undefined) return { atlas, size, kitColors };
  const [up, side, down] = [top ?? wall, wall, bottom ?? wall].map((name) => findSlice(atlas, name) ?? 0);
  return { atlas, slices: { top: up, sides: side, bottom: down }, size, kitColors };
}

const TILE = UV + TILE_MAP * 2;

export const hasTileMap = ({ corners }: Triangle): boolean => corners.every((corner) => corner.length >= TILE + 2);

/** Finds the slice that each triangle's own tile UV map chooses. Triangles without that map are left out. */
export function ownSlices(
  mesh: Mesh,
  { grid }: Atlas,
): { slices: Map<Triangle, number>; straddling: StraddlingFace[] } {
  const mapped = mesh.filter(hasTileMap);
  const { slices, straddling } = assignSlices(
    mapped.length,
    (index) => mapped[index].corners.map((corner) => ({ position: corner, u: corner[TILE], v: corner[TILE + 1] })),
    grid,
  );
  return { slices: new Map(mapped.map((triangle, index) => [triangle, slices[index]])), straddling };
}

/**
 * Gives a turned shape the atlas's materials. Every colour goes into the vertices, tint included, so that all the
 * families of an atlas can share the materials. A triangle for which nothing chooses a slice stays as it is. `seams` are
 * the undrawn faces that close the shape, if it has any.
 */
export function applyTexture(mesh: Mesh, texture: LoadedTexture, tint: Color, cellSize: Vec3, seams: Mesh = []): Mesh {
  const { atlas, slices } = texture;
  const own = slices ? undefined : ownSlices(mesh, atlas).slices;
  const solids = new Set(mesh.some(({ material }) => material.doubleSided) ? solidsOf([...mesh, ...seams]) : []);
  const [across, down] = atlas.grid.map((count) => Math.fround(1 / (texture.size * count)));

  const textureTriangle = (
    triangle: Triangle,
    slice: number,
    colorOf: (from: Color) => Color,
    row: (from: Vertex) => number[],
  ) => {
    const material = materialFor(triangle.material, atlas, slice, solids.has(triangle));
    const shade = multiplyColors(tint, [1, 1, 1, material.blend ? triangle.material.color[3] : 1]);
    const [a, b, c] = triangle.corners.map((corner) => {
      const color = colorOf([corner[COLOR], corner[COLOR + 1], corner[COLOR + 2], 1]);
      const shown = multiplyColors([color[0], color[1], color[2], material.blend ? corner[COLOR + 3] : 1], shade);
      const made = row(corner);
      made.splice(COLOR, 4, ...shown.map(Math.fround));
      made.splice(TILE, 2, ...centreOf(slice, atlas.grid).map(Math.fround));
      return made;
    });
    return { material, corners: [a, b, c] } satisfies Triangle;
  };

  return mesh.map((triangle) => {
    if (!slices) {
      const slice = own?.get(triangle);
      return slice === undefined
        ? triangle
        : textureTriangle(
            triangle,
            slice,
            (color) => color,
            (corner) => [...corner],
          );
    }
    const projection = projectionFor(normalize(normalOf(triangle).map((part, axis) => part / cellSize[axis])));
    const slice = projection === UPWARD ? slices.top : projection === DOWNWARD ? slices.bottom : slices.sides;
    return textureTriangle(
      triangle,
      slice,
      (color) => (texture.kitColors ? multiplyColors(color, triangle.material.color) : WHITE),
      (corner) => {
        // The kit's tangents and UVs are dropped, since they would keep its faces from merging.
        const row = Array.from({ length: PROJECTION }, (_, slot) => (slot < COLOR ? corner[slot] : 0));
        row.splice(UV + SCALE_MAP * 2, 2, across, down);
        return [...row, projection];
      },
    );
  });
}

/** Keeps only those settings of the kit's material that would show, since each different material costs a draw call. */
function materialFor(own: Material, atlas: Atlas, slice: number, inSolid: boolean): Material {
  if (isTransparent(own)) {
    return atlasMaterial(atlas, { blend: true, doubleSided: own.doubleSided, roughness: own.roughness });
  }
  const cutout = atlas.slices[slice].holes;
  return atlasMaterial(atlas, { cutout, doubleSided: own.doubleSided && (cutout || !inSolid) });
}
