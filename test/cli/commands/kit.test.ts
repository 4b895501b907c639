import { spawnSync } from "node:child_process";
import { describe, expect, it } from "vitest";
import { CLI } from "../../support/disk.ts";
import { sample } from "../../support/kits.ts";

describe("the kit command", () => {
  it("without Blender, says how to export", () => {
    const { status, stderr } = spawnSync(process.execPath, [CLI, "kit", sample("blob47.blend")], {
      encoding: "utf8",
      env: { PATH: "" },
    });
    expect([status, stderr]).toEqual([1, expect.stringContaining("File > Export > glTF")]);
  });
});
