/** Furniture and stores. Each stands on its origin, and faces +Z. */
import {
  BLUE,
  BOOKS,
  CLAY,
  DARK_RED,
  DARK_WOOD,
  Dice,
  DRESSED_STONES,
  GOLD,
  IRON,
  LINEN,
  RED,
  SACKING,
  SOOT,
  STEEL,
  shade,
  WOODS,
} from "./palette.ts";
import { each, group, type Model, repeat, Shape } from "./shape.ts";
import {
  ball,
  block,
  box,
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

function barrel(): Shape {
  const dice = new Dice(41);
  const sides = 10;
  const staves = Array.from({ length: sides }, () => dice.between(0.75, 1.2));
  const body = lathe(
    [
      [0.36, 0],
      [0.46, 0.35],
      [0.46, 0.7],
      [0.37, 1.05],
      [0.32, 1.05],
      [0.32, 0.99],
    ],
    sides,
    WOODS[0],
  );
  const striped = each(body.faces, (face, index) =>
    new Shape([face]).painted((color) => color.multiplyScalar(staves[index % sides])),
  );
  const hoop = lathe(
    [
      [0.425, 0.16],
      [0.455, 0.26],
    ],
    sides,
    IRON,
  );
  return group(striped, hoop, hoop.turnX(180).at(0, 1.05, 0)).grounded(0.5);
}

function crate(): Shape {
  const dice = new Dice(42);
  const side = group(
    repeat(3, (plank) =>
      decal(rectangle(-0.4, 0.11 + 0.24 * plank, 0.4, 0.33 + 0.24 * plank), dice.tone(WOODS)).at(0, 0, 0.415),
    ),
    facing(rectangle(-0.5, -0.06, 0.5, 0.06), 0.025, shade(WOODS[2], 1.25), 0.01)
      .turnZ(45)
      .at(0, 0.45, 0.415),
    each([0, 0.78], (y) => box([0.66, 0.12, 0.1], shade(WOODS[2], 1.2)).at(0, y, 0.395)),
    box([0.12, 0.9, 0.12], shade(WOODS[2], 1.35)).at(0.39, 0, 0.39),
  );
  const lid = repeat(3, (plank) =>
    decal(rectangle(-0.35, 0.235 * plank - 0.345, 0.35, 0.235 * plank - 0.125), dice.tone(WOODS)),
  );
  return group(box([0.81, 0.86, 0.81], shade(DARK_WOOD, 0.6)), side.around(4), laidFlat(lid).at(0, 0.87, 0)).grounded(
    0.5,
  );
}

function table(): Shape {
  const dice = new Dice(43);
  const trestle = group(
    each([-1, 1], (side) =>
      rod(
        [
          [0, 0.02, 0.42 * side],
          [0, 0.7, 0.22 * side],
        ],
        0.085,
        DARK_WOOD,
      ),
    ),
    box([0.16, 0.1, 0.95], DARK_WOOD).at(0, 0.6, 0),
  );
  return group(
    repeat(3, (plank) =>
      box([2.2 + dice.within(0.06), 0.1, 0.37], dice.tone(WOODS), 0.025).at(dice.within(0.03), 0.7, 0.37 * (plank - 1)),
    ),
    trestle.at(0.78, 0, 0).mirrored(),
    box([1.6, 0.1, 0.12], DARK_WOOD).at(0, 0.5, 0),
  );
}

const stool = (): Shape =>
  group(
    lathe(
      [
        [0.26, 0.38],
        [0.26, 0.45, shade(WOODS[2], 1.3)],
        [0.23, 0.48, WOODS[2]],
      ],
      8,
      WOODS[1],
    ),
    rod(
      [
        [0.22, 0.01, 0],
        [0.12, 0.4, 0],
      ],
      0.05,
      DARK_WOOD,
    ).around(3),
  );

function shelf(): Shape {
  const dice = new Dice(44);
  const books = (count: number): Shape =>
    repeat(count, (book) =>
      box([0.125, dice.between(0.28, 0.42), dice.between(0.24, 0.32)], dice.tone(BOOKS)).at(0.135 * book, 0, 0),
    );
  return group(
    box([1.5, 2, 0.05], shade(DARK_WOOD, 0.7)).at(0, 0, -0.2),
    box([0.1, 2, 0.46], WOODS[1]).at(0.75, 0, 0).mirrored(),
    each([0.1, 0.72, 1.34], (y) => box([1.4, 0.08, 0.42], WOODS[0]).at(0, y, 0)),
    box([1.76, 0.12, 0.54], WOODS[2], 0.03).at(0, 1.98, 0.02),
    books(7).at(-0.6, 1.42, 0),
    books(5).at(0.06, 0.8, 0),
    books(4).at(-0.6, 0.18, 0),
    pot().scaled(0.5).at(-0.38, 0.8, 0),
  );
}

const pot = (): Shape =>
  lathe(
    [
      [0.17, 0],
      [0.32, 0.3, shade(LINEN, 0.7)],
      [0.32, 0.38, CLAY],
      [0.29, 0.5],
      [0.14, 0.63],
      [0.2, 0.74],
      [0.14, 0.74, SOOT],
      [0.1, 0.64],
    ],
    8,
    CLAY,
  ).grounded(0.4);

const sack = (): Shape =>
  lathe(
    [
      [0.24, 0],
      [0.37, 0.14],
      [0.34, 0.42],
      [0.1, 0.62, DARK_WOOD],
      [0.1, 0.67, SACKING],
      [0.19, 0.8],
    ],
    7,
    SACKING,
  )
    .warped((at) => at.setX(at.x + 0.2 * at.y ** 2).setZ(0.85 * at.z))
    .grounded(0.4);

const bed = (): Shape =>
  group(
    box([1.1, 0.16, 2], WOODS[1]).at(0, 0.2, 0),
    each(
      [
        [-1, 0.95],
        [1, 0.62],
      ],
      ([z, height]) =>
        group(
          box([0.13, height, 0.13], DARK_WOOD, 0.025).at(0.55, 0, z).mirrored(),
          box([1, height - 0.4, 0.07], WOODS[0]).at(0, 0.3, z),
        ),
    ),
    box([1, 0.14, 1.9], shade(LINEN, 0.8)).at(0, 0.36, 0),
    block([1.12, 0.26, 1.3], BLUE, 0.07).at(0, 0.3, 0.29),
    block([0.66, 0.15, 0.38], LINEN, 0.06).turnY(6).at(0, 0.48, -0.68),
  );

function throne(): Shape {
  const back: Outline = [
    [-0.5, 0.3],
    [0.5, 0.3],
    [0.56, 1.8],
    [0, 2.25],
    [-0.56, 1.8],
  ];
  const arm = group(
    block([0.22, 0.72, 0.9], DRESSED_STONES[1], 0.04).at(0.56, 0.15, 0),
    ball(0.12, 6, GOLD).at(0.56, 0.95, 0.32),
  );
  return group(
    box([1.6, 0.16, 1.3], DRESSED_STONES[1], 0.04),
    box([0.92, 0.32, 0.8], shade(DRESSED_STONES[1], 0.7)).at(0, 0.16, 0),
    block([0.88, 0.16, 0.76], RED, 0.05).at(0, 0.47, 0.06),
    slab(back, 0.2, shade(GOLD, 0.7), 0.04).at(0, 0, -0.42),
    facing(inset(back, 0.12), 0.06, DARK_RED).at(0, 0, -0.32),
    arm.mirrored(),
  );
}

function tomb(): Shape {
  const outline: Outline = [
    [-0.42, -1.1],
    [0.42, -1.1],
    [0.62, 0.55],
    [0.4, 1.1],
    [-0.4, 1.1],
    [-0.62, 0.55],
  ];
  const layer = (margin: number, bottom: number, top: number, brightness: number): Shape =>
    laidFlat(slab(inset(outline, margin), top - bottom, shade(DRESSED_STONES[1], brightness), 0.04)).at(
      0,
      (bottom + top) / 2,
      0,
    );
  return group(
    layer(0, 0, 0.18, 0.7),
    layer(0.08, 0.14, 0.7, 0.6),
    layer(0, 0.66, 0.86, 1),
    laidFlat(sword().at(0, -0.75, 0))
      .turnY(180)
      .at(0, 0.88, 0),
  ).grounded(0.7);
}

/** A sword that stands on its pommel. */
const sword = (): Shape =>
  group(
    box([0.06, 0.26, 0.06], DARK_WOOD),
    box([0.36, 0.07, 0.08], GOLD).at(0, 0.26, 0),
    lathe(
      [
        [0.08, 0.33],
        [0.09, 1.1],
        [0, 1.3],
      ],
      4,
      STEEL,
    )
      .turnY(45)
      .scaled(1, 1, 0.35),
  );

/** A spear that stands on its butt. */
export const spear = (): Shape =>
  group(
    cylinder(0.03, 1.7, 5, WOODS[2]),
    lathe(
      [
        [0.03, 1.68],
        [0.1, 1.8],
        [0, 2.1],
      ],
      4,
      STEEL,
    )
      .turnY(45)
      .scaled(1, 1, 0.5),
  );

const weaponRack = (): Shape =>
  group(
    group(box([0.12, 1.35, 0.12], DARK_WOOD), box([0.14, 0.1, 0.6], DARK_WOOD))
      .at(0.75, 0, 0)
      .mirrored(),
    each([0.2, 1.1], (y) => box([1.66, 0.12, 0.08], WOODS[0]).at(0, y, 0.02)),
    each([-0.5, -0.22], (x) => spear().turnX(-7).at(x, 0, 0.24)),
    each([0.12, 0.5], (x) => sword().turnZ(180).turnX(-6).at(x, 1.42, 0.07)),
  );

export const FURNITURE: Model[] = Object.entries({
  barrel,
  crate,
  table,
  stool,
  shelf,
  pot,
  sack,
  bed,
  throne,
  tomb,
  weapon_rack: weaponRack,
}).map(([name, make]) => ({ name, shape: make() }));
