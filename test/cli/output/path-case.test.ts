import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { load } from "../../../src/index.ts";
import { diskFiles, saveProject } from "../../../src/node/index.ts";
import { readFolder, writeHeights } from "../../support/disk.ts";
import { miscasedProject } from "../../support/projects/small-projects.ts";
import { serve } from "../../support/server.ts";
import { watch } from "../../support/watch.ts";

describe("a path in another case, as Windows and macOS allow it,", () => {
  it("is saved to the file that it was read from, by the library and by the editor", async () => {
    const folder = await miscasedProject();
    await saveProject((await load(diskFiles, folder)).project, folder);
    const server = await serve(folder);
    const body = JSON.stringify({ write: [{ path: "Levels/A.json", content: "saved" }], remove: [], expected: {} });
    await fetch(`${server.url}api/save`, { method: "POST", body }).finally(server.kill);
    expect(Object.keys(readFolder(folder)).sort()).toEqual(["art/a.png", "levels/a.json", "tilewright.json"]);
    expect(readFolder(folder, "utf8")["levels/a.json"]).toBe("saved");
  });

  it("is watched", async () => {
    const folder = await miscasedProject();
    const report = watch(["build", ".", "-o", "a.glb"], folder);
    await report(({ cells }) => cells === 1);
    await writeHeights(join(folder, "art/a.png"), 3, 1, () => 1);
    expect((await report(({ cells }) => cells === 3)).problems).toEqual([]);
  });
});
