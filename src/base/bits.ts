/** The place of the lowest bit that is set. */
export const lowestBit = (bits: number): number => 31 - Math.clz32(bits & -bits);

export const highestBit = (bits: number): number => 31 - Math.clz32(bits);

/** The bits from place `from` up to but not including `to`, as far as a 32-bit word has them. */
export function bitsBetween(from: number, to: number): number {
  const below = (place: number): number => (place <= 0 ? 0 : place >= 32 ? -1 : ~(-1 << place));
  return below(to) & ~below(from);
}

export function countBits(bits: number): number {
  const pairs = bits - ((bits >>> 1) & 0x55555555);
  const fours = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((fours + (fours >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** Keeps only the lowest run of set bits, so that `0b1101100` becomes `0b0001100`. */
export const lowestRun = (bits: number): number => bits & ~((bits + (bits & -bits)) | 0);
