const hex = (channels: Iterable<number>): string =>
  `#${Array.from(channels, (value) => value.toString(16).padStart(2, "0")).join("")}`;

/** Reads an RGBA chunk as `#rrggbb` for colour indices 1 to 255. MagicaVoxel ignores the alpha. */
export function paletteFrom(rgba: Uint8Array): string[] {
  return Array.from({ length: 255 }, (_, index) => hex(rgba.subarray(index * 4, index * 4 + 3)));
}

/**
 * MagicaVoxel's default palette has the web-safe colours from white down, without black. Ramps of red, green, blue and
 * grey follow, in the steps between the web-safe ones.
 */
export function defaultPalette(): string[] {
  const steps = Array.from({ length: 16 }, (_, step) => 0xff - step * 0x11);
  const safe = steps.filter((value) => value % 0x33 === 0);
  const between = steps.filter((value) => value % 0x33 !== 0);
  const cube = safe.flatMap((red) => safe.flatMap((green) => safe.map((blue) => [red, green, blue])));
  const ramps = ["r", "g", "b", "rgb"].flatMap((lit) =>
    between.map((value) => [..."rgb"].map((channel) => (lit.includes(channel) ? value : 0))),
  );
  return [...cube.slice(0, -1), ...ramps].map(hex);
}
