import { describe, expect, it } from "vitest";
import {
  copySelection,
  cutSelection,
  deleteSelection,
  mirrorSelection,
  moveSelection,
  turnSelection,
} from "../../../src/editor/core/selection-edits.ts";
import { select } from "../../../src/editor/core/tools/select.ts";
import { Layer } from "../../../src/index.ts";
import { edit } from "../../support/editor-core.ts";
import { LAWN, sideView } from "../../support/editor-levels.ts";
import { layerFrom } from "../../support/levels.ts";

const LEGEND = { "#": "grass", H: "house", R: "roof" };
/** Three cells wide and two deep, from (2, 1, 2), with a rock in the north-west. */
const FLOORS = [LAWN, "# . ..HHH ..HHH", "# . ..HHH ..HHH", ". . ..RRR ..RRR"];
const HOUSE = { min: [2, 1, 2], max: [5, 4, 4] };

const DOOR = { id: "door_1", type: "door", at: [2.5, 1, 4.5], fields: { to: { entity: "lamp_1" } } };
const LAMP = { id: "lamp_1", type: "light", at: [4.5, 2, 4.1], rotation: [-30, 20, 0] };
const SIGN = { id: "sign_1", type: "marker", at: [7.5, 1, 2.5], fields: { about: { entity: "door_1" } } };

function village(entities = [DOOR, LAMP, SIGN]) {
  const things = new Layer("Things");
  for (const entity of entities) things.entities.set(entity);
  const user = edit(".", ({ levels }) => {
    levels[0].layers = [layerFrom(FLOORS, LEGEND), things];
    levels.push({ name: "other", file: "other.json", seed: 0, layers: [new Layer("Ground")] });
  });
  user.use(select);
  user.drag([2, 3, 2], [4, 3, 3]);
  return Object.assign(user, { things: things.entities });
}

const places = (entities) => Object.fromEntries([...entities].map(({ id, at }) => [id, at]));

function paste(user, place) {
  user.editor.startPaste();
  user.click(place);
}

it("a drag over a house takes all of it, whether it starts on the roof or on higher ground", () => {
  const user = village([]);
  expect(user.editor.selection.box.value).toEqual(HOUSE);
  user.editor.selection.clear();
  user.drag([0, 2, 0], [5, 2, 5]);
  expect(user.editor.selection.box.value).toEqual(HOUSE);
});

describe("the entities of a selection", () => {
  it("move with it in one step, keep their ids, and pick up none on the way", () => {
    const user = village();
    const before = places(user.things);
    moveSelection(user.editor, [3, 0, 0]);
    moveSelection(user.editor, [0, 0, 3]);
    expect(places(user.things)).toEqual({ ...before, door_1: [5.5, 1, 7.5], lamp_1: [7.5, 2, 7.1] });
    for (const _ of [1, 2]) user.editor.document.undo();
    expect([places(user.things), user.changes]).toEqual([before, {}]);
  });

  it("include those that the drag goes around, beyond the cells", () => {
    const user = village();
    user.editor.selection.clear();
    user.drag([1, 0, 1], [8, 0, 5]);
    moveSelection(user.editor, [1, 0, 0]);
    expect(user.things.get("sign_1").at).toEqual([8.5, 1, 2.5]);
  });

  it("turn and mirror with it, and so do their points", () => {
    const points = [
      [0, 0, 0],
      [2, 0, 1],
    ];
    const user = village([LAMP, { id: "p", type: "path", at: [2.5, 1, 2.5], fields: { points } }]);
    mirrorSelection(user.editor, 0);
    expect(user.things.get("lamp_1")).toMatchObject({ at: [2.5, 2, 4.1], rotation: [-30, -20, 0] });
    expect(user.things.get("p")).toMatchObject({ at: [4.5, 1, 2.5], fields: { points: [points[0], [-2, 0, 1]] } });
    mirrorSelection(user.editor, 0);
    mirrorSelection(user.editor, 2);
    expect(user.things.get("lamp_1")).toMatchObject({ at: [4.5, 2, 1.9], rotation: [-30, 160, 0] });
    mirrorSelection(user.editor, 2);
    turnSelection(user.editor);
    expect(user.things.get("lamp_1")).toMatchObject({ at: [1.9, 2, 4.5], rotation: [-30, -70, 0] });
    expect(user.things.get("p")).toMatchObject({ rotation: [0, -90, 0], fields: { points } });
  });

  it("are copied with new ids and with the references among them, into another level too", () => {
    const user = village();
    copySelection(user.editor);
    expect(user.told).toBe("Copied 18 cells and 2 entities.");
    paste(user, [7, 0, 7]);
    expect(user.things.get("door_2")).toMatchObject({ at: [6.5, 1, 8.5], fields: { to: { entity: "lamp_2" } } });
    user.open("other");
    paste(user, [1, -1, 1]);
    const [ground, things] = user.editor.level.layers;
    expect([ground.count, things.name, things.entities.size]).toEqual([18, "Things", 2]);
  });

  it("keep their ids when they are cut and pasted, and the references to them follow", () => {
    const user = village();
    cutSelection(user.editor);
    user.open("other");
    paste(user, [1, -1, 1]);
    expect(Object.keys(places(user.editor.level.layers[1].entities))).toEqual(["door_1", "lamp_1"]);
    expect([...user.things]).toEqual([{ ...SIGN, fields: { about: { entity: "door_1", level: "other" } } }]);
  });

  it("are deleted with it, unless their layer is locked", () => {
    const user = village();
    deleteSelection(user.editor);
    expect([...user.things]).toEqual([SIGN]);
    user.editor.document.undo();
    user.editor.level.layers[1].locked = true;
    deleteSelection(user.editor);
    expect(user.things.size).toBe(3);
  });

  it("stay upright in 2D, where only a volume turns", () => {
    const user = edit(LAWN, sideView("#### ####"));
    const { entities } = user.editor.layer;
    entities.set({ id: "m", type: "marker", at: [0.5, 0, 0.5] });
    entities.set({ id: "t", type: "trigger", at: [2, 0, 1], fields: { size: [4, 1] } });
    user.use(select);
    user.drag([0, 0], [3, 1]);
    turnSelection(user.editor);
    expect(entities.get("m")).toEqual({ id: "m", type: "marker", at: [2.5, 0, -0.5] });
    expect(entities.get("t")).toMatchObject({ at: [2, 0, 1], rotation: [0, -90, 0] });
  });
});
