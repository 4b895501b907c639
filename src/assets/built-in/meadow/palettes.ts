import { getOrInsert } from "../../../base/collections.ts";
import { errorOf, quoteAll } from "../../../base/problem.ts";
import { hexOfBytes, isHexColor } from "../../../geometry/color.ts";
import {
  type ColorName,
  PALETTE_NAMES,
  type PaletteName,
  type PaletteSettings,
  paletteSettingsOf,
} from "../../../model/settings/palette-settings.ts";

/** Every colour of the meadow, as `#rrggbb`. The climate decides what grows, and whether snow lies on it. */
export type MeadowPalette = Readonly<Record<ColorName, string> & { climate: PaletteName }>;

const meadow: MeadowPalette = {
  climate: "meadow",
  grass: "#74b245",
  grassLight: "#a9cf55",
  grassDark: "#478f45",
  cliff: "#d3a069",
  cliffLight: "#ecc88e",
  cliffDark: "#9c6746",
  sand: "#f1dba2",
  path: "#d8b97f",
  stone: "#d2c2a2",
  snow: "#e9eff6",
  waterShallow: "#4fd0e0",
  waterDeep: "#1690d6",
  foam: "#f4fcff",
  bark: "#8a6242",
  leaves: "#62b043",
  needles: "#3a915c",
  blossom: "#ffb0c4",
  tallGrass: "#58a53f",
  daisy: "#fffdf2",
  poppy: "#f4604f",
  bluebell: "#8a8cf0",
  pollen: "#ffc933",
  wall: "#fdefcf",
  roof: "#d65c45",
  timber: "#8a6042",
  planks: "#c99a62",
  fence: "#fdf4de",
  shutters: "#3f8f9a",
  glass: "#8fcfe8",
  metal: "#37414f",
  lamplight: "#ffd27a",
};

const snow: MeadowPalette = {
  ...meadow,
  climate: "snow",
  grass: "#cbd8ea",
  grassLight: "#e9eef5",
  grassDark: "#9db4da",
  cliff: "#7f8798",
  cliffLight: "#a3a8b2",
  cliffDark: "#545b72",
  sand: "#b9c0c8",
  path: "#9fa8bd",
  stone: "#979eab",
  waterShallow: "#86cfdc",
  waterDeep: "#27639c",
  bark: "#5e4638",
  leaves: "#4a8068",
  needles: "#276353",
  blossom: "#c4dcf0",
  tallGrass: "#a39470",
  daisy: "#fff1b0",
  poppy: "#d8394a",
  bluebell: "#7f7be0",
  wall: "#e2c7a0",
  roof: "#4d6488",
  timber: "#5e4030",
  planks: "#a27c58",
  fence: "#8a6648",
  shutters: "#b5423c",
  glass: "#ffd98c",
};

const desert: MeadowPalette = {
  ...meadow,
  climate: "desert",
  grass: "#dfb872",
  grassLight: "#efd493",
  grassDark: "#c8935a",
  cliff: "#c4714a",
  cliffLight: "#e5a874",
  cliffDark: "#8c4636",
  sand: "#eedaa8",
  path: "#bd8d62",
  stone: "#cfa980",
  waterShallow: "#4fdcc8",
  waterDeep: "#1494b4",
  bark: "#97724c",
  leaves: "#74a043",
  needles: "#58996a",
  blossom: "#f0709a",
  tallGrass: "#b09a52",
  poppy: "#f0782f",
  bluebell: "#d863b8",
  wall: "#f1d9b5",
  roof: "#3a9aa0",
  timber: "#865636",
  planks: "#c9a678",
  fence: "#b58c5e",
  shutters: "#2f6fb0",
  glass: "#4d7590",
};

const PALETTES: Record<PaletteName, MeadowPalette> = { meadow, snow, desert };

/** The colours that some settings give. A colour's light and dark tones follow it, unless they are given too. */
function colorsOf(settings: PaletteSettings): PaletteSettings["colors"] {
  const { colors = {} } = paletteSettingsOf(settings);
  for (const [key, hex] of Object.entries(colors))
    if (!isHexColor(hex)) throw errorOf("invalid-value", `The colour "${key}" is "${hex}". Give one such as #ffcc00.`);
  const { grass, cliff } = colors;
  return {
    ...(grass && { grassLight: shade(grass, 0.22), grassDark: shade(grass, -0.25) }),
    ...(cliff && { cliffLight: shade(cliff, 0.18), cliffDark: shade(cliff, -0.28) }),
    ...colors,
  };
}

const known = new Map<string, MeadowPalette>();

/** Returns the colours of a project, or of one of its families. Equal colours are always the same object. */
export function paletteOf(project: PaletteSettings, family: PaletteSettings = {}): MeadowPalette {
  const name = family.palette ?? project.palette ?? "meadow";
  // A project that a program made has not been through the schema.
  if (!PALETTE_NAMES.includes(name))
    throw errorOf("unknown-name", `There is no palette "${name}". Use one of ${quoteAll(PALETTE_NAMES)}.`);
  const colors = { ...(family.palette ? {} : colorsOf(project)), ...colorsOf(family) };
  const palette = { ...PALETTES[name], ...colors };
  return getOrInsert(known, JSON.stringify(palette), () => palette);
}

const channelsOf = (hex: string): number[] => [1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16));

const hexOf = (channels: number[]): string => hexOfBytes(channels.map((value) => Math.min(255, Math.round(value))));

/** Returns the colour that lies a share of the way from one to another. */
export function blend(from: string, to: string, share: number): string {
  const target = channelsOf(to);
  return hexOf(channelsOf(from).map((value, i) => value + (target[i] - value) * share));
}

/** How strongly red, green and blue follow a change of brightness. Shade is then cool, and light is warm. */
const WARMTH = [1.12, 0.95, 0.75];

/** Makes a colour lighter by a positive share, such as 0.2, and darker by a negative one. */
export const shade = (hex: string, share: number): string =>
  hexOf(channelsOf(hex).map((value, i) => value * Math.max(0, 1 + share * WARMTH[i])));
