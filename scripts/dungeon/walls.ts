/** Walls and what takes their place. Each runs along X through the origin, and is seen from both sides. */
import type { Vec2 } from "../../src/base/space.ts";
import { CELL, DOORWAY, HALF } from "./grid.ts";
import { DARK_WOOD, Dice, DRESSED_STONES, IRON, MORTAR, MOSS, shade, WALL_STONES, WOODS } from "./palette.ts";
import { each, group, type Model, repeat, type Shape } from "./shape.ts";
import { block, box, chipped, facing, inset, lathe, type Outline, polar, rectangle, rod, slab } from "./solids.ts";

/** The mortar is this thick, and the stones stand out of it on both sides. A wall is 0.5 m thick in all. */
const CORE = 0.38;
const RELIEF = 0.06;
/** A wall ends just under the floor above, so that the two never flicker, and starts in the joints of its own floor. */
const [FOOT, TOP] = [-0.04, CELL - 0.03];
/** The heights of the joints between courses. The coping lies on the last. */
const COURSES = [FOOT, 0.55, 1.0, 1.45, 1.9, 2.3, 2.7];

/** An arched hole: a half circle on upright sides, which start at `sill`. */
interface Opening {
  radius: number;
  spring: number;
  sill: number;
}

/** The width of the dressed stones around an opening. */
const TRIM = 0.3;

/** Splits a stretch of a course into stones of uneven lengths, and returns where they start and end. */
function joints(from: number, to: number, dice: Dice): Vec2[] {
  const count = Math.max(1, Math.round((to - from) / dice.between(0.7, 1)));
  const inner = Array.from(
    { length: count - 1 },
    (_, index) => from + ((to - from) * (index + 1)) / count + dice.within(0.16),
  );
  return [from, ...inner].map((start, index) => [start, inner[index] ?? to]);
}

/** How far from the middle a course must stop, so that its end is hidden behind an opening's trim. */
function clearance({ radius, spring, sill }: Opening, bottom: number, top: number): number {
  const above = Math.max(0, bottom - spring);
  return top <= sill || above >= radius ? 0 : Math.sqrt(radius ** 2 - above ** 2) + 0.02;
}

function course(index: number, half: number, dice: Dice, opening?: Opening): Shape {
  const [bottom, top] = COURSES.slice(index);
  const stone = ([left, right]: Vec2): Shape => {
    const outline = inset(rectangle(left, bottom, right, top), 0.012);
    const isChipped = right - left > 0.4 && dice.between(0, 1) < 0.25;
    const worn = isChipped ? chipped(outline, Math.floor(dice.between(0, 4)), 0.13) : outline;
    return facing(worn, RELIEF + dice.within(0.02) + (index ? 0 : 0.03), dice.tone(WALL_STONES), 0.05);
  };
  // Every second course ends in half a stone, which the next wall's completes. The halves must therefore be alike.
  const end = index % 2 ? half - 0.4 : half;
  const halfStone = facing(inset(rectangle(end, bottom, end + 0.8, top), 0.012), RELIEF, WALL_STONES[index], 0.05);
  const gap = opening ? clearance(opening, bottom, top) : 0;
  const stretches = gap ? [...joints(-end, -gap, dice), ...joints(gap, end, dice)] : joints(-end, end, dice);
  const stones = each(stretches, stone);
  return index % 2 ? group(stones, halfStone.clamped([0, FOOT, 0], [half, TOP, 1]).mirrored()) : stones;
}

function coping(half: number, bottom: number, top: number, dice: Dice, width = 0.62): Shape {
  const count = Math.round(2 * half);
  const length = (2 * half) / count;
  return repeat(count, (index) =>
    box([length, top - bottom, width], shade(dice.tone(DRESSED_STONES), 0.8), 0.05).at(
      length * (index + 0.5) - half,
      bottom,
      0,
    ),
  );
}

/** The stones of both faces, on the given mortar, under a coping. */
function masonry(mortar: Shape, half: number, seed: number, opening?: Opening, courses = COURSES.length - 1): Shape {
  const dice = new Dice(seed);
  const side = (): Shape => repeat(courses, (index) => course(index, half, dice, opening)).at(0, 0, CORE / 2);
  const bottom = COURSES[courses];
  return group(mortar, side(), side().turnY(180), coping(half, bottom, bottom + TOP - COURSES[6], dice)).grounded(1.6);
}

function wall(half: number, seed: number, courses = COURSES.length - 1): Shape {
  return masonry(slab(rectangle(-half, FOOT, half, COURSES[courses]), CORE, MORTAR), half, seed, undefined, courses);
}

const mossy = (shape: Shape): Shape =>
  shape.painted((color, { x, y }) => color.lerp(shade(MOSS, 0.7), 0.9 * Math.max(0, 1 - Math.hypot(x / 1.3, y / 1.9))));

