import { describe, expect, it } from "vitest";
import { offerLinkBack } from "../../../src/editor/core/entities/door-links.ts";
import { copySelected, cutSelected, duplicateSelected } from "../../../src/editor/core/entities/entity-copies.ts";
import {
  deleteSelected,
  idError,
  moveSelectedToLayer,
  renameEntity,
  setField,
} from "../../../src/editor/core/entities/entity-edits.ts";
import { searchEntities } from "../../../src/editor/core/entities/entity-search.ts";
import { renamingLevel } from "../../../src/editor/core/entities/field-rewrites.ts";
import { brush } from "../../../src/editor/core/tools/brush.ts";
import { changeType, removeType, renameType } from "../../../src/editor/entities/type-edits.ts";
import { actionFor } from "../../../src/editor/problems/fixes.ts";
import { writeProject } from "../../../src/formats/project/write.ts";
import { Layer } from "../../../src/index.ts";
import { CHEST, EntityDriver, gameOf, levelWith } from "../../support/projects/entities.ts";

function edit(entities = [], { selected = entities.slice(0, 1).map(({ id }) => id), others = [], ...more } = {}) {
  const driver = new EntityDriver(gameOf([levelWith("town", entities, more.level), ...others], more.project));
  driver.editor.entities.selected.value = selected;
  return driver;
}

const textOf = ({ editor }) => writeProject(editor.project).map(({ content }) => content);

