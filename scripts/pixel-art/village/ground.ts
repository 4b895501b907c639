import { E, N, NE, NW, S, SE, SW, W } from "../../../src/model/mask.ts";
import { Canvas, noise, sketch } from "../canvas.ts";
import { type Color, GOLD, GRASS, type Ramp, SOIL, STONE, WATER, WOOD } from "../palette.ts";
import { LOWLAND, PAVING, ROCK, SAND, SHADOW, SHALLOWS } from "./colors.ts";
import { cornerDepth, depth, laidOut, tile, wobble } from "./tiles.ts";

const flat = (color: Color): Canvas => tile(() => color);

/** Four variants of plain grass. */
export function tufts(grass: Ramp): Canvas[] {
  const [blades, sprig, glint] = ["1.1.1 .111.", "1.1 .1.", "3.3 .3."].map((text) => sketch(text, grass));
  return [
    flat(grass[2]).stamp(blades, 3, 4).stamp(sprig, 10, 11),
    flat(grass[2]).stamp(glint, 9, 3).stamp(glint, 3, 10).stamp(sprig, 12, 7),
    flat(grass[2]).stamp(sprig, 5, 8),
    flat(grass[2])
      .stamp(sketch(".w. wcw .w. .1.", grass, GOLD), 8, 5)
      .stamp(glint, 2, 11),
  ];
}

const ripple = sketch(".33... 3..33.", WATER);

export const water = laidOut("single", () => flat(WATER[2]), [
  flat(WATER[2]).stamp(ripple, 3, 4),
  flat(WATER[2]).stamp(sketch("1111.... ........ .....111", WATER), 5, 9),
  flat(WATER[2]).stamp(sketch("33w3", WATER), 8, 11),
]);

/** The pixels of bank that show below a southern shore. */
const BANK = 3;

export const grass = laidOut(
  "corners-4x4",
  (mask) =>
    tile((x, y) => {
      const inland = (up: number): number => cornerDepth(mask, x, y - up) + 0.5 * wobble(x, y - up) + 0.6;
      if (inland(0) > 0) return inland(0) < 1.2 ? LOWLAND[3] : LOWLAND[2];
      if (inland(0) > -1) return LOWLAND[0];
      const bank = Math.max(inland(0), inland(BANK));
      if (bank > -1) return x % 4 === 1 || bank < 0 ? ROCK[1] : ROCK[2];
      return bank > -2 ? "#e3f6fc" : bank > -3.4 && SHALLOWS;
    }),
  tufts(LOWLAND),
);

export const dirt = laidOut("strip-5x1", (mask) =>
  tile((x, y) => {
    const inside = depth(mask, x, y, { radius: 6 }) - 0.5 + 0.8 * wobble(x, y);
    if (inside < 0) return undefined;
    return inside < 1.1 || noise(x, y + 7) < 0.02 ? SAND[1] : noise(x >> 1, y) < 0.02 ? SAND[3] : SAND[2];
  }),
);

function paving(x: number, y: number): Color {
  const along = x + (y & 4);
  if (y % 4 === 3 || along % 8 === 7 || (y % 4 === 2 && along % 8 === 0)) return "#c4b4a5";
  return PAVING[noise(along & 8, y >> 2) < 0.5 ? 3 : 2];
}

export const cobbles = laidOut("strip-5x1", (mask) =>
  tile((x, y) => {
    const inside = depth(mask, x, y, { radius: 7 });
    return inside < 3 ? inside > 0 && PAVING[[0, 3, 1][Math.floor(inside)]] : paving(x, y);
  }),
);

const sprout = sketch("3...3 23.32 .232. .0a0.", GRASS, GOLD);

export const crops = laidOut("strip-5x1", (mask) => {
  const soil = tile((x, y) => {
    const inside = depth(mask, x, y, { radius: 3 });
    return inside > 0 && SOIL[inside < 1 || y % 8 === 7 ? 1 : y % 8 === 3 ? 3 : 2];
  });
  for (const x of [2, 9]) for (const y of [2, 10]) soil.stamp(sprout, x, y);
  return soil;
});

export const pond = laidOut("strip-5x1", (mask) =>
  tile((x, y) => {
    const inside = depth(mask, x, y, { radius: 7 });
    if (inside < 1) return inside > 0 && LOWLAND[0];
    const belowBank = depth(mask, x, y, { top: 2, radius: 7 });
    return belowBank < 1 ? ROCK[1] : WATER[belowBank < 2 ? 3 : 2];
  }),
);

/** A deck shades the cells to its south and east, and this reaches halfway across those. */
export const shadow = laidOut("strip-5x1", (mask) =>
  tile((x, y) => {
    const needed = (x < 8 ? 0 : E) | (y < 8 ? 0 : S) | (x < 8 || y < 8 ? 0 : SE);
    return (mask & needed) === needed && SHADOW;
  }),
);

/** The stone floor that the windmill stands on, which is as large as its footprint. */
export const footing = new Canvas(48, 32).paint((x, y) => {
  const mask = (x < 16 ? E : x < 32 ? E | W : W) | (y < 16 ? S : N) | NW | NE | SW | SE;
  const inside = depth(mask, x % 16, y % 16, { top: 3, sides: 2, radius: 3 });
  if (inside < 1) return inside > 0 && STONE[0];
  return y >= 29 ? STONE[x % 8 ? 2 : 1] : paving(x, y);
});

const post = sketch(".00. 0330 0220 0210 0210 0210 0210 0210 0210 .00.", WOOD);

export const fence = laidOut("sides-4x4", (mask) => {
  const canvas = new Canvas()
    .oval(9, 13, 4, 2, SHADOW)
    .paint((x, y) => (mask & (x < 8 ? W : E)) !== 0 && y >= 5 && y < 12 && [WOOD[3], WOOD[1], WOOD[0]][(y - 5) % 4]);
  const rail = sketch("0320 ".repeat(8), WOOD);
  if (mask & N) canvas.stamp(rail, 6, 0);
  canvas.stamp(post, 6, 3);
  return mask & S ? canvas.stamp(rail, 6, 8) : canvas;
});
