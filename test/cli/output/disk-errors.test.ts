import { existsSync, renameSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";

import { build } from "../../../src/node/index.ts";
import {
  changedBetween,
  readFolder,
  scratch,
  snapshot,
  tilewright,
  withFaults,
  writeHeights,
} from "../../support/disk.ts";

describe("a build into a place that cannot be written", () => {
  it.each([
    ["write ", "EROFS", /case-\w+: cannot write to it: read-only file system\./],
    ["write .*land/", "EACCES", /land\/\S+: cannot write it: permission denied\./],
    ["write .*land.tscn.part", "ENOSPC", /land\.tscn: cannot write it: no space left on device\./],
    ["rename ", "EROFS", /: cannot replace it: read-only file system\./],
  ])("at '%s', with %s, says so and changes nothing, and the next one works", async (at, code, message) => {
    const [image, out, clean] = [join(scratch(), "land.png"), scratch(), scratch()];
    await writeHeights(image, 70, 2, () => 1);
    for (const folder of [out, clean]) await build(image, folder);
    const old = snapshot(out);
    await writeHeights(image, 2, 2, () => 2);

    const faults = withFaults({ FAIL_AT: at, FAIL_WITH: code });
    const { status, json } = tilewright(["build", image, "-o", out, "--json"], undefined, faults);
    expect([status, json.problems]).toMatchObject([
      1,
      [{ severity: "error", message: expect.stringMatching(message) }],
    ]);
    expect(changedBetween(old, snapshot(out))).toEqual([]);

    for (const folder of [out, clean]) expect((await build(image, folder)).problems).toEqual([]);
    expect(changedBetween(readFolder(clean), readFolder(out))).toEqual([]);
  });
});

describe("on the disks of Windows and macOS", () => {
  it("a build waits for a file that is briefly open", async () => {
    const image = await writeHeights(join(scratch(), "land.png"), 1, 1, () => 1);
    const out = join(scratch(), "land.glb");
    const { status } = tilewright(["build", image, "-o", out], undefined, withFaults({ BUSY_AT: "land.glb$" }));
    expect([status, existsSync(out)]).toEqual([0, true]);
  });

  it("a level whose name changes only in case keeps its files, under the new name", async () => {
    const [art, out] = [scratch(), scratch({ "project.godot": "" }).replaceAll("\\", "/")];
    const clean = scratch({ "project.godot": "" });
    await build(await writeHeights(join(art, "Land.png"), 2, 2, () => 1), out);
    renameSync(join(art, "Land.png"), join(art, "land.png"));
    const args = ["build", join(art, "land.png"), "-o", out, "--json"];
    expect(tilewright(args, undefined, withFaults({ IGNORE_CASE_IN: out })).json.problems).toEqual([]);
    await build(join(art, "land.png"), clean);
    expect(changedBetween(readFolder(clean), readFolder(out))).toEqual([]);
  });
});
