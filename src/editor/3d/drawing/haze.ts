import { ShaderChunk } from "three";
import { HAZE } from "../../../resolve/3d/lighting.ts";

/**
 * Makes all of the page's fog work as Godot's depth fog does. That goes by the distance and not by the depth, and is mixed
 * in before colours become sRGB.
 */
export function useGodotsFog(): void {
  const withFog = (code: string): string => `#ifdef USE_FOG\n${code}\n#endif\n`;
  ShaderChunk.fog_pars_vertex = withFog("varying vec3 vFogSight;");
  ShaderChunk.fog_vertex = withFog("vFogSight = mvPosition.xyz;");
  ShaderChunk.fog_pars_fragment = withFog(
    "varying vec3 vFogSight; uniform vec3 fogColor; uniform float fogNear, fogFar;",
  );
  ShaderChunk.fog_fragment = withFog(`
float haze = smoothstep(fogNear, fogFar, length(vFogSight));
if (haze > 0.0) {
  vec3 hazy = mix(sRGBTransferEOTF(gl_FragColor), sRGBTransferEOTF(vec4(fogColor, 1.0)), pow(haze, ${HAZE.curve})).rgb;
  gl_FragColor.rgb = sRGBTransferOETF(vec4(hazy, 1.0)).rgb;
}`);
}
