import { MATCHED } from "../../../src/assets/terrain/layouts.ts";
import { E, type Mask, N, S, W } from "../../../src/model/mask.ts";
import { type Canvas, CELL, noise, sketch } from "../canvas.ts";
import { type Color, LEAF, type Ramp, STONE, WATER, WHITE } from "../palette.ts";
import { HIGHLAND, ROCK, SHADOW, UPLAND } from "./colors.ts";
import { tufts } from "./ground.ts";
import { depth, laidOut, tile, wobble } from "./tiles.ts";

const boulders = sketch(
  `1122211011222110
   1232221012322210
   2332221123322221
   2322221023222221
   2222211022222221
   1222110122222211
   0111001112222110
   1001233210111001
   2113322221001232
   2102322222113322
   2102222222102222
   1101222221101222
   1011122211011111
   0110111110110110
   1111011101111011
   1111101011111101`,
  ROCK,
);

const rock = (x: number, y: number): Color | undefined => boulders.at(x, y);

function plateau(grass: Ramp): Canvas {
  const draw = (mask: Mask): Canvas =>
    tile((x, y) => {
      // To the south the rock runs on into the cliff below.
      const outer = depth(mask, x, y, { bottom: -CELL, radius: 6 });
      if (outer < 1) return outer > 0 && ROCK[0];
      const inside = depth(mask, x, y, { top: 2, sides: 4, bottom: 2, radius: 6 }) + 0.7 * wobble(x, y);
      if (inside < 0)
        return y > 12 && !(mask & S)
          ? ROCK[1]
          : ROCK[(x < 8 ? 2 : 1) + Number(y % 4 < 2 && noise(x >> 1, y >> 1) < 0.6)];
      return grass[inside < 1 ? 0 : inside < 2.4 ? 3 : 2];
    });
  return laidOut("blob-12x4", draw, tufts(grass));
}

export const hill = plateau(UPLAND);
export const highland = plateau(HIGHLAND);

function cliffFace(mask: Mask): Canvas {
  const solid = mask | N | MATCHED.corners;
  return tile((x, y) => {
    const inside = depth(solid, x, y, { bottom: 2 + (boulders.at(x, 12) === ROCK[2] ? -1 : 0), radius: 5 });
    if (inside < 0) return depth(solid, x, y, { radius: 5 }) > 0 && SHADOW;
    return inside < 1 ? ROCK[0] : rock(x, y);
  });
}

const ivy = sketch("12.121 23.23. 12.12. .1.21. .2..1. .1....", LEAF);

export const cliff = laidOut("sides-4x4", cliffFace, [cliffFace(N | E | W).stamp(ivy, 4, 0)]);

export const stairs = laidOut("sides-4x4", (mask) =>
  tile((x, y) => {
    const fromSide = Math.min(mask & W ? CELL : x, mask & E ? CELL : CELL - 1 - x);
    if (fromSide < 3) return STONE[fromSide !== 1 || (y === 15 && !(mask & S)) ? 0 : 2];
    return STONE[[3, 3, 2, 1][y % 4]];
  }),
);

export const waterfall = laidOut("sides-4x4", (mask) =>
  tile((x, y) => {
    if (!(mask & S) && y > 12 + 1.5 * wobble(x, 0)) return y === 15 ? WATER[3] : WHITE;
    if ((x === 0 && !(mask & W)) || (x === 15 && !(mask & E))) return WATER[0];
    const streak = (y + Math.floor(noise(x) * CELL)) % 11;
    return streak < 1 ? WHITE : WATER[streak < 5 ? 3 : x % 3 ? 2 : 1];
  }),
);
