import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { parseDocument } from "../../../../src/formats/import/godot/document.ts";
import { locate } from "../../../../src/formats/import/godot/paths.ts";
import { Constructed } from "../../../../src/formats/import/godot/values.ts";
import { ProblemError } from "../../../../src/index.ts";
import { diskFiles } from "../../../../src/node/index.ts";
import { scratch } from "../../../support/disk.ts";

const VALUES = [
  ["-1.5e-07", -1.5e-7],
  ["34359742487", 34359742487],
  ["[inf, -inf, inf_neg, nan, null, true, ]", [Infinity, -Infinity, -Infinity, Number.NaN, null, true]],
  [String.raw`"a \"b\" ; \\ \n\u00e9\U01F600"`, 'a "b" ; \\ \né😀'],
  ['"two\n[lines]"', "two\n[lines]"],
  ['&"name"', "name"],
  ["Vector2( 1, 2 )", new Constructed("Vector2", [1, 2])],
  ["PoolByteArray( 1, 255 )", Uint8Array.of(1, 255)],
  ['PackedByteArray("Af8=")', Uint8Array.of(1, 255)],
  ["PackedByteArray()", Uint8Array.of()],
  ["Array[int]([1, 2])", [1, 2]],
  ['Array[ExtResource("1_a")]([])', []],
  ['Dictionary[int, String]({\n1: "a" ; one\n})', new Map([[1, "a"]])],
  ['Object(InputEventKey,"echo":false)', new Constructed("Object", ["InputEventKey", new Map([["echo", false]])])],
];
const HEAD = '[gd_resource type="Resource" format=4]\n\n[resource]\n';
const SAMPLE = HEAD + VALUES.map(([text], i) => `${i}:0/a = ${text}\n`).join("");

describe("Godot's text format", () => {
  it.each(VALUES)("reads %s", (text, value) => {
    expect(parseDocument("a.tres", `${HEAD}a = ${text}\n`).sections[1].properties.values.get("a")).toEqual(value);
  });

  it("reads the same after a byte order mark and a comment, with CRLF", () => {
    const { values } = parseDocument("a.tres", `\uFEFF; note\n${SAMPLE}`.replaceAll("\n", "\r\n")).sections[1]
      .properties;
    expect([...values]).toEqual(VALUES.map(([, value], i) => [`${i}:0/a`, value]));
  });

  it.each([
    ["", "line 1: expected [gd_scene]"],
    ["[gd_scene format=1]", "line 1: format 1 is not known"],
    [`${HEAD}a = [1,\n2`, 'line 5: expected "," or "]", but the file ends'],
    [`${HEAD}a = "open\n\n`, "line 4: a string is never closed"],
    [`${HEAD}a = PackedByteArray(256)`, "line 4: a byte is not"],
    [`${HEAD}a = PackedByteArray("*")`, "line 4: a byte array is not valid base64"],
    [`${HEAD}<<<<<<< HEAD\na = 1`, 'line 4: expected "="'],
    ...["[", "{", "A(", "Array[A(", "Object("].map((open) => [
      `${HEAD}a = ${open.repeat(1e5)}`,
      "line 4: values are nested",
    ]),
  ])("says where fault %# is", (text, message) => {
    expect(() => parseDocument("a.tres", text)).toThrow(`a.tres: ${message}`);
  });

  it("reads a cut or changed file, or gives a problem with a line (seed 7)", () => {
    const edit = fc.tuple(fc.nat(SAMPLE.length), fc.nat(3), fc.constantFrom("", ...'[]{}()"\\,:;=&-e9\n\0'));
    let refused = 0;
    fc.assert(
      fc.property(fc.array(edit, { maxLength: 3 }), fc.nat(SAMPLE.length * 2), (edits, length) => {
        const text = edits.reduce((was, [at, cut, put]) => was.slice(0, at) + put + was.slice(at + cut), SAMPLE);
        try {
          parseDocument("a.tres", text.slice(0, length));
        } catch (error) {
          refused++;
          expect(error).toBeInstanceOf(ProblemError);
          expect(error.message).toMatch(/^a\.tres: line \d+: /);
        }
      }),
      { seed: 7, numRuns: 3000 },
    );
    expect(refused).toBeGreaterThan(1000);
  });
});

describe("a path in a Godot file", () => {
  const tree = { "art/a.png": "", "levels/art/a.png": "", "levels/one/scene.tscn": "" };
  const find = async (files, path) => {
    const folder = scratch(files).replaceAll("\\", "/");
    return (await locate(diskFiles, join(folder, "levels/one/scene.tscn"), path))?.slice(folder.length + 1);
  };

  it("starts from the nearest project.godot, and from nowhere else", async () => {
    expect(await find({ ...tree, "project.godot": "" }, "res://art/a.png")).toBe("art/a.png");
    expect(await find({ ...tree, "levels/one/project.godot": "" }, "res://art/a.png")).toBeUndefined();
  });

  it("with no project, starts from the nearest folder in which it exists", async () => {
    expect(await find(tree, "res://art/a.png")).toBe("levels/art/a.png");
  });

  it("may be relative", async () => {
    expect(await find(tree, "../../art/a.png")).toBe("art/a.png");
  });
});
