import { Color } from "three";
import { randomAt } from "../../src/base/random.ts";

const colors = (...hexes: string[]): Color[] => hexes.map((hex) => new Color(hex));

/** Walls are cool and floors are warm, so that the two stay apart under any light. */
export const WALL_STONES = colors("#7d849c", "#737b94", "#868ba0", "#6c7690", "#827f98", "#79869a");
export const FLOOR_STONES = colors("#94897f", "#8a8079", "#9c9184", "#837d7b", "#918377");
export const DRESSED_STONES = colors("#a9a7b0", "#9f9faa", "#b0acb0");
export const WOODS = colors("#96623a", "#8a5733", "#a06c40", "#855635");
export const BOOKS = colors("#a8363b", "#2f6a8f", "#3f7d55", "#c99a3e", "#6b4791", "#c9b48c");
export const [MORTAR, DARK_WOOD, IRON, STEEL, GOLD] = colors("#383848", "#573825", "#41434f", "#b4bfcf", "#ffc23d");
export const [RED, DARK_RED, BLUE, MOSS, CLAY] = colors("#b82f38", "#7c1f2e", "#2d5f9e", "#5f8542", "#b5653f");
export const [BONE, LINEN, SACKING, SKIN, SOOT] = colors("#e3d9bd", "#efe6cf", "#b39b6b", "#f2c49b", "#17151c");

export const shade = (color: Color, brightness: number): Color => color.clone().multiplyScalar(brightness);

/** Random numbers that are the same on every run. */
export class Dice {
  private rolls = 0;
  private readonly seed: number;

  constructor(seed: number) {
    this.seed = seed;
  }

  between(low: number, high: number): number {
    return low + ((high - low) * randomAt(this.rolls++, 0, 0, this.seed)) / 2 ** 30;
  }

  /** A number that is at most `reach` from zero. */
  within(reach: number): number {
    return this.between(-reach, reach);
  }

  /** One of the colours, a little lighter or darker. */
  tone(choices: readonly Color[]): Color {
    return shade(choices[Math.floor(this.between(0, choices.length))], this.between(0.86, 1.12));
  }
}
