import { type Material, type Matrix3, Vector2 } from "three";
import { type Atlas, SCALE_MAP, TILE_MAP } from "../../../geometry/atlas.ts";
import { arrayTexture } from "../atlas-textures.ts";
import { type Additions, extend } from "./extend.ts";

const VARYINGS = `
varying vec2 vRepeating;
flat varying float vSlice;`;

const VERTEX: Additions = {
  common: `${VARYINGS}
uniform vec2 atlasGrid;
#ifdef ATLAS_LAYOUT
  uniform mat3 atlasLayout;
#endif`,
  uv_vertex: `
#if defined(ATLAS_LAYOUT) && defined(USE_INSTANCING)
  vRepeating = (atlasLayout * (instanceMatrix * vec4(position, 1.0)).xyz).xy;
#elif defined(ATLAS_LAYOUT)
  vRepeating = (atlasLayout * position).xy;
#else
  vRepeating = uv${SCALE_MAP} * atlasGrid;
#endif
vec2 atlasTile = clamp(floor(uv${TILE_MAP} * atlasGrid), vec2(0.0), atlasGrid - 1.0);
vSlice = atlasTile.x + atlasTile.y * atlasGrid.x;`,
};

/** The mesh's tangents follow its first UV map, so tangents for the repeating coordinate are worked out here. */
export const ATLAS_NORMAL = `
vec3 atlasNormal(vec3 normal, vec3 place, vec2 repeating, vec2 texel) {
  vec3 across = cross(dFdy(place), normal);
  vec3 along = cross(normal, dFdx(place));
  float hand = sign(dot(across, dFdx(place)));
  vec3 u = (across * dFdx(repeating.x) + along * dFdy(repeating.x)) * hand;
  vec3 v = (across * dFdx(repeating.y) + along * dFdy(repeating.y)) * hand;
  vec2 tilt = texel * 2.0 - 1.0;
  float rise = sqrt(max(1.0 - dot(tilt, tilt), 0.0));
  return normalize(u / max(length(u), 0.000000000001) * tilt.x - v / max(length(v), 0.000000000001) * tilt.y + normal * rise);
}`;

const FRAGMENT: Additions = {
  common: `${VARYINGS}
uniform highp sampler2DArray colorAtlas;
#ifdef ATLAS_NORMAL
  uniform highp sampler2DArray normalAtlas;
  ${ATLAS_NORMAL}
#endif
#ifdef ATLAS_ROUGHNESS
  uniform highp sampler2DArray roughnessAtlas;
#endif`,
  map_fragment: `
vec3 inAtlas = vec3(vRepeating, vSlice);
diffuseColor *= texture(colorAtlas, inAtlas);`,
  roughnessmap_fragment: `
#ifdef ATLAS_ROUGHNESS
  roughnessFactor *= texture(roughnessAtlas, inAtlas).g;
#endif`,
  normal_fragment_maps: `
#ifdef ATLAS_NORMAL
  normal = atlasNormal(normal, -vViewPosition, vRepeating, texture(normalAtlas, inAtlas).rg);
#endif`,
};

/**
 * Makes a standard, depth or distance material draw from an atlas, as the exported Godot shader does. A `layout` takes
 * the place of the scale map: it gives the repeating coordinate from a vertex's position, its instance's included.
 */
export function drawFromAtlas<T extends Material>(material: T, atlas: Atlas, layout?: Matrix3): T {
  material.defines = {
    ...material.defines,
    [`USE_UV${SCALE_MAP}`]: "",
    [`USE_UV${TILE_MAP}`]: "",
    ...(atlas.maps.normal && { ATLAS_NORMAL: "" }),
    ...(atlas.maps.roughness && { ATLAS_ROUGHNESS: "" }),
    ...(layout && { ATLAS_LAYOUT: "" }),
  };
  material.onBeforeCompile = (shader) => {
    shader.vertexShader = extend(shader.vertexShader, VERTEX);
    shader.fragmentShader = extend(shader.fragmentShader, FRAGMENT);
    Object.assign(shader.uniforms, {
      atlasGrid: { value: new Vector2(...atlas.grid) },
      atlasLayout: { value: layout },
      colorAtlas: { value: arrayTexture(atlas, "color") },
      normalAtlas: { value: arrayTexture(atlas, "normal") },
      roughnessAtlas: { value: arrayTexture(atlas, "roughness") },
    });
  };
  return material;
}
