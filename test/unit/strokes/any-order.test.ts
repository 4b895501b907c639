import { expect, it } from "vitest";
import { randomAt } from "../../../src/base/random.ts";
import { box } from "../../../src/editor/core/tools/box.ts";
import { brush } from "../../../src/editor/core/tools/brush.ts";
import { fill } from "../../../src/editor/core/tools/fill.ts";
import { line } from "../../../src/editor/core/tools/line.ts";
import { joinedLine } from "../../../src/editor/core/tools/tool-areas.ts";
import { writeProject } from "../../../src/formats/project/write.ts";
import { built, LEVELS, plainName } from "../../support/tiles/strokes.ts";

const FIRST_SEED = Number(process.env.TILEWRIGHT_SEED ?? 1);
const RUNS = Number(process.env.TILEWRIGHT_RUNS ?? 1);
const STROKES = 72;

/** What a designer expects of the village's terrain. It is written out here, and not read from the settings. */
const HEIGHTS = { water: 0, grass: 0, hill: 1, highland: 2 };
const MEETS_HILLS = ["cliff", "stairs"];
const SOLID = ["water", "cliff", "pond", "waterfall", "footing"];
/** In the template this corner has sea, grass, a hill, a highland, cliffs, stairs, paths, trees and a bridge. */
const [WIDTH, DEPTH] = [18, 18];

const SIDES = [
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
];
const cellsOf = ([left, top], [right, bottom]) =>
  Array.from({ length: (right - left + 1) * (bottom - top + 1) }, (_, index) => [
    left + (index % (right - left + 1)),
    top + Math.floor(index / (right - left + 1)),
  ]);

function cellsUnder(tool, from, to) {
  if (tool === fill) return [from];
  if (tool === box) return cellsOf(...[Math.min, Math.max].map((pick) => [pick(from[0], to[0]), pick(from[1], to[1])]));
  return joinedLine([from[0], 0, from[1]], [to[0], 0, to[1]]).map(([x, , y]) => [x, y]);
}

function checkCell(terrain, [x, y], before, after, stroke) {
  const [name, was, now] = [plainName(terrain.name), before.at(x, y), after.at(x, y)];
  const where = `${stroke}, at (${x}, ${y})`;
  if (terrain.role === "deck" || terrain.role === "decoration") {
    expect(now.names.lastIndexOf(name), where).toBeGreaterThan(now.names.lastIndexOf(now.ground));
    expect([now.ground, now.height], where).toEqual([was.ground, was.height]);
    return;
  }
  expect([now.ground, now.isWalkable], where).toEqual([name, !SOLID.includes(name)]);
  const height = HEIGHTS[name] ?? was.height ?? 0;
  const ofHills = MEETS_HILLS.includes(name) ? SIDES.map(([right, down]) => after.at(x + right, y + down).height) : [];
  expect([height, ...ofHills.filter((each) => each > height)], where).toContain(now.height);
}

const ALL_LEVELS = {
  ...LEVELS,
  "the template with its layers upside down": async () => {
    const user = await LEVELS["the template"]();
    user.editor.level.layers = user.editor.level.layers.toReversed();
    return user;
  },
};

const runs = Object.keys(ALL_LEVELS).flatMap((level, index, { length }) =>
  Array.from({ length: RUNS }, (_, run) => [level, FIRST_SEED + run * length + index]),
);

it.each(runs)(
  "every stroke in %s shows at its height, changes no other cell's ground, and is one undo (seed %i)",
  async (level, seed) => {
    const user = await ALL_LEVELS[level]();
    const { editor } = user;
    let draws = 0;
    const below = (limit) => Math.floor((randomAt(draws++, 0, 0, seed) / 2 ** 30) * limit);
    const saved = () => writeProject(editor.project).map(({ content }) => content);
    const [atFirst, firstStep] = [saved(), editor.document.lastStep];
    let [bag, before, steps] = [[], built(user), 0];
    for (let count = 0; count < STROKES; count++) {
      // Every terrain comes up in each round, and the ground with a height of its own twice.
      if (bag.length === 0)
        bag = [...editor.tiles.terrains.values()].flatMap((each) =>
          plainName(each.name) in HEIGHTS ? [each, each] : each,
        );
      const [terrain] = bag.splice(below(bag.length), 1);
      const tool = [brush, line, box, box, fill][below(5)];
      const from = [below(WIDTH), below(DEPTH)];
      const to = from.map((at) => at + below(13) - 6);
      const stroke = `stroke ${count}: ${terrain.name} with ${tool.label} from (${from}) to (${to})`;
      const { lastStep } = editor.document;
      editor.notices.close("info");
      editor.chooseTile(terrain.name);
      user.use(tool);
      user.drag(from, to);
      if (tool === fill && user.told?.startsWith("Nothing encloses")) {
        expect(editor.document.lastStep, stroke).toBe(lastStep);
        continue;
      }
      steps += Number(editor.document.lastStep !== lastStep);
      const after = built(user);
      const cells = cellsUnder(tool, from, to);
      for (const at of cells) checkCell(terrain, at, before, after, stroke);
      if (terrain.role === "deck" && tool !== fill) checkDeck(terrain, from, before, after, stroke);

      const painted = new Set(cells.map(String));
      for (const at of cellsOf([-7, -7], [WIDTH + 7, DEPTH + 7]).filter((each) => !painted.has(String(each)))) {
        const [was, now] = [before.at(...at), after.at(...at)];
        if (was.ground === now.ground && was.height === now.height) continue;
        // Only a fill goes further, and only over ground like that which was clicked.
        expect([tool.label, was.ground], `${stroke}, at (${at})`).toEqual(["Fill", before.at(...from).ground]);
        checkCell(terrain, at, before, after, stroke);
      }
      before = after;
    }
    expect(steps).toBeGreaterThan(STROKES / 2);
    for (let step = 0; step < steps; step++) editor.document.undo();
    expect([editor.document.lastStep, saved()]).toEqual([firstStep, atFirst]);
  },
);

/** A deck goes on at the height of one like it that it starts by, or else starts at the highest land there. */
function checkDeck(terrain, [x, y], before, after, stroke) {
  const heightsAt = ({ at, level }, place) =>
    at(...place).tiles.flatMap((each) =>
      each.terrain === terrain ? level.walkGrid.deckHeights[each.deck.deckNumber - 1] : [],
    );
  const near = [[0, 0], ...SIDES].map(([right, down]) => [x + right, y + down]);
  const begun = near.flatMap((place) => heightsAt(before, place));
  const banks = near
    .map((place) => before.at(...place))
    .flatMap(({ isWalkable, height }) => (isWalkable ? height : []));
  const wanted = begun.length > 0 ? begun : banks.length > 0 ? [Math.max(...banks)] : undefined;
  if (wanted)
    expect(
      heightsAt(after, [x, y]).some((height) => wanted.includes(height)),
      stroke,
    ).toBe(true);
}