describe("placing", () => {
  it("snaps along the surface, numbers the ids, and is one step each", () => {
    const tool = edit();
    tool.editor.chooseEntityType("chest");
    tool.click([3.4, 0, 2.1]);
    tool.editor.entities.snap.value = 0;
    tool.click([5.123456, 0, 2]);
    expect([tool.get("chest_1").at, tool.get("chest_2").at]).toEqual([
      [3.5, 0, 2],
      [5.1235, 0, 2],
    ]);
    tool.editor.document.undo();
    expect([tool.ids, tool.editor.entities.selected.value]).toEqual([["chest_1"], ["chest_1"]]);
  });

  it("stays on a wall and on a slope, and hangs a light clear of them", () => {
    const tool = edit();
    const wall = { surface: { point: [2.03, 1.4, 3.6], normal: [1, 0, 0] } };
    tool.editor.chooseEntityType("marker");
    tool.click([0, 0, 0], wall);
    tool.click([0, 0, 0], { surface: { point: [0.4, 0.4, 0], normal: [-Math.SQRT1_2, Math.SQRT1_2, 0] } });
    tool.editor.chooseEntityType("light");
    tool.click([0, 0, 0], wall);
    tool.click([1, 0, 1]);
    expect(["marker_1", "marker_2", "light_1", "light_2"].map((id) => tool.get(id).at)).toEqual([
      [2.03, 1.5, 3.5],
      [0.5, 0.5, 0],
      [2.28, 1.5, 3.5],
      [1, 1.5, 1],
    ]);
  });

  it("gives a level with no entities a layer for them, which Escape and undo take away again", () => {
    const tool = edit();
    const names = () => tool.editor.level.layers.map(({ name }) => name);
    tool.editor.chooseEntityType("marker");
    tool.press([[1, 0, 1]]).cancel();
    expect([names(), tool.editor.document.unsaved]).toEqual([["Things"], false]);
    tool.click([1, 0, 1]);
    expect(names()).toEqual(["Things", "Entities"]);
    tool.editor.document.undo();
    expect(names()).toEqual(["Things"]);
  });

  it("goes to a layer that was picked for entities, but not to one that was picked for tiles or in another level", () => {
    const tool = edit([{ id: "a" }], { others: [levelWith("cave", [{ id: "b" }])] });
    const { editor } = tool;
    for (const level of editor.project.levels) level.layers = [...level.layers, new Layer("Water")];
    const place = () => {
      editor.chooseEntityType("marker");
      tool.click([0, 0, 0]);
      return editor.entityIndex.find(editor.entities.selected.value[0]).layer.name;
    };
    editor.chooseTool(brush);
    expect(editor.layer.name).toBe("Water");
    editor.choice.pickLayer({ name: "Water" });
    expect([place(), editor.layer.name]).toEqual(["Things", "Things"]);
    editor.choice.pickLayer({ name: "Water" });
    expect(place()).toBe("Water");
    tool.open("cave");
    expect(place()).toBe("Things");
  });

  it("starts a scene with its root's scale, and stands it with its back to a wall", () => {
    const tool = edit([], { project: { cellSize: [2, 2, 2] } });
    const corners = [
      [-1, 0, -0.25],
      [1, 0, 0.5],
      [0, 1, 0],
    ];
    const scene = { ...CHEST, pose: { scale: [2, 2, 2] }, look: { ...CHEST.look, mesh: [{ corners }] } };
    tool.editor.assets.scenes = new Map([["chest.tscn", scene]]);
    tool.editor.chooseEntityType("chest");
    tool.click([0, 0, 0], { surface: { point: [5, 1.4, 3], normal: [1, 0, 0] } });
    expect(tool.get("chest_1")).toMatchObject({ at: [5.25, 1.5, 3], rotation: [0, 90, 0], scale: [2, 2, 2] });
  });

  it("lifts an entity out of the gap between two planks", () => {
    const tool = edit();
    tool.editor.chooseEntityType("marker");
    for (const y of [0.95, 1.04]) tool.click([0, 0, 0], { surface: { point: [0, y, 0], normal: [0, 1, 0] } });
    expect(tool.ids.map((id) => tool.get(id).at[1])).toEqual([1, 1.04]);
  });

  it("draws a path click by click, until Escape", () => {
    const tool = edit();
    tool.editor.chooseEntityType("path");
    for (const x of [1, 2, 4]) tool.click([x, 0, 1]);
    tool.editor.backOut();
    tool.click([9, 0, 9]);
    expect(tool.get("path_1").fields.points.map(([x]) => x)).toEqual([0, 1, 3]);
  });

  it("drags out a trigger's floor and a path's first stretch", () => {
    const tool = edit();
    const path = [
      [1, 0, 1],
      [4, 0, -1],
    ];
    for (const type of ["trigger", "path"]) {
      tool.editor.chooseEntityType(type);
      tool.drag(path);
    }
    expect(tool.get("trigger_1")).toMatchObject({ at: [2.5, 0, 0], fields: { size: [3, 2, 2] } });
    expect(tool.get("path_1").fields.points).toEqual([
      [0, 0, 0],
      [3, 0, -2],
    ]);
  });
});

