import {
  BufferAttribute,
  BufferGeometry,
  Color,
  DoubleSide,
  FrontSide,
  type Matrix3,
  type Mesh,
  MeshBasicMaterial,
  MeshDepthMaterial,
  MeshDistanceMaterial,
  MeshStandardMaterial,
  RGBADepthPacking,
} from "three";
import { getOrInsert } from "../../base/collections.ts";
import { isTransparent, type Material, showsVertexColors } from "../../geometry/material.ts";
import type { Geometry, Surface } from "../../mesh/surface.ts";
import { drawFromAtlas } from "./atlas-shader.ts";
import { toTexture } from "./textures.ts";

/** Makes a three.js geometry that shares the source's arrays, so nothing is copied. */
export function toGeometry(source: Geometry & Partial<Surface>): BufferGeometry {
  const { positions, indices, normals, colors, tangents, uvs = [] } = source;
  const geometry = new BufferGeometry().setIndex(new BufferAttribute(indices, 1));
  geometry.setAttribute("position", new BufferAttribute(positions, 3));
  if (normals) geometry.setAttribute("normal", new BufferAttribute(normals, 3));
  if (colors) geometry.setAttribute("color", new BufferAttribute(colors, 4, true));
  if (tangents) geometry.setAttribute("tangent", new BufferAttribute(tangents, 4));
  for (const [map, uv] of uvs.entries()) geometry.setAttribute(`uv${map || ""}`, new BufferAttribute(uv, 2));
  return geometry;
}

export type SurfaceMaterial = MeshStandardMaterial | MeshBasicMaterial;

/** Makes the three.js material for a surface. `drawFromAtlas` explains `layout`. */
export function toMaterial({ material, colors, tangents }: Surface, layout?: Matrix3): SurfaceMaterial {
  const { name, color, roughness, metallic, emissive = [0, 0, 0], cutout, doubleSided, textures = {} } = material;
  const transparent = isTransparent(material);
  const base = {
    name,
    color: new Color(color[0], color[1], color[2]),
    vertexColors: colors !== undefined && showsVertexColors(material),
    opacity: color[3],
    transparent,
    depthWrite: !transparent,
    alphaTest: cutout ?? 0,
    side: doubleSided ? DoubleSide : FrontSide,
    map: toTexture(textures.color, "color"),
  };
  if (material.unlit) return new MeshBasicMaterial(base);
  const made = new MeshStandardMaterial({
    ...base,
    emissive: new Color(emissive[0], emissive[1], emissive[2]),
    roughness,
    metalness: metallic,
    normalMap: toTexture(textures.normal, "normal"),
    roughnessMap: toTexture(textures.metallicRoughness, "metallicRoughness"),
    metalnessMap: toTexture(textures.metallicRoughness, "metallicRoughness"),
    aoMap: toTexture(textures.occlusion, "occlusion"),
    emissiveMap: toTexture(textures.emissive, "emissive"),
  });
  // Tangents worked out from UVs that run down the image point the other way.
  if (!tangents) made.normalScale.y = -1;
  made.normalScale.multiplyScalar(material.normalScale ?? 1);
  return material.atlas ? drawFromAtlas(made, material.atlas, layout) : made;
}

type ShadowMaterials = Pick<Mesh, "customDepthMaterial" | "customDistanceMaterial">;

/** Caches the three.js materials for each of Tilewright's: one with vertex colours, and one without. */
export class Materials {
  private readonly made = new Map<Material, SurfaceMaterial[]>();
  private readonly shadows = new Map<Material, ShadowMaterials>();

  of(surface: Surface): SurfaceMaterial {
    const pair = getOrInsert(this.made, surface.material, () => []);
    pair[Number(!surface.colors)] ??= toMaterial(surface);
    return pair[Number(!surface.colors)];
  }

  /** Returns the shadow materials that let light pass through the holes of a cut-out atlas. */
  shadowsOf({ material }: Surface): ShadowMaterials {
    const { atlas, cutout: alphaTest } = material;
    if (!atlas || alphaTest === undefined) return {};
    return getOrInsert(this.shadows, material, () => ({
      // Older releases of three.js read a shadow's depth from its packed colour. Newer ones ignore the colour.
      customDepthMaterial: drawFromAtlas(new MeshDepthMaterial({ alphaTest, depthPacking: RGBADepthPacking }), atlas),
      customDistanceMaterial: drawFromAtlas(new MeshDistanceMaterial({ alphaTest }), atlas),
    }));
  }

  dispose(): void {
    for (const material of [...this.made.values()].flat()) material.dispose();
    for (const material of [...this.shadows.values()].flatMap(Object.values)) material.dispose();
    this.made.clear();
    this.shadows.clear();
  }
}
