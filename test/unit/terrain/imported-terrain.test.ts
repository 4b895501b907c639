import { join } from "node:path";
import { expect, it } from "vitest";
import { placedLayout } from "../../../src/assets/terrain/layouts.ts";
import { randomAt } from "../../../src/base/random.ts";
import { box } from "../../../src/editor/core/tools/box.ts";
import { brush } from "../../../src/editor/core/tools/brush.ts";
import { fill } from "../../../src/editor/core/tools/fill.ts";
import { eraseAlongPath } from "../../../src/editor/core/tools/right-button.ts";
import { gridSpaceOf } from "../../../src/model/project.ts";
import { runCommand } from "../../support/command.ts";
import { drawing, scratch, writePixels } from "../../support/disk.ts";
import { editFolder } from "../../support/editor-core.ts";
import { describePublicFiles } from "../../support/needs.ts";
import { FILL, sheetOfLayout, WANG_COLOURS, WANG_TILES, wangMap } from "../../support/tiles/terrain-art.ts";

const SIDE = 20;

async function imported(path) {
  const folder = join(scratch(), "project");
  expect((await runCommand(["import", path, "-o", folder])).stderr).toBe("");
  return editFolder(folder);
}

async function importedWangMap(orientation = undefined) {
  const folder = scratch({ "map.tmx": wangMap(SIDE, orientation) });
  await writePixels(
    join(folder, "land.png"),
    drawing(256, 32, () => FILL),
  );
  return imported(join(folder, "map.tmx"));
}

function paint(user, terrain, tool, ...path) {
  user.editor.chooseTile(terrain);
  user.use(tool);
  user.drag(...path);
}

const cornersAt = ({ editor }, at) => {
  const [column, row] = editor.level.layers[0].get2D(...at).tile;
  return WANG_TILES[row * 16 + column];
};

/** The map's north-west corners, as the first letters of their colours. */
const cornersIn = (user, [left, top], [width, height]) =>
  drawing(width, height, (x, y) => WANG_COLOURS[cornersAt(user, [left + x, top + y])[3] - 1][0]).map((row) =>
    row.join(""),
  );

it.each(["orthogonal", "isometric", "staggered"])(
  "after any strokes on a Wang set of corners, all tiles of an %s map agree where they meet",
  async (orientation) => {
    const user = await importedWangMap(orientation);
    const { project, level } = user.editor;
    const space = gridSpaceOf(project, level);
    // Where a cell's corners lie, from its middle and in half cells. A diamond's north-east corner is its right one.
    const steps = (orientation === "orthogonal" ? "1,-1 1,1 -1,1 -1,-1" : "1,0 0,1 -1,0 0,-1")
      .split(" ")
      .map((step) => step.split(",").map(Number));
    let draws = 0;
    const below = (limit) => randomAt(draws++, 0, 0, 1) % limit;
    for (let count = 0; count < 40; count++) {
      const [colour, [from, to]] = [below(3), drawing(2, 2, () => 4 + below(SIDE - 8))];
      paint(user, WANG_COLOURS[colour], [brush, box][below(2)], from, to);
      for (const at of [from, to]) expect(cornersAt(user, at), `stroke ${count}`).toEqual(Array(4).fill(colour + 1));
      const seen = new Map();
      const clashes = [];
      level.layers[0].forEach2D((x, y) => {
        for (const [index, each] of cornersAt(user, [x, y]).entries()) {
          const place = String(space.centreOf(x, y).map((middle, axis) => middle + steps[index][axis] * 8));
          if ((seen.get(place) ?? each) !== each) clashes.push([x, y]);
          seen.set(place, each);
        }
      });
      expect(clashes, `stroke ${count}`).toEqual([]);
    }
    expect(level.layers.map(({ count }) => count)).toEqual([SIDE * SIDE, 0]);
  },
);

it("one terrain pushes another back, a fill takes all of one, and erasing leaves the ground beneath", async () => {
  const user = await importedWangMap();
  paint(user, "water", box, [2, 2], [8, 3]);
  paint(user, "dirt", brush, [7, 2]);
  expect(cornersIn(user, [1, 1], [10, 5])).toEqual([
    "gggggggggg",
    "gwwwwgddgg",
    "gwwwwgddgg",
    "gwwwwggggg",
    "gggggggggg",
  ]);
  paint(user, "dirt", fill, [2, 2]);
  user.press([[7, 2]], eraseAlongPath).release();
  expect(cornersIn(user, [1, 2], [10, 3])).toEqual(["gddddggggg", "gddddggggg", "gddddggggg"]);
  for (let step = 0; step < 4; step++) user.editor.document.undo();
  expect(user.editor.level.layers[0].holds(({ tile }) => String(tile) !== "0,0")).toBe(false);
});

it("a blob joins the plain tiles that are there, and changes only the sides that it touches", async () => {
  const folder = scratch({
    "tilewright.json": {
      format: 2,
      tilesets: [{ name: "land", sheet: "land.png", tileSize: [16, 16] }],
      terrain: [{ name: "ground", tileset: "land", layout: "blob-12x4", paintsTiles: true }],
      levels: ["a.level.json"],
    },
    // The first tile is open to the west, as at the edge of a map.
    "a.level.json": { format: 2, name: "a", view: "side", layers: [{ name: "L", tiles: [[0, 0, "land", "3,3"]] }] },
  });
  await writePixels(join(folder, "land.png"), sheetOfLayout("blob-12x4"));
  const user = await editFolder(folder);
  const masks = () =>
    [0, 1, 2].map(
      (x) =>
        placedLayout("blob-12x4").find(({ at }) => String(at) === String(user.editor.level.layers[0].get2D(x, 0)?.tile))
          ?.mask,
    );
  paint(user, "ground", brush, [1, 0], [2, 0]);
  expect(masks()).toEqual([24, 24, 8]);
  user.press([[1, 0]], eraseAlongPath).release();
  expect(masks()).toEqual([8, undefined, 0]);
});

describePublicFiles("Godot's terrains", (folder) => {
  it.each(["Dirt", "Dirt-2", "Dirt-3"])(
    "%s, taken away and painted again, has the tiles that Godot chose",
    async (name) => {
      const example = "godot-terrain-docs/starter_project/terrain_modes/topdown_example/topdown_example.tscn";
      const user = await imported(join(folder, example));
      const { level, tiles } = user.editor;
      const { tileset, tiles: marks, matching } = tiles.terrains.get(name);
      const layer = level.layers.find((each) => each.holds(({ family }) => family === tileset));
      layer.visible = true;
      const cells = [];
      layer.forEach2D((x, y, { tile }) => cells.push({ at: [x, y], tile: String(tile) }));
      const own = cells.filter((cell) =>
        marks.some(({ tile, mask }) => String(tile) === cell.tile && (matching !== "corners" || mask === 165)),
      );
      expect(own.length).toBeGreaterThan(2);
      for (const { at } of own) paint(user, name.replace("Dirt", "Grass"), brush, at);
      expect(cells.some(({ at, tile }) => String(layer.get2D(...at).tile) !== tile)).toBe(true);
      for (const { at } of own) paint(user, name, brush, at);
      expect(own.map(({ at }) => String(layer.get2D(...at).tile))).toEqual(own.map(({ tile }) => tile));
    },
  );
});
