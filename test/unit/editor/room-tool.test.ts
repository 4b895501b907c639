import { describe, expect, it } from "vitest";
import { ShownEntities } from "../../../src/editor/3d/entities/shown-entities.ts";
import { Editor } from "../../../src/editor/core/editor.ts";
import { entitiesIn } from "../../../src/editor/core/entities-among-cells.ts";
import { mirrorSelection, turnSelection } from "../../../src/editor/core/selection-edits.ts";
import { commit } from "../../../src/editor/core/stroke.ts";
import { brush } from "../../../src/editor/core/tools/brush.ts";
import { entityTool } from "../../../src/editor/core/tools/entities.ts";
import { roomTool } from "../../../src/editor/core/tools/room.ts";
import { Layer } from "../../../src/index.ts";
import { toModel } from "../../../src/library/project.ts";
import { box, changeRoom, JOINTED, packProject, roomsFrom } from "../../support/projects/rooms.ts";

const FAMILIES = [
  { name: "crypt", kit: "crypt", joins: [] },
  { name: "block", kit: "cube/block", joins: [] },
  { name: "road", kit: "cube/path", joins: [], collision: "solid" },
];

function open(layer = new Layer("Rooms"), models = [...JOINTED, "tile", "shelves", "crate", "banner"]) {
  const { project, assets } = toModel(packProject(layer, models, { families: FAMILIES }));
  const editor = new Editor(project, assets);
  /** The mouse looks straight down at a point, which is on a room or else on the grid. */
  const pointerAt = (point) => {
    const cell = point.map(Math.floor);
    const hit = layer.get(cell) && { layer, cell, point, normal: [0, 1, 0] };
    return { hit, place: cell, atHeight: (y) => [point[0], y, point[2]], follow: (from) => from };
  };
  const use = (tool, from, to = from) => {
    const drag = tool.press(editor, pointerAt(from));
    drag?.move(pointerAt(to));
    drag?.release();
  };
  return {
    editor,
    layer,
    use,
    act(action, from, to = undefined) {
      editor.rooms.action.value = action;
      use(roomTool, from, to);
    },
    remove: (point) => commit(editor, "Remove", roomTool.rightClick.changes(pointerAt(point).hit, editor)),
    told: () => editor.notices.shown.value.get("info")?.text,
  };
}

function cellsOf(layer) {
  const cells = {};
  layer.forEach((at, { room = {} }) => {
    cells[at] = room;
  });
  return cells;
}

const at = (x, z, y = 0) => [x + 0.5, y, z + 0.5];

describe("dragging a room", () => {
  it("lays a floor with walls, which a room that touches it shares, as one step of undo each", () => {
    const { act, layer, editor } = open();
    act("room", at(1, 1), at(0, 0));
    act("room", at(2, 0), at(3, 0));
    expect(cellsOf(layer)).toEqual(cellsOf(roomsFrom("aabb aa..")));
    editor.document.undo();
    expect(cellsOf(layer)).toEqual(cellsOf(roomsFrom("aa aa")));
  });

  it("over the edge of another joins the two, and within one walls off a third", () => {
    const { act, layer } = open(roomsFrom("aa aa"));
    act("room", at(1, 1), at(3, 1));
    expect(cellsOf(layer)).toEqual(cellsOf(roomsFrom("aa.. aaaa")));
    act("room", at(3, 1));
    expect(cellsOf(layer)).toEqual(cellsOf(roomsFrom("aa.. aaab")));
  });

  it("over a bare floor has walls all around", () => {
    const { act, layer } = open();
    act("floor", at(0, 0));
    act("room", at(0, 0), at(1, 1));
    expect(cellsOf(layer)).toEqual(cellsOf(roomsFrom("aa aa")));
  });

  it("is a bare floor in a pack that has no walls", () => {
    const { act, layer } = open(undefined, ["floor"]);
    act("room", at(0, 0));
    expect(cellsOf(layer)).toEqual({ "0,0,0": {} });
  });

  it("keeps the doorway of the room beside it", () => {
    const { act, layer } = open(changeRoom(roomsFrom("a"), [0, 0, 0], { east: "doorway" }));
    act("room", at(1, 0));
    expect([layer.get([0, 0, 0]).room.east, layer.get([1, 0, 0]).room.west]).toEqual(["doorway", "doorway"]);
  });

  it("is on the grid's storey when that lies above what is pointed at, and has the picked models", () => {
    const { act, layer, editor } = open(roomsFrom("a"));
    editor.floors.gridHeight.value = 1;
    editor.rooms.picked.value = { floor: "tile", wall: "shelves" };
    act("room", at(0, 0));
    expect(layer.get([0, 1, 0]).room).toMatchObject({ floor: "tile", north: { model: "shelves" } });
  });

  it("says why it leaves out solid cells", () => {
    const { act, layer, told } = open();
    layer.set([1, 0, 0], { family: "block" });
    act("room", at(0, 0), at(1, 0));
    expect([layer.get([1, 0, 0]), told()]).toEqual([{ family: "block" }, expect.stringContaining("solid cells")]);
  });
});

