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
  type Material as ThreeMaterial,
} from "three";
import { getOrInsert } from "../../base/collections.ts";
import type { Vec3 } from "../../base/space.ts";
import type { PlainSlices } from "../../formats/export/gltf/plain-slices.ts";
import { isTransparent, type Material, showsVertexColors } from "../../geometry/material.ts";
import type { Geometry, Surface } from "../../mesh/surface.ts";
import { drawFromAtlas } from "./shaders/atlas-shader.ts";
import { runShader } from "./shaders/built-in-shader.ts";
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

const METRE_CUBE: Vec3 = [1, 1, 1];

/** Makes a three.js material draw an atlas or run a built-in shader, in the way of one kind of renderer. */
export interface ShaderRunner {
  drawFromAtlas: typeof drawFromAtlas;
  runShader: typeof runShader;
}

const GLSL_SHADERS: ShaderRunner = { drawFromAtlas, runShader };

interface ShaderOptions {
  cellSize?: Vec3;
  /** `drawFromAtlas` explains this. */
  layout?: Matrix3;
  shaders?: ShaderRunner;
}

/** Gives a three.js material the atlas or the built-in shader that Tilewright's has. */
function withShader<T extends ThreeMaterial>(made: T, { atlas, shading }: Material, options: ShaderOptions): T {
  const { cellSize = METRE_CUBE, layout, shaders = GLSL_SHADERS } = options;
  if (atlas) return shaders.drawFromAtlas(made, atlas, layout);
  return shading ? shaders.runShader(made, shading, cellSize) : made;
}

/** Makes the three.js material for a surface. */
export function toMaterial(surface: Surface, options: ShaderOptions = {}): SurfaceMaterial {
  const { material, colors, tangents } = surface;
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
  if (material.unlit) return withShader(new MeshBasicMaterial(base), material, options);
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
  return withShader(made, material, options);
}

type ShadowMaterials = Pick<Mesh, "customDepthMaterial" | "customDistanceMaterial">;

/** Caches the three.js materials for each of Tilewright's: one with vertex colours, and one without. */
export class Materials {
  /** Set this before the first material is made. */
  shaders = GLSL_SHADERS;
  /** Once this is set, it gives each slice of an atlas a plain material, for a renderer that cannot run `shaders`. */
  plainSlices: PlainSlices | undefined;
  private isPlain = false;
  private cellSize = METRE_CUBE;
  private readonly made = new Map<Material, SurfaceMaterial[]>();
  private readonly shadows = new Map<Material, ShadowMaterials>();

  of(surface: Surface): SurfaceMaterial {
    const pair = getOrInsert(this.made, surface.material, () => []);
    pair[Number(!surface.colors)] ??= toMaterial(this.asDrawn(surface), {
      cellSize: this.cellSize,
      shaders: this.shaders,
    });
    return pair[Number(!surface.colors)];
  }

  /** Whether a renderer would ignore the shaders of these materials. */
  areIgnoredBy(renderer: object): boolean {
    return this.shaders === GLSL_SHADERS && "isWebGPURenderer" in renderer;
  }

  /** Returns the surfaces to draw in place of these. */
  drawable(surfaces: readonly Surface[]): readonly Surface[] {
    const { plainSlices } = this;
    return plainSlices ? surfaces.flatMap((surface) => plainSlices.split(surface)) : surfaces;
  }

  /** Returns the shadow materials that let light pass through a shader's holes, and move with its vertices. */
  shadowsOf(surface: Surface): ShadowMaterials {
    const { material, colors } = this.asDrawn(surface);
    const { atlas, shading, cutout } = material;
    if (!shading?.shader.vertex && (cutout === undefined || !(atlas || shading))) return {};
    const base = { alphaTest: cutout ?? 0, vertexColors: !!shading && !!colors };
    const depth = { ...base, depthPacking: RGBADepthPacking };
    return getOrInsert(this.shadows, surface.material, () => ({
      // Older releases of three.js read a shadow's depth from its packed colour. Newer ones ignore the colour.
      customDepthMaterial: withShader(new MeshDepthMaterial(depth), material, { cellSize: this.cellSize }),
      customDistanceMaterial: withShader(new MeshDistanceMaterial(base), material, { cellSize: this.cellSize }),
    }));
  }

  /** Leaves the built-in shaders out, or puts them back. Returns whether the meshes must get their materials anew. */
  drawPlainly(isPlain: boolean): boolean {
    if (isPlain === this.isPlain) return false;
    this.isPlain = isPlain;
    this.dispose();
    return true;
  }

  /** Sets the size of the cells, which built-in shaders measure in. */
  fitTo(cellSize: Vec3): void {
    if (String(cellSize) !== String(this.cellSize)) this.dispose();
    this.cellSize = cellSize;
  }

  dispose(): void {
    for (const material of [...this.made.values()].flat()) material.dispose();
    for (const material of [...this.shadows.values()].flatMap(Object.values)) material.dispose();
    this.made.clear();
    this.shadows.clear();
  }

  private asDrawn(surface: Surface): Surface {
    return this.isPlain ? { ...surface, material: { ...surface.material, shading: undefined } } : surface;
  }
}
