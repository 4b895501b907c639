import { expect, it } from "vitest";
import { describeCoarseEditor } from "../../support/editor-suite.ts";

describeCoarseEditor("water, wind and clouds in the editor", ({ start }) => {
  it("move only while Animation is on, and the view otherwise draws nothing", async () => {
    const { tab, page } = await start("#");
    const state = async () => {
      await tab.frames();
      return page.evaluate(() => {
        const { shaderSeconds, frameRequest } = window.tilewrightApp.view3D;
        return { hasMoved: shaderSeconds > 0, isDrawing: frameRequest !== undefined };
      });
    };
    await expect.poll(state).toEqual({ hasMoved: false, isDrawing: false });
    await tab.keys("Shift+N");
    await expect.poll(state).toEqual({ hasMoved: true, isDrawing: true });
    await tab.keys("Shift+N");
    await expect.poll(state).toEqual({ hasMoved: true, isDrawing: false });
  });
});
