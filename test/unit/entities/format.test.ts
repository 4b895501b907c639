import { readFileSync } from "node:fs";
import Ajv from "ajv";
import { expect, it } from "vitest";
import { degreesOf, quaternionOf, rotate } from "../../../src/geometry/rotation.ts";
import { Layer, load, serializeProject } from "../../../src/index.ts";
import { diskFiles } from "../../../src/node/index.ts";
import { scratch } from "../../support/disk.ts";
import { projectOf } from "../../support/levels.ts";

const FILES = {
  "cave.level.json": String.raw`{
  "format": 2,
  "name": "cave",
  "seed": 0,
  "place": [64, 0, -8],
  "environment": { "sky": false, "ambientColor": "#402818", "playerHeight": 1.7 },
  "fields": { "music": "res://cave.ogg" },
  "layers": [
    {
      "name": "Things",
      "entities": [
        { "id": "sign_2", "type": "sign", "at": [3.5, 1, 2.25], "rotation": [0, 90, 0], "scale": [1, 2, 1] },
        { "id": "sign_10", "type": "sign", "at": [0, 0, 0], "fields": { "__proto__": 1, "text": " \"Hi\"\n<b>\\ 日本 " } }
      ],
      "cells": []
    }
  ]
}
`,
  "map.level.json": `{
  "format": 2,
  "name": "map",
  "view": "top",
  "seed": 0,
  "place": [3, 4],
  "layers": [
    {
      "name": "Things",
      "entities": [
        { "id": "out", "type": "door", "at": [1.5, 2], "rotation": 30, "scale": [-1, 1], "fields": { "to": { "entity": "sign_2", "level": "cave" } } }
      ],
      "cells": []
    }
  ]
}
`,
  "tilewright.json": `{
  "format": 2,
  "cellSize": [1, 1, 1],
  "chunkSize": 64,
  "entities": [
    { "name": "grass", "base": "trigger", "color": "#00ff00" },
    {
      "name": "sign",
      "fields": [
        { "name": "text", "type": "long-text", "default": "Hello", "group": "Words", "doc": "What it says." },
        { "name": "moods", "type": "list", "of": { "type": "enum", "options": ["glad", "sad"], "values": [0, 1] } }
      ]
    }
  ],
  "levelFields": [
    { "name": "music", "type": "file", "endings": [".ogg"] }
  ],
  "levels": [
    "cave.level.json",
    "map.level.json"
  ]
}
`,
};

const open = async (files) => (await load(diskFiles, scratch(files), { cellsOnly: true })).project;
const textsOf = (project) => Object.fromEntries(serializeProject(project).map(({ path, content }) => [path, content]));

it("a project of format 2 is written back unchanged, and the published schemas accept it", async () => {
  const project = await open(FILES);
  expect(textsOf(project)).toEqual(FILES);
  expect(project.levels[1].layers[0].entities.get("out")).toMatchObject({ at: [1.5, 0, 2], rotation: [0, -30, 0] });
  for (const [path, text] of Object.entries(FILES)) {
    const schema = readFileSync(`schema/${path === "tilewright.json" ? "project" : "level"}.schema.json`, "utf8");
    expect(new Ajv({ strict: false }).validate(JSON.parse(schema), JSON.parse(text))).toBe(true);
  }
});

it("a project is of format 2 only while it uses something new", () => {
  const layer = new Layer("Things");
  const project = projectOf(layer);
  const formats = () => Object.values(textsOf(project)).map((text) => JSON.parse(text).format);
  layer.entities.set({ id: "a", type: "marker", at: [0, 0, 0] });
  expect(formats()).toEqual([2, 2]);
  layer.entities.delete("a");
  Object.assign(project.levels[0], { fields: {}, environment: { sea: undefined } });
  expect(formats()).toEqual([1, 1]);
  project.entities = [{ name: "sign" }];
  expect(formats()).toEqual([1, 2]);
});

it.each([
  ["cave.level.json", '"sign_10"', '"sign_2"', /cave.level.json:13: the entity "sign_2" is there already/],
  ["cave.level.json", '"sign_10"', '"a/b"', /cave.level.json:13: .*an id needs a character or more/],
  ["cave.level.json", "[3.5, 1, 2.25]", "[3.5, 1]", /cave.level.json:12: .*expected \[x, y, z\]/],
  ["cave.level.json", '"rotation"', '"rotaton"', /Did you mean "rotation"/],
  ["tilewright.json", '"long-text"', '"longtext"', /Did you mean "long-text"/],
  ["tilewright.json", '"Hello"', "3", /tilewright.json:10: .*the default must be text/],
  ["tilewright.json", "[0, 1]", "[0]", /as many "values" as "options"/],
  ["tilewright.json", '"moods"', '"text"', /the field "text" is there already/],
  ["tilewright.json", '"base"', '"scene": "a.tscn", "base"', /not both/],
])("in %s, %s changed to %s is refused", async (path, from, to, message) => {
  await expect(open({ ...FILES, [path]: FILES[path].replace(from, to) })).rejects.toThrow(message);
});

it.each([
  { id: "a.b" },
  { id: "" },
  { type: "" },
  { at: [0, 0] },
  { scale: [1, Number.NaN, 1] },
  { fields: { a: [Number.NaN] } },
])("a program cannot add an entity with %j", (wrong) => {
  const { entities } = new Layer("Things");
  expect(() => entities.set({ id: "a", type: "marker", at: [0, 0, 0], ...wrong })).toThrow(RangeError);
  expect(entities.size).toBe(0);
});

it("rotations go about Y, X and Z as in Godot, and convert back", () => {
  const close = (vector) => vector.map((part) => expect.closeTo(part));
  expect(rotate([0, 0, -1], quaternionOf([30, 90, 45]))).toEqual(close([-Math.sqrt(0.75), 0.5, 0]));
  expect(degreesOf(quaternionOf([-20, 135, 70]))).toEqual(close([-20, 135, 70]));
  expect(degreesOf(quaternionOf([-90, 10, 20]))).toEqual(close([-90, 30, 0]));
});

it("a field that a program leaves undefined is not set", () => {
  const { entities } = new Layer("Things");
  entities.set({ id: "a", type: "marker", at: [0, 0, 0], fields: { gold: undefined } });
  expect(entities.get("a")).toStrictEqual({ id: "a", type: "marker", at: [0, 0, 0] });
});