describe("dragging", () => {
  const east = (from, by) => [from, [from[0] + by, from[1], from[2]]];

  it("an entity keeps its height above the floor, takes the selection along, and changes one line each", () => {
    const tool = edit([{ id: "lamp", at: [1, 2, 1] }, { id: "b", at: [5, 0, 5] }, { id: "c" }], {
      selected: ["lamp", "b"],
    });
    const before = textOf(tool)[0].split("\n");
    tool.drag(east([1.2, 2.1, 1], 3), { entity: "lamp" });
    expect([tool.get("lamp").at, tool.get("b").at]).toEqual([
      [4, 2, 1],
      [8, 0, 5],
    ]);
    const after = textOf(tool)[0].split("\n");
    expect([after.length, after.filter((line, index) => line !== before[index]).length]).toEqual([before.length, 2]);
  });

  it("is no step if the mouse never moves, or comes back", () => {
    const tool = edit([{ id: "a", at: [1.3, 0, 1] }]);
    tool.click([1.3, 0, 1], { entity: "a" });
    tool.drag([...east([2, 0, 1], 2), [2, 0, 1]], { handle: { kind: "move", axis: 0 } });
    expect([tool.get("a").at, tool.editor.document.lastStep]).toEqual([[1.3, 0, 1], undefined]);
  });

  it("an arrow moves along its axis only, in cells of any size", () => {
    const tool = edit([{ id: "a", at: [1, 0, 1] }], { project: { cellSize: [4, 2, 4] } });
    tool.drag(
      [
        [1, 1, 1],
        [3, 2.6, 1],
      ],
      { handle: { kind: "move", axis: 1 } },
    );
    expect(tool.get("a").at).toEqual([1, 1.5, 1]);
  });

  it("a ring turns several about their middle, by Godot's angles", () => {
    const tool = edit(
      [
        { id: "a", at: [1, 0, 0], rotation: [30, 0, 0] },
        { id: "b", at: [-1, 0, 0] },
      ],
      { selected: ["a", "b"] },
    );
    tool.editor.entities.gizmo.value = "turn";
    tool.drag(
      [
        [2, 0, 0],
        [0.1, 0, -2],
      ],
      { handle: { kind: "turn", axis: 1 } },
    );
    expect(tool.get("a")).toMatchObject({ at: [0, 0, -1], rotation: [30, 90, 0] });
  });

  it("in 2D, a ring that is dragged clockwise saves a positive angle", () => {
    const tool = edit([{ id: "a" }], { level: { kind: "2d", view: "top" } });
    tool.editor.entities.gizmo.value = "turn";
    tool.drag(
      [
        [2, 0, 0],
        [2, 0, 2],
      ],
      { handle: { kind: "turn" } },
    );
    expect(textOf(tool)[0]).toContain('"at": [0, 0], "rotation": 45 }');
  });

  it("a stem scales one axis, and never to nothing", () => {
    const tool = edit([{ id: "a" }]);
    tool.editor.entities.gizmo.value = "scale";
    tool.drag(east([1, 0, 0], 1), { handle: { kind: "scale", axis: 0 } });
    expect(tool.get("a").scale).toEqual([2, 1, 1]);
    tool.drag(east([1, 0, 0], -5), { handle: { kind: "scale", axis: 0 } });
    expect(tool.get("a").scale).toEqual([0.25, 1, 1]);
  });

  it("a face of a turned volume leaves the opposite face where it is", () => {
    const tool = edit([{ id: "a", type: "trigger", rotation: [0, 90, 0] }]);
    const faceAt = (side) =>
      tool.handles.find((each) => each.kind === "face" && each.axis === 2 && each.side === side).at;
    tool.drag(east(faceAt(1), 3), { handle: { kind: "face", axis: 2, side: 1 } });
    expect([tool.get("a").fields.size, faceAt(1)[0], faceAt(-1)[0]]).toEqual([
      [2, 2, 5],
      expect.closeTo(4),
      expect.closeTo(-1),
    ]);
  });

  it("adds, moves and removes a path's points", () => {
    const tool = edit([{ id: "a", type: "path", at: [1, 0, 1] }]);
    tool.click([2.5, 0, 1], { handle: { kind: "new-point", index: 1 } });
    tool.drag(east([4, 0, 1], 2), { handle: { kind: "point", index: 2 } });
    tool.click([1, 0, 1], { handle: { kind: "point", index: 0 }, isAdding: true });
    expect(tool.get("a").fields.points).toEqual([
      [1.5, 0, 0],
      [5, 0, 0],
    ]);
  });

  it("leaves a locked layer alone, and says so", () => {
    const tool = edit([{ id: "a" }]);
    tool.editor.level.layers[0].locked = true;
    tool.drag(east([0, 0, 0], 3), { entity: "a" });
    expect([tool.get("a").at, tool.handles]).toEqual([[0, 0, 0], []]);
    expect(tool.editor.notices.shown.value.get("info").text).toBe('The layer "Things" is locked.');
    tool.editor.chooseEntityType("marker");
    tool.click([5, 0, 5]);
    expect(tool.ids).toEqual(["a"]);
  });

  it("does not list the level's entities or its problems again", () => {
    const tool = edit([{ id: "a", fields: { to: { entity: "gone" } } }, { id: "b" }]);
    const lists = () => ["shown", "links", "problems"].map((name) => tool.editor.entityIndex[name]);
    const before = lists();
    tool.drag(east([0, 0, 0], 3), { entity: "a" });
    expect(lists().map((list, index) => list === before[index])).toEqual([true, true, true]);
    setField(tool.editor, "to", undefined);
    expect(lists().map(({ length }) => length)).toEqual([2, 0, 0]);
  });
});

