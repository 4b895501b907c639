/**
 * Works out a level's fill light, sky and haze from its environment. The editor shows these numbers, and a Godot scene
 * holds them for its play scene. godot/play/stage.tscn has those of the default environment.
 */

import { mapVec3, type Vec3 } from "../../base/space.ts";
import { hexColor, hexOfBytes, toSrgb, unit } from "../../geometry/color.ts";
import { toRadians } from "../../geometry/rotation.ts";
import { type Environment, environmentOf } from "../../model/settings/environment.ts";

/**
 * Ambient light alone would give all that the sun misses one flat colour. A part of it therefore comes from one side, as
 * a light of the same colour that casts no shadows. Level ground stays as bright.
 */
export interface Fill {
  /** In degrees, as the sun's are. */
  bearing: number;
  height: number;
  energy: number;
  /** The energy that is left to the ambient light. */
  ambientEnergy: number;
}

/** Outdoors the fill stands behind the shade and to one side, so that no two walls are lit alike. */
const AGAINST_SUN = { share: 0.32, turn: 145, height: 38 };
const IN_ROOM = { share: 0.5, turn: 0, height: 65 };

export function fillOf({ sky, sunEnergy, sunBearing, ambientEnergy }: Environment): Fill {
  const { share, turn, height } = !sky && sunEnergy === 0 ? IN_ROOM : AGAINST_SUN;
  return {
    bearing: (sunBearing + turn) % 360,
    height,
    energy: Number(((share * ambientEnergy) / Math.sin(toRadians(height))).toFixed(4)),
    ambientEnergy: Number(((1 - share) * ambientEnergy).toFixed(4)),
  };
}

/** Haze begins and becomes complete at these distances, in cells. In between it is a smooth step to the power `curve`. */
export const HAZE = { begin: 20, end: 360, curve: 0.9 };

/** What is seen behind a level that has no sky. */
export const INDOOR_BACKGROUND = "#0d0f14";

/** The uniforms of godot/play/sky.gdshader, as `#rrggbb`. The haze has the horizon's colour. */
export type SkyColors = Record<"zenith" | "horizon" | "sunshine" | "cloud" | "cloud_shade" | "stars", string>;

const rgb = (hex: string, energy = 1): Vec3 => mapVec3((channel) => hexColor(hex)[channel] * energy);
const times = (a: Vec3, b: Vec3): Vec3 => mapVec3((channel) => a[channel] * b[channel]);
const mix = (a: Vec3, b: Vec3, share: number): Vec3 =>
  mapVec3((channel) => a[channel] * (1 - share) + b[channel] * share);
const luminanceOf = ([red, green, blue]: Vec3): number => 0.21 * red + 0.72 * green + 0.07 * blue;
const hexOf = (color: Vec3): string => hexOfBytes(color.map((channel) => Math.round(toSrgb(unit(channel)) * 255)));

/** The sky's colours under the default light, with the sun high and with the sun on the horizon. */
const NOON = { zenith: "#3a9cee", horizon: "#d2eefb", cloud: "#ffffff", cloudShade: "#b4d2f4" };
const DUSK = { zenith: "#4a66b8", horizon: "#ffcf9e", cloud: "#ffd9b8", cloudShade: "#a993c0" };
/** The sky begins to take the colours of dusk when the sun is this many degrees high. */
const DUSK_HEIGHT = 28;
/** Stars begin to show when the sky has this share of its daylight. */
const FIRST_STARS = 0.5;

export function skyColorsOf(environment: Environment): SkyColors {
  const { ambientColor, ambientEnergy, sunColor, sunEnergy, sunHeight } = environment;
  const usual = environmentOf("3d");
  const against = (light: Vec3, full: Vec3): Vec3 =>
    mapVec3((channel) => Math.min(light[channel] / full[channel], 1.1));
  const skylight = against(rgb(ambientColor, ambientEnergy), rgb(usual.ambientColor, usual.ambientEnergy));
  const sunlight = against(rgb(sunColor, sunEnergy), rgb(usual.sunColor, usual.sunEnergy));
  // The eye adapts to the dark, so a night that is bright enough to play in needs a sky that is darker still.
  const daylight = unit((luminanceOf(skylight) + luminanceOf(sunlight)) / 1.2);
  const dusk = unit(1 - sunHeight / DUSK_HEIGHT) ** 0.7 * unit(luminanceOf(sunlight) * 3);
  const lit = (part: keyof typeof NOON, sunShare: number): string => {
    const light = mix([0, 0, 0], mix(skylight, sunlight, sunShare), Math.sqrt(daylight));
    return hexOf(times(mix(rgb(NOON[part]), rgb(DUSK[part]), dusk), light));
  };
  return {
    zenith: lit("zenith", 0),
    horizon: lit("horizon", 0.2 + 0.5 * dusk),
    sunshine: hexOf(rgb(sunColor, unit(sunEnergy * 8))),
    cloud: lit("cloud", 0.7),
    cloud_shade: lit("cloudShade", 0.15),
    stars: hexOf(rgb("#ffffff", unit(1 - daylight / FIRST_STARS))),
  };
}
