/** `LevelView` in a game of its own, with each of three.js's renderers. */
import { join, resolve } from "node:path";
import { build } from "esbuild";
import type { Browser } from "playwright-core";
import sharp from "sharp";
import { afterAll, beforeAll, expect, it } from "vitest";
import { KIT_NAMES } from "../../../src/assets/kits/families.ts";
import { diskFiles, saveProject } from "../../../src/node/index.ts";
import { launchChromium } from "../../support/browser-setup.ts";
import { scratch, writePixels } from "../../support/disk.ts";
import { difference, hue } from "../../support/editor-pixels.ts";
import { layerFrom, projectOf } from "../../support/levels.ts";
import { describeWith } from "../../support/needs.ts";

const WEBGPU = [
  "--enable-unsafe-webgpu",
  "--use-webgpu-adapter=swiftshader",
  "--enable-features=Vulkan",
  "--use-vulkan=swiftshader",
];
const [WIDTH, HEIGHT] = [320, 200];

/** Draws the level at two moments. The page's clock stands still at each, as the shaders go by it. */
const GAME = `
  import { PerspectiveCamera, Scene, Vector3, WebGLRenderer } from "three";
  import { WebGPURenderer } from "three/webgpu";
  import { load } from "tilewright";
  import { LevelView } from "tilewright/three";
  import { LevelView as WebGPULevelView } from "tilewright/three/webgpu";

  window.draw = async ({ folder, backend, entry, points }) => {
    const readImage = async (path) => {
      const image = await window.disk("readImage", path);
      return { ...image, data: Uint8Array.from(image.data) };
    };
    const read = async (path) => Uint8Array.from(await window.disk("read", path));
    const { project } = await load({ read, readImage, list: (path) => window.disk("list", path) }, folder);
    const view = new (entry === "three" ? LevelView : WebGPULevelView)(project, project.levels[0]);
    view.update();
    const renderer = backend === "classic" ? new WebGLRenderer() : await new WebGPURenderer({ forceWebGL: backend === "webgl" }).init();
    renderer.setSize(${WIDTH}, ${HEIGHT});
    renderer.shadowMap.enabled = true;
    const scene = Object.assign(new Scene(), view.atmosphere()).add(view, view.daylight());
    const middle = new Vector3(5, 1, 4);
    view.daylight().shadeAround(middle, 8);
    const camera = new PerspectiveCamera(40, ${WIDTH / HEIGHT}, 0.5, 50);
    camera.position.set(5, 8, 13);
    camera.lookAt(middle);
    const frameAt = async (seconds) => {
      performance.now = () => seconds * 1000;
      await new Promise(requestAnimationFrame);
      view.update();
      renderer.render(scene, camera);
      return renderer.domElement.toDataURL();
    };
    window.redraw = frameAt;
    const frames = [await frameAt(1), await frameAt(3)];
    const pixels = points.map((point) => new Vector3(...point).project(camera));
    return { frames, pixels, isWebGPU: renderer.backend?.isWebGPUBackend === true };
  };`;

/** The tops of a red and a blue cube, which draw from an atlas. */
const TOPS = [
  [0.5, 2, 7.5],
  [2.5, 2, 7.5],
];

/** A lawn with one cell of every meadow kit, a pond with a fall, instanced trees, and the two cubes. */
async function garden({ onlyCubes = false } = {}) {
  const folder = scratch();
  const paint = {
    "color/red": [255, 0, 0],
    "color/blue": [0, 0, 255],
    "normal/red": [200, 128, 220],
    "normal/blue": [128, 50, 220],
  };
  for (const [name, color] of Object.entries(paint)) await writePixels(join(folder, `${name}.png`), [[color]]);
  const kits = KIT_NAMES.filter((kit) => kit.startsWith("meadow/"));
  const layer = layerFrom(["########## ".repeat(8)]);
  for (const [index, kit] of kits.entries())
    layer.set([(index % 5) * 2, 1, Math.floor(index / 5) + 1], { family: kit.split("/")[1] });
  for (const x of [5, 6, 7, 8]) for (const z of [6, 7]) layer.set([x, 0, z], { family: "water" });
  for (const x of [5, 6, 7, 8]) for (const z of [6, 7]) layer.set([x, -1, z], { family: "sand" });
  for (const y of [1, 2]) layer.set([8, y, 6], { family: "water" });
  const cubes = layerFrom([".", "... ".repeat(7).concat("r.b")], { r: "red", b: "blue" });
  const scatter = { turn: 180, scale: 0.2, offset: 0.2 };
  const families = [
    ...kits.map((kit) => ({ name: kit.split("/")[1], kit, joins: [], ...(kit === "meadow/tree" && { scatter }) })),
    ...["red", "blue"].map((name) => ({ name, kit: "cube/grass", joins: [], texture: { atlas: "art", top: name } })),
  ];
  const atlases = [{ name: "art", image: "color", normal: "normal", roughness: "normal" }];
  await saveProject(
    projectOf(onlyCubes ? cubes : [layer, Object.assign(cubes, { name: "Cubes" })], {
      families,
      atlases,
      bake: { ao: true },
    }),
    folder,
  );
  return folder;
}

