/** Projects to paint terrain in, and a judge of what a build makes of them. */
import { PLATFORMER } from "../../../src/assets/built-in/platformer-rules.ts";
import { compileLevel2D } from "../../../src/compile/level-2d.ts";
import { box } from "../../../src/editor/core/tools/box.ts";
import { addLevel } from "../../../src/editor/levels/level-edits.ts";
import { addTerrainSet } from "../../../src/editor/terrain/starter-terrain.ts";
import { Layer } from "../../../src/index.ts";
import { SE } from "../../../src/model/mask.ts";
import { editFolder } from "../editor-core.ts";

const TEMPLATE = "examples/village";
const RELEASED = "test/fixtures/releases/0.1/village";

async function inNewLevel(folder) {
  const user = await editFolder(folder);
  addLevel(user.editor.document, "top", []);
  return user;
}

/** The platformer's rules have taken three of the village's names, as they do when that set is added first. */
async function withBothSets(folder) {
  const user = await editFolder(folder, ({ levels }) => {
    levels[0].layers = [new Layer("Ground")];
  });
  const { project, assets, document } = user.editor;
  const free = (name) => (PLATFORMER.rules.some(({ kind }) => kind === name) ? `${name}-2` : name);
  assets.sheets = new Map([...assets.sheets].map(([name, sheet]) => [free(name), sheet]));
  const village = project.terrain;
  Object.assign(project, { terrain: [], parts: PLATFORMER });
  document.changed();
  addTerrainSet(user.editor, village);
  return user;
}

export const LEVELS = {
  "the template": () => editFolder(TEMPLATE),
  "a new level": () => inNewLevel(TEMPLATE),
  "a level with both starter sets": () => withBothSets(TEMPLATE),
  "0.1's village": () => editFolder(RELEASED),
  "a new level of 0.1's village": () => inNewLevel(RELEASED),
  "0.1's terrain with both starter sets": () => withBothSets(RELEASED),
};

/** A terrain's name in the village, whatever it had to be renamed to. */
export const plainName = (name) => name?.replace(/-2$/, "");

export const choose = ({ editor }, name) =>
  editor.chooseTile([...editor.tiles.terrains.keys()].find((each) => plainName(each) === name) ?? name);

export function paintBox(user, name, from, to = from) {
  choose(user, name);
  user.use(box);
  user.drag(from, to);
}

/** Compiles the open level. `at` says what is drawn in a cell, from the bottom up, and how the walk grid has it. */
export function built({ editor }) {
  const level = compileLevel2D(editor, { level: editor.level, layers: editor.document.shownLayers });
  const drawn = new Map();
  for (const placed of level.layers.flatMap(({ terrain }) => terrain)) {
    const isOnCorners = editor.assets.sheets.get(placed.terrain.name).matching === "corners";
    const key = String(placed.at);
    if (!isOnCorners || placed.tile.mask & SE) drawn.set(key, [...(drawn.get(key) ?? []), placed]);
  }
  const at = (x, y) => {
    // Decks are drawn over all ground, whatever their layer.
    const tiles = (drawn.get(`${x},${y}`) ?? []).toSorted((a, b) => Number(Boolean(a.deck)) - Number(Boolean(b.deck)));
    const ground = tiles.findLast(({ terrain }) => terrain.role !== "deck" && terrain.role !== "decoration");
    return {
      tiles,
      names: tiles.map(({ terrain }) => plainName(terrain.name)),
      ground: plainName(ground?.terrain.name),
      height: level.walkGrid?.groundAt(x, y)?.height,
      isWalkable: level.walkGrid?.floorAt(x, y) !== undefined,
    };
  };
  return { level, at };
}

/** The ground that is seen along a row, each cell as its terrain and its height. */
export function rowOf(user, [left, y], length) {
  const { at } = built(user);
  const cells = Array.from({ length }, (_, index) => at(left + index, y));
  return cells.map(({ ground, height }) => (ground ? `${ground}^${height}` : ".")).join(" ");
}
