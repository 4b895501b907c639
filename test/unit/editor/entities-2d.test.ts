import { describe, expect, it } from "vitest";
import { noise } from "../../../scripts/pixel-art/canvas.ts";
import { entitiesIn, entityAt } from "../../../src/editor/core/2d/entity-picking.ts";
import { levelGrids } from "../../../src/editor/core/2d/grids/layer-grid.ts";
import { PlacedEntities } from "../../../src/editor/core/2d/placed-entities.ts";
import { rectsMeet } from "../../../src/editor/core/2d/rect.ts";
import { RectIndex } from "../../../src/editor/core/2d/rect-index.ts";
import { ReferenceArrows } from "../../../src/editor/core/2d/reference-arrows.ts";
import { duplicateSelected } from "../../../src/editor/core/entities/entity-copies.ts";
import { setField } from "../../../src/editor/core/entities/entity-edits.ts";
import {
  copySelection,
  cutSelection,
  deleteSelection,
  moveSelection,
  turnSelection,
} from "../../../src/editor/core/selection-edits.ts";
import { partProperties } from "../../../src/editor/core/tools/part-properties.ts";
import { eraseAlongPath } from "../../../src/editor/core/tools/right-button.ts";
import { select } from "../../../src/editor/core/tools/select.ts";
import { readStoredProject } from "../../../src/formats/project/read.ts";
import { inMemory } from "../../../src/formats/project/savable.ts";
import { writeProject } from "../../../src/formats/project/write.ts";
import { edit } from "../../support/editor-core.ts";
import { LAWN, sideView } from "../../support/editor-levels.ts";

const ROWS = `
  ........
  ..|.....
  ..|..==.
  ........
  ########`;

function open(...entities) {
  const user = edit(LAWN, sideView(ROWS));
  const [layer] = user.editor.level.layers;
  for (const { at, ...entity } of entities) layer.entities.set({ ...entity, at: [at[0], 0, at[1]] });
  const placed = new PlacedEntities(
    [layer],
    user.editor.entityIndex.definitions,
    levelGrids({}, {}),
    user.editor.assets,
  );
  return { user, editor: user.editor, layer, placed };
}

describe("a reference to a part", () => {
  /** The platform refers to the lift. */
  function referred() {
    const opened = open();
    opened.user.use(partProperties);
    opened.user.click([5, 2]);
    setField(opened.editor, "calls", { entity: "Lift_2_2" });
    return opened;
  }
  const lifts = ({ entityIndex }) =>
    entityIndex.shown.flatMap(({ entity, part }) =>
      entity.type === "lift" ? `${entity.id} ${part.part.x},${part.part.y} ${part.part.length}` : [],
    );

  it("survives growing at the anchor and losing every first cell, and a part in its old place is another", () => {
    const { user, editor } = referred();
    editor.chooseTile("lift");
    user.click([2, 3]);
    expect(lifts(editor)).toEqual(["Lift_2_2 2,3 3"]);
    user
      .press(
        [
          [2, 1],
          [2, 2],
        ],
        eraseAlongPath,
      )
      .release();
    user.use(select);
    user.click([2, 3]);
    moveSelection(editor, [-2, 0, 0]);
    editor.chooseTile("lift");
    user.click([2, 2]);
    expect([lifts(editor), editor.entityIndex.problems]).toEqual([["Lift_2_2-2 2,2 1", "Lift_2_2 0,3 1"], []]);
  });

  it("survives being turned", () => {
    const { user, editor } = referred();
    user.use(select);
    user.drag([2, 1], [2, 2]);
    turnSelection(editor);
    expect([lifts(editor), editor.entityIndex.problems]).toEqual([["Lift_2_2 2,1 1", "Lift_3_1 3,1 1"], []]);
  });

  it("stays with the original of a copy, and goes with what is cut", () => {
    const { user, editor } = referred();
    user.use(select);
    user.drag([2, 1], [2, 2]);
    copySelection(editor);
    editor.startPaste();
    user.click([0, 1]);
    expect(lifts(editor)).toEqual(["Lift_0_1 0,1 2", "Lift_2_2 2,2 2"]);
    user.drag([2, 1], [2, 2]);
    copySelection(editor);
    deleteSelection(editor);
    editor.startPaste();
    user.click([7, 1]);
    expect(lifts(editor)).toEqual(["Lift_0_1 0,1 2", "Lift_2_2 7,1 2"]);
  });

  it("goes to the copy between a part and an entity that are copied together, either way", () => {
    const { user, editor } = referred();
    const { layer } = editor.entityIndex.find("Platform_5_2");
    layer.entities.set({
      id: "switch_1",
      type: "marker",
      at: [3.5, 0, 1.5],
      fields: { opens: { entity: "Lift_2_2" } },
    });
    editor.selectEntities(["Platform_5_2"]);
    setField(editor, "lever", { entity: "switch_1" });
    user.use(select);
    user.drag([2, 1], [6, 2]);
    copySelection(editor);
    editor.startPaste();
    user.click([14, 2]);
    expect(editor.entityIndex.find("switch_2").entity.fields.opens).toEqual({ entity: "lift_1" });
    expect(editor.entityIndex.find("Platform_15_2").entity.fields.lever).toEqual({ entity: "switch_2" });
    editor.selectEntities(["switch_2", "lift_1"]);
    duplicateSelected(editor);
    expect(user.told).toContain("A part is moved and copied with its cells");
  });

  it("follows a part that is cut and pasted into another level", () => {
    const { user, editor } = referred();
    const { project, level } = editor;
    project.levels = [...project.levels, { ...level, name: "other", file: "other.json", layers: [] }];
    user.use(select);
    user.drag([2, 1], [2, 2]);
    cutSelection(editor);
    user.open("other");
    editor.startPaste();
    user.click([7, 1]);
    user.open(level.name);
    expect(editor.entityIndex.links).toEqual([{ from: "Platform_5_2", to: "Lift_2_2", level: "other" }]);
  });

  it("goes to the copy when both ends are copied", () => {
    const { user, editor } = referred();
    user.use(select);
    user.drag([2, 1], [6, 2]);
    copySelection(editor);
    editor.startPaste();
    user.click([14, 2]);
    expect(editor.entityIndex.links).toMatchObject([
      { from: "Platform_5_2", to: "Lift_2_2" },
      { from: "Platform_15_2", to: "lift_1" },
    ]);
    expect(lifts(editor)).toEqual(["Lift_2_2 2,2 2", "lift_1 12,2 2"]);
  });

  it("is saved in format 2, and undo leaves format 1", async () => {
    const { editor } = referred();
    const files = writeProject(editor.project);
    expect(files[0].content).toContain('"format": 2');
    const { levels } = await readStoredProject(inMemory(files), "tilewright.json");
    expect(levels[0].layers[0].get2D(2, 1)).toEqual({ family: "lift", id: "Lift_2_2" });
    editor.document.undo();
    expect(writeProject(editor.project)[0].content).toContain('"format": 1');
  });
});

