/** The props that shine, each with its light. */
import { Color } from "three";
import { DARK_WOOD, Dice, DRESSED_STONES, GOLD, IRON, LINEN, SOOT, shade, WALL_STONES } from "./palette.ts";
import { each, group, type Model, repeat, Shape } from "./shape.ts";
import { ball, cylinder, lathe, rod, slab } from "./solids.ts";

const FIRELIGHT = new Color("#ffb055");
const GHOSTLIGHT = new Color("#3fd8f0");
const [EMBER, BLAZE] = [new Color("#ff5a00"), new Color("#fff04a")];

/** A tongue of flame that sways as it rises. */
const tongue = (height: number): Shape =>
  lathe(
    [
      [0.12, 0],
      [0.27, 0.22],
      [0.17, 0.55],
      [0, 1],
    ],
    5,
    BLAZE,
  )
    .warped((at) => at.setX(at.x + 0.1 * at.y * Math.sin(5 * at.y)))
    .painted((color, { y }) => color.lerp(EMBER, y))
    .scaled(height)
    .glowing();

const flame = (height: number, count: number): Shape =>
  group(
    tongue(height),
    tongue(0.6 * height)
      .painted((color) => color.lerp(EMBER, 0.45))
      .turnZ(-16)
      .at(0.15 * height, 0, 0)
      .around(count),
  );

const torch = (): Shape =>
  group(
    slab(
      [
        [0, -0.3],
        [0.12, -0.14],
        [0.12, 0.12],
        [-0.12, 0.12],
        [-0.12, -0.14],
      ],
      0.1,
      IRON,
      0.02,
    ).at(0, 0, 0.01),
    rod(
      [
        [0, -0.16, 0.04],
        [0, 0.02, 0.22],
      ],
      0.03,
      IRON,
    ),
    group(
      lathe(
        [
          [0.03, -0.32],
          [0.055, 0.12, IRON],
          [0.075, 0.12],
          [0.125, 0.28, SOOT],
          [0.09, 0.26],
        ],
        6,
        DARK_WOOD,
      ),
      flame(0.48, 3).turnX(-18).at(0, 0.24, 0),
    )
      .turnX(18)
      .at(0, 0, 0.22),
  );

function brazier(): Shape {
  const dice = new Dice(31);
  return group(
    lathe(
      [
        [0.42, 0],
        [0.42, 0.12],
        [0.24, 0.22],
        [0.18, 0.55],
        [0.26, 0.62],
      ],
      8,
      shade(DRESSED_STONES[0], 0.8),
    ).grounded(0.6),
    lathe(
      [
        [0.2, 0.62],
        [0.48, 0.82, shade(GOLD, 0.55)],
        [0.53, 0.84],
        [0.53, 0.93],
        [0.45, 0.93, SOOT],
        [0.42, 0.86],
      ],
      8,
      IRON,
    ),
    cylinder(0.06, 0.2, 4, IRON, 0).turnZ(-15).at(0.49, 0.92, 0).around(4),
    repeat(6, (coal) =>
      ball(0.11, 4, SOOT)
        .turnX(dice.within(60))
        .at(0.29, 0.9, 0)
        .turnY(60 * coal),
    ),
    flame(0.85, 4).at(0, 0.86, 0),
  );
}

const candle = (height: number): Shape =>
  group(
    lathe(
      [
        [0.075, 0],
        [0.05, 0.03],
        [0.045, height],
      ],
      6,
      LINEN,
    ),
    tongue(0.15).at(0, height + 0.01, 0),
  );

const candles = (): Shape =>
  each([0.34, 0.22, 0.14], (height, index) =>
    candle(height)
      .at(0.1, 0, 0)
      .turnY(125 * index),
  );

/** Crystals that grow out of a rock. No light shades what glows, so their facets are painted lighter and darker. */
function crystals(): Shape {
  const dice = new Dice(32);
  const shard = (height: number): Shape =>
    each(
      lathe(
        [
          [0.1, 0],
          [0.17, 0.72],
          [0, 1],
        ],
        5,
        GHOSTLIGHT,
      ).faces,
      (facet, index) =>
        new Shape([facet]).painted((color, { y }) =>
          color.lerp(LINEN, 0.2 * y ** 3).multiplyScalar((0.2 + 1.2 * y) * (1 - 0.16 * (index % 5))),
        ),
    )
      .scaled(height)
      .glowing();
  return group(
    lathe(
      [
        [0.5, 0],
        [0.4, 0.14],
        [0.2, 0.2],
      ],
      7,
      shade(WALL_STONES[0], 0.5),
    ),
    shard(1.25).turnZ(6),
    repeat(5, (index) =>
      shard(dice.between(0.45, 0.85))
        .turnZ(-dice.between(18, 36))
        .at(0.16, 0.02, 0)
        .turnY(72 * index),
    ),
  );
}

/** A torch's light is well clear of its wall, which would otherwise have one glaring spot. */
export const LIGHTS: Model[] = [
  { name: "torch", shape: torch(), light: { at: [0, 0.55, 0.7], color: FIRELIGHT, energy: 2.4, range: 5.5 } },
  { name: "brazier", shape: brazier(), light: { at: [0, 1.9, 0], color: FIRELIGHT, energy: 3.2, range: 7.5 } },
  { name: "candles", shape: candles(), light: { at: [0, 0.75, 0], color: FIRELIGHT, energy: 0.8, range: 3.5 } },
  { name: "crystals", shape: crystals(), light: { at: [0, 1.2, 0], color: GHOSTLIGHT, energy: 2, range: 5.5 } },
];
