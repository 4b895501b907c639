/**
 * The play scene's fill light gives no highlights, since on water one would look like a second sun. three.js has no such
 * setting for a light, so its loop over the directional lights is changed instead.
 */

import { ShaderChunk } from "three";

/** three.js's own code, from before any change to it. */
const LIGHTS = ShaderChunk.lights_fragment_begin;

/** The lighting code in which only so many directional lights give highlights. Those with shadows come first. */
const withHighlightsFrom = (count: string): string =>
  `vec3 highlights;\n${LIGHTS}`.replace(
    /(getDirectionalLightInfo[\s\S]*?)(RE_Direct\(.*?;)/,
    `$1highlights = reflectedLight.directSpecular;
$2
#if UNROLLED_LOOP_INDEX >= ${count}
  reflectedLight.directSpecular = highlights;
#endif`,
  );

/** Leaves highlights to the directional lights with shadows, in every material of the page. It is for the editor. */
export function useMatteFill(): void {
  ShaderChunk.lights_fragment_begin = withHighlightsFrom("NUM_DIR_LIGHT_SHADOWS");
}

/**
 * Leaves highlights to the first directional light in one fragment shader, since a game's sun may cast no shadows. A page
 * that has its own lighting code, as the editor has, keeps that.
 */
export const withMatteFill = (source: string): string =>
  ShaderChunk.lights_fragment_begin === LIGHTS
    ? source.replace("#include <lights_fragment_begin>", withHighlightsFrom("1"))
    : source;
