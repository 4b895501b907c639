/** Linear red, green, blue and alpha. */
export type Color = readonly [number, number, number, number];

export const WHITE: Color = [1, 1, 1, 1];

export const toLinear = (srgb: number): number => (srgb <= 0.04045 ? srgb / 12.92 : ((srgb + 0.055) / 1.055) ** 2.4);
export const toSrgb = (linear: number): number =>
  linear <= 0.0031308 ? linear * 12.92 : 1.055 * linear ** (1 / 2.4) - 0.055;

/** Converts an sRGB `#rrggbb` to a linear colour. */
export function hexColor(hex: string, alpha = 1): Color {
  const [red, green, blue] = [1, 3, 5].map((at) => toLinear(Number.parseInt(hex.slice(at, at + 2), 16) / 255));
  return [red, green, blue, alpha];
}

/** Writes whole numbers from 0 to 255 as `#rrggbb`, or with a fourth as `#rrggbbaa`. */
export const hexOfBytes = (bytes: Iterable<number>): string =>
  `#${Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("")}`;

export function multiplyColors(a: Color, b: Color): Color {
  return [a[0] * b[0], a[1] * b[1], a[2] * b[2], a[3] * b[3]];
}

/** The colour that lies a share of the way from one to another. */
export function mixColors(from: Color, to: Color, share: number): Color {
  const [red, green, blue, alpha] = from.map((value, i) => value + (to[i] - value) * share);
  return [red, green, blue, alpha];
}

export const withAlpha = ([red, green, blue]: Color, alpha: number): Color => [red, green, blue, alpha];

/** Clamps a value to the range from 0 to 1. */
export const unit = (value: number): number => Math.min(1, Math.max(0, value));

export const isHexColor = (text: string): boolean => /^#[0-9a-f]{6}$/i.test(text);
