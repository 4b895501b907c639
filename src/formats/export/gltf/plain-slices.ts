import { getOrInsert } from "../../../base/collections.ts";
import { type Atlas, type AtlasMap, SCALE_MAP, type SliceStack, TILE_MAP } from "../../../geometry/atlas.ts";
import type { Material, Texture } from "../../../geometry/material.ts";
import { splitSurface } from "../../../mesh/regroup.ts";
import type { FamilyMesh, Surface } from "../../../mesh/surface.ts";
import { slicePng } from "../atlas-png.ts";

/** glTF has no texture arrays, so this replaces an atlas with one repeating texture and material for each slice. */
export class PlainSlices {
  private readonly materials = new Map<Material, Material[]>();
  private readonly textures = new Map<Atlas, Material["textures"][]>();

  /**
   * Splits a surface by slice. The repeating coordinate becomes the first UV map, the second map stays where it is, and
   * the original first map becomes the third.
   */
  split(surface: Surface): Surface[] {
    const { material, uvs, indices } = surface;
    const { atlas } = material;
    if (!atlas) return [surface];
    const [columns, rows] = atlas.grid;
    const tile = uvs[TILE_MAP];
    const maps = [uvs[SCALE_MAP].map((value, i) => value * atlas.grid[i % 2]), uvs[1], uvs[0]];
    while (maps.length > 1 && maps[maps.length - 1].every((value) => value === 0)) maps.pop();
    const sliceOf = (triangle: number): number => {
      const at = indices[triangle * 3] * 2;
      return Math.floor(tile[at] * columns) + Math.floor(tile[at + 1] * rows) * columns;
    };
    // The tangents belonged to the original first UV map. They are dropped, so that an engine computes them for the new
    // one.
    return splitSurface({ ...surface, uvs: maps, tangents: undefined }, sliceOf).map(([slice, part]) => ({
      ...part,
      material: this.materialFor(material, atlas, slice),
    }));
  }

  splitMeshes(meshes: readonly FamilyMesh[]): FamilyMesh[] {
    return meshes.map((mesh) => ({ ...mesh, surfaces: mesh.surfaces.flatMap((one) => this.split(one)) }));
  }

  private materialFor(material: Material, atlas: Atlas, slice: number): Material {
    const made = getOrInsert(this.materials, material, () => []);
    const textures = getOrInsert(this.textures, atlas, () => []);
    const { name = String(slice), holes } = atlas.slices[slice];
    const textureOf = (map: AtlasMap, stack: SliceStack): Texture => ({
      name: `${atlas.name} ${name}${map === "color" ? "" : ` ${map}`}`,
      mimeType: "image/png",
      bytes: slicePng(stack, slice),
      uvMap: 0,
      nearest: atlas.nearest,
      wrap: "repeat",
    });
    const { color, normal, roughness } = atlas.maps;
    textures[slice] ??= {
      color: textureOf("color", color),
      ...(normal && { normal: textureOf("normal", normal) }),
      ...(roughness && { metallicRoughness: textureOf("roughness", roughness) }),
    };
    made[slice] ??= {
      ...material,
      name: `${material.name} ${name}`,
      cutout: holes ? material.cutout : undefined,
      atlas: undefined,
      textures: textures[slice],
    };
    return made[slice];
  }
}
