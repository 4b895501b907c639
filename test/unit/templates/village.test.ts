import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { readStoredProject } from "../../../src/formats/project/read.ts";
import { writeProject } from "../../../src/formats/project/write.ts";
import { inspect, load } from "../../../src/index.ts";
import { diskFiles } from "../../../src/node/index.ts";

const TEMPLATE = "examples/village";

it("the template has no problem, its level uses every family, and its text is as saved", async () => {
  const loaded = await load(diskFiles, TEMPLATE);
  expect([...loaded.problems, ...inspect(loaded.project).problems]).toEqual([]);
  const project = await readStoredProject(diskFiles, join(TEMPLATE, "tilewright.json"));
  const painted = project.levels[0].layers.flatMap(({ palette }) => palette.flatMap((cell) => cell?.family ?? []));
  const families = [...project.terrain.map(({ name }) => name), ...project.parts.rules.map(({ kind }) => kind)];
  const shadows = project.terrain.flatMap(({ shadow }) => shadow ?? []);
  expect(new Set([...painted, ...shadows])).toEqual(new Set(families));
  for (const { path, content } of writeProject(project))
    expect(readFileSync(join(TEMPLATE, path), "utf8")).toBe(content);
});