const decode = (url) =>
  sharp(Buffer.from(url.split(",")[1], "base64"))
    .removeAlpha()
    .raw()
    .toBuffer();
const meanDifference = (a, b) => a.reduce((sum, value, i) => sum + Math.abs(value - b[i]), 0) / a.length;
const countChanged = (a, b) => a.filter((value, i) => Math.abs(value - b[i]) > 20).length;

function colorsAt(picture, pixels) {
  return pixels.map(({ x, y }) => {
    const first = (Math.floor(((1 - y) / 2) * HEIGHT) * WIDTH + Math.floor(((1 + x) / 2) * WIDTH)) * 3;
    return [...picture.subarray(first, first + 3)];
  });
}

describeWith("chromium", "LevelView", (chromium) => {
  let browser: Browser;
  let script: string;
  let folder: string;
  let classic: Awaited<ReturnType<typeof draw>>;

  async function draw(backend, entry, project = folder) {
    const page = await browser.newPage();
    const complaints = [];
    page.on("pageerror", (error) => complaints.push(error.stack));
    page.on("console", (message) => /error|warn/.test(message.type()) && complaints.push(message.text()));
    await page.exposeFunction("disk", async (method, path) => {
      const answer = await diskFiles[method](path);
      return method === "readImage" ? { ...answer, data: [...answer.data] } : answer && [...answer];
    });
    // WebGPU needs a secure address. The page is answered here, and no request leaves the browser.
    await page.route("**/*", (route) => route.fulfill({ contentType: "text/html", body: "" }));
    await page.goto("https://game.invalid/");
    await page.addScriptTag({ content: script, type: "module" });
    await page.waitForFunction(() => window.draw);
    const drawn = await page.evaluate((request) => window.draw(request), {
      folder: project,
      backend,
      entry,
      points: TOPS,
    });
    expect(complaints.filter((text) => !text.includes("GPU stall"))).toEqual([]);
    const frames = await Promise.all(drawn.frames.map(decode));
    return { ...drawn, page, frames, tops: colorsAt(frames[0], drawn.pixels) };
  }

  beforeAll(async () => {
    const stdin = { contents: GAME, resolveDir: resolve(".") };
    script = (await build({ stdin, bundle: true, format: "esm", write: false })).outputFiles[0].text;
    [browser, folder] = await Promise.all([launchChromium(chromium, WEBGPU), garden()]);
    classic = await draw("classic", "three");
  });
  afterAll(() => browser?.close());

  it("draws atlases with the WebGLRenderer, and moves water and plants with no call of its own", () => {
    expect(classic.tops.map(hue)).toEqual(["r", "b"]);
    expect(countChanged(...classic.frames)).toBeGreaterThan(500);
  });

  it.each(["webgpu", "webgl"])("shows the same with the WebGPURenderer, on its %s backend", async (backend) => {
    const { frames, tops, isWebGPU } = await draw(backend, "three/webgpu");
    expect(isWebGPU).toBe(backend === "webgpu");
    for (const [index, top] of tops.entries()) expect(difference(top, classic.tops[index])).toBeLessThan(6);
    for (const [index, frame] of frames.entries())
      expect(meanDifference(frame, classic.frames[index])).toBeLessThan(1.2);
    expect(countChanged(...frames)).toBeGreaterThan(500);
  });

  // With no compositing on the graphics card, Chromium cannot hand a decoded image to WebGPU, so this uses the other backend.
  it("shows an atlas's images with the WebGPURenderer, even from the entry point that has no nodes", async () => {
    const { page, pixels } = await draw("webgl", "three", await garden({ onlyCubes: true }));
    const hues = async () => colorsAt(await decode(await page.evaluate(() => window.redraw(1))), pixels).map(hue);
    await expect.poll(hues).toEqual(["r", "b"]);
  });
});