describe("a click", () => {
  it("makes a wall a doorway for both rooms, and a right click takes it back a step at a time", () => {
    const { act, remove, layer } = open(roomsFrom("ab"));
    const between = () => [layer.get([0, 0, 0]).room.east, layer.get([1, 0, 0]).room.west];
    act("doorway", [0.95, 0.5, 0.5]);
    expect(between()).toEqual(["doorway", "doorway"]);
    remove([1.05, 0.9, 0.5]);
    expect(between()).toEqual(["wall", "wall"]);
    remove([1.05, 0.9, 0.5]);
    expect(between()).toEqual([undefined, undefined]);
  });

  it("says so where there is no wall, or the pack has no such piece", () => {
    const { act, told } = open(roomsFrom("aaa aaa aaa"), ["floor", "wall"]);
    act("doorway", at(1, 1));
    expect(told()).toBe("Click a wall to make it a doorway.");
    act("stairs", at(1, 1));
    expect(told()).toContain('"crypt" has no stairs');
  });

  it("puts stairs that rise toward the nearest side, or the way of a drag, and any of their cells removes them", () => {
    const { act, remove, layer } = open(roomsFrom("aaa aaa aaa"));
    act("stairs", [1.5, 0, 1.2]);
    expect(layer.get([1, 0, 1]).room).toEqual({ stairs: { to: "north" } });
    act("stairs", [1.5, 0, 1.2], at(2, 1));
    expect(layer.get([1, 0, 1]).room).toEqual({ stairs: { to: "east" } });
    remove([2.4, 0.7, 1.5]);
    expect(cellsOf(layer)).toEqual(cellsOf(roomsFrom("aaa aaa aaa")));
  });
});

it("a wall needs no floor, and its cells go when it does", () => {
  const { act, remove, layer } = open();
  act("wall", [0.5, 0, 0.1], [1.5, 0, 0.4]);
  expect(cellsOf(layer)).toEqual({
    "0,0,0": { floor: false, north: "wall" },
    "1,0,0": { floor: false, north: "wall" },
  });
  remove([0.5, 0.5, 0.05]);
  expect(layer.count).toBe(1);
});

it("a selection takes its walls and stairs along when it is turned or mirrored", () => {
  const { editor, layer } = open(
    changeRoom(new Layer("Rooms"), [0, 0, 0], { north: "window", stairs: { to: "west" } }),
  );
  editor.selection.box.value = { min: [0, 0, 0], max: [1, 1, 1] };
  turnSelection(editor);
  expect(layer.get([0, 0, 0]).room).toEqual({ east: "window", stairs: { to: "north" } });
  mirrorSelection(editor, 0);
  expect(layer.get([0, 0, 0]).room).toEqual({ west: "window", stairs: { to: "north" } });
  mirrorSelection(editor, 2);
  expect(layer.get([0, 0, 0]).room).toEqual({ west: "window", stairs: { to: "south" } });
});

it("a block that is painted on a floor shares its cell, on a layer of its own", () => {
  const { editor, use } = open(roomsFrom("a"));
  editor.chooseTile("block");
  use(brush, at(0, 0));
  const families = () => editor.level.layers.map((layer) => [layer.name, layer.get([0, 0, 0])?.family]);
  expect(families()).toEqual([
    ["Rooms", "crypt"],
    ["On Rooms", "block"],
  ]);
  editor.document.undo();
  expect(families()).toEqual([["Rooms", "crypt"]]);
});

it("a floor tile takes the place of a bare floor, and says so where walls are in its way", () => {
  const { editor, use, act, layer, told } = open(roomsFrom("aaa aaa aaa"));
  editor.chooseTile("road");
  use(brush, at(1, 1));
  use(brush, at(0, 0));
  expect([layer.get([1, 0, 1]).family, layer.get([0, 0, 0]).family]).toEqual(["road", "crypt"]);
  expect(told()).toBe('That cell has "crypt" in it. Use Repaint to replace that.');
  act("floor", at(1, 1));
  expect(layer.get([1, 0, 1]).family).toBe("crypt");
});

