import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import sharp from "sharp";
import { expect, onTestFinished } from "vitest";
import { blocks } from "../manual.ts";
import { premultiplied } from "./drawn-maps.ts";

const { code: EXAMPLE } = blocks("js").find(({ page }) => page === "docs/tiled-output.md");

/**
 * Runs the manual's example on the `map.tmj` in a folder, and returns the page once the level is drawn. The page has the
 * example's `game`, with a clear background, and may neither warn nor fail.
 */
export async function runPhaserExample(browser, folder) {
  const server = createServer(({ url }, response) =>
    response.end(url === "/" ? '<!doctype html><link rel="icon" href="data:,">' : readFileSync(join(folder, url))),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  const [page, complaints] = [await browser.newPage(), []];
  onTestFinished(async () => {
    await page.close();
    server.close();
    expect(complaints).toEqual([]);
  });
  page.on("pageerror", (error) => complaints.push(error.stack));
  page.on("console", (message) => {
    // The software renderer remarks on its own speed.
    if (/warning|error/.test(message.type()) && !message.text().includes("GL Driver")) complaints.push(message.text());
  });
  await page.goto(`http://127.0.0.1:${server.address().port}/`);
  await page.addScriptTag({ path: "node_modules/phaser/dist/phaser.min.js" });
  await page.addScriptTag({ content: EXAMPLE.replace("pixelArt: true", "$&, transparent: true") });
  await page.waitForFunction(() => game.scene.getScenes(true).length > 0);
  return page;
}

/** Moves the camera to a box of the level, and returns what is drawn there. */
export async function drawnByPhaser(page, [x, y, width, height]) {
  const address = await page.evaluate(
    (corner) => {
      const { main } = game.scene.scenes[0].cameras;
      main.removeBounds().setScroll(...corner);
      return new Promise((resolve) => game.renderer.snapshot((image) => resolve(image.src)));
    },
    [x, y],
  );
  const image = sharp(Buffer.from(address.split(",")[1], "base64")).extract({ left: 0, top: 0, width, height });
  return premultiplied(image);
}