it("Shift adds to the selection and takes from it, and a drag over nothing selects what is within", () => {
  const tool = edit([{ id: "a" }, { id: "b" }, { id: "c" }]);
  const { selected } = tool.editor.entities;
  tool.click([0, 0, 0], { entity: "b", isAdding: true });
  tool.click([0, 0, 0], { entity: "a", isAdding: true });
  expect(selected.value).toEqual(["b"]);
  tool.click([0, 0, 0], { within: ["a", "c"] });
  expect(selected.value).toEqual(["a", "c"]);
});

describe("references", () => {
  const pair = () =>
    edit(
      [
        { id: "chest_1", type: "chest", fields: { key: { entity: "key_1" }, loot: [{ entity: "ring" }] } },
        { id: "key_1", at: [2, 1, 0] },
        { id: "ring" },
      ],
      {
        selected: ["chest_1", "key_1"],
        others: [
          levelWith("cave", [{ id: "key_1", type: "door", fields: { to: { entity: "key_1", level: "town" } } }]),
        ],
      },
    );

  it("among duplicates point at the duplicates, and others keep their targets", () => {
    const tool = pair();
    duplicateSelected(tool.editor);
    expect(tool.editor.entities.selected.value).toEqual(["chest_2", "key_2"]);
    expect(tool.get("chest_2").fields).toEqual({ key: { entity: "key_2" }, loot: [{ entity: "ring" }] });
  });

  it("of copies in another level name the level that they came from", () => {
    const tool = pair();
    copySelected(tool.editor);
    tool.open("cave");
    tool.editor.startPaste();
    tool.click([10, 0, 10]);
    expect(tool.get("chest_2").fields).toEqual({ key: { entity: "key_2" }, loot: [{ entity: "ring", level: "town" }] });
    expect([tool.get("key_2").at, tool.editor.entityIndex.problems]).toEqual([[12, 1, 10], []]);
  });

  it("follow an entity that is cut and pasted into another level", () => {
    const tool = pair();
    tool.editor.selectEntities(["key_1"]);
    cutSelected(tool.editor);
    tool.open("cave");
    tool.editor.startPaste();
    tool.click([0, 0, 0]);
    expect(tool.get("key_1").fields.to).toEqual({ entity: "key_2" });
    tool.open("town");
    expect(tool.get("chest_1").fields.key).toEqual({ entity: "key_2", level: "cave" });
  });

  it("follow a renamed entity and a renamed level, in every level, and undo restores the files", () => {
    const tool = pair();
    const { editor } = tool;
    const before = textOf(tool);
    expect([idError(editor, "ring", "key_1"), idError(editor, "a/b", "key_1")]).toEqual([
      '"ring" is taken.',
      expect.stringContaining("An id needs"),
    ]);
    renameEntity(editor, editor.entityIndex.find("key_1"), "gold key");
    editor.document.apply("Rename level", renamingLevel(editor.document, editor.level, "city"));
    expect(tool.get("chest_1").fields.key).toEqual({ entity: "gold key" });
    tool.open("cave");
    expect(tool.get("key_1").fields.to).toEqual({ entity: "gold key", level: "city" });
    editor.document.undo();
    editor.document.undo();
    expect(textOf(tool)).toEqual(before);
  });

  it("that are broken do not come to point at the next entity that is placed", () => {
    const tool = edit([{ id: "a", type: "chest", fields: { key: { entity: "marker_1" } } }]);
    tool.editor.chooseEntityType("marker");
    tool.click([0, 0, 0]);
    expect(tool.ids).toEqual(["a", "marker_2"]);
  });

  it("that a deletion breaks are problems, whose fix mends them", () => {
    const tool = pair();
    const { editor } = tool;
    editor.selectEntities(["ring"]);
    deleteSelected(editor);
    const [problem] = editor.entityIndex.problems;
    expect(problem).toMatchObject({ code: "missing-entity", entity: "chest_1" });
    actionFor(editor, problem.fix).run();
    expect([tool.get("chest_1").fields.loot, editor.entityIndex.problems]).toEqual([[], []]);
  });

  it("between two doors are offered the way back", () => {
    const tool = edit([{ id: "in", type: "door" }], { others: [levelWith("cave", [{ id: "out", type: "door" }])] });
    expect(tool.editor.entityIndex.problems[0].message).toContain('"in": the door leads nowhere');
    setField(tool.editor, "to", { entity: "out", level: "cave" });
    offerLinkBack(tool.editor);
    tool.editor.notices.shown.value.get("door").action.run();
    tool.open("cave");
    expect([tool.get("out").fields.to, tool.editor.entityIndex.problems]).toEqual([
      { entity: "in", level: "town" },
      [],
    ]);
  });

  it("are picked by a click, also in another level", () => {
    const tool = pair();
    const picked = [];
    tool.editor.entities.pending.value = { kind: "pick", field: "key", accept: (target) => picked.push(target) };
    tool.open("cave");
    tool.click([0, 0, 0]);
    tool.click([0, 0, 0], { entity: "key_1" });
    expect(picked).toEqual([{ level: "cave", entity: "key_1" }]);
  });
});

