import { E, type Mask, N, S, W } from "../../../src/model/mask.ts";
import { type Canvas, noise, sketch } from "../canvas.ts";
import { type Color, type Ramp, RED, STONE, WOOD } from "../palette.ts";
import { PAVING } from "./colors.ts";
import { depth, laidOut, tile } from "./tiles.ts";

/** The colour of a deck's floor, along and across the way that it runs. */
type Floor = (along: number, across: number) => Color;

const planks =
  (seam: Color, body: Color, light: Color): Floor =>
  (along, across) =>
    along % 4 === 3 ? seam : along % 4 === 0 && noise(along, across >> 2) < 0.3 ? light : body;

const flagstones: Floor = (along, across) =>
  PAVING[
    along % 4 === 3 || (across + (along & 4)) % 8 === 3
      ? 1
      : noise(along >> 2, (across + (along & 4) + 4) & 8) < 0.5
        ? 2
        : 3
  ];

/** `rail` is the shade of each pixel inward from the edge. To the south, the beam below it shows too. */
function deck(floor: Floor, ramp: Ramp, rail: readonly number[], post: Canvas): Canvas {
  const draw = (mask: Mask): Canvas => {
    const runsAcross = (mask & (W | E)) === (W | E) || (mask & (N | S)) === 0;
    const canvas = tile((x, y) => {
      const inside = Math.floor(depth(mask, x, y, { bottom: 2 }));
      if (inside < 0) return ramp[inside + 2];
      return ramp[rail[inside]] ?? (runsAcross ? floor(x, y) : floor(y, x));
    });
    const [right, bottom] = [canvas.width - post.width, canvas.height - post.height];
    const posts = [
      [N, right / 2, 0],
      [S, right / 2, bottom],
      [W, 0, bottom / 2],
      [E, right, bottom / 2],
    ];
    for (const [side, x, y] of posts) if (!(mask & side)) canvas.stamp(post, x, y);
    return canvas;
  };
  return laidOut("blob-12x4", draw);
}

const POST = ".00. 0330 0220 0110 0110 .00.";

export const footbridge = deck(planks("#bd7a45", WOOD[2], "#e3a962"), WOOD, [0, 1, 0], sketch(POST, WOOD));
export const redBridge = deck(planks("#d9b384", "#eed3a4", "#f8e5c0"), RED, [0, 2, 0], sketch(POST, RED));
export const stoneBridge = deck(
  flagstones,
  STONE,
  [0, 3, 2, 0],
  sketch("000000 033330 033330 033320 021110 011110 011110 000000", STONE),
);
