import { appendFileSync, cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";

import { build } from "../../../src/node/index.ts";
import { scratch, writeHeights } from "../../support/disk.ts";

describe("a build that is killed", () => {
  it("under release 0.1 is cleared up after too", async () => {
    const out = scratch({ ".tilewright.4321.a-b.staging": "old.glb", ".old.glb.part": "half", ".mine.part": "mine" });
    await build(await writeHeights(join(scratch(), "land.png"), 1, 1, () => 1), join(out, "land.glb"));
    expect(readdirSync(out).sort()).toEqual([".land.glb.tilewright", ".mine.part", "land.glb"]);
  });
});

describe("on the disks of Windows and macOS", () => {
  it("a copied script with CRLF is not taken for one that was edited", async () => {
    const [project, out] = [scratch(), scratch()];
    cpSync("examples/platformer", project, { recursive: true });
    appendFileSync(join(project, "parts/part.gd"), "\r\n");
    await build(project, out);
    expect(await build(project, out)).toMatchObject({ written: [], problems: [] });
  });
});
