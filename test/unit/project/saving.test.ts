import { cpSync, existsSync } from "node:fs";
import { basename, join } from "node:path";
import { describe, expect, it } from "vitest";
import { Layer, load, ProblemError, serializeProject } from "../../../src/index.ts";
import { diskFiles, saveProject } from "../../../src/node/index.ts";
import { ISLAND_64, scratch, snapshot } from "../../support/disk.ts";
import { mapNaming } from "../../support/formats/tile-maps.ts";
import { layerFrom, projectOf } from "../../support/levels.ts";
import { savedCells } from "../../support/server.ts";

describe("a source is never a place to save:", () => {
  it.each([
    ["island.png", ISLAND_64],
    ["icons.tmx", "test/fixtures/tiled/icons.tmx"],
    ["level.tscn", "test/fixtures/godot/control-gridmap.tscn"],
  ])("%s", async (name, source) => {
    const folder = scratch();
    cpSync(source, join(folder, name));
    const inFolder = Object.fromEntries(
      ["read", "readImage", "list"].map((verb) => [verb, (path) => diskFiles[verb](join(folder, path))]),
    );
    const { project } = await load(inFolder, name, { cellsOnly: true });
    const before = snapshot(folder);
    await expect(saveProject(project, folder)).rejects.toThrow(
      `${name}: level "${name.split(".")[0]}" was read from this file`,
    );
    expect(() => serializeProject(project)).toThrow(ProblemError);
    expect(snapshot(folder)).toEqual(before);
  });

  it("nor is any other file that is not a level", async () => {
    const folder = scratch({ "notes.json": { layers: [] } });
    await mapNaming(folder, "sheet.png");
    const before = snapshot(folder);
    for (const file of ["sheet.png", "map.tmj", "notes.json", "NOTES.json"]) {
      const project = projectOf(layerFrom("#"));
      project.levels[0].file = file;
      await expect(saveProject(project, folder)).rejects.toThrow("this file is not a level");
    }
    expect(snapshot(folder)).toEqual(before);
  });

  it("a heightmap that is given a file of its own is saved with all its cells, and its edits", async () => {
    const [{ project }, folder] = [await load(diskFiles, ISLAND_64), scratch()];
    const [level] = project.levels;
    const wanted = {};
    level.file = "island.level.json";
    level.layers[0].set([32, 0, 32], undefined);
    level.layers[0].set([0, 30, 0], { family: "sand" });
    level.layers[0].forEach((at, { family }) => {
      wanted[at] = family;
    });
    await saveProject(project, folder);
    expect([Object.keys(wanted).length, await savedCells(folder)]).toEqual([9830, wanted]);
  });
});

describe("a project that would not open again is not saved:", () => {
  const paintOne = (cell) => (project) => project.levels[0].layers[0].set([0, 1, 0], cell);
  const secondLevel = (more) => (project) =>
    project.levels.push({ ...project.levels[0], name: "two", file: "two.json", ...more });
  it.each([
    ["an unknown family", paintOne({ family: "gras" }), /there is no family "gras". Did you mean "grass"/],
    ["a turn of 7", paintOne({ family: "grass", turn: 7 }), /turn/],
    ["properties on a 3D cell", paintOne({ family: "grass", properties: { a: 1 } }), /properties/],
    ["a seed that is not a number", (project) => Object.assign(project.levels[0], { seed: NaN }), /NaN/],
    [
      "data that JSON cannot hold",
      (project) => Object.assign(project, { families: [{ ...project.families[0], joins: [], data: { a: Infinity } }] }),
      /Infinity/,
    ],
    ["two levels in one file", secondLevel({ file: "test.level.json" }), /would share this file with level "test"/],
    ["two levels in one file of Windows'", secondLevel({ file: "./Test.level.json" }), /would share this file/],
    ["a level in the project's file", secondLevel({ file: "tilewright.json" }), /with the project itself/],
    ["a line break in a file's name", secondLevel({ file: "a\nb.json" }), /cannot be kept in "a\\nb.json"/],
    ["a name that saving uses", secondLevel({ file: ".tilewright.saving" }), /cannot be kept in/],
    ["two levels of one name", secondLevel({ name: "test" }), /the level "test" is there already/],
    [
      "two layers of one name",
      (project) => project.levels[0].layers.push(new Layer("Ground")),
      /the layer "Ground" is there/,
    ],
    ["no level", (project) => project.levels.pop(), /levels/],
    ["a spawn between cells", (project) => Object.assign(project.levels[0], { spawn: [0.5, 0, 0] }), /whole number/],
    ["a cell size of 0", (project) => Object.assign(project, { cellSize: [1, 0, 1] }), /cellSize/],
  ])("%s", async (_, spoil, message) => {
    const [project, folder] = [projectOf(layerFrom("#")), scratch()];
    await saveProject(project, folder);
    const before = snapshot(folder);
    spoil(project);
    const error = await saveProject(project, folder).catch((thrown) => thrown);
    expect([error instanceof ProblemError, error.message]).toEqual([true, expect.stringMatching(message)]);
    expect(snapshot(folder)).toEqual(before);
    await expect(saveProject(project, join(folder, "new"))).rejects.toThrow(message);
    expect(existsSync(join(folder, "new"))).toBe(false);
  });
});

it.each([
  [(folder) => [join(folder, "test.level.json")], "two of the project's files would be this one"],
  [(folder) => [`../${basename(folder)}/tilewright.json`], "two of the project's files would be this one"],
  [() => ["caves", "caves/c.json"], "a folder has this name"],
])(
  "a save whose files get in one another's way is refused, and the old project still opens",
  async (filesIn, message) => {
    const [project, folder] = [projectOf(layerFrom("#")), scratch()];
    await saveProject(project, folder);
    const before = snapshot(folder);
    project.levels.push(...filesIn(folder).map((file, index) => ({ ...project.levels[0], name: `${index}`, file })));
    await expect(saveProject(project, folder)).rejects.toThrow(message);
    expect([snapshot(folder), await savedCells(folder)]).toEqual([before, { "0,0,0": "grass" }]);
  },
);

it("a level whose file is a full path is saved where it is read from", async () => {
  const [project, folder] = [projectOf(layerFrom("#")), scratch()];
  project.levels[0].file = join(scratch(), "far.level.json");
  await saveProject(project, folder);
  expect(await savedCells(folder)).toEqual({ "0,0,0": "grass" });
});
