import { Canvas, noise, sketch } from "../canvas.ts";
import { GOLD, INK, LEAF, type Ramp, RED, STONE, WATER, WOOD } from "../palette.ts";
import { PLASTER, SLATE, TILE } from "./colors.ts";
import { footing } from "./ground.ts";

const casement = sketch(
  "00000000 0dd00dc0 0dc00cc0 00000000 0cc00cb0 0cb00bb0 qDrCDrCq 01111110",
  WOOD,
  WATER,
  LEAF,
  RED,
);
const door = sketch(
  `..000000.. .02212210. ${"0221221220 ".repeat(4)} 02212212c0 ${"0221221220 ".repeat(3)} 0111111110 ADDDDDDDDA`,
  WOOD,
  GOLD,
  STONE,
);
const chimney = sketch("0000000 0333320 0000000 .02210. .01220. .02210. .02110.", STONE);

/** Three cells wide and three high, standing on three by two. */
function house(roof: Ramp): Canvas {
  const walls = new Canvas(48, 48)
    .rect(3, 27, 42, 20, PLASTER[2])
    .rect(3, 27, 42, 4, PLASTER[1])
    .paint((x, y) => x >= 3 && x < 45 && y >= 43 && y < 47 && STONE[(x + (y & 2) * 2) % 6 ? 3 - (y % 2) : 1]);
  for (const x of [3, 16, 30, 43]) walls.rect(x, 27, 2, 16, WOOD[1]);
  const tiles = new Canvas(48, 48).paint((x, y) => {
    if (y < 6 || y > 27 || Math.abs(x - 23.5) > Math.min(23, 17 + (y - 6) / 2)) return undefined;
    if (y < 8) return roof[y === 6 ? 3 : 1];
    const [row, along] = [y >> 2, x + (y & 4 ? 3 : 0)];
    if (y % 4 === 3 || (along % 6 === 0 && y % 4 > 0)) return roof[1];
    return roof[y % 4 === 0 && noise(Math.floor(along / 6), row) < 0.9 - row * 0.1 ? 3 : 2];
  });
  return walls
    .outlined(WOOD[0])
    .stamp(tiles.outlined(roof[0]))
    .stamp(chimney, 32, 2)
    .stamp(door, 19, 36)
    .stamp(casement, 6, 33)
    .stamp(casement, 34, 33);
}

export const redHouse = house(TILE);
export const blueHouse = house(SLATE);

function mill(): Canvas {
  const [hubX, hubY] = [24, 23];
  const tower = new Canvas(48, 64).paint((x, y) => {
    const right = (x + 0.5 - hubX) / (y < 28 ? (y - 11) * 0.8 : 10 + (y - 28) * 0.2);
    if (y < 12 || Math.abs(right) > 1 || y > 62 - 3 * right * right) return undefined;
    if (y < 28) return TILE[y % 4 === 3 || right > 0.5 ? 1 : right < -0.4 ? 3 : 2];
    if (y > 56 - 3 * right * right) return STONE[(x + (y & 2) * 2) % 5 ? (right > 0.5 ? 2 : 3) : 1];
    return PLASTER[right > 0.5 || y < 30 ? 1 : right < -0.4 ? 3 : 2];
  });
  const sails = new Canvas(48, 64).paint((x, y) => {
    const [right, down] = [x - hubX, y - hubY];
    const arms = [
      [right + down, down - right],
      [down - right, -right - down],
      [-right - down, right - down],
      [right - down, right + down],
    ];
    if (arms.some(([along, across]) => along >= 0 && along < 33 && (across === 0 || across === 1))) return WOOD[1];
    const sail = arms.find(([along, across]) => along > 9 && along < 33 && across > 0 && across < 10);
    return sail && PLASTER[sail[0] % 6 === 3 ? 1 : 3];
  });
  return new Canvas(48, 64)
    .stamp(footing, 0, 32)
    .stamp(tower.outlined(WOOD[0]))
    .stamp(door, 19, 52)
    .stamp(sails.outlined(WOOD[0]))
    .oval(hubX + 0.5, hubY + 0.5, 2, 2, INK);
}

export const windmill = mill();
