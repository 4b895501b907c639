import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { describeCoarseEditor } from "../support/editor-suite.ts";

/** A lawn with a terrace that nothing leads up to. */
const TERRACE = ["######## ".repeat(8), "........ ....###. ....###. ....###."];

describeCoarseEditor("navigation in the editor", ({ start }) => {
  it("points out a terrace that cannot be reached, until stairs lead up to it", async () => {
    const prepare = (project) => Object.assign(project.levels[0], { spawn: [1, 1, 6] });
    const { tab, page } = await start(TERRACE, { families: ["stairs"], prepare });
    await tab.keys("Shift+V");
    await tab.press("1 problem");
    await page.getByRole("button", { name: /No agent can walk from the start to the 8 m² at \(\d, 1, \d\)/ }).click();
    const inspected = await page.evaluate(() => window.tilewrightApp.editor.selection.inspected.value.at);
    expect(inspected[1]).toBe(1);

    await tab.keys("Escape", "f");
    await tab.press("stairs");
    await tab.click([5.5, 1, 4.5]);
    await tab.button("No problems").waitFor();
  });

  it("exports what the export's settings ask to have baked", async () => {
    const { tab, page, folder } = await start(TERRACE);
    await tab.press("Export settings");
    await page.getByLabel("Bake the navigation mesh").check();
    await page.getByLabel("Add UVs for a lightmap").check();
    await tab.type("Agent radius", 0.3);
    await tab.press("Done", "Export to Godot");
    await tab.told("Exported to game");
    const read = (path) => readFileSync(join(folder, path), "utf8");
    expect(JSON.parse(read("tilewright.json"))).toMatchObject({
      format: 2,
      bake: { navmesh: true, agentRadius: 0.3, lightmap: true },
    });
    expect(read("game/test.tscn")).toContain('type="LightmapGI"');
    expect(read("game/test/navigation.tres")).toContain("polygons = [PackedInt32Array(");
  });
});
