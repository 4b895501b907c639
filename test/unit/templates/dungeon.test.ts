import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { validateBytes } from "gltf-validator";
import { expect, it } from "vitest";
import { readStoredProject } from "../../../src/formats/project/read.ts";
import { writeProject } from "../../../src/formats/project/write.ts";
import { inspect, load } from "../../../src/index.ts";
import { diskFiles } from "../../../src/node/index.ts";
import { runCommand } from "../../support/command.ts";
import { scratch } from "../../support/disk.ts";

it.each(["dungeon", "empty"])("the %s template has no problem, and its text is as saved", async (template) => {
  const folder = scratch();
  await runCommand(["init", ".", "--template", template], folder);
  const loaded = await load(diskFiles, folder);
  expect([...loaded.problems, ...inspect(loaded.project).problems]).toEqual([]);
  const project = await readStoredProject(diskFiles, join(folder, "tilewright.json"));
  expect(project.bake).toEqual({ ao: true, navmesh: true });
  for (const { path, content } of writeProject(project)) expect(readFileSync(join(folder, path), "utf8")).toBe(content);
});

it.each(["dungeon", "things/door", "things/chest", "things/guard"])("%s.glb is valid glTF", async (name) => {
  const { issues } = await validateBytes(new Uint8Array(readFileSync(`examples/dungeon/${name}.glb`)));
  expect(issues.messages).toEqual([]);
});

it("a thing's model that is gone is asked for where it was", async () => {
  const folder = scratch();
  await runCommand(["init", ".", "--template", "dungeon"], folder);
  rmSync(join(folder, "things/door.glb"));
  const { json } = await runCommand(["build", folder, "-o", scratch(), "--no-navmesh", "--json"]);
  expect(JSON.stringify(json)).toContain("it needs door.glb, which is not there. Restore it");
});
