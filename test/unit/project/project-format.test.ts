import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Ajv from "ajv";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { load, serializeProject } from "../../../src/index.ts";
import { diskFiles, saveProject } from "../../../src/node/index.ts";
import { scratch } from "../../support/disk.ts";
import { cellsOf, layerFrom, projectOf } from "../../support/levels.ts";
import { layersOf, randomCells } from "../../support/projects/random-worlds.ts";

const PROJECT = { format: 1, families: [{ name: "grass" }], levels: ["a.level.json"] };
const LEVEL = { format: 1, name: "a", layers: [{ name: "Ground", cells: [[0, 0, 0, 2, "grass"]] }] };
const open = (project, level) => load(diskFiles, scratch({ "tilewright.json": project, "a.level.json": level }));

describe("saving", () => {
  it("gives back the same cells, and the same text in whatever order they were painted (seed 2)", async () => {
    const property = fc.asyncProperty(randomCells(["grass", "stairs"]), async (entries) => {
      const [project, folder] = [projectOf(layersOf(entries)), scratch()];
      await saveProject(project, folder);
      const { project: reopened } = await load(diskFiles, folder);
      expect(cellsOf(reopened)).toEqual(cellsOf(project));
      expect(serializeProject(reopened)).toEqual(serializeProject(projectOf(layersOf(entries.toReversed()))));
    });
    await fc.assert(property, { seed: 2, numRuns: 15 });
  });

  it("turns one line into three when a cell in a long row changes", () => {
    const layer = layerFrom(`${"#".repeat(40)} `.repeat(40));
    const lines = () => serializeProject(projectOf(layer))[0].content.split("\n");
    const before = lines();
    layer.set([20, 0, 7], { family: "stairs", turn: 1, shape: "base" });
    expect(before.filter((line) => !lines().includes(line))).toHaveLength(1);
    expect(
      lines()
        .filter((line) => !before.includes(line))
        .map((line) => line.trim()),
    ).toEqual([
      '[0, 0, 7, 20, "grass"],',
      '[20, 0, 7, 1, { "family": "stairs", "turn": 1, "shape": "base" }],',
      '[21, 0, 7, 19, "grass"],',
    ]);
  });

  it("writes the island example back unchanged, and the published schemas accept it", async () => {
    const { project } = await load(diskFiles, "examples/island");
    for (const { path, content } of serializeProject(project)) {
      expect(content).toBe(readFileSync(join("examples/island", path), "utf8"));
      const schema = JSON.parse(
        readFileSync(`schema/${path === "tilewright.json" ? "project" : "level"}.schema.json`, "utf8"),
      );
      const isValid = new Ajv({ strict: false }).compile(schema);
      expect([isValid(JSON.parse(content)), isValid({ ...JSON.parse(content), stray: 1 })]).toEqual([true, false]);
    }
  });
});

describe("opening", () => {
  it("takes a byte-order mark, CRLF, comments, trailing commas and backslashes", async () => {
    const text =
      '\uFEFF{\r\n// mine\r\n"format": 1, "families": [{"name": "grass"},], "levels": [".\\\\a.level.json"],}';
    expect(cellsOf((await open(text, LEVEL)).project)).toHaveLength(2);
  });

  it.each([
    ["a newer format", { ...PROJECT, format: 3, shiny: true }, LEVEL, /format 3.*Update Tilewright/],
    ["a stray key", { ...PROJECT, famlies: [] }, LEVEL, /tilewright\.json:11: .*"famlies"/],
    ["a key given twice", '{"format": 1, "families": [],\n"families": []}', LEVEL, /:2: "families" is given twice/],
    [
      "a short run",
      PROJECT,
      { ...LEVEL, layers: [{ name: "G", cells: [[0, 0, 0, "grass"]] }] },
      /\[x, y, z, length, cell\]/,
    ],
    ["a level given as the project", LEVEL, LEVEL, /this is a level, not a project. Give its project/],
    ["broken JSON", '{\n"format": 1\n"families": []}', LEVEL, /tilewright\.json:3: .*comma expected/],
    [
      "an unknown kit",
      { ...PROJECT, families: [{ name: "grass", kit: "medow" }] },
      LEVEL,
      /:6: There is no kit "medow"/,
    ],
    ["an unknown join", { ...PROJECT, families: [{ name: "grass", joins: ["mud"] }] }, LEVEL, /no family "mud"/],
    [
      "two families of one name",
      { ...PROJECT, families: [{ name: "grass" }, { name: "grass" }] },
      LEVEL,
      /the family "\w+" is there already/,
    ],
    ["a missing level", { ...PROJECT, levels: ["gone.json"] }, LEVEL, /gone\.json: cannot read it: no such file/],
    [
      "an unknown family",
      PROJECT,
      { ...LEVEL, layers: [{ name: "G", cells: [[0, 0, 0, 1, "lava"]] }] },
      /level\.json:8: there is no family "lava"/,
    ],
    [
      "a run past the limit",
      PROJECT,
      { ...LEVEL, layers: [{ name: "G", cells: [[0, 0, 0, 5e6, "grass"]] }] },
      /limit of x/,
    ],
  ])("refuses %s, and says where", async (_, project, level, message) => {
    await expect(open(project, level)).rejects.toThrow(message);
  });

  it("names UTF-16 as the cause", async () => {
    const folder = scratch();
    writeFileSync(join(folder, "tilewright.json"), `\uFEFF${JSON.stringify(PROJECT)}`, "utf16le");
    await expect(load(diskFiles, folder)).rejects.toThrow(/not UTF-8/);
  });
});
