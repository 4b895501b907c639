import { expect, it } from "vitest";
import { mergeProjects, textsOf } from "../../../src/editor/saving/merge.ts";
import { savableFiles } from "../../../src/formats/project/savable.ts";
import { layerFrom, projectOf } from "../../support/levels.ts";

const family = (name, more = {}) => ({ name, kit: "cube/grass", joins: [], ...more });
const level = (name, rows = "#", file = `${name}.level.json`) => ({
  kind: "3d",
  name,
  file,
  seed: 0,
  layers: [layerFrom(rows)],
});
const project = (levels, families = ["grass", "sand"], more = {}) =>
  projectOf([], { levels, families: families.map((each) => (each.name ? each : family(each))), ...more });

const BASE = project([level("a"), level("b")]);

/** The levels as "name file count", and the files in question. What is merged must be savable. */
async function merge(mine, theirs, answers = {}, onDisk = []) {
  const merged = mergeProjects({
    base: textsOf(BASE),
    mine,
    theirs,
    answers: new Map(Object.entries(answers)),
    onDisk,
  });
  await savableFiles(merged.project);
  const levels = merged.project.levels.map(
    ({ name, file, layers }) => `${name} ${file.split(".")[0]} ${layers[0].count}`,
  );
  return { ...merged.project, levels, conflicts: merged.conflicts.map(({ path }) => path) };
}

it("each level comes from the side that changed it", async () => {
  const merged = await merge(project([level("a", "##"), level("b")]), project([level("a"), level("b", "###")]));
  expect(merged).toMatchObject({ levels: ["a a 2", "b b 3"], conflicts: [] });
});

it("a level that both changed is a question, to which each answer is kept", async () => {
  const sides = [project([level("a", "##"), level("b")]), project([level("a", "###"), level("b", "####")])];
  expect((await merge(...sides)).conflicts).toEqual(["a.level.json"]);
  const answered = async (choice) => (await merge(...sides, { "a.level.json": choice }, ["a-2.level.json"])).levels;
  expect(await answered("mine")).toEqual(["a a 2", "b b 4"]);
  expect(await answered("theirs")).toEqual(["a a 3", "b b 4"]);
  expect(await answered("both")).toEqual(["a a 3", "a-2 a-3 2", "b b 4"]);
});

it("a level that one side deleted is a question only if the other changed it", async () => {
  expect(await merge(project([level("a")]), BASE)).toMatchObject({ levels: ["a a 1"], conflicts: [] });
  const changed = project([level("a"), level("b", "##")]);
  for (const sides of [
    [project([level("a")]), changed],
    [changed, project([level("a")])],
  ])
    expect((await merge(...sides)).conflicts).toEqual(["b.level.json"]);
});

it("new levels are all kept, even with one name and one file", async () => {
  const adding = (...more) => project([...BASE.levels, ...more]);
  expect(await merge(adding(level("new", "##")), adding(level("new", "###"), level("c")))).toMatchObject({
    levels: ["a a 1", "b b 1", "new new 3", "new-2 new-2 2", "c c 1"],
    conflicts: [],
  });
  expect((await merge(adding(level("new")), BASE, {}, ["new.level.json"])).levels.at(-1)).toBe("new new-2 1");
});

it("settings are merged one by one, and only one that both changed is a question", async () => {
  const mine = project(BASE.levels, [family("grass", { tint: "#ff0000" }), "sand", "moss"], { chunkSize: 32 });
  const theirs = project(BASE.levels, [family("grass", { collision: "none" }), "sand", "ice"], { cellSize: [2, 2, 2] });
  expect(await merge(mine, theirs)).toMatchObject({
    families: [{ tint: "#ff0000", collision: "none" }, { name: "sand" }, { name: "moss" }, { name: "ice" }],
    chunkSize: 32,
    cellSize: [2, 2, 2],
    conflicts: [],
  });
  theirs.chunkSize = 128;
  expect((await merge(mine, theirs)).conflicts).toEqual(["tilewright.json"]);
  expect(await merge(mine, theirs, { "tilewright.json": "theirs" })).toMatchObject({
    chunkSize: 128,
    families: { length: 4 },
  });
});

it("a family that one side deleted stays if the other has painted with it", async () => {
  const names = async (theirs) =>
    (await merge(project(BASE.levels, ["grass"]), theirs)).families.map(({ name }) => name);
  expect(await names(project([level("a"), level("b", "#s")]))).toEqual(["grass", "sand"]);
  expect(await names(project([level("a"), level("b", "##")], [family("grass", { joins: ["sand"] }), "sand"]))).toEqual([
    "grass",
  ]);
});
