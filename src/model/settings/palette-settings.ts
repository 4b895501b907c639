/** The settings that choose the colours of the built-in `meadow` kits. */

export const PALETTE_NAMES = ["meadow", "snow", "desert"] as const;
export type PaletteName = (typeof PALETTE_NAMES)[number];

/** The colours that every palette has, by what they are found on. */
export const COLOR_GROUPS = {
  ground: ["grass", "grassLight", "grassDark", "cliff", "cliffLight", "cliffDark", "sand", "path", "stone", "snow"],
  water: ["waterShallow", "waterDeep", "foam"],
  plants: ["bark", "leaves", "needles", "blossom", "tallGrass", "daisy", "poppy", "bluebell", "pollen"],
  buildings: ["wall", "roof", "timber", "planks", "fence", "shutters", "glass", "metal", "lamplight"],
} as const;

export type ColorName = (typeof COLOR_GROUPS)[keyof typeof COLOR_GROUPS][number];
export const COLOR_NAMES: readonly ColorName[] = Object.values(COLOR_GROUPS).flat();

/** A project has these settings, and so may each of its families. */
export interface PaletteSettings {
  /**
   * The palette of the `meadow` kits. A project's is `meadow` by default. A family that names none has its project's,
   * along with the project's `colors`.
   */
  palette?: PaletteName;
  /** Colours, written as `#rrggbb`, in place of single ones of the palette. */
  colors?: Readonly<Partial<Record<ColorName, string>>>;
}

/** Picks these settings out of a project or a family, in the order in which they are saved. */
export function paletteSettingsOf({ palette, colors = {} }: PaletteSettings): PaletteSettings {
  const entries = COLOR_NAMES.flatMap((name) => (colors[name] === undefined ? [] : [[name, colors[name]]]));
  return { palette, colors: entries.length > 0 ? Object.fromEntries(entries) : undefined };
}
