import { describe, expect, it } from "vitest";
import { deleteCounted } from "../../../src/editor/core/rename-and-delete.ts";
import { changeHeightmaps } from "../../../src/editor/heightmaps/heightmap-edits.ts";
import { addLevel, changingEnvironment, renameLevel } from "../../../src/editor/levels/level-edits.ts";
import { mergedTexts, mergeProjects, textsOf } from "../../../src/editor/saving/merge.ts";
import { readStoredProject } from "../../../src/formats/project/read.ts";
import { inMemory } from "../../../src/formats/project/savable.ts";
import { writeProject } from "../../../src/formats/project/write.ts";
import { edit } from "../../support/editor-core.ts";
import { layerFrom, projectOf } from "../../support/levels.ts";

const doorTo = (level) => ({ id: "door", type: "door", at: [0.5, 1, 0.5], fields: { to: { entity: "mat", level } } });

function level(name, entities = [], more = {}) {
  const layer = layerFrom("#");
  for (const entity of entities) layer.entities.set(entity);
  return { kind: "3d", name, file: `${name}.level.json`, seed: 0, layers: [layer], ...more };
}

const project = (levels, more = {}) => projectOf([], { levels, ...more });
const targetOf = ({ layers }) => layers[0].entities.get("door").fields.to.level;

it("an environment keeps only what differs from its defaults, so putting it back gives the files it had", () => {
  const { editor } = edit();
  const before = textsOf(editor.project);
  const change = (settings) => {
    changingEnvironment(editor.level, settings).apply();
    return editor.level.environment;
  };
  expect(change({ sky: false, sunBearing: 220, playerHeight: 2 })).toEqual({ sky: false, playerHeight: 2 });
  expect(change({ sea: true, sunEnergy: 0 })).toEqual({ sky: false, sea: true, playerHeight: 2 });
  expect(change({ sky: true, playerHeight: undefined })).toBeUndefined();
  expect(textsOf(editor.project)).toEqual(before);
});

it("the doors into a level follow its new name, and deleting it counts its entities", async () => {
  const user = edit("#", ({ levels }) => levels[0].layers[0].entities.set(doorTo("Level")));
  const { document, project } = user.editor;
  addLevel(document, undefined, [], { environment: { sky: false } });
  document.markSaved(document.lastStep);
  renameLevel(document, document.level, "Cellar");
  expect([targetOf(project.levels[0]), document.level.environment]).toEqual(["Cellar", { sky: false }]);
  await deleteCounted(user.editor, { name: "test", layers: project.levels[0].layers, run() {} });
  expect(user.told).toContain("its 1 cell and 1 entity");
});

it("a level that is named as soon as it is added gets a file of that name, in the same step", () => {
  const { document, project } = edit().editor;
  addLevel(document, undefined, []);
  renameLevel(document, document.level, "Test");
  expect([document.level.name, document.level.file]).toEqual(["Test", "test-2.level.json"]);
  document.undo();
  expect([project.levels.length, document.lastStep]).toEqual([1, undefined]);
});

it("entities follow the ground when a heightmap's settings change, however quickly", async () => {
  const source = { kind: "heightmap", image: "a.png", family: "grass", heights: 4, offset: [0, 0, 0], channels: false };
  const files = {
    list: async () => undefined,
    readImage: async () => ({ width: 2, height: 1, channels: 1, data: Uint8Array.of(255, 128) }),
  };
  const { editor } = edit(".");
  const { layer } = editor;
  layer.sources = [source];
  const places = { peak: [0.5, 4, 0.5], lamp: [1.5, 3.5, 0.5], cloud: [1.5, 30, 0.5] };
  for (const [id, at] of Object.entries(places)) layer.entities.set({ id, type: "marker", at });
  const double = () => changeHeightmaps(editor, files, layer, "Change", ([s]) => [{ ...s, heights: s.heights * 2 }]);
  const heights = () => Array.from(layer.entities, ({ at }) => at[1]);
  await Promise.all([double(), double()]);
  expect(heights()).toEqual([16, 9.5, 30]);
  editor.document.undo();
  expect([heights(), layer.sources[0].heights]).toEqual([[8, 5.5, 30], 8]);
});

describe("a merge", () => {
  const merge = (base, mine, theirs) =>
    mergeProjects({ base: textsOf(base), mine, theirs, answers: new Map(), onDisk: [] });
  /** A draft is the project's files, and is read again like this. */
  const asDraft = (of) => readStoredProject(inMemory(writeProject(of)), "tilewright.json");

  it("of a draft keeps entities, types, places, fields and environments from both sides", async () => {
    const chest = (...names) => ({ name: "chest", fields: names.map((name) => ({ name, type: "int" })) });
    const levelFields = [{ name: "music", type: "text" }];
    const gold = { id: "c", type: "chest", at: [0.25, 1, 0], rotation: [0, 45, 0], fields: { gold: 3 } };
    const a = level("a", [gold], { place: [1, 2, 3], fields: { music: "é\n" } });
    const b = level("b", [doorTo("a")], { environment: { sky: false, playerHeight: 1.7 } });
    const merged = merge(
      project([level("a"), level("b")]),
      await asDraft(project([a, level("b")], { entities: [chest("gold")], levelFields })),
      project([level("a"), b], { entities: [chest("keys"), { name: "sign" }] }),
    );
    const wanted = project([a, b], { entities: [chest("gold", "keys"), { name: "sign" }], levelFields });
    expect([merged.conflicts, mergedTexts(merged)]).toEqual([[], textsOf(wanted)]);
  });

  it("that renames my new level, to keep it apart from theirs, takes my doors along and leaves theirs", () => {
    const sides = ["a", "b"].map((from) =>
      project([
        ...["a", "b"].map((name) => level(name, name === from ? [doorTo("new")] : [])),
        level("new", [], { seed: from.charCodeAt(0) }),
      ]),
    );
    const merged = merge(project([level("a"), level("b")]), ...sides);
    expect([mergedTexts(merged).get("a.level.json").includes("new-2"), targetOf(sides[0].levels[0])]).toEqual([
      true,
      "new",
    ]);
    merged.following.apply();
    expect(merged.project.levels.slice(0, 2).map(targetOf)).toEqual(["new-2", "new"]);
  });

  it("takes a door of mine to a level that they have renamed", () => {
    const merged = merge(
      project([level("a"), level("b")]),
      project([level("a", [doorTo("b")]), level("b")]),
      project([level("a"), level("b", [], { name: "Cellar" })]),
    );
    merged.following.apply();
    expect(targetOf(merged.project.levels[0])).toBe("Cellar");
  });
});
