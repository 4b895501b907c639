import { ShaderChunk } from "three";

/**
 * Keeps the page's directional lights that cast no shadows from giving highlights, as the play scene's fill gives none.
 * On water its highlight would look like a second sun. three.js has no such setting for a light.
 */
export function useMatteFill(): void {
  ShaderChunk.lights_fragment_begin = `vec3 highlights;\n${ShaderChunk.lights_fragment_begin}`.replace(
    /(getDirectionalLightInfo[\s\S]*?)(RE_Direct\(.*?;)/,
    `$1highlights = reflectedLight.directSpecular;
$2
#if UNROLLED_LOOP_INDEX >= NUM_DIR_LIGHT_SHADOWS
  reflectedLight.directSpecular = highlights;
#endif`,
  );
}
