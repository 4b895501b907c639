import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { numberImages } from "../../../src/formats/import/atlas/numbering.ts";
import { readPartRules, readStoredProject } from "../../../src/formats/project/read.ts";
import { load } from "../../../src/index.ts";
import { diskFiles } from "../../../src/node/index.ts";
import { scratch } from "../../support/disk.ts";
import { filesOf, refusal } from "../../support/formats/tile-maps.ts";

const PROJECT = { format: 1, families: [{ name: "grass" }], levels: ["a.json"] };
const LEVEL = { format: 1, name: "a", layers: [] };
const refused = (project, level) => {
  const [p, a] = [
    { ...PROJECT, ...project },
    { ...LEVEL, ...level },
  ].map((json) => JSON.stringify(json, null, 1));
  return refusal(readStoredProject(filesOf({ p, "a.json": a }), "p"));
};
const runs = (...cells) => ({ layers: [{ name: "G", cells }] });

describe("a slip in our JSON gets one message, with its line", () => {
  it.each([
    [{ cellsize: [1, 1, 1] }, 'p:11: there is no key "cellsize". Did you mean "cellSize"?'],
    [{ families: [{ nmae: "a" }] }, 'p:5: families[0]: there is no key "nmae". Did you mean "name"?'],
    [
      { export: { to: "a", zebra: 1 } },
      'p:13: export: there is no key "zebra". The keys here are "to", "onSave", "colliders", "instancing", "play".',
    ],
    [
      { families: [{ name: "a", collision: "soild" }] },
      'p:6: families[0].collision: expected "solid" or "area" or "none", but found "soild". Did you mean "solid"?',
    ],
    [{ families: [{ name: "grass", joins: ["gras"] }] }, 'p:7: there is no family "gras". Did you mean "grass"?'],
    [{ format: undefined }, "p:1: format: this is missing. Give 1 or 2."],
    [{ format: "1" }, 'p:2: format: expected 1 or 2, but found "1".'],
    [{ chunkSize: 512 }, "p:11: chunkSize: expected 256 or less, but found 512."],
    [{ families: [{ name: "" }] }, "p:5: families[0].name: this must not be empty."],
    [
      { families: [{ name: "a", data: [] }] },
      'p:6: families[0].data: expected names with values, such as { "speed": 4 }.',
    ],
  ])("a project with %j", async (project, message) => expect(await refused(project)).toBe(message));

  it.each([
    [{ veiw: "top" }, 'a.json:5: there is no key "veiw". Did you mean "view"?'],
    [
      runs([0, 0, 0, 1, { famly: "grass" }]),
      'a.json:14: layers[0].cells[0][4]: there is no key "famly". Did you mean "family"?',
    ],
    [runs([0, 0, 1, "a"], [0, 1, 1, "a"]), 'a.json:1: the level has the runs of a 2D level, but no "view". Add "view"'],
    [
      { view: "top", ...runs([0, 0, 0, 1, "a"], [0, 0, 1, 1, "a"]) },
      "a.json:8: layers[0].cells[0]: expected [x, y, length, cell].",
    ],
  ])("a level with %j", async (level, message) => {
    expect((await refused({}, level)).split("\n")).toEqual([expect.stringContaining(message)]);
  });

  it("part rules", async () => {
    const files = filesOf({ r: { rules: [{ kind: "a", sprite: { sheet: "a", region: [0, 0, 1, 1], fliph: true } }] } });
    expect(await refusal(readPartRules(files, "r"))).toBe(
      'r:1: rules[0].sprite: there is no key "fliph". Did you mean "flipH"?',
    );
  });

  it.each([
    [{ imgaes: [] }, 'there is no key "imgaes". Did you mean "images"?'],
    [{ images: ["é", null, null, "e\u0301"] }, 'the image "é" is there already. Rename or remove one.'],
  ])("slices.json with %j", async (more, message) => {
    const files = filesOf({ "t/slices.json": { format: 1, slices: [2, 2], ...more } });
    expect(await refusal(numberImages(files, "t", []))).toBe(`t/slices.json:1: ${message}`);
  });
});

it.each([
  ...["a.tmx", "a.TMJ", "a.ldtk", "a.json"].map((name) => [name, "\uFEFF\r\n", "the file is empty"]),
  ["a.json", '{"format": NaN}', "a.json:1: this is not valid JSON: invalid symbol at NaN."],
  ["a.tmx", "hello", "this is not a Tiled map"],
  ["a.tmj", { layers: [], tilewidth: 0 }, "tilewidth: expected 1 or more, but found 0."],
  ["a.level.json", LEVEL, "this is a level, not a project. Give its project"],
  ["rules.json", { rules: [] }, "these are part rules"],
])("%s holding %j is refused with its cause", async (name, content, cause) => {
  expect(await refusal(load(diskFiles, join(scratch({ [name]: content }), name)))).toContain(cause);
});