describe("picking", () => {
  const ROOM = { id: "room", type: "trigger", at: [4, 2], fields: { size: [8, 4] } };

  it("takes the small thing inside a large one, and decoration only as a target", () => {
    const { editor, placed } = open(
      ROOM,
      { id: "walk", type: "path", at: [1, 3.5] },
      { id: "lamp", type: "light", at: [5.5, 2.5] },
    );
    const at = (x, y) => entityAt(editor, placed, [x, y], 0.3);
    expect([at(5.6, 2.6), at(6.5, 2.5), at(3, 3.55), at(7, 1), at(3.5, 4.5)]).toEqual([
      "lamp",
      "Platform_5_2",
      "walk",
      "room",
      undefined,
    ]);
    editor.entities.pending.value = { kind: "pick", field: "to", accept() {} };
    expect(at(3.5, 4.5)).toBe("Soil_3_4");
  });

  it("follows a volume that is turned", () => {
    const { editor, placed } = open({ ...ROOM, at: [40, 0], rotation: [0, -45, 0], fields: { size: [8, 1] } });
    expect([entityAt(editor, placed, [42, 2], 0.3), entityAt(editor, placed, [42, -2], 0.3)]).toEqual([
      "room",
      undefined,
    ]);
  });

  it("leaves decoration and locked layers out of a marquee", () => {
    const { editor, layer, placed } = open(ROOM);
    expect(entitiesIn(editor, placed, [0, 0, 5, 5])).toEqual(["room", "Lift_2_2"]);
    layer.locked = true;
    expect(entitiesIn(editor, placed, [0, 0, 5, 5])).toEqual([]);
  });
});

it("moving one of 10,000 entities makes only its own shape and arrows anew", () => {
  const doors = Array.from({ length: 10_000 }, (_, i) => ({
    id: `door_${i}`,
    type: "door",
    at: [10 * (i % 100), 10 * Math.floor(i / 100)],
    fields: { to: { entity: `door_${i ^ 1}` } },
  }));
  const { editor, layer, placed } = open(...doors);
  const arrows = new ReferenceArrows(placed, editor.entityIndex);
  arrows.update();
  for (const index of [placed.all, arrows.withinLevel]) index.takeChanges();
  for (const x of [50, 2]) layer.entities.set({ ...layer.entities.get("door_0"), at: [x, 0, 3] });
  arrows.update();
  expect(placed.all.takeChanges()).toEqual([
    [-0.5, -0.5, 0.5, 0.5],
    [1.5, 2.5, 2.5, 3.5],
  ]);
  expect(arrows.withinLevel.takeChanges()).toHaveLength(4);
  expect(arrows.at("door_1").map(({ from, to }) => `${from} ${to}`)).toEqual(["2,3 10,0", "10,0 2,3"]);
});

it("an index of rectangles finds what a search of them all does", () => {
  const rectOf = (seed) => {
    const [x, y, size] = [noise(seed, 1) * 400 - 200, noise(seed, 2) * 400 - 200, noise(seed, 3) ** 6 * 300];
    return [x, y, x + size, y + size * noise(seed, 4)];
  };
  const [index, plain] = [new RectIndex(), new Map()];
  for (let step = 0; step < 600; step++) {
    const key = Math.floor(noise(step) * 200);
    if (step % 5 === 0) for (const each of [index, plain]) each.delete(key);
    else [index.set(key, rectOf(step), key), plain.set(key, rectOf(step))];
    const area = rectOf(-step);
    expect(index.within(area).sort()).toEqual(
      [...plain].flatMap(([each, rect]) => (rectsMeet(rect, area) ? each : [])).sort(),
    );
  }
});
