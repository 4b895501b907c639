/** Floors and stairs. A floor is walked on at y = 0, and its underside is the ceiling of the storey below. */
import { CELL, HALF } from "./grid.ts";
import { DARK_WOOD, Dice, DRESSED_STONES, FLOOR_STONES, IRON, MORTAR, MOSS, SOOT, shade, WOODS } from "./palette.ts";
import { each, group, type Model, repeat, type Shape } from "./shape.ts";
import { box, chipped, circle, decal, facing, inset, laidFlat, type Outline, rectangle, slab } from "./solids.ts";

/** How deep the joints between flagstones are. */
const JOINT = 0.04;
const THICKNESS = 0.2;

/** What lies under every floor: a bed of mortar, on boards and two joists. */
const underside = (): Shape =>
  group(
    box([CELL, THICKNESS - JOINT, CELL], shade(FLOOR_STONES[0], 0.3)).at(0, -THICKNESS, 0),
    repeat(5, (board) =>
      decal(inset(rectangle(-HALF, -0.3, HALF, 0.3), 0.012), shade(WOODS[board % WOODS.length], 0.8))
        .turnX(90)
        .at(0, -THICKNESS - 0.01, 0.6 * (board - 2)),
    ),
    box([0.2, 0.1, CELL], DARK_WOOD)
      .at(0.75, -THICKNESS - 0.1, 0)
      .mirrored(),
  );

/** Reads a plan in which each letter marks the squares of one flagstone. Dots are left bare. */
function stonesOf(plan: string): Outline[] {
  const rows = plan.split(" ");
  const edge = (square: number): number => (square * CELL) / rows.length - HALF;
  return [...new Set(plan.replace(/[ .]/g, ""))].map((letter) => {
    const [top, bottom] = [
      rows.findIndex((row) => row.includes(letter)),
      rows.findLastIndex((row) => row.includes(letter)),
    ];
    return rectangle(
      edge(rows[top].indexOf(letter)),
      edge(top),
      edge(rows[top].lastIndexOf(letter) + 1),
      edge(bottom + 1),
    );
  });
}

function flagstones(plan: string, seed: number, mossiness = 0): Shape {
  const dice = new Dice(seed);
  const stones = each(stonesOf(plan), (outline) => {
    const worn =
      dice.between(0, 1) < 0.45 ? chipped(outline, Math.floor(dice.between(0, 4)), dice.between(0.1, 0.2)) : outline;
    return facing(inset(worn, 0.015), JOINT, dice.tone(FLOOR_STONES), 0.05);
  }).painted((color, { x, y }) => color.lerp(MOSS, mossiness * Math.max(0, 1 - Math.hypot(x - 0.2, y) / 1.4)));
  return group(laidFlat(stones).at(0, -JOINT, 0), underside());
}

function drain(): Shape {
  const bars = repeat(4, (bar) => box([0.07, 0.03, 0.94], IRON).at(0.2 * bar - 0.3, -0.035, 0));
  const rim = box([0.98, JOINT, 0.1], IRON).at(0, -JOINT, 0.44);
  const pit = laidFlat(decal(rectangle(-0.45, -0.45, 0.45, 0.45), SOOT)).at(0, 0.008 - JOINT, 0);
  return group(flagstones("aabbbc aabbbc dd..ee dd..ee fggghh fggghh", 5, 0.55), pit, bars, rim.around(4));
}

function boards(): Shape {
  const dice = new Dice(6);
  const planks = repeat(6, (row) => {
    const [bottom, joint] = [0.5 * row - HALF, [-0.6, 0.7, -0.1, 0.9, -0.8, 0.3][row]];
    return each(
      [rectangle(-HALF, bottom, joint, bottom + 0.5), rectangle(joint, bottom, HALF, bottom + 0.5)],
      (plank) =>
        group(
          facing(inset(plank, 0.008), JOINT, shade(dice.tone(WOODS), 0.9), 0.025),
          each([plank[0][0] + 0.12, plank[1][0] - 0.12], (x) =>
            decal(circle(0.025, 4), IRON).at(x, bottom + 0.25, JOINT + 0.003),
          ),
        ),
    );
  });
  return group(laidFlat(planks).at(0, -JOINT, 0), underside());
}

/** A flight that is one cell wide and two long, and rises one storey to the north. */
function stairs(): Shape {
  const dice = new Dice(7);
  const steps = 15;
  const [rise, tread] = [CELL / steps, (2 * CELL) / steps];
  const flight = repeat(steps, (step) => {
    const joint = (step % 2 ? 0.5 : -0.5) + dice.within(0.3);
    const stones = [rectangle(-HALF, -tread / 2, joint, tread / 2), rectangle(joint, -tread / 2, HALF, tread / 2)];
    return each(stones, (stone) => laidFlat(slab(stone, rise, shade(dice.tone(DRESSED_STONES), 0.62), 0.035))).at(
      0,
      rise * (step + 0.5),
      CELL - tread * (step + 0.5),
    );
  });
  // Seen from the east, the steps lie on a wedge of masonry, with a course of stones under every second step.
  const wedge: Outline = [
    [tread - CELL, 0],
    [CELL, 0],
    [CELL, CELL - rise],
  ];
  const courses = repeat(7, (course) => {
    const [bottom, start] = [2 * rise * course, 2 * tread * (course + 1) - CELL];
    return repeat(7 - course, (stone) => {
      const left = start + 2 * tread * stone;
      const outline = rectangle(
        stone ? left - (course % 2) * tread : left,
        bottom,
        Math.min(CELL, left + 2 * tread - (course % 2) * tread),
        bottom + 2 * rise,
      );
      return facing(inset(outline, 0.01), 0.05, shade(dice.tone(DRESSED_STONES), 0.55));
    });
  });
  const side = courses.at(0, 0, HALF - 0.08).turnY(90);
  return group(flight, slab(wedge, CELL - 0.16, MORTAR).turnY(90), side.mirrored());
}

export const FLOORS: Model[] = [
  { name: "floor", shape: flagstones("aaabbc aaabbc ddeeec ddeeef gghhhf gghhhf", 1) },
  { name: "floor_slabs", shape: flagstones("aabbbb aabbbb aaccdd eeccdd eefffg eefffg", 2) },
  { name: "floor_cobbled", shape: flagstones("aabccd aaeccd ffeggh ijjggh ijjkll mmnkll", 3) },
  { name: "floor_mossy", shape: flagstones("abbccc abbccc ddefgg ddhigg jjkkll jjkkll", 4, 0.9) },
  { name: "floor_drain", shape: drain() },
  { name: "floor_boards", shape: boards() },
];

export const STAIRS: Model = { name: "stairs", shape: stairs() };
