import sharp from "sharp";
import { expect, it } from "vitest";
import { describeCoarseEditor } from "../../support/editor-suite.ts";

describeCoarseEditor("plain drawing", ({ start }) => {
  it("leaves out the patterns of the turf and the sea, and is remembered", async () => {
    const { tab, page } = await start();
    /** How many colours there are in a small square of the lawn, and in one of the sea. */
    const colours = async () => {
      const counts = [];
      for (const place of [
        [4.5, 1, 3.5],
        [-1.5, 0.62, 3.5],
      ]) {
        const [x, y] = await tab.pixel(place);
        await tab.frames();
        const picture = await page.screenshot({ clip: { x: x - 12, y: y - 12, width: 24, height: 24 } });
        const pixels = await sharp(picture).ensureAlpha().raw().toBuffer();
        counts.push(new Set(pixels.toString("hex").match(/.{8}/g)).size);
      }
      return counts;
    };
    const plain = await colours();
    await tab.keys("Shift+I");
    const shaded = await colours();
    expect([shaded[0] > 2 * plain[0], shaded[1] > 2 * plain[1]], `${plain} and ${shaded}`).toEqual([true, true]);
    await tab.reload();
    expect(await tab.button("Plain drawing").getAttribute("aria-pressed")).toBe("false");
    await tab.press("Plain drawing");
    expect(await colours()).toEqual(plain);
  });
});