/** A wall with an arched opening, which is lined with dressed stones. */
function pierced(opening: Opening, seed: number, archStones: number): Shape {
  const { radius, spring, sill } = opening;
  const dice = new Dice(seed);
  const onArch = (reach: number, stone: number): Vec2 => {
    const [x, y] = polar(reach, (180 * stone) / archStones);
    return [x, spring + y];
  };
  const lintel = repeat(archStones, (stone) => {
    const [right, left] = [onArch(radius + 0.05, stone), onArch(radius + 0.05, stone + 1)];
    return slab([left, right, [right[0], COURSES[6]], [left[0], COURSES[6]]], CORE, MORTAR);
  });
  const pier = slab(rectangle(radius + 0.05, FOOT, HALF, COURSES[6]), CORE, MORTAR).mirrored();
  const apron = sill > FOOT ? [slab(rectangle(-radius - 0.05, FOOT, radius + 0.05, sill - 0.05), CORE, MORTAR)] : [];
  const dressed = (outline: Outline, depth = 0.62): Shape => slab(outline, depth, dice.tone(DRESSED_STONES), 0.04);
  const arch = repeat(archStones, (stone) => {
    const isKeystone = 2 * stone + 1 === archStones;
    const outer = radius + TRIM + (isKeystone ? 0.1 : 0);
    const outline = [onArch(radius, stone), onArch(outer, stone), onArch(outer, stone + 1), onArch(radius, stone + 1)];
    return dressed(outline, isKeystone ? 0.72 : 0.64);
  });
  const count = Math.round((spring - sill) / 0.5);
  const height = (spring - sill) / count;
  const jamb = repeat(count, (stone) =>
    dressed(
      rectangle(radius, sill + height * stone, radius + TRIM + (stone % 2 ? 0 : 0.1), sill + height * (stone + 1)),
    ),
  );
  return group(masonry(group(lintel, pier, ...apron), HALF, seed, opening), group(arch, jamb.mirrored()).grounded(1.6));
}

const barredWindow = (): Shape =>
  group(
    pierced({ radius: 0.55, spring: 1.75, sill: 1.05 }, 15, 5),
    box([1.8, 0.16, 0.74], DRESSED_STONES[0], 0.04).at(0, 0.92, 0),
    each([-0.3, 0, 0.3], (x) =>
      rod(
        [
          [x, 1.05, 0],
          [x, 2.3, 0],
        ],
        0.04,
        IRON,
      ),
    ),
    box([1.14, 0.07, 0.09], IRON).at(0, 1.68, 0),
  );

/** Iron bars between stone, for a cell. */
function bars(): Shape {
  const dice = new Dice(16);
  return group(
    coping(HALF, FOOT, 0.3, dice, 0.5),
    coping(HALF, COURSES[6], TOP, dice),
    repeat(9, (bar) =>
      rod(
        [
          [(bar - 4) / 3, 0.3, 0],
          [(bar - 4) / 3, COURSES[6], 0],
        ],
        0.05,
        IRON,
      ),
    ),
    each([0.9, 2.1], (y) => box([CELL, 0.1, 0.11], shade(IRON, 1.3)).at(0, y, 0)),
  ).grounded(1);
}

/** A wooden railing, for the edge of a gallery. */
function railing(): Shape {
  const dice = new Dice(17);
  const baluster = (): Shape =>
    lathe(
      [
        [0.05, 0.15],
        [0.1, 0.4],
        [0.045, 0.7],
        [0.06, 0.95],
      ],
      4,
      dice.tone(WOODS),
    );
  return group(
    box([CELL, 0.47, 0.34], DARK_WOOD, 0.03).at(0, -0.32, 0),
    repeat(7, (index) => baluster().at(((index - 3) * CELL) / 7, 0, 0)),
    box([CELL, 0.14, 0.24], WOODS[0], 0.035).at(0, 0.95, 0),
  );
}

/** A post of `count` stones between a base and a cap. */
function post(width: number, height: number, count: number): Shape {
  const dice = new Dice(18);
  const [base, cap] = [0.12 * height + 0.14, 0.9 * height - 0.1];
  const rise = (cap - base) / count;
  const stone = (side: number, bottom: number, top: number, brightness: number): Shape =>
    block([side, top - bottom, side], shade(dice.tone(DRESSED_STONES), brightness), 0.055).at(0, bottom, 0);
  return group(
    stone(width, FOOT, base, 0.85),
    repeat(count, (index) =>
      stone(width - 0.16, base + rise * index, base + rise * (index + 1), 0.75).turnY(dice.within(3)),
    ),
    stone(width, cap, height, 0.9),
  ).grounded(1.6);
}

export const WALLS: Model[] = [
  { name: "wall", shape: wall(HALF, 11) },
  { name: "wall_rough", shape: wall(HALF, 12) },
  { name: "wall_mossy", shape: mossy(wall(HALF, 13)) },
  { name: "wall_half", shape: wall(HALF / 2, 14) },
  { name: "wall_low", shape: wall(HALF, 19, 1) },
  { name: "wall_bars", shape: bars() },
  { name: "railing", shape: railing() },
];

export const PIERCED_WALLS: Model[] = [
  { name: "doorway", shape: pierced({ ...DOORWAY, sill: FOOT }, 20, 7) },
  { name: "window", shape: barredWindow() },
];

export const POSTS: Model[] = [
  { name: "post", shape: post(0.92, CELL - 0.012, 4) },
  { name: "post_low", shape: post(0.82, 1.3, 1) },
];
