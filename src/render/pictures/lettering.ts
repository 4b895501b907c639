const ROUND = "M2 0Q4 0 4 2V4Q4 6 2 6T0 4V2Q0 0 2 0";
const BOWL = "M0 6V0H2.2Q4 0 4 1.7T2.2 3.4H0";

/**
 * Each glyph is an SVG path in a box 4 wide and 6 high. Using paths keeps pictures independent of the installed fonts.
 */
const GLYPHS: Record<string, string> = {
  "0": ROUND,
  "1": "M.8 1.2L2.4 0V6",
  "2": "M.2 1.3Q.5 0 2 0Q3.8 0 3.8 1.6Q3.8 2.5 2.6 3.6L.1 6H4",
  "3": "M.2 1Q.6 0 2 0Q3.7 0 3.7 1.4T1.7 2.8Q4 2.8 4 4.4T2 6Q.4 6 0 4.9",
  "4": "M3 6V0L0 4.3H4.1",
  "5": "M3.6 0H.6L.3 2.7Q1 2.2 2 2.2Q4 2.2 4 4.1T2 6Q.5 6 .1 5",
  "6": "M3.5 .5Q3 0 2.2 0Q0 0 0 3.6Q0 6 2 6T4 4.1T2.1 2.3Q.5 2.3 0 3.7",
  "7": "M0 0H4L1.4 6",
  "8": "M2 2.8Q.3 2.8 .3 1.4T2 0T3.7 1.4T2 2.8Q0 2.8 0 4.4T2 6T4 4.4T2 2.8",
  "9": "M.5 5.5Q1 6 1.8 6Q4 6 4 2.4Q4 0 2 0T0 1.9T1.9 3.7Q3.5 3.7 4 2.3",
  A: "M0 6L2 0L4 6M.7 4.2H3.3",
  B: "M0 2.8H2Q3.7 2.8 3.7 1.4T2 0H0V6H2.2Q4 6 4 4.4T2 2.8",
  C: "M3.9 1.2Q3.5 0 2 0Q0 0 0 2V4Q0 6 2 6Q3.5 6 3.9 4.8",
  D: "M0 0V6H1.5Q4 6 4 3T1.5 0Z",
  E: "M3.8 0H.2V6H3.8M.2 3H3.2",
  F: "M3.8 0H.2V6M.2 3H3.2",
  G: "M3.9 1.2Q3.5 0 2 0Q0 0 0 2V4Q0 6 2 6T4 4V3.3H2.3",
  H: "M0 0V6M4 0V6M0 3H4",
  I: "M2 0V6M.7 0H3.3M.7 6H3.3",
  J: "M3.6 0V4.2Q3.6 6 1.9 6T.2 4.5",
  K: "M.2 0V6M3.8 0L.2 3.8M1.6 2.6L4 6",
  L: "M.3 0V6H3.9",
  M: "M-.2 6V0L2 4L4.2 0V6",
  N: "M0 6V0L4 6V0",
  O: ROUND,
  P: BOWL,
  Q: `${ROUND}M2.4 4.4L4.2 6.4`,
  R: `${BOWL}M2.2 3.4L4 6`,
  S: "M3.8 1.1Q3.4 0 2 0Q.2 0 .2 1.5Q.2 2.5 2 2.9T4 4.5Q4 6 2 6Q.4 6 0 4.8",
  T: "M0 0H4M2 0V6",
  U: "M0 0V4Q0 6 2 6T4 4V0",
  V: "M0 0L2 6L4 0",
  W: "M-.3 0L.8 6L2 1.6L3.2 6L4.3 0",
  X: "M0 0L4 6M4 0L0 6",
  Y: "M0 0L2 3.3L4 0M2 3.3V6",
  Z: "M0 0H4L0 6H4",
  ".": "M2 5.8V6",
  "-": "M.8 3.4H3.2",
  _: "M0 6.4H4",
  "/": "M.7 6.3L3.3 -.3",
  "(": "M2.8 -.3Q0 3 2.8 6.3",
  ")": "M1.2 -.3Q4 3 1.2 6.3",
  " ": "",
};
const HEIGHT = 6;
const ADVANCE = 5.9;

/** Splits text into capital letters without accents. */
const lettersOf = (text: string): string[] => [...text.normalize("NFD").replace(/\p{M}/gu, "").toUpperCase()];

export const canLetter = (text: string): boolean => lettersOf(text).every((letter) => letter in GLYPHS);

export const letteringWidth = (text: string, height: number): number =>
  (lettersOf(text).length * ADVANCE * height) / HEIGHT;

/** Returns SVG for a line of capitals whose top left corner is at (x, y). A character with no glyph leaves a gap. */
export function lettering(text: string, x: number, y: number, height: number, color: string): string {
  const paths = lettersOf(text).map(
    (letter, index) => `<path transform="translate(${index * ADVANCE})" d="${GLYPHS[letter] ?? ""}"/>`,
  );
  const pen = `fill="none" stroke="${color}" stroke-width=".85" stroke-linecap="round" stroke-linejoin="round"`;
  return `<g transform="translate(${x} ${y}) scale(${height / HEIGHT})" ${pen}>${paths.join("")}</g>`;
}
