import { expect, it } from "vitest";
import { difference, look, picture } from "../support/editor-pixels.ts";
import { describeCoarseEditor } from "../support/editor-suite.ts";

const WALL = "############ ############";

describeCoarseEditor("ambient occlusion in the editor", ({ start }) => {
  it("shades a cliff's foot as soon as it is turned on, and leaves open ground as it is", async () => {
    const { tab, page } = await start(["############ ".repeat(12), WALL, WALL]);
    await look(tab, [6, 1, 6], { pitch: 1.2, distance: 14 });
    const before = await picture(tab);
    await tab.press("Export settings");
    await page.getByLabel("Bake ambient occlusion").check();
    await tab.press("Done");
    const after = await picture(tab);
    const [foot, open] = [2.4, 9.5].map((z) => [6.5, 1, z]);
    expect(after.at(foot)[1]).toBeLessThan(before.at(foot)[1] * 0.85);
    expect(difference(after.at(open), before.at(open))).toBeLessThan(6);
  });
});
