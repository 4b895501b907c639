/** What hangs on walls or lies about. A hanging has its origin on the wall, and faces +Z. */
import type { Color } from "three";
import {
  BLUE,
  BONE,
  CLAY,
  DARK_RED,
  DARK_WOOD,
  Dice,
  GOLD,
  IRON,
  LINEN,
  MOSS,
  RED,
  SACKING,
  SOOT,
  STEEL,
  shade,
  WALL_STONES,
  WOODS,
} from "./palette.ts";
import { each, group, type Model, repeat, type Shape } from "./shape.ts";
import {
  ball,
  block,
  box,
  circle,
  cylinder,
  decal,
  facing,
  inset,
  laidFlat,
  lathe,
  type Outline,
  rectangle,
  rod,
  slab,
} from "./solids.ts";

const diamond = (width: number, height: number): Outline => [
  [0, -height],
  [width, 0],
  [0, height],
  [-width, 0],
];

/** The dungeon's coat of arms: a tower with three battlements. */
const tower = (field: Color): Shape =>
  group(
    decal(
      [
        [-0.19, -0.28],
        [0.19, -0.28],
        [0.14, 0.12],
        [-0.14, 0.12],
      ],
      GOLD,
    ),
    decal(rectangle(-0.22, 0.12, 0.22, 0.22), GOLD),
    each([-0.22, -0.05, 0.12], (x) => decal(rectangle(x, 0.22, x + 0.1, 0.32), GOLD)),
    decal(
      [
        [-0.06, -0.28],
        [0.06, -0.28],
        [0.06, -0.12],
        [0, -0.06],
        [-0.06, -0.12],
      ],
      field,
    ).at(0, 0, 0.004),
  );

function banner(color: Color): Shape {
  const cloth: Outline = [
    [-0.48, 0],
    [-0.48, -1.4],
    [0, -1.8],
    [0.48, -1.4],
    [0.48, 0],
  ];
  return group(
    rod(
      [
        [-0.6, 0, 0.09],
        [0.6, 0, 0.09],
      ],
      0.045,
      DARK_WOOD,
      6,
    ),
    group(ball(0.075, 5, GOLD).at(0.63, 0, 0.09), box([0.05, 0.06, 0.12], IRON).at(0.53, -0.03, 0.04)).mirrored(),
    slab(cloth, 0.03, shade(GOLD, 0.8)).at(0, 0, 0.08),
    decal(inset(cloth, 0.06), color)
      .painted((paint, { y }) => paint.multiplyScalar(1 + 0.2 * y))
      .at(0, 0, 0.1),
    tower(color).scaled(1.15).at(0, -0.8, 0.106),
  );
}

/** A shield, with the middle of its back at the origin. */
export function shield(): Shape {
  const outline: Outline = [
    [0, -0.5],
    [0.3, -0.25],
    [0.38, 0.38],
    [-0.38, 0.38],
    [-0.3, -0.25],
  ];
  return group(
    slab(outline, 0.07, STEEL, 0.02).at(0, 0, 0.035),
    decal(inset(outline, 0.07), RED).at(0, 0, 0.075),
    tower(RED).scaled(0.75).at(0, 0.02, 0.08),
  );
}

function rug(): Shape {
  const edge = rectangle(-0.95, -1.4, 0.95, 1.4);
  const layers = [
    decal(inset(edge, 0.12), shade(GOLD, 0.7)),
    decal(inset(edge, 0.19), RED),
    each([-0.85, 0, 0.85], (y) => decal(y ? diamond(0.18, 0.2) : diamond(0.48, 0.55), shade(GOLD, 0.7)).at(0, y, 0)),
    decal(diamond(0.34, 0.39), DARK_RED),
  ];
  const fringe = repeat(9, (tassel) =>
    decal(rectangle(-0.05, 1.39, 0.05, 1.5), shade(GOLD, 0.6)).at(0.21 * (tassel - 4), 0, 0.018),
  );
  return laidFlat(
    group(
      facing(edge, 0.02, DARK_RED),
      each(layers, (layer, index) => layer.at(0, 0, 0.024 + 0.004 * index)),
      fringe,
      fringe.turnZ(180),
    ),
  );
}

const skull = (): Shape =>
  group(
    block([0.3, 0.24, 0.3], BONE, 0.06).at(0, 0.06, 0),
    box([0.18, 0.1, 0.16], BONE).at(0, 0, 0.06),
    decal(circle(0.045, 6), SOOT).at(0.06, 0.17, 0.153).mirrored(),
  );

const bone = (): Shape =>
  group(
    rod(
      [
        [-0.24, 0.045, 0],
        [0.24, 0.045, 0],
      ],
      0.035,
      BONE,
    ),
    each([-0.035, 0.035], (z) => cylinder(0.05, 0.09, 5, BONE).at(0.25, 0, z)).mirrored(),
  );

const bones = (): Shape =>
  group(
    skull().turnY(20).at(-0.2, 0, -0.1),
    bone().turnY(35).at(0.25, 0, 0.1),
    bone().turnZ(9).turnY(-50).at(0.2, 0.04, 0.2),
  );

function coins(): Shape {
  const dice = new Dice(51);
  const gold = (): Color => dice.tone([GOLD]);
  const heap = lathe(
    [
      [0.55, 0],
      [0.36, 0.12],
      [0.2, 0.27],
      [0, 0.33],
    ],
    9,
    shade(GOLD, 0.5),
  );
  const loose = repeat(16, (coin) => {
    const reach = dice.between(0.1, 0.8);
    return cylinder(0.075, 0.025, 6, gold())
      .turnZ(reach < 0.55 ? dice.between(-45, 0) : 0)
      .at(reach, Math.max(0, 0.39 - 0.68 * reach), 0)
      .turnY(137 * coin);
  });
  return group(
    heap,
    loose,
    ball(0.08, 4, RED).turnZ(30).at(0.1, 0.27, 0.22),
    ball(0.07, 4, BLUE).turnX(30).at(-0.3, 0.2, 0.1),
  );
}

function rubble(): Shape {
  const dice = new Dice(52);
  return each([0.5, 0.36, 0.28, 0.2], (size, index) =>
    block([size * 1.3, size * 0.7, size], dice.tone(WALL_STONES), size / 7)
      .turnY(dice.within(90))
      .at(index ? 0.55 : 0, 0, 0)
      .turnY(100 * index),
  ).grounded(0.2);
}

/** A plate of bread, a mug and a bottle, for a table. */
const meal = (): Shape =>
  group(
    lathe(
      [
        [0.14, 0],
        [0.23, 0.04],
        [0.16, 0.025],
      ],
      8,
      STEEL,
    ),
    ball(0.1, 6, shade(CLAY, 1.4)).scaled(1.5, 0.8, 1).turnY(30).at(0, 0.09, 0),
    lathe(
      [
        [0.085, 0],
        [0.075, 0.17, LINEN],
        [0.05, 0.2],
      ],
      6,
      WOODS[3],
    ).at(0.36, 0, 0.1),
    lathe(
      [
        [0.08, 0],
        [0.085, 0.2],
        [0.03, 0.27],
        [0.03, 0.36, SACKING],
        [0.025, 0.4],
      ],
      6,
      shade(MOSS, 0.7),
    ).at(-0.3, 0, -0.18),
  );

export const DECOR: Model[] = [
  { name: "banner_red", shape: banner(RED) },
  { name: "banner_blue", shape: banner(BLUE) },
  ...Object.entries({ shield, rug, bones, coins, rubble, meal }).map(([name, make]) => ({ name, shape: make() })),
];
