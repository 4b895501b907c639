import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { digestsOf, exampleInSmallChunks, preloading, scratch, tilewright } from "../../support/disk.ts";

describe("any number of threads writes the same bytes", () => {
  it.each([
    ["game"],
    ["baked", "--ao", "--navmesh", "--lightmap"],
    ["copies.glb", "--no-instancing"],
    ["out.glb", "--colliders", "--kit", "test/fixtures/kits/blob47.glb"],
  ])("to %s", async (out, ...options) => {
    const project = exampleInSmallChunks("island-textured");
    const [one, three] = ["1", "3"].map((threads) => {
      const folder = scratch();
      const args = ["build", project, "-o", join(folder, out), "--threads", threads, ...options];
      const { status, stderr } = tilewright(args, undefined, preloading("idle-main-thread.js"));
      expect([status, stderr.includes("The main thread is idle.")]).toEqual([0, threads !== "1"]);
      return digestsOf(folder);
    });
    expect(three).toEqual(one);
  });
});
