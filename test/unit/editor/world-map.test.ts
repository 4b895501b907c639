import { describe, expect, it } from "vitest";
import { boundsOfLevel, neighboursOf } from "../../../src/compile/world.ts";
import { WaysOut } from "../../../src/editor/core/ways-out.ts";
import { MapState } from "../../../src/editor/world/map-state.ts";
import { addLevelBeside, freePlaceFor } from "../../../src/editor/world/world-edits.ts";
import { Layer } from "../../../src/index.ts";
import { edit } from "../../support/editor-core.ts";
import { LAWN, sideView } from "../../support/editor-levels.ts";
import { layerFrom } from "../../support/levels.ts";

const level = (name, rows, place) => ({ name, file: `${name}.json`, seed: 0, layers: [layerFrom(rows)], place });

/** A lawn of 10 x 10 at the origin, and a strip of 4 x 2 that starts at its own cell (1, 0). A cell is 4 pixels. */
function world(place) {
  const { editor } = edit(LAWN, ({ levels }) => {
    levels[0].place = [0, 0, 0];
    levels.push(level("strip", ".#### .####", place));
  });
  const state = new MapState(editor);
  state.camera.zoom(4 / state.camera.cell[0]);
  const [lawn, strip] = editor.project.levels;
  const drag = (from, to, snaps = true) => {
    state.grab(strip, state.camera.toPixels(from))(to && state.camera.toPixels(to), snaps);
    const { guides } = state.drag.value;
    state.drop();
    return guides;
  };
  return { editor, state, lawn, strip, drag };
}

it("a level's bounds are those of its visible cells, wherever they lie in their bricks", () => {
  const [layer, hidden] = [new Layer("a"), Object.assign(layerFrom("#"), { visible: false })];
  const cells = [
    [-17, 15, 3],
    [31, -1, 3],
    [5, 16, 47],
    [90, 90, 90],
  ];
  for (const at of cells) layer.set(at, { family: "grass" });
  layer.set(cells[3], undefined);
  expect(boundsOfLevel({ layers: [layer, hidden] })).toEqual({ min: [-17, -1, 3], max: [32, 17, 48] });
  expect(boundsOfLevel({ layers: [hidden] })).toBeUndefined();
});

describe("a level that is dragged", () => {
  it("snaps to a near edge and otherwise to whole cells, keeps its height, and is one step of undo", () => {
    const { editor, lawn, strip, drag } = world([30, 2, 30]);
    expect(drag([31, 30], [11.4, 4.3])).toEqual([[10, 0, 10, 10]]);
    expect([strip.place, neighboursOf(lawn, editor.project.levels).length]).toEqual([[9, 2, 4], 1]);
    drag([10, 4], [11.4, 4.3], false);
    expect([strip.place, neighboursOf(lawn, editor.project.levels).length]).toEqual([[10, 2, 4], 0]);
    for (const _ of [1, 2]) editor.document.undo();
    expect([strip.place, editor.document.lastStep]).toEqual([[30, 2, 30], undefined]);
  });

  it("comes out of the tray by its middle, is flagged where it overlaps, and goes back", () => {
    const { state, strip, drag } = world(undefined);
    drag([0, 0], [9, 5], false);
    expect(state.overlaps.value.map(({ rect }) => rect)).toEqual([[7, 4, 10, 6]]);
    drag([9, 5], undefined);
    expect([strip.place, state.overlaps.value]).toEqual([undefined, []]);
  });

  it("is not replaced behind the history's back by a newer version from disk", () => {
    const { editor, strip, drag } = world([30, 0, 30]);
    drag([31, 30], [50, 50]);
    expect(editor.document.refresh([{ ...strip }])).toBe(false);
  });
});

it("a 2D level with a tile size of its own is measured in the project's cells, and is walked into at the same pixel", () => {
  const { editor } = edit(LAWN, (project) => {
    const side = (name, place, grid) => ({ ...level(name, "#### ####", place), kind: "2d", view: "side", grid });
    project.levels = [side("large", [0, 0, 0], { tileSize: [32, 32] }), side("small", [8, 0, 2], { tileSize: [8, 8] })];
  });
  expect(new MapState(editor).placed.value.map(({ rect }) => rect)).toEqual([
    [0, 0, 8, 4],
    [8, 2, 10, 3],
  ]);
  expect(new WaysOut(editor).from([4.25, 0, 1.25])).toMatchObject({ level: { name: "small" }, at: [1, 0, 1] });
});

it("a level that is put on the map by its button lies against the others, and covers more once it is painted", () => {
  const { editor, state, strip } = world(undefined);
  strip.place = freePlaceFor(editor.project, strip);
  strip.layers[0].set([8, 0, 0], { family: "grass" });
  editor.document.changed();
  expect(state.placed.value[1].rect).toEqual([10, 0, 18, 2]);
});

it("doors are followed to where their targets are now, and one whose target is gone has no end", () => {
  const { editor, state, lawn, strip } = world([30, 0, 30]);
  const door = (id, entity) => ({ id, type: "door", at: [1, 1, 2], fields: { to: { entity, level: "strip" } } });
  for (const entity of [door("a", "mat"), door("b", "gone")]) lawn.layers[0].entities.set(entity);
  for (const x of [2, 3]) {
    strip.layers[0].entities.set({ id: "mat", type: "marker", at: [x, 1, 0.5] });
    editor.document.changed();
    expect(state.links.value.map(({ from, to, isDoor }) => [from.at, to.at, isDoor])).toEqual([
      [[1, 2], [x, 0.5], true],
      [[1, 2], undefined, true],
    ]);
  }
});

describe("a level that is added beside another", () => {
  it.each([0, 1, 2, 3])("on side %i touches it, and continues its land but not its trees", (side) => {
    const { editor } = edit(["### ### ###", "TTT T.T TTT"], ({ levels }) =>
      Object.assign(levels[0], { place: [5, 2, 7], environment: { sea: false } }),
    );
    addLevelBeside(editor, editor.level, side, []);
    const { level: added, project } = editor;
    const corners = [
      [-11, 2, 7],
      [5, 2, -9],
      [8, 2, 7],
      [5, 2, 10],
    ];
    expect([added.place, added.layers[0].count, added.environment]).toEqual([corners[side], 48, { sea: false }]);
    expect([neighboursOf(added, project.levels).length, new MapState(editor).overlaps.value]).toEqual([1, []]);
  });

  it("has the same view, and is empty if that side has no land", () => {
    const { editor } = edit(LAWN, (project) => {
      sideView("==== ....")(project);
      project.levels[0].place = [0, 0, 0];
    });
    addLevelBeside(editor, editor.level, 0, []);
    expect([editor.level.view, editor.level.layers[0].count, editor.level.place]).toEqual(["side", 0, [-28, 0, 0]]);
  });
});
