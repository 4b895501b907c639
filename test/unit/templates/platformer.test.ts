import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { PLATFORMER } from "../../../src/assets/built-in/platformer-rules.ts";
import { readStoredProject } from "../../../src/formats/project/read.ts";
import { writeProject } from "../../../src/formats/project/write.ts";
import { diskFiles } from "../../../src/node/index.ts";

const TEMPLATE = "examples/platformer";
const template = () => readStoredProject(diskFiles, join(TEMPLATE, "tilewright.json"));

it("the template's rules begin with the built-in ones, its levels use every kind, and its text is as saved", async () => {
  const project = await template();
  const { rules } = project.parts;
  expect({ ...project.parts, rules: rules.slice(0, 16) }).toEqual(PLATFORMER);
  const painted = project.levels.flatMap(({ layers }) => layers[0].palette.flatMap((cell) => cell?.family ?? []));
  expect(new Set(painted)).toEqual(new Set(rules.flatMap(({ kind, ignore }) => (ignore ? [] : kind))));
  for (const { path, content } of writeProject(project))
    expect(readFileSync(join(TEMPLATE, path), "utf8")).toBe(content);
});