describe("the things in a room", () => {
  function furnished() {
    const { editor, layer, act } = open(roomsFrom(["ab", "c"]));
    const places = {
      inside: [0.9, 0.5, 0.5],
      outside: [-0.1, 0.5, 0.5],
      nextDoor: [1.1, 0.5, 0.5],
      onRoof: [1.5, 1, 0.5],
    };
    for (const [id, at] of Object.entries({ ...places, upstairs: [0.5, 1.005, 0.5] }))
      layer.entities.set({ id, type: "crypt/crate", at });
    layer.entities.set({ id: "banner", type: "crypt/banner", at: [0.975, -0.1, 0.5], rotation: [0, 90, 0] });
    layer.entities.set({ id: "guard", type: "marker", at: [0.5, 1, 0.5] });
    return { editor, layer, act };
  }

  it("are selected with it, but not those on the other side of its walls or its ceiling", () => {
    const found = entitiesIn(furnished().editor, { min: [0, 0, 0], max: [1, 1, 1] });
    expect(found.map(({ entity }) => entity.id)).toEqual(["inside", "outside"]);
  });

  it("are cut away with it", () => {
    const { editor, layer } = furnished();
    const { definitions } = editor.entityIndex;
    const setting = { levelName: "test", layers: [layer], definitions, cellSize: [4, 4, 4], ceiling: 1 };
    const shown = new ShownEntities(setting, () => {}).update(setting);
    expect(shown.map(({ id }) => id)).toEqual(["inside", "outside", "nextDoor", "onRoof", "banner"]);
  });

  it("are erased with it, if they are props", () => {
    const { editor, layer, act } = furnished();
    const ids = () => Array.from(layer.entities, ({ id }) => id).sort();
    act("erase", at(1, 0));
    expect(ids()).toEqual(["guard", "inside", "onRoof", "outside", "upstairs"]);
    editor.document.undo();
    expect(ids()).toHaveLength(7);
  });
});

describe("a new prop", () => {
  function place(editor, type, point, normal) {
    editor.chooseEntityType(type);
    const aim = {
      screen: [0, 0],
      ray: { origin: point, direction: [0, -1, 0] },
      cast: () => ({ point, normal, model: "room" }),
      handleAmong: () => undefined,
    };
    entityTool.press(editor, { aim }).release();
    return editor.entityIndex.find(editor.entities.selected.value[0]).entity;
  }

  it("hangs with its back on a wall and its middle at the mouse, within its storey", () => {
    const { editor } = open();
    expect(place(editor, "crypt/banner", [0.05, 0.6, 0.3], [1, 0, 0])).toEqual({
      id: "banner_1",
      type: "crypt/banner",
      at: [-0.025, 0.1, 0.3],
      rotation: [0, 90, 0],
    });
    expect(place(editor, "crypt/crate", [0.05, 1.1, 0.3], [1, 0, 0]).at).toEqual([0.175, 1, 0.3]);
  });

  it("faces out of its wall, even when it is put on the side of a brick", () => {
    const { editor } = open(roomsFrom("aa aa"));
    expect(place(editor, "crypt/banner", [0.07, 0.6, 1.3], [0, 0, 1]).rotation).toEqual([0, 90, 0]);
  });

  it("lies flat on a wall if it was modelled facing east, and is held by its foot if it was modelled far away", () => {
    const screen = ["screen", { mesh: box([0, 0, -0.6], [0.08, 1, 0.6]) }];
    const stray = ["stray", { mesh: box([7, 1, 4], [8, 2, 5]) }];
    const { editor } = open(undefined, [screen, stray]);
    expect(place(editor, "crypt/screen", [0.3, 0.5, 0.05], [0, 0, 1])).toMatchObject({
      at: [0.3, 0.375, 0.05],
      rotation: [0, -90, 0],
    });
    expect(editor.assets.packs.get("crypt").models.get("stray").bounds()).toEqual({
      min: [-0.5, 0, -0.5],
      max: [0.5, 1, 0.5],
    });
  });

  it("is given a random turn and size if those are asked for", () => {
    const { editor } = open();
    editor.entities.randomTurn.value = true;
    editor.entities.randomSize.value = true;
    const placed = [1, 2, 3, 4].map((dice) => {
      editor.entities.dice.value = dice;
      return place(editor, "crypt/crate", [0.3, 0.21, 0.3], [0, 1, 0]);
    });
    expect(new Set(placed.map(({ rotation }) => rotation[1])).size).toBe(4);
    expect(new Set(placed.map(({ scale }) => scale[0])).size).toBe(4);
    for (const { at, scale } of placed) {
      expect([at, scale]).toEqual([[0.3, 0.21, 0.3], Array(3).fill(scale[0])]);
      expect(Math.abs(Math.log(scale[0]))).toBeLessThanOrEqual(Math.log(1.25));
    }
  });
});
