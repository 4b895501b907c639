/** Opens the real editor in Chromium, and times the script of its mouse events and its frames. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { chromium, type Page } from "playwright-core";

/** The milliseconds of script that each mouse event and each frame took. */
export type Timings = Record<"pointerdown" | "pointermove" | "pointerup" | "frame", number[]>;

/** This runs in the page. It is text, since the benchmark is compiled without the browser's types. */
const START_TIMING = `{
  localStorage.setItem("hint seen", "yes");
  window.timings = { pointerdown: [], pointermove: [], pointerup: [], frame: [] };
  for (const type of ["pointerdown", "pointermove", "pointerup"]) {
    let began;
    addEventListener(type, () => { began = performance.now(); }, { capture: true });
    addEventListener(type, () => timings[type].push(performance.now() - began));
  }
  const request = requestAnimationFrame;
  window.nextFrame = () => new Promise((resolve) => request(resolve));
  window.requestAnimationFrame = (draw) => request((now) => {
    const began = performance.now();
    draw(now);
    timings.frame.push(performance.now() - began);
  });
}`;

export async function inEditor<T>(
  executablePath: string,
  folder: string,
  work: (page: Page) => Promise<T>,
): Promise<T> {
  const browser = await chromium.launch({
    executablePath,
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"],
  });
  const server = spawn(process.execPath, ["dist/cli/main.js", "edit", folder, "--port", "0", "--no-open"]);
  try {
    const address = String((await once(server.stdout, "data"))[0]).trim();
    const page = await browser.newPage({ viewport: { width: 1100, height: 620 } });
    // Software takes many seconds to draw a level of millions of triangles.
    page.setDefaultTimeout(300_000);
    await page.addInitScript(START_TIMING);
    await page.goto(address);
    await page.getByRole("application").waitFor();
    return await work(page);
  } finally {
    await browser.close();
    server.kill();
    await once(server, "exit");
  }
}

/** Waits for a frame, and forgets all that has been timed. */
export async function startTiming(page: Page): Promise<void> {
  await page.evaluate("nextFrame().then(() => Object.values(timings).forEach((each) => each.splice(0)))");
}

export const timingsOf = (page: Page): Promise<Timings> => page.evaluate<Timings>("nextFrame().then(() => timings)");

export async function middleOfView(page: Page): Promise<[x: number, y: number]> {
  const box = await page.getByRole("application").boundingBox();
  if (!box) throw new Error("The editor has no view.");
  return [box.x + box.width / 2, box.y + box.height / 2];
}
