const hex = (channels: Iterable<number>): string =>
  `#${Array.from(channels, (value) => value.toString(16).padStart(2, "0")).join("")}`;

/** `#rrggbb` for colour indices 1 to 255, from an RGBA chunk. Its alpha means nothing to MagicaVoxel. */
export function paletteFrom(rgba: Uint8Array): string[] {
  return Array.from({ length: 255 }, (_, index) => hex(rgba.subarray(index * 4, index * 4 + 3)));
}

/** The web-safe colours from white down, less black; then ramps of red, green, blue and grey in the steps between. */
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
