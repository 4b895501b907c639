/** A level's sky and haze for a three.js scene. They use no shader of ours, so they work with every renderer. */

import { Color, DataTexture, EquirectangularReflectionMapping, Fog, LinearFilter, SRGBColorSpace } from "three";
import type { Environment } from "../../model/settings/environment.ts";
import { HAZE, INDOOR_BACKGROUND, skyColorsOf } from "../../resolve/3d/lighting.ts";

/** These are named as the properties of a `Scene` are. */
export interface Atmosphere {
  background: DataTexture | Color;
  fog: Fog | null;
}

const [WIDTH, HEIGHT] = [256, 128];

/** The gradient of godot/play/sky.gdshader, which mixes its colours in sRGB, as a panorama. */
function skyTexture(zenith: string, horizon: string): DataTexture {
  const [high, low] = [zenith, horizon].map((hex) => new Color(hex).convertLinearToSRGB());
  const pixels = new Uint8Array(WIDTH * HEIGHT * 4);
  for (let row = 0; row < HEIGHT; row++) {
    const lowness = 1 - Math.max(-Math.cos((Math.PI * (row + 0.5)) / HEIGHT), 0);
    const color = high.clone().lerp(low, 0.6 * lowness ** 3 + 0.4 * lowness ** 14);
    const pixel = [...color.toArray().map((channel) => Math.round(channel * 255)), 255];
    for (let column = 0; column < WIDTH; column++) pixels.set(pixel, (row * WIDTH + column) * 4);
  }
  return Object.assign(new DataTexture(pixels, WIDTH, HEIGHT), {
    mapping: EquirectangularReflectionMapping,
    colorSpace: SRGBColorSpace,
    magFilter: LinearFilter,
    minFilter: LinearFilter,
    needsUpdate: true,
  });
}

/** `cellWidth` is in metres. */
export function atmosphereOf(environment: Environment, cellWidth: number): Atmosphere {
  if (!environment.sky) return { background: new Color(INDOOR_BACKGROUND), fog: null };
  const { zenith, horizon } = skyColorsOf(environment);
  return {
    background: skyTexture(zenith, horizon),
    fog: new Fog(horizon, HAZE.begin * cellWidth, HAZE.end * cellWidth),
  };
}
