/**
 * All the code that is used of glTF-Transform. That package also imports `node:fs`, for a class that is not used here, and
 * bundlers for the browser refuse it. So scripts/portable-modules.ts replaces this file in `dist/` with a bundle of only
 * these parts.
 */
export { Logger, Primitive, TextureInfo, WebIO } from "@gltf-transform/core";
export {
  EXTMeshGPUInstancing,
  EXTMeshoptCompression,
  EXTTextureWebP,
  KHRDracoMeshCompression,
  KHRLightsPunctual,
  KHRMaterialsEmissiveStrength,
  KHRMaterialsPBRSpecularGlossiness,
  KHRMaterialsUnlit,
  KHRMeshQuantization,
  KHRNodeVisibility,
  KHRTextureTransform,
} from "@gltf-transform/extensions";
