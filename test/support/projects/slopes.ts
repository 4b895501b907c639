import { randomAt } from "../../../src/base/random.ts";
import { Layer } from "../../../src/index.ts";

const grass = (slope, turn) => ({ family: "grass", slope, turn });
const LEGEND = {
  "#": grass(),
  1: grass(1),
  2: grass(2),
  4: grass(4),
  "^": grass(2, 0),
  ">": grass(2, 1),
  v: grass(2, 2),
  "<": grass(2, 3),
  s: { family: "sand" },
  b: { family: "sand", slope: 4 },
  "/": { family: "stairs" },
  r: { family: "ramp" },
  "=": { family: "bridge" },
  "~": { family: "water" },
  p: { family: "path" },
  f: { family: "fence" },
  H: { family: "house" },
  T: { family: "tree" },
  g: { family: "tall-grass" },
};

/**
 * A layer drawn from above, one drawing a floor, from `origin` up. A digit is grass that slopes with that run, and an
 * arrow is grass with a run of 2 and a turn.
 */
export function slopesFrom(floors, origin = [0, 0, 0], layer = new Layer("Ground")) {
  for (const [y, floor] of [floors].flat().entries()) {
    for (const [z, row] of floor.trim().split(/\s+/).entries()) {
      for (const [x, sign] of [...row].entries())
        if (sign !== ".") layer.set([origin[0] + x, origin[1] + y, origin[2] + z], LEGEND[sign]);
    }
  }
  return layer;
}

/**
 * A square of land with round hills on it, where every floor has a band of slopes around it. So all of it is one
 * surface, which can be walked in any direction.
 */
export function slopingHills({ size, run, floors, seed = 1, origin = [0, 0, 0] }, layer = new Layer("Ground")) {
  const columns = Array.from({ length: size * size }, (_, i) => [i % size, Math.floor(i / size)]);
  const margin = floors * (run + 1) + 3;
  const peaks = Array.from({ length: Math.ceil((size / margin) ** 2 / 8) + 1 }, (_, i) =>
    [0, 1].map((axis) => margin + (randomAt(i, axis, 0, seed) % (size - 2 * margin))),
  );
  const grown = (cells, by) => {
    const wider = new Set();
    for (const cell of cells)
      for (let z = -by; z <= by; z++) for (let x = -by; x <= by; x++) wider.add(cell + x + z * size);
    return wider;
  };
  const isOnPeak = ([x, z]) => peaks.some(([peakX, peakZ]) => Math.abs(x - peakX) + Math.abs(z - peakZ) < 3);
  let level = new Set([...columns.keys()].filter((i) => isOnPeak(columns[i])));
  const paint = (i, y, cell) => layer.set([origin[0] + columns[i][0], origin[1] + y, origin[2] + columns[i][1]], cell);
  for (let y = floors; y > 0; y--) {
    const banded = grown(level, run);
    for (const i of banded) paint(i, y, level.has(i) ? grass() : grass(run));
    // Every second floor has a terrace, which is narrower on its slanting sides.
    const terrace = y % 2 === 0 ? [] : [...banded].flatMap((i) => [i - 1, i + 1, i - size, i + size]);
    level = new Set([...banded, ...terrace]);
  }
  for (const i of columns.keys()) paint(i, 0, grass());
  return layer;
}

/**
 * Hills of each run side by side, over several chunks of 16 cells, and straight walks that cross them along both axes,
 * along the grid's lines and at slants. A walk goes from one point on the plain to another. South of the hills are
 * lanes with strips, valleys, a ridge, mixed runs, a cut and a bridge.
 */
export function slopeCourse() {
  const [size, layer, walks] = [28, new Layer("Ground"), []];
  for (const [index, run] of [1, 2, 4].entries()) {
    const west = index * size - 7;
    slopingHills({ size, run, floors: run === 4 ? 2 : 3, seed: 4, origin: [west, 0, -5] }, layer);
    const walk = (...ends) => {
      const [from, to] = ends.map(([x, z]) => [west + x, 1, z - 5]);
      walks.push({ run, from, to });
    };
    for (let at = 8; at <= 20; at += 0.75) {
      walk([1, at], [27, at]);
      walk([at, 27], [at, 1]);
      walk([27, at - 6], [1, 34 - at]);
      walk([at - 7, 1], [at + 7, 27]);
    }
    walk([1, 1], [27, 27]);
    walk([1, 27], [27, 1]);
  }
  const lanes = `
    ..4444#2222#22..
    ................
    ..>><<..442#22..
    ................
    ..####..........
    ..22#22.........
    ..####..........
    ................
    ..22======22....
    ................
    ..1#11#1..r#1...
    ................
    .22#22====22#22.`;
  slopesFrom([`${"#".repeat(18)} `.repeat(15)], [-1, 0, 27], layer);
  slopesFrom([lanes], [0, 1, 28], layer);
  for (const [z, run] of [
    [0, 2],
    [2, 2],
    [5, 2],
    [8, 2],
    [10, 1],
    [12, 2],
  ]) {
    const [from, to] = [0, 16].map((x) => [x, 1, 28.5 + z]);
    walks.push({ run, from, to }, { run, from: to, to: from });
  }
  return { layer, walks };
}
