import { existsSync, mkdirSync, readdirSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { build } from "../../../src/node/index.ts";
import { writeIn } from "../../../src/node/output/safe-write.ts";
import { ISLAND_64, scratch } from "../../support/disk.ts";

describe("builds into one output", () => {
  it("say that another is running, if it does not end", async () => {
    const out = scratch();
    mkdirSync(join(out, ".tilewright.lock"));
    // The clock runs fast, and the other build keeps its lock fresh all the while.
    let now = Date.now() - 3_600_000;
    const clock = vi.spyOn(Date, "now").mockImplementation(() => (now += 5000));
    onTestFinished(() => clock.mockRestore());
    await expect(build(ISLAND_64, join(out, "a.glb"))).rejects.toThrow(
      "another build or save is running in this folder",
    );
    expect(readdirSync(out)).toEqual([".tilewright.lock"]);
  });

  it("do not mix when one was suspended for so long that it lost its turn", async () => {
    const out = scratch();
    const [path, staged] = ["a.txt", ".a.txt.part"].map((name) => join(out, name));
    const first = writeIn(out, async (writer) => {
      function* suspended() {
        // The other takes the lock, and has staged its own file of the same name by the time that this one resumes.
        for (const name of readdirSync(out).filter((each) => each !== ".tilewright.lock")) rmSync(join(out, name));
        writeFileSync(staged, "half of the other's");
        yield Buffer.from("mine");
      }
      await writer.replace([{ path, content: suspended() }]);
    });
    await expect(first).rejects.toThrow("another build or save began in this folder while this one was suspended");
    expect([existsSync(path), existsSync(staged)]).toEqual([false, true]);
  });

  it("name a lock that cannot be removed", async () => {
    const out = scratch({ ".tilewright.lock/.DS_Store": "" });
    utimesSync(join(out, ".tilewright.lock"), 1, 1);
    await expect(build(ISLAND_64, out)).rejects.toThrow(".tilewright.lock: this old lock cannot be removed");
  });
});
