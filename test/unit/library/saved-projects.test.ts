/** Each release's templates, as it saved them. These files, and what is expected of them, are never made again. */
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { load } from "../../../src/index.ts";
import { build, diskFiles, saveProject } from "../../../src/node/index.ts";
import { scratch } from "../../support/disk.ts";
import { holdings } from "../../support/holdings.ts";

const RELEASES = "test/fixtures/releases";
const saved = readdirSync(RELEASES).flatMap((release) =>
  readdirSync(join(RELEASES, release)).flatMap((name) =>
    name.includes(".") || name === "api" ? [] : `${release}/${name}`,
  ),
);

it.each(saved)("%s opens whole, builds, and is still whole once saved", async (name) => {
  const expected = JSON.parse(readFileSync(join(RELEASES, `${name}.expected.json`), "utf8"));
  const folder = scratch();
  cpSync(join(RELEASES, name), folder, { recursive: true });
  const { project, problems } = await load(diskFiles, folder);
  expect(problems).toEqual([]);
  expect(holdings(project)).toMatchObject(expected);

  const { files } = await build(folder, scratch(), { strict: true });
  expect(files).toEqual(expect.arrayContaining(expected.levels.map((level) => `${level.name}.tscn`)));

  await saveProject(project, folder);
  // One project file was wrapped by hand, so white space is left out of the comparison.
  for (const file of ["tilewright.json", ...project.levels.map((level) => level.file)]) {
    const [before, after] = [join(RELEASES, name), folder].map((root) => readFileSync(join(root, file), "utf8"));
    expect(after.replace(/\s/g, "")).toBe(before.replace(/\s/g, ""));
  }
  expect(holdings((await load(diskFiles, folder)).project)).toMatchObject(expected);
});
