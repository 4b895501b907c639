/** The models of the game's own scenes. Their scripts turn the parts by name. */
import { shield } from "./decor.ts";
import { spear } from "./furniture.ts";
import { DOORWAY } from "./grid.ts";
import { DARK_RED, DARK_WOOD, Dice, GOLD, IRON, RED, SKIN, SOOT, STEEL, shade, WOODS } from "./palette.ts";
import { group, type Model, repeat, type Shape } from "./shape.ts";
import {
  ball,
  block,
  box,
  circle,
  cylinder,
  decal,
  facing,
  laidFlat,
  lathe,
  type Outline,
  polar,
  rectangle,
  slab,
} from "./solids.ts";

/** A door that fills the doorway's arch, with its origin at the middle of its foot. */
function door(): Model {
  const radius = DOORWAY.radius - 0.03;
  const top = (x: number): [number, number] => [x, DOORWAY.spring + Math.sqrt(Math.max(0, radius ** 2 - x ** 2))];
  const planks = repeat(5, (plank) => {
    const [left, right] = [plank, plank + 1].map((edge) => radius * (0.4 * edge - 1));
    const arch = [right, (3 * right + left) / 4, (right + 3 * left) / 4, left].map(top);
    return slab([[left, 0.03], [right, 0.03], ...arch], 0.12, WOODS[plank % 2], 0.02);
  });
  const strap = group(
    facing(rectangle(-radius, -0.08, radius, 0.08), 0.025, IRON),
    repeat(5, (stud) => facing(circle(0.045, 4), 0.025, STEEL, 0.02).at(0.33 * (stud - 2), 0, 0.025)),
  );
  const ring = group(facing(circle(0.13, 8), 0.03, GOLD), decal(circle(0.06, 8), SOOT).at(0, 0, 0.034));
  const fittings = (handle: number): Shape =>
    group(strap.at(0, 0.45, 0), strap.at(0, 1.5, 0), ring.at(handle, 1, 0)).at(0, 0, 0.055);
  return { name: "Leaf", shape: group(planks, fittings(0.55), fittings(-0.55).turnY(180)) };
}

function chest(): Model {
  const dice = new Dice(62);
  const [width, height, depth] = [1.2, 0.5, 0.76];
  const halfRound = (radius: number): Outline => Array.from({ length: 6 }, (_, step) => polar(radius, 36 * step));
  const vault = (radius: number, length: number, color = WOODS[1]): Shape =>
    slab(halfRound(radius), length, color).turnY(90).scaled(1, 0.85, 1);
  const brass = shade(GOLD, 0.75);
  const lid = group(
    vault(depth / 2, width),
    vault(depth / 2 + 0.03, 0.14, brass)
      .at(0.44, -0.004, 0)
      .mirrored(),
    box([0.14, 0.2, 0.05], GOLD, 0.015).at(0, -0.1, depth / 2 + 0.025),
  );
  const gold = repeat(12, () =>
    cylinder(0.075, 0.025, 6, GOLD)
      .turnZ(dice.within(25))
      .at(dice.within(0.42), height + dice.between(0.02, 0.07), dice.within(0.2)),
  );
  const shape = group(
    repeat(3, (plank) => box([width, height / 3, depth], WOODS[plank % 2], 0.02).at(0, (plank * height) / 3, 0)),
    box([0.14, height - 0.006, depth + 0.06], brass)
      .at(0.44, 0, 0)
      .mirrored(),
    facing(rectangle(-0.13, 0.2, 0.13, 0.46), 0.02, IRON).at(0, 0, depth / 2),
    laidFlat(facing(rectangle(-0.53, -0.31, 0.53, 0.31), 0.05, brass, 0.15)).at(0, height, 0),
    gold,
  );
  return { name: "Box", shape, parts: [{ name: "Lid", at: [0, height, -depth / 2], shape: lid.at(0, 0, depth / 2) }] };
}

function guard(): Model {
  const head = group(
    block([0.5, 0.44, 0.46], SKIN, 0.09),
    decal(rectangle(0.07, 0.2, 0.125, 0.29), SOOT)
      .at(0, 0, 0.233)
      .mirrored(),
    box([0.17, 0.065, 0.06], DARK_WOOD).turnZ(-16).at(0.075, 0.1, 0.24).mirrored(),
    lathe(
      [
        [0.39, 0.33],
        [0.31, 0.39, GOLD],
        [0.305, 0.44, STEEL],
        [0.25, 0.58],
        [0.1, 0.67],
      ],
      8,
      STEEL,
    ),
    ball(0.15, 6, RED).scaled(0.55, 1, 1.6).turnX(-20).at(0, 0.74, -0.07),
  );
  const trunk = group(
    lathe(
      [
        [0.36, 0.42],
        [0.29, 0.66, DARK_WOOD],
        [0.3, 0.75, STEEL],
        [0.35, 0.95],
        [0.2, 1.12],
      ],
      8,
      RED,
    ).scaled(1, 1, 0.8),
    box([0.12, 0.11, 0.04], GOLD).at(0, 0.65, 0.23),
    slab(
      [
        [-0.38, 0.3],
        [0.38, 0.3],
        [0.24, 1.08],
        [-0.24, 1.08],
      ],
      0.04,
      DARK_RED,
    )
      .turnX(8)
      .at(0, 0, -0.4),
  );
  const leg = group(
    cylinder(0.1, 0.35, 6, IRON).at(0, -0.35, 0),
    block([0.2, 0.18, 0.32], DARK_WOOD, 0.04).at(0, -0.5, 0.04),
  );
  const arm = group(
    ball(0.15, 6, STEEL),
    cylinder(0.08, 0.3, 6, RED).at(0, -0.34, 0),
    ball(0.1, 6, SKIN).at(0, -0.38, 0.02),
  );
  return {
    name: "Trunk",
    shape: group(trunk, head.turnX(-9).at(0, 1.08, 0.03)),
    parts: [
      { name: "LeftLeg", at: [0.14, 0.5, 0], shape: leg },
      { name: "RightLeg", at: [-0.14, 0.5, 0], shape: leg },
      { name: "LeftArm", at: [0.4, 0.99, 0], shape: group(arm, shield().scaled(0.75).turnY(50).at(0.07, -0.3, 0.08)) },
      { name: "RightArm", at: [-0.4, 0.99, 0], shape: group(arm, spear().at(-0.05, -0.85, 0.1)) },
    ],
  };
}

/** Each is a file of its own, under this name. */
export const THINGS: Record<string, Model> = { door: door(), chest: chest(), guard: guard() };
