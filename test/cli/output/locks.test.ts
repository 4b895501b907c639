import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { describe, expect, it } from "vitest";
import { build } from "../../../src/node/index.ts";
import {
  CLI,
  changedBetween,
  readFolder,
  rewrite,
  scratch,
  tilewright,
  withFaults,
  writeHeights,
} from "../../support/disk.ts";
import { clonedProject } from "../../support/projects/small-projects.ts";
import { watch } from "../../support/watch.ts";

describe("builds into one output", () => {
  it.each(["land.glb", "game"])("such as %s take turns, and leave that of one of them", async (name) => {
    const images = await Promise.all(
      [1, 2, 3, 4].map((high) => writeHeights(join(scratch(), "land.png"), 130, 9, (x) => high + (x % 2))),
    );
    const out = scratch();
    await Promise.all(
      images.map((image) => promisify(execFile)(process.execPath, [CLI, "build", image, "-o", join(out, name)])),
    );
    await Promise.all(images.map((image) => build(image, join(out, name))));
    const differing = [];
    for (const image of images) {
      const clean = scratch();
      await build(image, join(clean, name));
      differing.push(changedBetween(readFolder(clean), readFolder(out)).length > 0);
    }
    expect(differing.filter((differs) => !differs)).toHaveLength(1);
  });

  it("need no lock in a read-only folder that is up to date", async () => {
    const { project } = await clonedProject();
    await build(project, join(project, "game"));
    const faults = withFaults({ FAIL_AT: "write ", FAIL_WITH: "EROFS" });
    expect(tilewright(["build", ".", "-o", "game", "--json"], project, faults).json).toMatchObject({
      written: [],
      problems: [],
    });
  });

  it("do not set off a watch of the folder that they lie in", async () => {
    const { project } = await clonedProject();
    const report = watch(["build", ".", "-o", "a.glb"], project);
    await report();
    // The new GLB is a change to the folder. After that, only a save is.
    await report();
    await new Promise((resolve) => setTimeout(resolve, 600));
    rewrite(join(project, "land.level.json"), '1,\n          "grass"', '2,\n          "grass"');
    expect((await report()).cells).toBe(2);
  });
});