describe("types", () => {
  const chests = () =>
    edit([{ id: "a", type: "chest", fields: { coins: 7 } }], {
      others: [levelWith("cave", [{ id: "b", type: "chest", fields: { coins: 9 } }])],
    });

  it("a renamed variable's values are moved by the problem's fix, in every level", () => {
    const tool = chests();
    const action = actionFor(tool.editor, tool.editor.entityIndex.problems[0].fix);
    action.run();
    tool.open("cave");
    expect([action.label, tool.get("b").fields]).toEqual(['Move its values to "gold"', { gold: 9 }]);
  });

  it("a problem in a level that is not open is listed too, after the open one's", () => {
    const tool = chests();
    tool.open("cave");
    expect(tool.editor.entityIndex.problems.map(({ level }) => level)).toEqual(["cave", "town"]);
  });

  it("renaming a type or a declared field keeps its entities whole, and deleting it takes them along", () => {
    const tool = chests();
    const { editor } = tool;
    const type = () => editor.project.entities[0];
    changeType(editor, type(), { ...type(), fields: [{ name: "money", type: "int" }] }, ["coins", "money"]);
    renameType(editor, type(), "crate");
    tool.open("cave");
    expect([tool.get("b"), editor.entityIndex.problems]).toEqual([
      { id: "b", type: "crate", at: [0, 0, 0], fields: { money: 9 } },
      [],
    ]);
    removeType(editor, type());
    expect(textOf(tool).join()).not.toContain("entities");
  });
});

it("the search finds words in ids, types, layers and values", () => {
  const tool = edit([
    { id: "a", fields: { text: "Welcome to Éire" } },
    { id: "b", type: "chest" },
  ]);
  const upstairs = new Layer("Upstairs");
  tool.editor.level.layers = [...tool.editor.level.layers, upstairs];
  moveSelectedToLayer(tool.editor, upstairs);
  const found = (query) => searchEntities(tool.editor.entityIndex.shown, query).map(({ entity }) => entity.id);
  expect(["", "CHEST", "éire upst", "éire chest"].map(found)).toEqual([["b", "a"], ["b"], ["a"], []]);
});
